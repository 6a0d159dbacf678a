"""One size and one place for each axes, with room for the labels of every frame.

matplotlib's constrained layout does the arithmetic. It is given margins that were measured over
all frames, in place of its own repeated measuring of one.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox

from chalkdeck.worker import internals
from chalkdeck.worker.canvas import DPI, WIDEST
from chalkdeck.worker.limits import Slot
from chalkdeck.worker.margins import Margins
from chalkdeck.worker.scenes import Scene

_EDGE = 4  # pixels around everything
_ROUNDS = 3


class Layout:
    def __init__(
        self, frames: Sequence[Callable[[], Scene]], room: tuple[int, int], font: int, renderer: Any
    ) -> None:
        self._room, self._font, self._renderer = room, font, renderer
        self._places: dict[frozenset[Slot], tuple[dict[Slot, Any], list[Any]]] = {}
        self._labels: dict[str, float] = {}
        self.size, self._may_narrow = self._first_size(frames[0]())
        for _ in range(_ROUNDS):
            margins = Margins(renderer, font)
            examples: dict[frozenset[Slot], Callable[[], Scene]] = {}
            bulks: dict[frozenset[Slot], float] = {}
            for frame in frames:
                scene = self.place(frame())
                margins.measure(scene)
                # The solver measures a legend beside the axes itself, so it gets the largest.
                bulk = sum(sum(key.get_window_extent().size) for key in scene.figure.legends)
                if bulk > bulks.get(slots := frozenset(scene.axes), -1):
                    examples[slots], bulks[slots] = frame, bulk
            before = _tick_room(self.place(frames[0]()))
            self._places = {}
            self._labels = margins.figure_labels
            for slots in sorted(examples, key=len, reverse=True):
                if not any(slots <= solved for solved in self._places):
                    self._solve(self.place(examples[slots]()), margins)
            if not margins.floating and before == _tick_room(self.place(frames[0]())):
                break

    def place(self, scene: Scene) -> Scene:
        """Give the scene's figure this layout."""
        figure = scene.figure
        self._resize(figure)
        for slots, (places, panels) in self._places.items():
            if scene.axes.keys() <= slots:
                for panel, points in zip(_panels(figure), panels, strict=False):
                    panel.bbox_relative.set_points(points.copy())
                for slot, ax in scene.axes.items():
                    if slot in places and ax.get_in_layout():
                        internals.set_position(ax, places[slot])
                break
        for ax in scene.axes.values():
            if any(title.get_text() for title in internals.titles(ax)) and _is_topped(ax, figure):
                internals.lift_title(ax)
        for side, text in internals.figure_labels(figure).items():
            if side == "left":
                text.set_x(_EDGE / self.size[0])
            else:
                text.set_y(abs((side == "top") - _EDGE / self.size[1]))
        return scene

    def _first_size(self, scene: Scene) -> tuple[tuple[int, int], bool]:
        width, height = self._room
        canvas = scene.figure.canvas
        given = tuple(scene.figure.get_size_inches())
        if canvas.shaped or given != canvas.first_size:
            scale = min(width / given[0], height / given[1])
            return (round(given[0] * scale), round(given[1] * scale)), False
        main = _main_axes(scene).values()
        if main and all(map(_has_fixed_shape, main)):
            return (width, height), True
        if not any(ax.axison for ax in main):  # a diagram, which has no shape to keep
            return (width, height), False
        columns = len({round(ax.get_position(original=True).x0, 2) for ax in main}) or 1
        return (min(width, WIDEST * self._font * columns), height), False

    def _resize(self, figure: Any) -> None:
        if tuple(figure.bbox_inches.size) != (inches := (self.size[0] / DPI, self.size[1] / DPI)):
            figure.set_size_inches(inches, forward=False)
        self._renderer.sheet.width, self._renderer.sheet.height = self.size

    def _solve(self, scene: Scene, margins: Margins) -> None:
        figure = scene.figure
        if _main_axes(scene) and not figure.canvas.arranged:
            self._constrain(scene, margins)
            if self._may_narrow and not self._places:
                self._fit_width(scene, margins)
            _align_colorbars(scene)
        outer = {slot: ax for slot, ax in scene.axes.items() if "inset" not in slot}
        places = {slot: ax.get_position(original=True).get_points() for slot, ax in outer.items()}
        panels = [panel.bbox_relative.get_points().copy() for panel in _panels(figure)]
        self._places[frozenset(scene.axes)] = places, panels

    def _fit_width(self, scene: Scene, margins: Margins) -> None:
        """Take away the width that axes of a fixed shape would leave empty."""
        for _ in range(_ROUNDS):
            main = _main_axes(scene)
            cells = {slot: ax.get_position(original=True) for slot, ax in main.items()}
            needs = {
                slot: max(
                    _wanted_width(ax, cells[slot]), margins.widths.get(slot, 0) / self.size[0]
                )
                for slot, ax in main.items()
            }
            share = max(needs[slot] / cells[slot].width for slot in main)
            inner = sum({round(cell.x0, 3): cell.width for cell in cells.values()}.values())
            width = self.size[0] * (1 - (1 - share) * min(inner, 1))
            width = int(np.clip(np.ceil(width), self._font * 3, self._room[0]))
            if abs(width - self.size[0]) <= 2:
                break
            self.size = width, self.size[1]
            self._resize(scene.figure)
            self._constrain(scene, margins)

    def _constrain(self, scene: Scene, margins: Margins) -> None:
        figure = scene.figure
        width, height = self.size
        left, bottom, top = (
            (self._labels[side] + self._font / 3 if side in self._labels else 0) / length
            for side, length in (("left", width), ("bottom", height), ("top", height))
        )
        gaps = {"wspace": 1.1 * self._font / width, "hspace": 0.5 * self._font / height}
        specs = [ax.get_subplotspec().get_geometry() for ax in _main_axes(scene).values()]
        gaps["wspace"] *= max(spec[1] for spec in specs)  # it is shared out among the columns
        gaps["hspace"] *= max(spec[0] for spec in specs)
        engine = ConstrainedLayoutEngine(
            w_pad=_EDGE / DPI,
            h_pad=_EDGE / DPI,
            rect=(left, bottom, 1 - left, 1 - bottom - top),
            **(gaps | figure.canvas.spacing),
        )
        for text in internals.figure_labels(figure).values():
            text.set_in_layout(False)
        measured = [(ax, margins.sides[s]) for s, ax in scene.axes.items() if s in margins.sides]
        for ax, sides in measured:
            ax.get_tightbbox = lambda *_, ax=ax, sides=sides, **__: _padded(ax, sides)
        try:
            engine.execute(figure)
        finally:
            for ax, _ in measured:
                del ax.get_tightbbox


def _main_axes(scene: Scene) -> dict[Slot, Any]:
    return {
        slot: ax
        for slot, ax in scene.axes.items()
        if ax.get_subplotspec() and ax.get_in_layout() and not internals.is_colorbar(ax)
    }


def _has_fixed_shape(ax: Any) -> bool:
    boxed = ax.get_aspect() != "auto" and ax.get_adjustable() == "box"
    return boxed or ax.get_box_aspect() is not None or not ax.get_visible()


def _wanted_width(ax: Any, cell: Any) -> float:
    """The width at which axes of a fixed shape fill the height of their cell."""
    shape = ax.get_position()
    return float(shape.width * cell.height / shape.height) if ax.get_visible() else 0


def _padded(ax: Any, sides: Any) -> Bbox:
    if is_bar := internals.is_colorbar(ax):  # it is much thinner than the room that it is given
        locator = ax.get_axes_locator()
        ax.apply_aspect(locator(ax, None) if locator else None)
    box = ax.get_position(original=not is_bar)
    box = box.transformed(ax.get_figure(root=False).transSubfigure)
    return Bbox.from_extents(*(box.extents + sides * (-1, -1, 1, 1)))


def _align_colorbars(scene: Scene) -> None:
    """Beside axes of a fixed shape, a colorbar should be no taller than they are."""
    for ax in scene.axes.values():
        parents = internals.colorbar_parents(ax)
        bar = ax.get_position(original=True)
        if parents and (ax.get_box_aspect() or 0) > 1:
            drawn = Bbox.union([parent.get_position() for parent in parents])
            low, high = max(bar.y0, drawn.y0), min(bar.y1, drawn.y1)
            if low < high:
                internals.set_position(ax, [[bar.x0, low], [bar.x1, high]])


def _is_topped(ax: Any, figure: Any) -> bool:
    """Whether ticks or labels may stand where its title would."""
    twins = [other for other in figure.axes if other.get_subplotspec() == ax.get_subplotspec()]
    return bool(ax.child_axes or ax.name == "polar") or any(
        other.xaxis.get_label_position() == "top" or other.xaxis.get_tick_params().get("labeltop")
        for other in twins
    )


def _panels(figure: Any) -> list[Any]:
    return [panel for sub in figure.subfigs for panel in (sub, *_panels(sub))]


def _tick_room(scene: Scene) -> list[Any]:
    """What decides the labels of the upright axes. Those below take the same room in any number."""
    room = []
    for ax in _main_axes(scene).values():
        if ax.axison and ax.name == "rectilinear":
            ax.apply_aspect()
            room.append(list(ax.yaxis.get_majorticklocs()))
    return room
