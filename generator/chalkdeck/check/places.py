"""From what a browser names, a URL or a line of the page, back to the author's file and line."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote, urldefrag

from chalkdeck.check.findings import Place
from chalkdeck.model import Reference
from chalkdeck.render.page import Page

_TRACE = re.compile(r' data-cd-(slide|line)="(\d+)"|</section>')
_TEXT_FILES = (".css", ".js", ".mjs", ".html", ".htm")


class Places:
    def __init__(self, page: Page, root: Path, folder: Path) -> None:
        self.page, self.root = page, root
        self.slides = page.deck.slides
        self.deck: Place = (page.deck.path, 1)
        self._base = unquote(folder.as_uri()) + "/"

    def on_slide(self, number: int, offset: int = 0) -> Place:
        return self.slides[number].path, self.slides[number].line + offset

    def name(self, url: str) -> str:
        """A file of the built page, by its name in the output."""
        return unquote(urldefrag(url).url.partition("?")[0]).removeprefix(self._base)

    def of_code(self, url: str, line: int, column: int) -> Place | None:
        """Where the author wrote what stands at this place, counted from 0, of a built file."""
        name = self.name(url)
        if name == self.page.name:
            lines = self._html.split("\n")
            return self._in_page(sum(len(text) + 1 for text in lines[:line]) + column)
        path = self._own_files.get(name)
        return (path, line + 1) if path else None

    def of_url(self, url: str) -> Place | None:
        """The setting, slide, stylesheet, script or template that spells out `url`."""
        bare = unquote(url).partition("//")[2].removesuffix("/")
        for reference in self.references():
            if unquote(reference.target).partition("//")[2].removesuffix("/") == bare:
                return reference.path, reference.line
        decks = dict.fromkeys(slide.path for slide in self.slides)
        templates = sorted((self.root / "templates").glob("deck.html"))
        for path in (*self._own_files.values(), *templates, *decks):
            lines = path.read_text("utf-8", errors="replace").split("\n")
            for number, text in enumerate(lines, 1):
                if bare in unquote(text):
                    return path, number
        return None

    def references(self) -> Iterator[Reference]:
        settings = self.page.deck.settings
        named = (settings.theme, settings.logo, settings.favicon, *settings.css, *settings.scripts)
        return filter(None, named)

    @cached_property
    def _html(self) -> str:
        content = self.page.files[self.page.name]
        assert isinstance(content, bytes)
        return content.decode()

    @cached_property
    def _own_files(self) -> dict[str, Path]:
        paths = {
            name: self.root / name.removeprefix("assets/")
            for name in self.page.files
            if name.startswith("assets/") and name.endswith(_TEXT_FILES)
        }
        return {name: path for name, path in paths.items() if path.is_file()}

    def _in_page(self, position: int) -> Place | None:
        slide, line, start = None, 0, 0
        for mark in _TRACE.finditer(self._html, 0, position):
            if mark[1] == "line":
                line = int(mark[2])
            else:
                slide, line = int(mark[2]) if mark[1] else None, 0
            start = mark.end()
        if slide is None:
            return None
        return self.on_slide(slide, line + self._html.count("\n", start, position))
