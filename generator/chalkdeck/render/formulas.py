"""A deck's formulas: gathered while its slides are written, then typeset together."""

from collections.abc import Callable, Sequence

from chalkdeck.diagnostics import Finding
from chalkdeck.model import Slide
from chalkdeck.render.tex import Formula, Typeset, Typesetter


class Formulas:
    def __init__(self) -> None:
        self._queue: list[tuple[Formula, Callable[[Finding], None]]] = []
        self._done: list[Typeset] = []

    def __len__(self) -> int:
        return len(self._queue)

    def add(
        self,
        variants: Sequence[str],
        slide: Slide,
        report: Callable[[Finding], None],
        display: bool = False,
        verbatim: bool = True,
    ) -> Callable[[], Typeset]:
        """Queue a formula. What is returned gives its result, after `typeset`."""
        index = len(self._queue)
        formula = Formula(tuple(variants), display, verbatim, slide.path, slide.macros)
        self._queue.append((formula, report))
        return lambda: self._done[index]

    def typeset(self, typesetter: Typesetter) -> None:
        self._done = typesetter.typeset([formula for formula, _ in self._queue])
        for (_, report), result in zip(self._queue, self._done, strict=True):
            for finding in result.findings:
                report(finding)
