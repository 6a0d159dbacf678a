"""The stages in order: parse, compute, render. Every command builds through here."""

from __future__ import annotations  # or making a dataclass would load the lazy imports

import os
import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import TracebackType

from chalkdeck.compute import Computer
from chalkdeck.diagnostics import Diagnostic, UserError
from chalkdeck.model import Audience, Deck
from chalkdeck.project import Project, Unreadable
from chalkdeck.render.requests import requests
from chalkdeck.render.tex import Typesetter
from chalkdeck.results import Outcome, Request
lazy from chalkdeck.parse import parse_deck
lazy from chalkdeck.render import course
lazy from chalkdeck.render.assets import Files
lazy from chalkdeck.render.links import Destination
lazy from chalkdeck.render.page import Context, Page, page
lazy from chalkdeck.settings import folder_settings

_INDEX = "index.html"
_LIKELY_FORMULA = re.compile(r"\$\$([^$]+)\$\$|\$([^$\n]+)\$")


@dataclass(frozen=True)
class Options:
    audience: Audience = field(default_factory=Audience)
    fresh: bool = False
    jobs: int | None = None
    inline: bool = False  # each page holds all its files
    traced: bool = False  # slides and elements say where they were written
    cache: Path | None = None  # another folder than the project's own
    progress: Callable[[int, int], None] | None = None


@dataclass(frozen=True)
class Site:
    pages: list[Page]
    course: Files  # the course page and its files, if the source is a folder with no index.md
    diagnostics: list[Diagnostic]
    failed: dict[Path, str]  # each deck with an error, and its page's name
    pending: list[Request]  # not computed yet, if the build did not wait
    seen: Mapping[tuple[str, ...], str] = field(default_factory=dict)  # as in Project

    def files(self, keep_going: bool = False) -> Files:
        files = dict(self.course)
        for each in self.pages:
            if keep_going or each.deck.path not in self.failed:
                files |= each.files
        return files


class Pipeline:
    """Builds one source, as often as asked. Workers and typeset math carry over between builds."""

    def __init__(self, source: Path, options: Options, root: Path | None = None) -> None:
        self.root = root or Project.around(source).root
        self.source, self.options = source.resolve(), options
        self.is_folder = self.source.is_dir()
        cache = options.cache or Project(self.root).cache
        self.typesetter = Typesetter(cache / "math", fresh=options.fresh)
        self._cold = options.fresh or not (cache / "figures").exists()
        self._started = False
        self._new_computer = partial(
            Computer,
            self.root,
            jobs=options.jobs,
            fresh=options.fresh,
            progress=options.progress,
            cache=cache,
        )
        self.computer = self._new_computer()

    def __enter__(self) -> Pipeline:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.computer.close()
        self.typesetter.close()

    def abandon_jobs(self) -> None:
        """End the running jobs, whose results are no longer wanted."""
        busy, self.computer = self.computer, self._new_computer()
        busy.close()

    def build(
        self,
        stand_ins: Mapping[Request, Outcome] | None = None,
        only: Collection[str] | None = None,
    ) -> Site:
        """Build the source as it is now.

        With `stand_ins`, nothing is computed: they take the place of what is not in the cache.
        With `only`, just the decks with those page names are rendered.
        """
        project = Project(self.root)
        names, found = self._page_names(project)
        failed = {diagnostic.path: "" for diagnostic in found}
        if not self._started:
            self._head_start(project, next(iter(names)))

        def note(path: Path, diagnostics: list[Diagnostic]) -> None:
            found.extend(diagnostics)
            if any(diagnostic.severity == "error" for diagnostic in diagnostics):
                failed[path] = names[path]

        decks: dict[Path, Destination | None] = {}
        destinations: dict[Path, Destination] = {}
        for path, name in names.items():
            deck, diagnostics = parse_deck(project, path, self.options.audience)
            withheld = deck and deck.settings.draft and not self.options.audience.drafts
            there = Destination(deck, name) if deck and not withheld else None
            # A symlink to a deck is a page of its own, but links lead to the original.
            if (real := Path(os.path.realpath(path))) == path or real not in decks:
                decks[real] = there
            if there and (only is None or name in only):
                destinations[path] = there
            note(path, [] if withheld else diagnostics)

        outcomes, pending = self._compute([d.deck for d in destinations.values()], stand_ins)
        inline, traced = self.options.inline, self.options.traced
        folder = self.source if self.is_folder else None
        context = Context(project, decks, outcomes, self.typesetter, inline, traced, folder)
        pages = []
        for path, destination in destinations.items():
            pages.append(page(destination, context))
            note(path, pages[-1].diagnostics)

        listing: Files = {}
        taken = {*(each.name for each in pages), *failed.values()}
        if self.is_folder and only is None and _INDEX not in taken:
            settings, diagnostics = folder_settings(project, self.source)
            listing, more = course.course(
                self.source.name, settings, pages, failed.values(), context
            )
            found += diagnostics + more
        return Site(pages, listing, sorted(set(found)), failed, pending, project.seen)

    def _head_start(self, project: Project, first: Path) -> None:
        """Set the other cores to work on a guess, while this one imports parser and renderer."""
        self._started = True
        with suppress(Unreadable):
            text = project.read_text(first)
            if self._cold and "](figure:" in text:
                self.computer.warm()
            guesses = _LIKELY_FORMULA.finditer(text)
            self.typesetter.warm(
                ((found[1] or found[2]).strip(), bool(found[1])) for found in guesses
            )

    def _page_names(self, project: Project) -> tuple[dict[Path, str], list[Diagnostic]]:
        if not self.is_folder:
            return {self.source: _INDEX}, []
        names: dict[Path, str] = {}
        taken: dict[str, Path] = {}
        found = []
        for path in project.decks(self.source):
            name = path.relative_to(self.source).with_suffix(".html").as_posix()
            name = _INDEX if name.lower() == _INDEX else name
            # Windows and macOS would write both to one file.
            if (first := taken.setdefault(name.casefold(), path)) == path:
                names[path] = name
            else:
                message = f"this deck and {first.name} would both become {name}"
                found.append(Diagnostic(path, 1, "error", message, "rename one of them"))
        if not names:
            raise UserError(f"{self.source.name} holds no Markdown decks")
        return names, found

    def _compute(
        self, decks: list[Deck], stand_ins: Mapping[Request, Outcome] | None
    ) -> tuple[dict[Request, Outcome], list[Request]]:
        wanted = list(dict.fromkeys(request for deck in decks for request in requests(deck)))
        if stand_ins is None:
            return self.computer.run(wanted), []
        known = self.computer.cached(wanted)
        return {**stand_ins, **known}, [request for request in wanted if request not in known]
