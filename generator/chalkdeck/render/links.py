"""Links to slides, in this deck and in others."""

import os
import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from urllib.parse import quote, unquote

from chalkdeck.diagnostics import suggest
from chalkdeck.model import Deck, Element, Slide, walk
from chalkdeck.project import Project, Unreadable
from chalkdeck.render.assets import Report, is_local, relative_url, split_url


class Destination:
    """A deck, and the page that it becomes."""

    def __init__(self, deck: Deck, page: str) -> None:
        self.deck, self.page = deck, page

    @cached_property
    def sources(self) -> set[Path]:
        return {self.deck.path, *(slide.path for slide in self.deck.slides)}

    @cached_property
    def routes(self) -> list[tuple[str, Slide]]:
        """Each slide's "h/v" in a URL. reveal.js counts after it has taken hidden slides out."""
        options = self.deck.settings.reveal_options
        base, keeps_hidden = bool(options.get("hashOneBasedIndex")), options.get("showHiddenSlides")
        columns = (
            [s for s in column if keeps_hidden or s.attrs.get("data-visibility") != "hidden"]
            for column in self.deck.columns
        )
        return [
            (f"{h}/{v}", slide)
            for h, column in enumerate(filter(None, columns), int(base))
            for v, slide in enumerate(column, int(base))
        ]

    @cached_property
    def _anchors(self) -> dict[str, str]:
        """Ids, and the names that other tools give to headings, each with its slide's route."""
        ids: dict[str, str] = {}
        slugs: dict[str, str] = {}
        for route, slide in self.routes:
            slug = re.sub(r"[^\w\s-]", "", slide.title.lower()).replace(" ", "-")
            slugs.setdefault(slug, route)
        for slide in self.deck.slides:
            elements = (node for node in walk(slide.body) if isinstance(node, Element))
            for attrs in (slide.attrs, *(element.attrs for element in elements)):
                for name in filter(None, (attrs.get("id"), attrs.get("data-id"))):
                    ids.setdefault(name, quote(name))
        return slugs | ids

    def fragment(self, fragment: str) -> str:
        """The URL fragment that opens the slide that `fragment` means. Raises Unreadable."""
        name, *rest = unquote(fragment).lstrip("#/").split("/")
        if not name:
            return fragment
        if name.isdecimal():
            place = f"{name}/{rest[0]}/" if rest and rest[0].isdecimal() else f"{name}/"
            exists = any(f"{route}/".startswith(place) for route, _ in self.routes)
            # "#/2" is a position even if a slide is titled "2".
            if exists and ("/" in fragment or name not in self._anchors):
                return "/".join(("#", name, *rest))
            if name not in self._anchors:
                raise Unreadable(f"{self.deck.path.name} has no slide {fragment}")
        if name not in self._anchors:
            message = f"{self.deck.path.name} has no slide with the id {name!r}"
            raise Unreadable(message, suggest(name, self._anchors, "ids"))
        return "/".join(("#", self._anchors[name], *rest))


class Links:
    def __init__(
        self,
        project: Project,
        here: Destination,
        decks: Mapping[Path, Destination | None],  # None is a deck that is withheld
        course: Path | None,
    ) -> None:
        self.project, self.here, self.decks, self.course = project, here, decks, course

    def is_to_slides(self, url: str, folder: Path) -> bool:
        if url.startswith("#"):
            return True
        return is_local(url) and bool(
            self._markdown_name(url, folder) or self._is_home(url, folder)
        )

    def resolve(self, url: str, folder: Path, report: Report) -> str | None:
        """The link's URL in the output, or None if its deck is withheld. Raises Unreadable."""
        if url.startswith("#"):
            return self.here.fragment(url)
        if not (name := self._markdown_name(url, folder)):
            return relative_url("index.html", self.here.page) + split_url(url)[1]
        located = self.project.locate(name, folder)
        if located.finding:
            report(located.finding)
        fragment = "".join(url.partition("#")[1:])
        if located.path in self.here.sources:
            try:
                return self.here.fragment(fragment) or self._start_of(located.path)
            except Unreadable:  # only a part of that file may be included here
                if located.path not in self.decks:
                    raise
        if located.path not in self.decks:
            message = f"{located.path.name} is not among the decks being built"
            raise Unreadable(message, "build the folder that holds both decks")
        if (there := self.decks[located.path]) is None:
            return None
        return relative_url(there.page, self.here.page) + there.fragment(fragment)

    def _markdown_name(self, url: str, folder: Path) -> str:
        """The deck that a URL names, by its source or by its page; or else ""."""
        name = split_url(url)[0]
        source = name.removesuffix(".html") + ".md"
        if name.endswith(".html") and _target(folder, source) in self.decks:
            return source
        return name if name.lower().endswith(".md") else ""

    def _is_home(self, url: str, folder: Path) -> bool:
        """Does the URL name the course page?"""
        if self.course is None:
            return False
        name, page = split_url(url)[0], self.course / "index.html"
        named = name in ("/", "/index.html") or _target(folder, name) in (self.course, page)
        return named and not self.project.is_file(page)

    def _start_of(self, path: Path) -> str:
        routes = (route for route, slide in self.here.routes if slide.path == path)
        return f"#/{next(routes, 0)}"


def _target(folder: Path, name: str) -> Path | None:
    return None if "\0" in name else Path(os.path.realpath(folder / name))
