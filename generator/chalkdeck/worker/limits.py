"""Automatic axis limits that cover every frame, so that nothing jumps."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import PathCollection
from matplotlib.lines import Line2D

from chalkdeck.worker import internals

type Slot = tuple[Any, ...]  # tells axes apart by their place, since a pass may make its own
RUNAWAY = 50  # times the extent of most frames


class Extent(NamedTuple):
    low: float
    high: float
    positive: float  # the least value above zero, for a log scale
    sticky: frozenset[float]  # where margins stop, as at the foot of bars

    def joined(self, other: Extent) -> Extent:
        low, high = min(self.low, other.low), max(self.high, other.high)
        return Extent(low, high, min(self.positive, other.positive), self.sticky | other.sticky)


type Extents = dict[tuple[Slot, str], Extent]
type View = tuple[bool, int | None, float, float]  # automatic?, its open end, and its limits
type OpenEnds = dict[tuple[Slot, str, int], set[float]]  # where each frame would put them


class _Margins(Artist):
    """Draws nothing. It holds the sticky edges of artists that are in other frames."""


def slots(figure: Any) -> dict[Slot, Any]:
    found: dict[Slot, Any] = {}

    def add(ax: Any, place: Slot) -> None:
        while place in found:
            place = (*place, "twin")
        found[place] = ax
        for child in ax.child_axes:
            add(child, (*place, "inset"))

    for ax in figure.axes:
        spec = ax.get_subplotspec()
        add(ax, (internals.is_colorbar(ax), spec and spec.get_geometry()))
    return found


def each_axis(axes: dict[Slot, Any]) -> Iterator[tuple[Slot, Any, str, Any]]:
    for slot, ax in axes.items():
        if not internals.is_colorbar(ax):
            for name, axis in internals.axis_map(ax).items():
                yield slot, ax, name, axis


def measure(figure: Any) -> Extents:
    return {(slot, name): _extent(ax, name) for slot, ax, name, _ in each_axis(slots(figure))}


def join(into: Extents, more: Extents) -> None:
    for key, extent in more.items():
        into[key] = into[key].joined(extent) if key in into else extent


def cover(artist: Any) -> None:
    """Count data that was put into an existing artist, which matplotlib does not."""
    if (ax := getattr(artist, "axes", None)) is None or ax.name == "3d":
        return
    if isinstance(artist, Line2D) and artist.get_transform() is ax.transData:
        internals.cover_line(artist)
    elif isinstance(artist, PathCollection) and artist.get_offset_transform() is ax.transData:
        ax.update_datalim(np.ma.filled(artist.get_offsets(), np.nan))


def widen(figure: Any, extents: Extents) -> None:
    """Make the figure's automatic limits take in `extents` too."""
    for slot, ax, name, _ in each_axis(slots(figure)):
        if (slot, name) not in extents:
            continue
        own = _extent(ax, name)
        whole = own.joined(extents[slot, name])
        if whole.low <= whole.high and whole != own:
            internals.set_data_extent(ax, name, *whole[:3])
            if whole.sticky != own.sticky:
                margins = _Margins()
                margins.set_visible(False)
                getattr(margins.sticky_edges, name).extend(sorted(whole.sticky))
                internals.children(ax).append(margins)
            internals.request_autoscale(ax, name)


def runs_away(axis: Any, extents: list[Extent]) -> bool:
    """Whether a few frames stretch this axis until the others are flat."""
    if axis.get_scale() != "linear":
        return False
    spans = sorted((e for e in extents if e.low < e.high), key=lambda e: e.high - e.low)
    if len(spans) < 2:
        return False
    most = spans[: (len(spans) + 1) // 2]
    if len(spans) > 2 and len(spans) % 2 == 0:
        most = spans[: len(spans) // 2 + 1]
    small, whole = (max(e.high for e in part) - min(e.low for e in part) for part in (most, spans))
    return whole > RUNAWAY * small


def _extent(ax: Any, name: str) -> Extent:
    box, column = internals.data_box(ax, name)
    low, high = box.get_points()[:, column].tolist()
    sticky = frozenset(internals.sticky_edges(internals.children(ax), name))
    if not (math.isfinite(low) and math.isfinite(high)) or internals.has_no_data(ax):
        return Extent(math.inf, -math.inf, math.inf, sticky)
    return Extent(min(low, high), max(low, high), float(box.minpos[column]), sticky)
