"""Stores each distinct piece of SVG once, and each frame as slices of that store."""

from collections.abc import Iterable

from chalkdeck.worker.faults import Misuse
from chalkdeck.worker.sheet import Chunk

MAX_BYTES = 20_000_000
_SAMPLE = 10  # frames, after which the size of the rest can be foreseen


class Pieces:
    def __init__(self, definitions: list[str]) -> None:
        self._definitions = definitions  # the renderer goes on adding to these
        self._indexes: dict[str, int] = {}
        self._frames: list[tuple[list[int], list[int]]] = []
        self._defined = self._size = self._first_size = 0

    def add_frame(self, chunks: list[Chunk], total: int) -> None:
        indexes = []
        for chunk in chunks:
            if chunk.markup not in self._indexes:
                self._indexes[chunk.markup] = len(self._indexes)
                self._size += len(chunk.markup)
            indexes.append(self._indexes[chunk.markup])
        self._size += sum(map(len, self._definitions[self._defined :]))
        self._defined = len(self._definitions)
        self._frames.append((sorted(set().union(*(chunk.needs for chunk in chunks))), indexes))
        self._check_size(total)

    def finish(self) -> tuple[tuple[str, ...], list[tuple[int, ...]]]:
        """The pieces, and each frame's spans."""
        close = len(self._definitions) + 1
        pieces = ("<defs>", *self._definitions, "</defs>", *self._indexes)
        return pieces, [
            _spans([0, *(1 + need for need in needs), close, *(close + 1 + i for i in indexes)])
            for needs, indexes in self._frames
        ]

    def _check_size(self, total: int) -> None:
        done = len(self._frames)
        self._first_size = self._first_size or self._size
        foreseen = (self._size - self._first_size) * total / done if done >= _SAMPLE else 0
        if self._size > MAX_BYTES or foreseen > 3 * MAX_BYTES:
            hint = "use fewer frames or points, and draw what does not change outside the loop"
            raise Misuse(f"it would take more than {MAX_BYTES // 1_000_000} MB", hint)


def _spans(indexes: Iterable[int]) -> tuple[int, ...]:
    spans: list[int] = []
    for index in indexes:
        if spans and spans[-1] == index:
            spans[-1] += 1
        else:
            spans += index, index + 1
    return tuple(spans)
