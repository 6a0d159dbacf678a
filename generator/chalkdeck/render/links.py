"""Links to slides, in this deck and in others."""

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from urllib.parse import quote, unquote

from chalkdeck.diagnostics import suggest
from chalkdeck.model import Deck, Element, walk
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
    def _anchors(self) -> dict[str, str]:
        """Ids, and the names that other tools give to headings, each with its slide's route."""
        ids: dict[str, str] = {}
        slugs: dict[str, str] = {}
        for h, column in enumerate(self.deck.columns):
            for v, slide in enumerate(column):
                slug = re.sub(r"[^\w\s-]", "", slide.title.lower()).replace(" ", "-")
                slugs.setdefault(slug, f"{h}/{v}")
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
        if name.isdecimal() and name not in self._anchors:
            base = int(bool(self.deck.settings.reveal_options.get("hashOneBasedIndex")))
            h, v = int(name) - base, int(rest[0]) - base if rest and rest[0].isdecimal() else 0
            if h >= len(self.deck.columns) or v >= len(self.deck.columns[h]):
                raise Unreadable(f"{self.deck.path.name} has no slide {fragment}")
            return "/".join(("#", name, *rest))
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
    ) -> None:
        self.project, self.here, self.decks = project, here, decks

    def is_to_slides(self, url: str, folder: Path) -> bool:
        return url.startswith("#") or (is_local(url) and bool(self._markdown_name(url, folder)))

    def resolve(self, url: str, folder: Path, report: Report) -> str | None:
        """The link's URL in the output, or None if its deck is withheld. Raises Unreadable."""
        if url.startswith("#"):
            return self.here.fragment(url)
        located = self.project.locate(self._markdown_name(url, folder), folder)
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
        if name.endswith(".html") and (folder / source).resolve() in self.decks:
            return source
        return name if name.lower().endswith(".md") else ""

    def _start_of(self, path: Path) -> str:
        for h, column in enumerate(self.here.deck.columns):
            for v, slide in enumerate(column):
                if slide.path == path:
                    return f"#/{h}/{v}"
        return "#/0"
