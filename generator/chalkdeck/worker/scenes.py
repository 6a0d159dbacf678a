"""Puts a recorded figure into the state of one frame."""

from dataclasses import dataclass
from typing import Any

from chalkdeck.worker import internals, limits
from chalkdeck.worker.journal import Delta
from chalkdeck.worker.recorder import Recorder


@dataclass(frozen=True)
class Scene:
    """A figure in the state of one frame, and keys for what other frames may share with it."""

    figure: Any
    axes: dict[limits.Slot, Any]
    content: tuple[Delta, ...]  # equal if the artists that two frames share are the same in both
    scaffold: tuple[int, ...]  # equal if ticks and labels are, given equal limits


class Stage:
    """Sets the scenes of one recording. Stages may share `automatic`, the limits found so far."""

    def __init__(
        self,
        recorder: Recorder,
        extents: limits.Extents,
        open_ends: limits.OpenEnds,
        automatic: dict[Any, tuple[float, float]],
    ) -> None:
        self._open_ends = open_ends
        self._recorder, self._extents, self._automatic = recorder, extents, automatic
        self._figure = recorder.figure
        self._last: object = None
        self._figure.canvas.followers = None
        self._find_automatic()
        if recorder.journal:
            recorder.journal.discard()

    def enter(self, deltas: list[Delta]) -> Scene:
        self._figure.canvas.finished = True
        content = tuple(delta for delta in deltas if delta.alters_content)
        scaffold = tuple(delta.scaffold for delta in deltas if delta.scaffold)
        if journal := self._recorder.journal:
            if (content, scaffold) != self._last:
                journal.discard()  # drawing leaves caches and ticks that suit only such a frame
                self._last = content, scaffold
            journal.show(deltas)
        axes = limits.slots(self._figure)
        self._set_limits(axes)
        return Scene(self._figure, axes, content, scaffold)

    def _find_automatic(self, rescale: bool = False) -> None:
        limits.widen(self._figure, self._extents)
        for slot, ax, name, axis in limits.each_axis(limits.slots(self._figure)):
            if internals.is_automatic(axis):
                if rescale:
                    internals.request_autoscale(ax, name)
                internals.autoscale(ax)
                low, high = sorted(internals.view(ax, name))
                self._automatic.setdefault((slot, name, axis.get_scale()), (low, high))

    def _set_limits(self, axes: dict[limits.Slot, Any]) -> None:
        for slot, ax, name, axis in limits.each_axis(axes):
            automatic, open_end, start, end = self._recorder.views[axis]
            if automatic:
                if (key := (slot, name, axis.get_scale())) not in self._automatic:
                    self._find_automatic(rescale=True)
                    self._automatic.setdefault(key, (min(start, end), max(start, end)))
                low, high = self._automatic[key]
                start, end = (low, high) if start <= end else (high, low)
            elif open_end is not None:
                places = {*self._open_ends.get((slot, name, open_end), ()), (start, end)[open_end]}
                farthest = (max if (start <= end) == bool(open_end) else min)(places)
                start, end = (start, farthest) if open_end else (farthest, end)
            internals.set_view(ax, name, (start, end))
            extent = self._extents.get((slot, name))
            if ax.get_adjustable() == "datalim" and extent and extent.low <= extent.high:
                internals.set_data_extent(ax, name, *extent[:3])  # an equal aspect looks at it


def geometry(ax: Any) -> tuple[Any, ...]:
    """What decides where a point of the data lands."""
    views = tuple(internals.view(ax, name) for name in internals.axis_map(ax))
    return views, ax.bbox.get_points().tobytes()
