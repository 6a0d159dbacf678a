"""The values that differ between two versions of a slide, and the frames that show it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape
from itertools import product

from chalkdeck.diff.looks import Seen
from chalkdeck.model import Figure, Math, Value, walk
from chalkdeck.render.computed import Computed, Unavailable
from chalkdeck.render.values import BadFormat, as_html
from chalkdeck.results import Datum, Drawing, Frame, Table

Place = tuple[tuple[int, ...], int]  # the sliders' positions, and the step


@dataclass(frozen=True)
class Shift:
    name: str
    old: str
    new: str
    where: str = ""  # a cell or a frame

    def __str__(self) -> str:
        return f"{self.old} → {self.new}" + f" ({self.where})" * bool(self.where)


@dataclass(frozen=True)
class Numbers:
    shifts: list[Shift]
    places: dict[int, Place]  # for each figure that differs, by its number, a frame that does


def compare_numbers(old: Seen, new: Seen) -> Numbers:
    was, now = _Results(old), _Results(new)
    shifts, places = [], {}
    keys = {key: key for key in now.values if key in was.values}
    # A value whose name or arguments were edited is known by its place.
    left = [[key for key in side.values if key not in keys] for side in (now, was)]
    if len(left[0]) == len(left[1]):
        keys.update(zip(*left, strict=True))
    for key, former in keys.items():
        shifts += _shifts(key[0], was.values[former], now.values[key])
    for number, (before, after) in enumerate(zip(was.drawings, now.drawings, strict=False)):
        if not before or not after or before == after:
            continue
        found: dict[str, list[Shift]] = {}
        for place in _places(before, after):
            one, other = _frame(before, place), _frame(after, place)
            for name in other.shown:
                if name in one.shown and not found.get(name):
                    spec = now.formats.get(name, "")
                    sides = (
                        (one.shown[name], was.formats.get(name, spec)),
                        (other.shown[name], spec),
                    )
                    had_none = not any(found.values())
                    found[name] = _shifts(name, *sides, _words(after, place))
                    if found[name] and had_none:
                        places[number] = place
            if number not in places and before.markup(one) != after.markup(other):
                places[number] = place
        # What the slide quotes comes first.
        for name in sorted(found, key=lambda name: name not in now.formats):
            shifts += found[name]
    return Numbers(list(dict.fromkeys(shifts)), places)


class _Results:
    def __init__(self, seen: Seen) -> None:
        settings = seen.deck.page.deck.settings
        computed = Computed(seen.slide, settings, seen.computed, lambda *_: None)
        self.drawings: list[Drawing | None] = []
        self.values: dict[tuple[str, object, int], tuple[Datum, str]] = {}
        self.formats: dict[str, str] = {}  # of what figures show
        for node in walk(seen.slide.body):
            if isinstance(node, Figure):
                try:
                    self.drawings.append(computed.drawing(node))
                except Unavailable:
                    self.drawings.append(None)
            inner = [value for _, value in node.values] if isinstance(node, Math) else []
            for value in [node] if isinstance(node, Value) else inner:
                self._add(value, computed)

    def _add(self, value: Value, computed: Computed) -> None:
        if value.name.startswith("."):
            self.formats.setdefault(value.name[1:], value.format)
            return
        try:
            datum = computed.series(value, 0).data[0]
        except Unavailable:
            return
        query = "&".join(map("=".join, value.args))
        name = value.name.rpartition(".")[2] + f"?{query}" * bool(query)
        repeats = 0
        while (name, value.name, repeats) in self.values:
            repeats += 1
        self.values[name, value.name, repeats] = datum, value.format


def _places(before: Drawing, after: Drawing) -> Iterator[Place]:
    """Every frame, from the one on which the lecturer ends."""
    settings = product(*(range(len(slider.texts)) for slider in after.sliders))
    end = tuple((slider.start, *slider.tour)[-1] for slider in after.sliders)
    for positions in dict.fromkeys((end, after.start, *settings)):
        steps = max(len(_run(before, positions)), len(after.run(positions)))
        yield from ((positions, step) for step in reversed(range(steps)))


def _run(drawing: Drawing, positions: tuple[int, ...]) -> tuple[Frame, ...]:
    """As the page does it: a position that the drawing lacks becomes the nearest that it has."""
    wanted = (*positions, *drawing.start[len(positions) :])
    pairs = zip(drawing.sliders, wanted, strict=False)
    return drawing.run(tuple(min(at, len(slider.texts) - 1) for slider, at in pairs))


def _frame(drawing: Drawing, place: Place) -> Frame:
    run = _run(drawing, place[0])
    return run[min(place[1], len(run) - 1)]


def _words(drawing: Drawing, place: Place) -> str:
    positions, step = place
    pairs = zip(drawing.sliders, positions, strict=True)
    words = [f"{slider.label} = {slider.texts[at]}".removeprefix(" = ") for slider, at in pairs]
    if (steps := len(drawing.run(positions))) > 1:
        words.append(f"step {min(step + 1, steps)}")
    return re.sub(r"[$\\]", "", ", ".join(words))


def _shifts(name: str, old: tuple[Datum, str], new: tuple[Datum, str], at: str = "") -> list[Shift]:
    if old == new:
        return []
    before, after = _cells(*old), _cells(*new)
    return [
        Shift(name, was, now, ", ".join(filter(None, (cell, at))))
        for cell in after | before
        if (was := before.get(cell, "nothing")) != (now := after.get(cell, "nothing"))
    ]


def _cells(datum: Datum, spec: str) -> dict[str, str]:
    """The texts that a slide would show, each under the name of its cell."""
    try:
        html = as_html(datum, spec, alone=True)
    except BadFormat:
        return _cells(datum, "")
    if not html.startswith("<table"):
        return {"": unescape(html)}
    rows = [
        [unescape(cell) for cell in re.findall(r"<t[dh]\b[^>]*>([^<]*)", row)]
        for row in html.split("<tr>")[1:]
    ]
    header = rows.pop(0) if isinstance(datum, Table) and datum.header else []
    firsts = {row[0] for row in rows if row}
    is_named = bool(header) and len(firsts) == len(rows) and len(header) > 1
    return {
        f"{row[0] if is_named else f'row {r + 1}'}, "
        f"{header[c] if c < len(header) else f'column {c + 1}'}": cell
        for r, row in enumerate(rows)
        for c, cell in enumerate(row)
    }
