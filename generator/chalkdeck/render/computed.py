"""One slide's figures and values: finds each result, and says what is wrong with it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from chalkdeck.diagnostics import Finding, suggest
from chalkdeck.model import Figure, Settings, Slide, Value, walk
from chalkdeck.render import figures
from chalkdeck.render.requests import figure_request, value_request
from chalkdeck.results import Datum, Drawing, Outcome, Request


class Unavailable(Exception):
    """There is no result to show. Its cause is already reported."""


class Pending(Unavailable):
    """The result is still being computed."""


@dataclass(frozen=True)
class Series:
    """A value in each frame of a figure, or a single value if `figure` is None."""

    data: list[Datum]
    figure: int | None = None
    first: int = 0


class Computed:
    def __init__(
        self,
        slide: Slide,
        settings: Settings,
        outcomes: Mapping[Request, Outcome],
        report: Callable[[Finding, int], None],
    ) -> None:
        self.slide, self.settings, self.outcomes, self.report = slide, settings, outcomes, report
        self.used: dict[Request, Outcome] = {}

    def drawing(self, figure: Figure) -> Drawing:
        request = figure_request(figure, self.slide.path.parent, self.settings)
        drawing = self._result(request, figure.line)
        assert isinstance(drawing, Drawing)
        if figure.pin is None:
            return drawing
        if frame := figures.pinned(drawing, figure.pin):
            return frame
        count = len(drawing.run(drawing.start))
        message = f"figure {figure.name!r} has no step {figure.pin}"
        raise self.fail(message, f"its steps are 1 to {count}", figure.line)

    def series(self, value: Value, line: int) -> Series:
        if not value.name.startswith("."):
            datum = self._result(value_request(value, self.slide.path.parent, self.settings), line)
            assert not isinstance(datum, Drawing)
            return Series([datum])
        name, known, missing = value.name[1:], set[str](), None
        on_slide = (node for node in walk(self.slide.body) if isinstance(node, Figure))
        for number, figure in enumerate(on_slide):
            try:
                drawing = self.drawing(figure)
            except Unavailable as error:
                missing = error
                continue
            frames = figures.frames(drawing)
            known.update(*(frame.shown for frame in frames))
            if name in known:
                data = [frame.shown.get(name) for frame in frames]
                return Series(data, number, figures.first_frame(drawing))
        message = f"no figure on this slide passes {name!r} to show()"
        raise missing or self.fail(message, suggest(name, known, "shown here"), line)

    def fail(self, message: str, hint: str, line: int) -> Unavailable:
        self.report(Finding("error", message, hint), line)
        return Unavailable(message)

    def _result(self, request: Request, line: int) -> Drawing | Datum:
        if (outcome := self.outcomes.get(request)) is None:
            raise Pending(request.name)
        self.used[request] = outcome
        for finding in outcome.findings:
            self.report(finding, line)
        if outcome.failed:
            raise Unavailable(next(f.message for f in outcome.findings if f.severity == "error"))
        return outcome.result
