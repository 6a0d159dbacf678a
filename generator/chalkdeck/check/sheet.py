"""The contact sheet: every slide as a small picture, with its number and its place."""

import base64
import math
from collections.abc import Sequence
from pathlib import Path

from chalkdeck.browser.devtools import Tab
from chalkdeck.browser.handout import Printer
from chalkdeck.diagnostics import Diagnostic
from chalkdeck.model import Slide
from chalkdeck.project import Project
from chalkdeck.render import templates
from chalkdeck.render.page import Page
from chalkdeck.write import write_file

FORMATS = (".png", ".html")
_WIDTH, _GAP = 400, 20  # of a picture, in pixels
_LARGEST = 16_000  # pixels a side that a browser can draw


def contact_sheet(
    shown: Sequence[tuple[Page, list[int]]],
    found: Sequence[Diagnostic],
    root: Path,
    suffix: str,
    tab: Tab,
    folder: Path,
) -> bytes:
    printer = Printer(tab, folder)
    faults = _by_slide([slide for page, _ in shown for slide in page.deck.slides], found)
    decks = []
    for page, numbers in shown:
        slides, settings = page.deck.slides, page.deck.settings
        sheets = printer.open(page.name, page.files, (settings.width, settings.height), notes=False)
        pictures = printer.pictures(len(sheets), _WIDTH * (2 if suffix == ".html" else 1))
        cards = []
        for sheet, picture in zip(sheets, pictures, strict=True):
            slide = slides[numbers[min(sheet.slide, len(numbers) - 1)]]  # a script may add slides
            path = slide.path.relative_to(root) if slide.path.is_relative_to(root) else slide.path
            cards.append(
                {
                    "number": sheet.slide + 1,
                    "title": sheet.name,
                    "place": f"{path.as_posix()}:{slide.line}",
                    "picture": base64.b64encode(picture).decode(),
                    "faults": faults.get((slide.path, slide.line), []),
                }
            )
        decks.append({"title": page.deck.title, "cards": cards})
    layout = {"decks": decks, "width": _WIDTH, "gap": _GAP}
    html = templates.fill("sheet.html", Project(root), [], **layout).encode()
    if suffix == ".html":
        return html
    count = sum(len(numbers) for _, numbers in shown)
    columns = max(1, min(count, max(4, round(0.7 * math.sqrt(count)))))
    write_file(folder / ".sheet.html", html)
    return _photograph(tab, folder / ".sheet.html", columns * (_WIDTH + _GAP) + _GAP)


def _by_slide(
    slides: Sequence[Slide], found: Sequence[Diagnostic]
) -> dict[tuple[Path, int], list[str]]:
    faults: dict[tuple[Path, int], list[str]] = {}
    for each in found:
        starts = (s.line for s in slides if s.line <= each.line and s.path == each.path)
        faults.setdefault((each.path, max(starts, default=0)), []).append(each.message)
    return faults


def _photograph(tab: Tab, page: Path, width: int) -> bytes:
    metrics = {"width": width, "height": 100, "deviceScaleFactor": 1, "mobile": False}
    tab.call("Emulation.setDeviceMetricsOverride", **metrics)
    tab.call("Page.navigate", url=page.as_uri())
    loaded = """new Promise((done) => (document.readyState === "complete" ? done() : onload = done))
      .then(() => document.documentElement.scrollHeight)"""
    height = tab.call("Runtime.evaluate", expression=loaded, awaitPromise=True)["result"]["value"]
    scale = min(1, _LARGEST / max(width, height))
    clip = {"x": 0, "y": 0, "width": width, "height": height, "scale": scale}
    shot = tab.call("Page.captureScreenshot", clip=clip, captureBeyondViewport=True)
    return base64.b64decode(shot["data"])
