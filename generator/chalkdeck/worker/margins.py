"""Measures how far labels, titles and legends stick out of their axes, in any frame."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.text import Text

from chalkdeck.worker import internals
from chalkdeck.worker.limits import Slot
from chalkdeck.worker.scenes import Scene, geometry

_MOST = 0.4  # of the figure, for one artist: more would leave no room for the axes


@dataclass
class Margins:
    """In pixels. Sides are in the order left, bottom, right, top."""

    renderer: Any
    font: int
    sides: dict[Slot, Any] = field(default_factory=dict)
    widths: dict[Slot, float] = field(default_factory=dict)  # of the widest title or label
    figure_labels: dict[str, float] = field(default_factory=dict)
    floating: bool = False  # something sticks out by an amount that changes with the layout
    _measured: dict[Any, set[Any]] = field(default_factory=dict)

    def measure(self, scene: Scene) -> None:
        for side, text in internals.figure_labels(scene.figure).items():
            box = text.get_window_extent(self.renderer)
            size = box.width if side == "left" else box.height
            self.figure_labels[side] = max(self.figure_labels.get(side, 0), size)
        for slot, ax in scene.axes.items():
            if "inset" not in slot and ax.get_visible():
                self._measure_axes(scene, slot, ax)

    def _measure_axes(self, scene: Scene, slot: Slot, ax: Any) -> None:
        locator = ax.get_axes_locator()
        ax.apply_aspect(locator(ax, self.renderer) if locator else None)
        own = geometry(ax)
        self.sides.setdefault(slot, np.zeros(4))
        if ax not in (done := self._measured.setdefault((None, scene.scaffold, own), set())):
            done.add(ax)
            self._measure_scaffold(slot, ax)
        for title in internals.titles(ax):
            if title.get_text() and title.get_visible():
                internals.place_title(ax, self.renderer)
                box = title.get_window_extent(self.renderer)
                self.sides[slot][3] = max(self.sides[slot][3], box.y1 - ax.bbox.y1)
                self.widths[slot] = max(self.widths.get(slot, 0), box.width)
        done = self._measured.setdefault((scene.content, scene.scaffold, own), set())
        legend = [ax.legend_] if ax.legend_ and internals.is_anchored(ax.legend_) else []
        for artist in (*internals.children(ax), *ax.child_axes, *legend):
            if artist not in done:
                done.add(artist)
                if ax.name != "3d" or artist in legend:
                    self._measure_artist(slot, ax, artist)

    def _measure_scaffold(self, slot: Slot, ax: Any) -> None:
        if ax.name == "3d":  # its labels have no place until it is drawn
            self._grow(slot, _margins_in_3d(ax) * self.font)
        elif ax.axison:
            for axis in internals.axis_map(ax).values():
                if box := axis.get_tightbbox(self.renderer, for_layout_only=True):
                    self._grow(slot, _beyond(box, ax.bbox))
            width = ax.xaxis.label.get_window_extent(self.renderer).width
            self.widths[slot] = max(self.widths.get(slot, 0), width - self.font)

    def _measure_artist(self, slot: Slot, ax: Any, artist: Any) -> None:
        clipped = artist.get_clip_on() and (artist.get_clip_box() or artist.get_clip_path())
        if hasattr(artist, "get_subplotspec"):
            clipped = False
        if clipped or not artist.get_visible() or not artist.get_in_layout():
            return
        if isinstance(artist, Text) and not artist.get_text():
            return  # a bare arrow, which is slow to measure and points at the data
        box = artist.get_tightbbox(self.renderer)
        if box is None or not np.isfinite(box.extents).all() or not box.width + box.height:
            return
        if isinstance(artist, Text) and (frame := artist.get_bbox_patch()):
            artist.update_bbox_position_size(self.renderer)
            box = box.union([box, frame.get_window_extent(self.renderer)])
        beyond = _beyond(box, ax.bbox)
        if (beyond < _MOST * np.tile(ax.get_figure(root=True).bbox.size, 2)).all():
            self.floating |= bool((beyond > self.sides[slot] + 1).any())
            self._grow(slot, beyond)

    def _grow(self, slot: Slot, sides: Any) -> None:
        self.sides[slot] = np.maximum(self.sides[slot], sides)


def _margins_in_3d(ax: Any) -> Any:
    """In ems. The upright axis stands on the left or the right, according to the view."""
    if not internals.shows_3d_axes(ax):
        return np.zeros(4)
    upright = 0.7 * bool(len(ax.get_zticks())) + 1.6 * bool(ax.get_zlabel())
    on_left = ax.azim % 180 <= 90
    below = 1.2 * bool(ax.get_xlabel() or ax.get_ylabel())
    return np.array([upright * on_left, below, upright * (not on_left), 0])


def _beyond(box: Any, inner: Any) -> Any:
    return (box.extents - inner.extents) * (-1, -1, 1, 1)
