"""SVG as it is being written: chunks that frames can share, and the definitions that they need."""

import itertools
from dataclasses import dataclass
from typing import Any

import numpy as np

from chalkdeck.results import ID_PREFIX
from chalkdeck.worker import internals

FLIP = np.diag([1.0, -1.0, 1.0])  # matplotlib's y goes up, and SVG's down


@dataclass(frozen=True)
class Chunk:
    markup: str
    needs: frozenset[int]  # indexes into the sheet's definitions


class Sheet:
    def __init__(self) -> None:
        self.width = self.height = 0.0
        self.definitions: list[str] = []
        self._indexes: dict[tuple[str, str], int] = {}
        self._parts: list[tuple[str, str]] = []  # each with the id of its clip path
        self._needs: set[int] = set()

    def add(self, gc: Any, markup: str) -> None:
        outline, placing = gc.get_clip_path()
        shape = ""
        if outline is not None:
            shape = self.placed(outline, placing)
        elif (box := gc.get_clip_rectangle()) is not None:
            (x0, y0), (x1, y1) = box.get_points().tolist()
            shape = f"M{x0:.1f} {self.height - y1:.1f}H{x1:.1f}V{self.height - y0:.1f}H{x0:.1f}z"
        clip = shape and self.define("<clipPath", f'><path d="{shape}"/></clipPath>')
        self._parts.append((clip, markup))

    def define(self, opening: str, rest: str) -> str:
        """The id of the element that has these parts before and after its id."""
        if (index := self._indexes.get((opening, rest))) is None:
            index = self._indexes[opening, rest] = len(self.definitions)
            self.definitions.append(f'{opening} id="{ID_PREFIX}{index:x}"{rest}')
        self._needs.add(index)
        return f"{ID_PREFIX}{index:x}"

    def take(self) -> Chunk:
        """What was added since the last call."""
        groups = []
        for clip, parts in itertools.groupby(self._parts, key=lambda part: part[0]):
            inner = "".join(part[1] for part in parts)
            groups.append(f'<g clip-path="url(#{clip})">{inner}</g>' if clip else inner)
        chunk = Chunk("".join(groups), frozenset(self._needs))
        self._parts, self._needs = [], set()
        return chunk

    def matrix(self, transform: Any) -> Any:
        matrix = FLIP @ transform.get_matrix()
        matrix[1, 2] += self.height
        return matrix

    def placed(self, path: Any, transform: Any, is_line: bool = False, sketch: Any = None) -> str:
        """Path data in the sheet's coordinates. A line loses what is too fine or too far to see."""
        if not transform.is_affine:
            path, transform = transform.transform_path_non_affine(path), transform.get_affine()
        clip = (-20, -20, self.width + 20, self.height + 20) if is_line else None
        simplify = is_line and path.should_simplify
        matrix = self.matrix(transform)
        return _compact(internals.path_data(path, matrix, clip, simplify, sketch, 1))


def path_data(path: Any, transform: Any, digits: int) -> str:
    return _compact(internals.path_data(path, transform, None, False, None, digits))


def number(value: float, digits: int = 1) -> str:
    return f"{round(float(value), digits) + 0.0:.9g}"


def rgba_of(gc: Any, colour: Any) -> tuple[float, ...]:
    red, green, blue, *alpha = map(float, colour)
    return red, green, blue, gc.get_alpha() if gc.get_forced_alpha() or not alpha else alpha[0]


def opacity(name: str, rgba: tuple[float, ...]) -> str:
    return f";{name}:{number(rgba[3], 3)}" if rgba[3] != 1 else ""


def _compact(data: str) -> str:
    if "C" not in data and "Q" not in data:
        data = data.replace(" \nL ", " ")  # more points after a move are lines
    data = data.replace(" \n", "").replace("\n", "").replace(" -", "-")
    for command in "MLQC":
        data = data.replace(f"{command} ", command)
    return data
