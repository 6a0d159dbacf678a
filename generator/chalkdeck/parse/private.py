"""Takes notes and solutions out of a slide's text.

This is done before Markdown or HTML is parsed, so no stray tag can let private text out.
"""

import re
from bisect import bisect_right
from textwrap import dedent
from typing import NamedTuple

from chalkdeck.parse.problems import MAX_NESTING, PastLimit, Problems
from chalkdeck.parse.regions import Region, find_regions
from chalkdeck.parse.scan import Span, scan

type Stretch = tuple[int, int]


class Separated(NamedTuple):
    body: str  # its lines keep their numbers
    notes: list[tuple[str, int]]  # each with its line


def separate(
    text: str, markers: tuple[Stretch, ...], solutions: bool, problems: Problems
) -> Separated:
    """`markers` are the matches of the notes separator, wherever they are."""
    if not markers and ":::" not in text and "<aside" not in text.lower():
        return Separated(text, [])
    spans = scan(text)
    regions = find_regions(text, spans)
    lines = Lines(text)
    _check(text, regions, lines, problems)
    hidden = [
        (region.start, region.end)
        for region in regions
        if region.private == "solution" and (not solutions or region.misspelling)
    ]
    notes = [region for region in regions if region.private == "notes"]
    notes += _marked_notes(text, markers, spans, regions)
    notes.sort()
    # Inside notes, further markers and the fences of further notes are only noise.
    noise = [s for note in notes for s in ((note.start, note.inside), (note.inside_end, note.end))]
    spoken = _erase(text, hidden + noise)
    taken = _joined([(note.start, note.end) for note in notes])
    return Separated(
        _tidy(_erase(text, hidden + taken)),
        [(_note_text(spoken[start:end]), lines.at(start)) for start, end in taken],
    )


class Lines:
    """Line numbers, from 0, of positions in a text."""

    def __init__(self, text: str) -> None:
        self.starts = [newline.end() for newline in re.finditer("\n", text)]

    def at(self, position: int) -> int:
        return bisect_right(self.starts, position)


def _check(text: str, regions: list[Region], lines: Lines, problems: Problems) -> None:
    ends: list[int] = []
    for region in regions:
        line = lines.at(region.start)
        ends = [end for end in ends if end > region.start] + [region.end]
        if len(ends) > MAX_NESTING:
            raise PastLimit(line)
        if region.misspelling:
            message = f"`::: {region.misspelling}` is not `::: {region.private}`"
            hint = "correct it, or choose a name that cannot be taken for private content"
            problems.error(line, message, hint)
        if not region.closed and text[region.start] == ":":
            problems.error(line, "this container is never closed", "end it with a line of :::")
        elif not region.closed:
            problems.warn(line, "these notes are never closed", "end them with </aside>")


def _marked_notes(
    text: str, markers: tuple[Stretch, ...], spans: list[Span], regions: list[Region]
) -> list[Region]:
    """Each runs to the end of the slide, or of the container that it stands in."""
    starts = [span.start for span in spans]
    waiting, around, notes = regions[::-1], [], []
    for start, end in markers:
        ink = end - len(text[start:end].lstrip())
        index = bisect_right(starts, ink) - 1
        if index >= 0 and _shelters(text, spans[index], ink, end):
            continue
        while waiting and waiting[-1].start < ink:
            around.append(waiting.pop())
        around = [region for region in around if region.inside_end > ink]
        stop = around[-1].inside_end if around else len(text)
        notes.append(Region(start, min(end, stop), stop, stop, "notes"))
    return notes


def _shelters(text: str, span: Span, start: int, end: int) -> bool:
    if start >= span.end or (start == span.start and end >= span.end):
        return False
    if span.kind in ("fence", "comment", "raw"):
        return True
    return start > span.start and text.find("\n", span.start, span.end) < 0


def _joined(stretches: list[Stretch]) -> list[Stretch]:
    result: list[Stretch] = []
    for start, end in sorted(stretches):
        if result and start < result[-1][1]:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        else:
            result.append((start, end))
    return result


def _erase(text: str, stretches: list[Stretch]) -> str:
    """Overwrites with NUL, which no file holds, so that positions and lines stay as they are."""
    parts, position = [], 0
    for start, end in _joined(stretches):
        rows = text[start:end].split("\n")
        parts += [text[position:start], "\n".join("\0" * len(row) for row in rows)]
        position = end
    return "".join([*parts, text[position:]])


def _tidy(text: str) -> str:
    return "\n".join(
        row.replace("\0", "").rstrip() if "\0" in row else row for row in text.split("\n")
    )


def _note_text(text: str) -> str:
    first, newline, rest = _tidy(text).partition("\n")
    return first.lstrip() + newline + (rest if first.strip() else dedent(rest))
