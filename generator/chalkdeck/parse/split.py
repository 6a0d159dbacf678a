"""Cuts a file's text into slides, at separators and at headings."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from chalkdeck.parse.patterns import Patterns, Search
from chalkdeck.parse.problems import Problems
from chalkdeck.parse.regions import find_regions
from chalkdeck.parse.scan import Span, scan

CROWDED = 5  # headings on one slide that suggest `split: headings`
_ONLY_COMMENTS = re.compile(r"(?:\s*+<!--(?:[^-]++|-(?!->))*+-->)*+\s*+")
_SLIDE_COMMENT = re.compile(r"<!--\s*\.slide\b")


class Piece(NamedTuple):
    text: str
    line: int  # from 0, at the start of the text that was split
    starts_column: bool


class Split(NamedTuple):
    pieces: list[Piece]
    by_headings: bool
    unstructured: bool  # there was nothing to split at


class _Cut(NamedTuple):
    start: int
    end: int
    horizontal: bool


def split(text: str, mode: str, patterns: Patterns, problems: Problems) -> Split:
    spans = scan(text)
    enclosed = _Stretches([(r.start, r.end) for r in find_regions(text, spans) if r.closed])
    cuts = list(_separators(text, patterns, _Shelter(text, spans, enclosed)))
    headings = [
        _heading_cut(text, spans, index)
        for index, span in enumerate(spans)
        if span.kind == "heading" and not enclosed.end_of(span.start)
    ]
    by_headings = mode == "headings" or (not mode and not cuts)
    if by_headings:
        cuts = _with_headings(text, cuts, headings)
    pieces = list(_pieces(text, cuts))
    if not by_headings and not mode:
        _warn_if_crowded(pieces, cuts, headings, problems)
    _warn_of_runaway_comments(text, spans, patterns, problems)
    return Split(pieces, by_headings, by_headings and not cuts and not headings)


def only_comments(text: str, start: int, end: int) -> bool:
    return _ONLY_COMMENTS.fullmatch(text, start, end) is not None


class _Stretches:
    """Sorted stretches of text. Those that overlap are joined."""

    def __init__(self, stretches: list[tuple[int, int]]) -> None:
        self.starts: list[int] = []
        self.ends: list[int] = []
        for start, end in stretches:
            if self.ends and start < self.ends[-1]:
                self.ends[-1] = max(self.ends[-1], end)
            else:
                self.starts.append(start)
                self.ends.append(end)

    def end_of(self, position: int) -> int:
        """The end of the stretch that `position` is strictly inside, or else 0."""
        index = bisect_right(self.starts, position - 1) - 1
        return self.ends[index] if index >= 0 and position < self.ends[index] else 0


class _Shelter:
    """Knows where a separator does not count."""

    def __init__(self, text: str, spans: list[Span], enclosed: _Stretches) -> None:
        self.text, self.spans, self.enclosed = text, spans, enclosed
        self.starts = [span.start for span in spans]

    def end_of(self, match: re.Match[str]) -> int:
        """Where the shelter that holds `match` ends, or else 0."""
        start, end = _core(match)
        if beyond := self.enclosed.end_of(start):
            return beyond
        index = bisect_right(self.starts, start) - 1
        if index < 0 or start >= (span := self.spans[index]).end:
            return 0
        if start == span.start and (end >= span.end or start == end):
            return 0  # the separator is itself a comment, a tag or a rule
        if span.kind in ("heading", "colons"):
            return 0
        if span.kind == "comment" and self.text.startswith("<!--", start) and end >= span.end:
            return 0  # it only seemed to close a comment that was left open
        if span.kind in ("code", "math", "tag"):  # these may be two stray delimiters
            gap = "\n\n" if span.opener in ("$$", "\\[", "\\begin") else "\n"
            if self.text.find(gap, span.start, span.end) >= 0 and "\n" in self.text[start - 1]:
                return 0
        return span.end


def _core(match: re.Match[str]) -> tuple[int, int]:
    """Where a match is without the white space around it."""
    if not (ink := match[0].strip()):
        return match.span()
    start = match.start() + match[0].index(ink[0])
    return start, start + len(ink)


def _next_match(text: str, search: Search, start: int, shelter: _Shelter) -> re.Match[str] | None:
    while start <= len(text) and (match := search(text, start)):
        if not (beyond := shelter.end_of(match)):
            return match
        start = max(beyond, match.start() + 1)
    return None


def _separators(text: str, patterns: Patterns, shelter: _Shelter) -> Iterator[_Cut]:
    across = _next_match(text, patterns.horizontal, 0, shelter)
    down = _next_match(text, patterns.vertical, 0, shelter)
    while match := _winner(across, down):
        yield _Cut(match.start(), match.end(), match is across)
        position = max(match.end(), match.start() + 1)
        if across and across.start() < position:
            across = _next_match(text, patterns.horizontal, position, shelter)
        if down and down.start() < position:
            down = _next_match(text, patterns.vertical, position, shelter)


def _winner(across: re.Match[str] | None, down: re.Match[str] | None) -> re.Match[str] | None:
    """The earlier match. Of two on the same marks, the one that takes more, else horizontal."""
    if not across or not down:
        return across or down
    (start, end), (down_start, down_end) = _core(across), _core(down)
    if start == down_start:
        return down if down_end > end else across
    return down if down.start() < across.start() else across


def _heading_cut(text: str, spans: list[Span], index: int) -> _Cut:
    """A `.slide` comment on the line above a heading goes with it, unless it ends a paragraph."""
    start = text.rfind("\n", 0, spans[index].start) + 1
    above = spans[index - 1]
    touches = above.end == start - 1 and text.endswith("\n\n", 0, above.start)
    if index and touches and _SLIDE_COMMENT.match(text, above.start):
        start = above.start
    return _Cut(start, start, spans[index].opener == "#")


def _with_headings(text: str, separators: list[_Cut], headings: list[_Cut]) -> list[_Cut]:
    cuts: list[_Cut] = []
    for cut in sorted(separators + headings):
        previous = cuts[-1].end if cuts else 0
        after_heading = bool(cuts) and cuts[-1].start == previous
        is_heading = cut.start == cut.end
        if cut.start < previous:
            continue
        if not is_heading or after_heading or not only_comments(text, previous, cut.start):
            cuts.append(cut)
        elif cuts and cut.horizontal:
            cuts[-1] = cuts[-1]._replace(horizontal=True)
    return cuts


def _pieces(text: str, cuts: list[_Cut]) -> Iterator[Piece]:
    position = line = 0
    starts_column = True
    for cut in [*cuts, _Cut(len(text), len(text), True)]:
        whole = text[position : cut.start]
        body = whole.lstrip("\n")
        yield Piece(body.rstrip(), line + len(whole) - len(body), starts_column)
        line += text.count("\n", position, cut.end)
        position, starts_column = cut.end, cut.horizontal


def _warn_if_crowded(
    pieces: list[Piece], cuts: list[_Cut], headings: list[_Cut], problems: Problems
) -> None:
    ends = [cut.end for cut in cuts]
    counts = [0] * len(pieces)
    for heading in headings:
        counts[bisect_right(ends, heading.start)] += 1
    for piece, count in zip(pieces, counts, strict=True):
        if count >= CROWDED:
            hint = "`split: headings` starts a slide at each; `split: separators` keeps it as it is"
            problems.warn(piece.line, f"this slide holds {count} headings", hint)


def _warn_of_runaway_comments(
    text: str, spans: list[Span], patterns: Patterns, problems: Problems
) -> None:
    """A comment that lacks its `-->` borrows the next comment's, and hides slides on the way."""
    position = line = 0
    for span in spans:
        if span.kind == "comment" and span.closed:
            inner = text.find("<!--", span.start + 4, span.end)
            hidden = text[span.start : max(inner, 0)]
            if hidden and (
                "\n#" in hidden or patterns.horizontal(hidden, 1) or patterns.vertical(hidden, 1)
            ):
                line += text.count("\n", position, span.start)
                position = span.start
                message = "this comment runs into a later one, and hides what lies between"
                problems.warn(line, message, "close it with -->")
