"""A built deck in its hand-out state, as a PDF or as pictures.

The page does the layout: `?view=handout` has a `.cd-sheet` for each page, and
`await chalkdeck.handout` says when they are ready. Any driver can use that.
"""

import base64
import re
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from chalkdeck.browser.devtools import PATIENCE, Message, Tab
from chalkdeck.diagnostics import UserError
from chalkdeck.write import write_file

REMOTE_SECONDS = 8
SLIDE_LINK = "#cd-slide-"
_PICTURE_WIDTH = 2560
_LARGEST_PNG = 1_500_000  # a larger one shows a photograph, and goes as a JPEG
_NO_FRAMES = (
    b'<meta http-equiv="Content-Security-Policy"'
    b" content=\"frame-src 'none'; object-src 'none'; media-src 'none'\">"
)
_READY = """new Promise((done) => {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", done);
  else done();
}).then(() => chalkdeck.handout ?? Promise.reject(new Error("the deck did not start")))"""
_SHOW_ONLY = """(() => {
  window.sheets ??= chalkdeck.all(document, ".cd-sheet").map((sheet) => {
    sheet.style.cssText += ";display:none;margin:0;outline:0";
    sheet.parentElement.style.margin = 0;
    return sheet;
  });
  if (window.shown) shown.style.display = "none";
  window.shown = sheets[%d];
  shown.style.display = "";
})()"""


@dataclass(frozen=True)
class Link:
    url: str  # SLIDE_LINK and its number, for a slide of the same deck
    box: tuple[float, float, float, float]  # left, top, width and height, as parts of the page


@dataclass(frozen=True)
class Sheet:
    """What one page shows."""

    slide: int
    title: str
    is_section: bool
    text: str
    notes: str
    links: list[Link]
    problems: list[str]  # of its diagrams, which only a browser can draw

    @property
    def name(self) -> str:
        return self.title or f"Slide {self.slide + 1}"


class Printer:
    """Opens the pages of one build, in turn."""

    def __init__(self, tab: Tab, folder: Path) -> None:
        self.tab, self.folder = tab, folder
        self.missed: set[str] = set()  # remote URLs that the open page had to do without
        self._pending: dict[str, str] = {}
        self._blocked: set[str] = set()
        self._written: set[str] = set()
        self._size = (0, 0)
        tab.listener = self._hear

    def open(
        self, name: str, files: Mapping[str, bytes | Path], size: tuple[int, int], **options: bool
    ) -> list[Sheet]:
        """Lay out the page `name`. The options are `steps`, `notes` and `alone`."""
        self._write(name, files)
        self._size = size
        query = {"view": "handout"} | {key: str(on).lower() for key, on in options.items()}
        url = f"{(self.folder / name).as_uri()}?{urlencode(query)}"
        self.tab.send("Page.enable")
        self.tab.send("Network.enable")
        self._set_scale(1)
        # A request cannot be given up once it is under way, so the page is loaded again without it.
        for attempt in range(3):
            blocked = sorted(self._blocked) if attempt < 2 else ["http://*", "https://*"]
            self.tab.send("Network.setBlockedURLs", urls=blocked)
            if (described := self._load(url)) is not None:
                return [_sheet(each) for each in described]
            self._blocked.update(self._pending.values())
        raise UserError(f"the browser failed: {name} never finished loading")

    def pdf(self) -> bytes:
        options = {"printBackground": True, "preferCSSPageSize": True, "generateTaggedPDF": True}
        return base64.b64decode(self.tab.call("Page.printToPDF", **options)["data"])

    def pictures(self, count: int, width: int = _PICTURE_WIDTH) -> Iterator[bytes]:
        """Each page's slide, without its notes, as a PNG or a JPEG."""
        self._set_scale(width / self._size[0])
        for number in range(count):
            self._value(self._evaluate(_SHOW_ONLY % number))
            picture = self._screenshot(format="png", optimizeForSpeed=True)
            is_photograph = len(picture) > _LARGEST_PNG
            yield self._screenshot(format="jpeg", quality=92) if is_photograph else picture

    def _write(self, page: str, files: Mapping[str, bytes | Path]) -> None:
        for name, content in files.items():
            if name == page and isinstance(content, bytes):
                start = re.search(rb"<head\b[^>]*>|$", content, re.IGNORECASE)
                assert start
                content = content[: start.end()] + _NO_FRAMES + content[start.end() :]
            if name not in self._written:
                write_file(self.folder / name, content)
        self._written.update(files)

    def _load(self, url: str) -> Any:
        """What the page says of its sheets, or None if a remote request holds it up."""
        self.tab.call("Page.navigate", url=url)
        self._pending.clear()
        self.missed = set()
        ready = self._evaluate(_READY)

        def is_done() -> bool:
            return self.tab.has_answer(ready) and not self._pending

        # A long deck keeps the page busy, so only a request that outlasts a whole round is stuck.
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            earlier = set(self._pending)
            if self.tab.wait(is_done, REMOTE_SECONDS if earlier else 0.5):
                return self._value(ready)
            if earlier & self._pending.keys():
                return None
        raise UserError("the browser failed: the deck never finished loading")

    def _hear(self, method: str, event: Message) -> None:
        if method == "Network.requestWillBeSent":
            url = event["request"]["url"]
            if url.startswith("http") and event.get("type") not in ("Document", "Media"):
                self._pending.setdefault(event["requestId"], url)
        elif method == "Network.responseReceived" and event["response"]["status"] >= 400:
            self.missed.update(filter(None, [self._pending.get(event["requestId"])]))
        elif method in ("Network.loadingFinished", "Network.loadingFailed"):
            url = self._pending.pop(event["requestId"], "")
            if url and method.endswith("Failed") and not event.get("canceled"):
                self.missed.add(url)
        elif method == "Page.javascriptDialogOpening":
            self.tab.send("Page.handleJavaScriptDialog", accept=True)

    def _evaluate(self, expression: str) -> int:
        options = {"awaitPromise": True, "returnByValue": True}
        return self.tab.send("Runtime.evaluate", expression=expression, **options)

    def _value(self, call: int) -> Any:
        answer = self.tab.answer(call)
        if "exceptionDetails" in answer:
            details = answer["exceptionDetails"]
            reason = details.get("exception", {}).get("description") or details["text"]
            raise UserError(f"the browser could not lay out the slides: {reason.splitlines()[0]}")
        return answer["result"].get("value")

    def _set_scale(self, scale: float) -> None:
        width, height = self._size
        metrics = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": False}
        self.tab.call("Emulation.setDeviceMetricsOverride", **metrics)

    def _screenshot(self, **options: Any) -> bytes:
        return base64.b64decode(self.tab.call("Page.captureScreenshot", **options)["data"])


def _sheet(said: Message) -> Sheet:
    links = [Link(link["url"], tuple(link["box"])) for link in said["links"]]
    return Sheet(
        said["slide"],
        said["title"],
        said["isSection"],
        said["text"],
        said["notes"],
        links,
        said["problems"],
    )
