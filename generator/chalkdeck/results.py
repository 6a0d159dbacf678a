"""What slides ask the project's code for, and what comes back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Literal

from chalkdeck.diagnostics import Finding

# Starts every id and reference in a drawing. Each placement puts its own prefix there, because a
# twin of a clip path on a hidden slide turns clipping off.
ID_PREFIX = "\ue000"


@dataclass(frozen=True)
class Box:
    """The room for a figure and its controls, in the deck's pixels."""

    width: int
    height: int
    font: int  # the size of axis labels
    control: int  # the height of one row of controls


@dataclass(frozen=True)
class Request:
    kind: Literal["figure", "value"]
    name: str
    args: tuple[tuple[str, str], ...]
    folder: Path  # the search for figure modules starts here
    box: Box | None  # None for a value
    timeout: float
    still: bool = False  # pinned to one frame, so it has no controls


@dataclass(frozen=True)
class Table:
    header: tuple[str, ...]  # empty if the rows came without names
    rows: tuple[tuple[Scalar, ...], ...]


type Scalar = bool | int | float | complex | Decimal | str | None
# A tuple of scalars is a vector, and a tuple of those a matrix or rows.
type Datum = Scalar | tuple[Scalar, ...] | tuple[tuple[Scalar, ...], ...] | Table


@dataclass(frozen=True)
class Slider:
    label: str  # may hold $math$
    texts: tuple[str, ...]  # each value as it is shown; may hold $math$
    start: int = 0
    tour: tuple[int, ...] = ()
    buttons: bool = False


@dataclass(frozen=True)
class Frame:
    spans: tuple[int, ...]  # start, stop, start, stop, …: slices of `Drawing.pieces`
    shown: Mapping[str, Datum] = field(default_factory=dict)
    alt: str = ""


@dataclass(frozen=True)
class Drawing:
    """Every frame of a figure. Frames share the pieces of SVG that they have in common."""

    width: int  # in the deck's pixels, which are also the units of the viewBox
    height: int
    pieces: tuple[str, ...]
    sliders: tuple[Slider, ...]
    runs: tuple[tuple[Frame, ...], ...]  # steps, for each slider setting; the last varies fastest
    clicks: int | None = None

    @property
    def start(self) -> tuple[int, ...]:
        return tuple(slider.start for slider in self.sliders)

    @property
    def longest_run(self) -> int:
        return max(map(len, self.runs))

    def run(self, positions: tuple[int, ...]) -> tuple[Frame, ...]:
        index = 0
        for slider, position in zip(self.sliders, positions, strict=True):
            index = index * len(slider.texts) + position
        return self.runs[index]

    def markup(self, frame: Frame) -> str:
        """What goes inside the <svg> element."""
        spans = zip(frame.spans[::2], frame.spans[1::2], strict=True)
        return "".join(piece for start, stop in spans for piece in self.pieces[start:stop])


@dataclass(frozen=True)
class Outcome:
    result: Drawing | Datum
    findings: tuple[Finding, ...] = ()
    inputs: tuple[Path, ...] = ()  # the project's files that it read, the defining one first
    stamp: str = field(default="", compare=False)  # equal for equal results

    @property
    def failed(self) -> bool:
        return any(finding.severity == "error" for finding in self.findings)


def has_scrubber(longest_run: int, clicks: int | None) -> bool:
    """Long runs get a row of controls, with play and a scrubber."""
    return longest_run > 8 or (clicks is not None and clicks + 2 < longest_run)
