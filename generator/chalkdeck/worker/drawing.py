"""From an author's function to a Drawing: record it, lay it out, and paint each frame."""

import dataclasses
import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from chalkdeck import authoring
from chalkdeck.results import Box, Drawing, Frame, Slider, has_scrubber
from chalkdeck.worker import internals, limits, passes
from chalkdeck.worker.canvas import is_blank, new_figure
from chalkdeck.worker.faults import Misuse
from chalkdeck.worker.layout import Layout
from chalkdeck.worker.painter import Painter
from chalkdeck.worker.passes import Pass
from chalkdeck.worker.pieces import Pieces
from chalkdeck.worker.recorder import Recorder
from chalkdeck.worker.scenes import Scene, Stage
from chalkdeck.worker.svg import Renderer

# Loads the author's module afresh, and gives the function and the arguments of `subplots`.
type Load = Callable[[], tuple[Callable[..., Any], dict[str, Any]]]
type Warn = Callable[[str, str], None]


def draw(load: Load, box: Box, still: bool, warn: Warn) -> Drawing:
    renderer = Renderer()
    record = partial(_record, load, box, renderer)
    recorder = record()
    sliders = _reached(recorder)
    runs = passes.runs(recorder.root, sliders)
    visible = [frame for run in runs for frame in run]
    _warn_of_runaways(recorder, warn)
    frames = _frames(recorder, visible, record)

    rows = len(sliders) + has_scrubber(max(map(len, runs)), recorder.clicks)
    height = box.height - (0 if still else rows * box.control)
    if height < 3 * box.font:
        hint = "give it more height, or fewer sliders"
        raise Misuse(f"only {max(height, 0)} pixels of its height are left to draw in", hint)
    layout = Layout(frames, (box.width, height), box.font, renderer)

    painter, pieces = Painter(renderer), Pieces(renderer.sheet.definitions)
    renderer.sheet.take()  # whatever the author drew by hand, to measure it
    renderer.scribe.cut_off.clear()
    for frame in frames:
        pieces.add_frame(painter.paint(layout.place(frame())), len(frames))
    for text in list(renderer.scribe.cut_off)[:1]:
        hint = "shorten or move it, break it with \\n, or widen the axis limits"
        warn(f"the text {text!r} is cut off at the edge of the figure", hint)
    texts, spans = pieces.finish()
    made = map(_frame, spans, visible, strict=False)
    drawn = tuple(tuple(next(made) for _ in run) for run in runs)
    return Drawing(*layout.size, texts, tuple(sliders), drawn, recorder.clicks)


def _record(load: Load, box: Box, renderer: Renderer, *only: Any) -> Recorder:
    function, subplots = load()
    internals.close_figures()
    figure, axes = new_figure(box, subplots, renderer)
    given = figure.axes
    authoring.director = recorder = Recorder(figure, *only)
    try:
        returned = function(axes)
    finally:
        authoring.director = None
    if inspect.isgenerator(returned):
        raise Misuse("a figure cannot `yield`", "for frames, draw inside `for ... in steps(...)`")
    _hide_replaced(given, recorder)
    recorder.finish()
    others = [other for other in internals.open_figures() if other is not figure]
    if hasattr(returned, "savefig") and returned is not figure:
        others.append(returned)
    if any(getattr(other, "axes", True) for other in others):
        hint = "draw on the axes that it is given; @figure(ncols=2) gives several"
        raise Misuse("it draws on a figure of its own, which no slide would show", hint)
    return recorder


def _hide_replaced(given: list[Any], recorder: Recorder) -> None:
    """`plt.subplot` and `plt.axes` put new axes over the given ones, whose scale would show."""
    figure = recorder.figure
    added = [ax for ax in figure.axes if ax not in given and not internals.is_colorbar(ax)]
    if not added:
        return
    extents = (item for loop in recorder.root.all_loops() for item in loop.extents.items())
    used = {slot for (slot, _), extent in extents if extent.low <= extent.high}
    for slot, ax in limits.slots(figure).items():
        if ax in given and slot not in used and is_blank(ax):
            shared = (ax.get_shared_x_axes(), ax.get_shared_y_axes())
            apart = (other for other in added if not any(s.joined(ax, other) for s in shared))
            if any(ax.get_position().fully_overlaps(other.get_position()) for other in apart):
                ax.set_visible(False)


def _frames(
    recorder: Recorder, visible: list[list[Pass]], record: Callable[..., Recorder]
) -> list[Callable[[], Scene]]:
    """For each frame, a function that sets its scene."""
    extents = limits.measure(recorder.figure)
    for loop in recorder.root.loops:
        limits.join(extents, loop.extents)
    automatic: dict[Any, tuple[float, float]] = {}
    shared = (extents, recorder.open_ends, automatic)
    stage = Stage(recorder, *shared)
    if not recorder.entangled:
        return [partial(stage.enter, deltas) for deltas in map(recorder.compose, visible)]
    frames: list[Callable[[], Scene]] = []
    for frame in visible:
        wanted = {each.address for each in frame if each.loop}
        again = record(wanted, recorder.loop_extents)
        inner = (each for loop in again.root.all_loops() for each in loop.passes)
        own = [again.root, *(each for each in inner if each.address in wanted)]
        frames.append(partial(Stage(again, *shared).enter, again.compose(own)))
    return frames


def _reached(recorder: Recorder) -> list[Slider]:
    """The sliders, without the values that a `break` kept every loop from reaching."""
    counts: dict[str, int] = {}
    for loop in recorder.root.all_loops():
        if loop.label is not None:
            counts[loop.label] = max(counts.get(loop.label, 0), len(loop.passes))
    sliders = [slider for label, slider in recorder.sliders.items() if label in counts]
    for slider in sliders:
        if (last := max((slider.start, *slider.tour))) >= counts[slider.label]:
            raise Misuse(f"the slider {slider.label!r} ends before it reaches {slider.texts[last]}")
    return [dataclasses.replace(s, texts=s.texts[: counts[s.label]]) for s in sliders]


def _warn_of_runaways(recorder: Recorder, warn: Warn) -> None:
    ends = [each for loop in recorder.root.all_loops() for each in loop.passes if not each.loops]
    for slot, _, name, axis in limits.each_axis(limits.slots(recorder.figure)):
        extents = [each.extents[slot, name] for each in ends if (slot, name) in each.extents]
        if internals.is_automatic(axis) and limits.runs_away(axis, extents):
            low, high = min(e.low for e in extents), max(e.high for e in extents)
            message = (
                f"a frame runs away, and flattens the rest: {name} spans {low:.3g} to {high:.3g}"
            )
            warn(message, f"choose the limits with ax.set_{name}lim, or use a log scale")


def _frame(spans: tuple[int, ...], visible: list[Pass]) -> Frame:
    shown = passes.shown(visible)
    return Frame(spans, {k: v for k, v in shown.items() if k != "alt"}, str(shown.get("alt", "")))
