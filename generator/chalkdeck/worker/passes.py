"""The tree of an author's loops and their passes, and which passes make up each frame."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from chalkdeck.results import Datum, Slider
from chalkdeck.worker.faults import Misuse, Place

MAX_FRAMES = 1000

type Address = tuple[tuple[int, int], ...]  # a loop and a pass, at each depth


@dataclass(eq=False)
class Loop:
    parent: Pass
    place: Place | None
    label: str | None  # of its slider; None for steps
    keep: bool = False
    passes: list[Pass] = field(default_factory=list)
    finished: bool = False
    labelled: bool = False  # some pass drew something that a legend would list
    extents: dict[Any, Any] = field(default_factory=dict)


@dataclass(eq=False)
class Pass:
    """One pass of a loop. The function as a whole is the root."""

    loop: Loop | None = None
    address: Address = ()
    loops: list[Loop] = field(default_factory=list)
    deltas: list[tuple[int, Any]] = field(default_factory=list)  # each with its turn
    shown: dict[str, Datum] = field(default_factory=dict)
    extents: dict[Any, Any] = field(default_factory=dict)

    @property
    def empty(self) -> bool:
        return not (self.deltas or self.shown or self.loops)

    def all_loops(self) -> Iterator[Loop]:
        for loop in self.loops:
            yield loop
            for inner in loop.passes:
                yield from inner.all_loops()


def runs(root: Pass, sliders: list[Slider]) -> list[list[list[Pass]]]:
    """For each setting of the sliders, for each step, the passes that are visible."""
    found = []
    total = 0
    for positions in itertools.product(*(range(len(slider.texts)) for slider in sliders)):
        setting = {slider.label: at for slider, at in zip(sliders, positions, strict=True)}
        steps = list(_steps(root, setting)) or [root]
        if (total := total + len(steps)) > MAX_FRAMES:
            raise too_many_frames(None)
        found.append([list(_visible(root, step.address, setting)) for step in steps])
    return found


def shown(visible: list[Pass]) -> dict[str, Datum]:
    """Later passes win over kept ones, and inner passes over those around them."""
    return {name: datum for each in visible for name, datum in each.shown.items()}


def too_many_frames(place: Place | None) -> Misuse:
    hint = "step through fewer states, as with states[::10], or give the sliders fewer values"
    return Misuse(f"it has more than {MAX_FRAMES:,} frames", hint, place)


def _chosen(loop: Loop, setting: dict[str, int]) -> Pass:
    return loop.passes[min(setting[loop.label or ""], len(loop.passes) - 1)]


def _steps(scope: Pass, setting: dict[str, int]) -> Iterator[Pass]:
    """The innermost passes of `steps` loops, in the order in which they ran."""
    for loop in scope.loops:
        if loop.label is not None:
            yield from _steps(_chosen(loop, setting), setting)
        else:
            for each in loop.passes:
                yield from list(_steps(each, setting)) or [each]


def _visible(scope: Pass, step: Address, setting: dict[str, int]) -> Iterator[Pass]:
    yield scope
    depth = len(scope.address)
    for number, loop in enumerate(scope.loops):
        if loop.label is not None:
            passes = [_chosen(loop, setting)]
        elif step[:depth] == scope.address and step[depth:] and step[depth][0] == number:
            index = step[depth][1]
            passes = loop.passes[0 if loop.keep else index : index + 1]
        else:
            passes = loop.passes if loop.keep and loop.passes[0].address < step else []
        for each in passes:
            if each.loops:
                yield from _visible(each, step, setting)
            else:
                yield each
