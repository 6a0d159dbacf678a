"""One Markdown file to its settings and its slides. Includes and citations are left to `deck`."""

import re
from bisect import bisect_left
from collections import ChainMap
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from chalkdeck.diagnostics import Diagnostic
from chalkdeck.model import Audience, Element, Mark, Node, Settings, Slide, plain_text, walk
from chalkdeck.parse.footnotes import Definition, with_footnotes
from chalkdeck.parse.markdown import Dialect
from chalkdeck.parse.mask import CLOSE, OPEN
from chalkdeck.parse.nodes import CITATION, FOOTNOTE, HEADINGS, LISTING, has_tag, rewrite, shifted
from chalkdeck.parse.pasted import is_long, paginate
from chalkdeck.parse.patterns import BadPattern, Patterns
from chalkdeck.parse.problems import Problems
from chalkdeck.parse.slide import Include, Options, Parsed, SlideText, outline, parse_slide
from chalkdeck.parse.split import Piece, split
from chalkdeck.parse.titles import with_divider
from chalkdeck.project import Project, Unreadable
from chalkdeck.settings import deck_settings, is_own_theme, split_front_matter
lazy from chalkdeck.parse.listings import read_listing

MAX_SLIDES = 10_000


@dataclass(frozen=True)
class Entry:
    """A slide, with what the deck needs to place it."""

    slide: Slide
    starts_column: bool
    settings: Settings  # of the file that holds it
    diagnostics: list[Diagnostic] = field(default_factory=list)
    includes: list[Include] = field(default_factory=list)
    cites: bool = False


@dataclass
class Source:
    settings: Settings
    diagnostics: list[Diagnostic]
    entries: list[Entry] = field(default_factory=list)  # none if the file cannot be shown
    by_headings: bool = False


def read_source(project: Project, path: Path, audience: Audience) -> Source:
    try:
        text = project.read_text(path).replace(OPEN, "").replace(CLOSE, "")
    except Unreadable as problem:
        return Source(Settings(), [_error(path, problem)])
    front = split_front_matter(text if text.endswith("\n") else text + "\n")
    source = Source(*deck_settings(project, path, front.document))
    if front.problem:
        source.diagnostics.append(_error(path, front.problem))
    errors = [found for found in source.diagnostics if found.severity == "error"]
    if errors and audience != Audience():
        return source  # the settings that were lost may have said what is private
    try:
        _Reader(project, path, audience, source).read(text, front.end)
    except BadPattern as bad:
        source.diagnostics.append(bad.diagnostic)
    if errors and source.entries:
        first = source.entries[0]
        body = (*(Mark(error.message) for error in errors), *first.slide.body)
        source.entries[0] = replace(first, slide=replace(first.slide, body=body))
    return source


class _Reader:
    def __init__(self, project: Project, path: Path, audience: Audience, source: Source) -> None:
        self.project, self.path, self.audience, self.source = project, path, audience, source
        self.settings = source.settings
        self.patterns = Patterns(self.settings)

    def read(self, whole: str, start: int) -> None:
        first_line = whole.count("\n", 0, start) + 1
        text, breaks = _without_trailing_blanks(whole[start:], self.patterns)
        problems = Problems()
        pieces, self.source.by_headings, unstructured = split(
            text, self.settings.split, self.patterns, problems
        )
        titled = self.settings.title_slide and self.settings.title
        if not text.strip() and not titled:
            problems.warn(1 - first_line, f"{self.path.name} is empty: it has no slides")
        if len(pieces) > MAX_SLIDES:
            problems.error(pieces[MAX_SLIDES].line, f"there are more than {MAX_SLIDES:,} slides")
            pieces = []
        self.source.diagnostics += [found.at(self.path, first_line + n) for n, found in problems]

        pasted = unstructured and is_long(text)
        outlines = [outline(self._slide_text(piece, breaks, pasted)) for piece in pieces]
        links = {link[0]: link for slide in reversed(outlines) for link in reversed(slide.links)}
        options = _options(self.settings)
        parsed = []
        for slide in outlines:
            own = {link[0] for link in slide.links}
            used = tuple(links[label] for label in sorted(links.keys() & slide.labels - own))
            parsed.append(parse_slide(slide, options, used))

        lines = [first_line + piece.line for piece in pieces]
        placed = list(zip(parsed, lines, strict=True))[::-1]  # so that the first definition wins
        footnotes = {k: (v, line) for slide, line in placed for k, v in slide.footnotes.items()}
        for piece, sketch, result, line in zip(pieces, outlines, parsed, lines, strict=True):
            entry = self._entry(result, line, piece.starts_column, footnotes, sketch.includes)
            self.source.entries += _pages(entry) if pasted and not entry.includes else [entry]

    def _slide_text(self, piece: Piece, breaks: list[int], pasted: bool) -> SlideText:
        markers, position = [], 0
        while position <= len(piece.text) and (found := self.patterns.notes(piece.text, position)):
            markers.append(found.span())
            position = max(found.end(), found.start() + 1)
        own = breaks
        if breaks:
            end = piece.line + piece.text.count("\n")
            own = breaks[bisect_left(breaks, piece.line) : bisect_left(breaks, end)]
        relative = frozenset(line - piece.line for line in own)
        return SlideText(piece.text, tuple(markers), relative, pasted, self.audience)

    def _entry(
        self,
        parsed: Parsed,
        line: int,
        starts_column: bool,
        footnotes: dict[str, Definition],
        includes: list[Include],
    ) -> Entry:
        body, notes, problems = parsed.body, parsed.notes, Problems(parsed.problems)
        if FOOTNOTE in parsed.stand_ins:
            own = {label: (text, line) for label, text in parsed.footnotes.items()}
            spoken = {label: (text, line) for label, text in parsed.private_footnotes.items()}
            public = ChainMap(own, footnotes)
            body = with_footnotes(body, line, public, problems)
            notes = with_footnotes(notes, line, public.new_child(spoken), problems)
        if parsed.stand_ins & {LISTING, FOOTNOTE}:  # a footnote may bring either along
            body, notes = (self._with_listings(nodes, problems) for nodes in (body, notes))
            body = _same_object(parsed, body)
        # Another tool's deck may have a .divider class of its own in its theme.
        divides = self.source.by_headings or is_own_theme(self.settings.theme)
        attrs = with_divider(parsed.attrs, body) if divides else parsed.attrs
        slide = Slide(self.path, line, body, notes, attrs, parsed.title, self.settings.macros)
        diagnostics = [slide.report(finding, offset) for offset, finding in problems]
        cites = CITATION in parsed.stand_ins or (
            FOOTNOTE in parsed.stand_ins and any(has_tag(n, CITATION) for n in walk(body + notes))
        )
        return Entry(slide, starts_column, self.settings, diagnostics, includes, cites)

    def _with_listings(self, nodes: tuple[Node, ...], problems: Problems) -> tuple[Node, ...]:
        def read(listing: Element) -> list[Node]:
            return [read_listing(self.project, self.path.parent, listing, problems)]

        return rewrite(nodes, LISTING, read)


def _error(path: Path, problem: Unreadable) -> Diagnostic:
    return Diagnostic(path, problem.line or 1, "error", problem.message, problem.hint)


def _without_trailing_blanks(text: str, patterns: Patterns) -> tuple[str, list[int]]:
    """Clean lines, and the numbers of those that ended in Markdown's line break."""
    text = text if text.endswith("\n") else text + "\n"
    if not re.search(r"\n(?<=[ \t]\n)", text):
        return text, []
    rows = text.split("\n")
    breaks = [number for number, row in enumerate(rows) if row.endswith("  ") and row.strip()]
    # Where empty lines separate slides, a line of blanks is the way to leave a gap within one.
    gap = " " if "\n\n" in text and patterns.count_empty_lines() else ""
    return "\n".join(row and (row.rstrip(" \t") or gap) for row in rows), breaks


def _options(settings: Settings) -> Options:
    markdown = settings.reveal_options.get("markdown")
    asked = {name for name, on in markdown.items() if on} if isinstance(markdown, dict) else set()
    dialect = Dialect("smartypants" in asked, "breaks" in asked)
    return Options(dialect, settings.incremental or "animateLists" in asked, settings.mkslides)


def _pages(entry: Entry) -> Iterator[Entry]:
    whole = entry.slide
    pages = paginate(whole.body)
    for number, page in enumerate(pages):
        offset = next((node.line for node in page if not isinstance(node, str)), 0) if number else 0
        slide = replace(
            whole,
            line=whole.line + offset,
            body=shifted(page, -offset),
            notes=shifted(whole.notes, -offset) if number == len(pages) - 1 else (),
            attrs={k: v for k, v in whole.attrs.items() if k != "id" or not number},
            title=plain_text(node for node in page[:1] if has_tag(node, *HEADINGS)),
        )
        diagnostics = [] if number else entry.diagnostics
        yield replace(entry, slide=slide, starts_column=True, diagnostics=diagnostics)


@lru_cache(maxsize=4096)
def _last_body(parsed: Parsed) -> list[tuple[Node, ...]]:
    return [()]


def _same_object(parsed: Parsed, body: tuple[Node, ...]) -> tuple[Node, ...]:
    """The last parse's tuple if it is equal, since the preview compares bodies by identity."""
    last = _last_body(parsed)
    if last[0] != body:
        last[0] = body
    return last[0]
