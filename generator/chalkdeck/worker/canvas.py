"""The figure that an author's function is given."""

from typing import Any

from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure

from chalkdeck.diagnostics import suggest
from chalkdeck.results import Box
from chalkdeck.worker import internals
from chalkdeck.worker.faults import Misuse
from chalkdeck.worker.svg import Renderer

DPI = 72  # so that a point, a pixel of the figure and a pixel of the slide are one size
WIDEST = 40  # times the font size, for each column of axes; so a low figure may be a wide one


class Canvas(FigureCanvasBase):
    def __init__(self, figure: Figure, renderer: Renderer) -> None:
        super().__init__(figure)
        self._svg = renderer
        self.first_size = tuple(figure.get_size_inches())
        self.shaped = False  # the author gave a size, whose proportions are kept
        self.arranged = False  # the author set the margins
        self.finished = False  # the layout is ours from here on
        self.spacing: dict[str, float] = {}
        self.followers: Any = None  # told of legends and colorbars while a loop is recorded

    def get_renderer(self) -> Renderer:
        return self._svg

    def draw(self, *_: Any, **__: Any) -> None:
        self.figure.draw_without_rendering()


class SlideFigure(Figure):
    """Its layout is done once for all frames, after the author's function has run."""

    def get_layout_engine(self) -> Any:
        return None if getattr(self.canvas, "finished", False) else super().get_layout_engine()

    def set_layout_engine(self, *args: Any, **kwargs: Any) -> None:
        if not isinstance(getattr(self, "canvas", None), Canvas):
            super().set_layout_engine(*args, **kwargs)

    def tight_layout(self, **_: Any) -> None:
        pass

    def subplots_adjust(self, *args: Any, **kwargs: Any) -> None:
        canvas: Any = self.canvas
        if args or set(kwargs) - {"wspace", "hspace"}:
            canvas.arranged = True
            super().set_layout_engine("none")
            self.subplotpars.update(*args, **kwargs)
            for ax in self.axes:
                if spec := ax.get_subplotspec():
                    internals.set_position(ax, spec.get_position(self).get_points())
        else:
            canvas.spacing |= kwargs


def new_figure(box: Box, subplots: dict[str, Any], renderer: Renderer) -> tuple[Any, Any]:
    """A figure of about its final size, and the axes that `@figure` asked for."""
    options = dict(subplots)
    size = options.pop("figsize", None)
    for name in ("layout", "constrained_layout", "tight_layout", "dpi"):
        options.pop(name, None)
    if "projection" in options:
        options["subplot_kw"] = {"projection": options.pop("projection")} | options.get(
            "subplot_kw", {}
        )
    if unknown := sorted(set(options) - _OPTIONS):
        hint = suggest(unknown[0], _OPTIONS | {"figsize", "projection", "depends"}, "it takes")
        raise Misuse(f"@figure has no argument {unknown[0]!r}", hint)
    width = min(box.width, WIDEST * box.font * options.get("ncols", 1))
    first = (width / DPI, box.height / DPI)
    figure = SlideFigure(figsize=size or first, dpi=DPI, layout="constrained")
    figure.patch.set_visible(False)  # the slide is the background
    canvas = Canvas(figure, renderer)
    canvas.shaped = size is not None
    renderer.sheet.width, renderer.sheet.height = figure.bbox.size
    internals.make_current(canvas)
    return figure, figure.subplots(**options)


def is_blank(ax: Any) -> bool:
    labels = (*internals.titles(ax), ax.xaxis.label, ax.yaxis.label)
    parts = (internals.children(ax), ax.child_axes, ax.get_legend())
    return not any(parts) and not any(label.get_text() for label in labels)


_OPTIONS = {"nrows", "ncols", "sharex", "sharey", "squeeze", "subplot_kw", "gridspec_kw"}
_OPTIONS |= {"width_ratios", "height_ratios"}
