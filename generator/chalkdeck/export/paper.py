"""The formats that a browser draws, a page at a time: PDF and PowerPoint."""

import posixpath
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import unquote, urlsplit

from chalkdeck.browser.devtools import Tab
from chalkdeck.browser.handout import Printer, Sheet
from chalkdeck.diagnostics import Diagnostic, UserError
from chalkdeck.pipeline import Site
from chalkdeck.project import Project
from chalkdeck.render.assets import Files, relative_url
from chalkdeck.render.page import Page
lazy from chalkdeck.export.pdf import finished
lazy from chalkdeck.export.powerpoint import presentation

_LIBRARIES = {"pdf": "pikepdf", "pptx": "pptx"}


@dataclass(frozen=True)
class Paper:
    format: str
    steps: bool
    notes: bool
    alone: bool  # no other file goes with it
    only: str  # the file's name, if the source is one deck

    def name(self, page: str) -> str:
        return self.only or f"{page.removesuffix('.html')}.{self.format}"


class Neighbours:
    """Points a page's links at the files beside its hand-out, and collects those files."""

    def __init__(self, page: Page, site: Site, paper: Paper, folder: Path) -> None:
        self.page, self.paper = page, paper
        self.decks = {each.name for each in site.pages}
        self.base = unquote(folder.as_uri()) + "/"
        self.files: Files = {}

    def url(self, url: str) -> str:
        """The link's URL in the hand-out, or "" if it can have none."""
        parts = urlsplit(url)
        if parts.scheme not in ("", "file"):
            return url
        name = unquote(f"file://{parts.netloc}{parts.path}").removeprefix(self.base)
        if not parts.scheme:
            name = posixpath.join(posixpath.dirname(self.page.name), unquote(parts.path))
        name = posixpath.normpath(name)
        if name in self.decks:
            return relative_url(self.paper.name(name), self.page.name)
        if name not in self.page.files or self.paper.alone:
            return ""
        self._collect(name)
        return parts._replace(
            scheme="", netloc="", path=relative_url(name, self.page.name)
        ).geturl()

    def _collect(self, name: str) -> None:
        content = self.files[name] = self.page.files[name]
        if isinstance(content, bytes):  # a page or a stylesheet, which names other files
            for other in self.page.files.keys() - self.decks:
                if other not in self.files and relative_url(other, name).encode() in content:
                    self._collect(other)


def printed(site: Site, paper: Paper, tab: Tab, project: Project, found: list[Diagnostic]) -> Files:
    library = _LIBRARIES[paper.format]
    if not find_spec(library):
        raise UserError(
            "this command needs the extra chalkdeck[browser]: install chalkdeck with it."
        )
    Thread(target=import_module, args=[library]).start()  # while the browser is at work
    files: Files = {}
    # A browser that is a snap cannot see the system's folder for temporary files.
    parent = project.cache if project.cache.is_dir() else None
    with TemporaryDirectory(prefix="print-", dir=parent, ignore_cleanup_errors=True) as scratch:
        printer = Printer(tab, Path(scratch))
        for page in site.pages:
            neighbours = Neighbours(page, site, paper, printer.folder)
            files[paper.name(page.name)] = _document(page, paper, printer, neighbours, found)
            files |= neighbours.files
            found += [_missed(page, url) for url in sorted(printer.missed)]
    return files


def _document(
    page: Page, paper: Paper, printer: Printer, neighbours: Neighbours, found: list[Diagnostic]
) -> bytes:
    deck = page.deck
    size = (deck.settings.width, deck.settings.height)
    options = {"steps": paper.steps, "notes": paper.notes, "alone": paper.alone}
    sheets = printer.open(page.name, page.files, size, **options)
    if not sheets:
        raise UserError(f"every slide of {deck.path.name} is hidden")
    found += _undrawn(page, sheets)
    if paper.format == "pdf":
        raw = printer.pdf()
        return finished(raw, deck, sheets, neighbours.url)
    return presentation(printer.pictures(len(sheets)), deck, sheets, neighbours.url)


def _undrawn(page: Page, sheets: list[Sheet]) -> list[Diagnostic]:
    keeps_hidden = page.shell.options.get("showHiddenSlides")
    shown = [
        s for s in page.deck.slides if keeps_hidden or s.attrs.get("data-visibility") != "hidden"
    ]
    problems = {sheet.slide: sheet.problems for sheet in sheets}
    return [
        Diagnostic(slide.path, slide.line, "warning", message)
        for number, slide in enumerate(shown)
        for message in problems.get(number, ())
    ]


def _missed(page: Page, url: str) -> Diagnostic:
    message = f"{url} could not be loaded, so the hand-out lacks it"
    return Diagnostic(
        page.deck.path, _line_of(page, url), "warning", message, "copy it into the project"
    )


def _line_of(page: Page, url: str) -> int:
    sections = (section for column in page.columns for section in column)
    for slide, section in zip(page.deck.slides, sections, strict=True):
        if slide.path == page.deck.path and url in section.replace("&amp;", "&"):
            return slide.line
    return 1
