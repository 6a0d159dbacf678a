"""The mutable objects that make up a figure, each with a copy of its state to compare with."""

import enum
import functools
import operator
import types
from collections import OrderedDict
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes._base import _AxesBase
from matplotlib.axis import Axis
from matplotlib.backend_bases import FigureCanvasBase, RendererBase
from matplotlib.cbook import CallbackRegistry, Grouper
from matplotlib.colors import Colormap
from matplotlib.figure import FigureBase
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, TransformNode, TransformWrapper

from chalkdeck.worker import internals

_OPAQUE = (TransformNode, Colormap, CallbackRegistry, Grouper, MarkerStyle, enum.Enum, type)
_OPAQUE_TOO = (FigureCanvasBase, RendererBase)
_SCALARS = (str, bytes, int, float, np.generic, type(None))
_LEAVES = frozenset({str, int, float, bool, type(None)})  # most attributes, so tested first
_ABSENT = object()


class Zone(enum.Flag):
    """What must be drawn again when an object changes."""

    NONE = 0  # lists of artists, limits and titles, which every frame looks at anyway
    SCAFFOLD = 1  # ticks, spines and labels
    CONTENT = 2


class Kind(enum.Enum):
    OBJECT, DICT, LIST, SET, ARRAY, TUPLE, PATH, TRANSFORM, OPAQUE = range(9)


def kind_of(thing: Any) -> Kind:
    cls: Any = type(thing)
    return _kind_of_class(cls)


@functools.cache
def _kind_of_class(cls: Any) -> Kind:
    if issubclass(cls, Bbox | Affine2D | TransformWrapper):
        return Kind.TRANSFORM
    if issubclass(cls, _OPAQUE + _OPAQUE_TOO):
        return Kind.OPAQUE
    for base, kind in (
        (np.ndarray, Kind.ARRAY),
        (list, Kind.LIST),
        (Path, Kind.PATH),
        (tuple, Kind.TUPLE),
    ):
        if issubclass(cls, base):
            return kind
    if cls in (dict, OrderedDict, set):
        return Kind.SET if cls is set else Kind.DICT
    ours = any(base.__module__.startswith(("matplotlib", "mpl_toolkits")) for base in cls.__mro__)
    return Kind.OBJECT if ours and cls.__dictoffset__ else Kind.OPAQUE


class Node:
    """`saved` is replaced, and never changed, so that any number of deltas may hold it."""

    __slots__ = ("birth", "is_frame", "kind", "plain", "saved", "thing", "view", "zone")

    def __init__(self, thing: Any, kind: Kind, zone: Zone) -> None:
        self.thing, self.kind, self.zone = thing, kind, zone
        self.view = vars(thing) if kind is Kind.OBJECT else thing
        self.saved: Any = None
        self.birth: Any = None  # the scope in which it joined the figure
        self.plain = kind is not Kind.ARRAY and kind is not Kind.TRANSFORM  # `view != saved` works
        # Its attributes have zones of their own, however it was reached.
        self.is_frame = isinstance(thing, (_AxesBase, FigureBase, Axis))

    def read(self) -> Any:
        if self.kind is Kind.ARRAY:
            return np.ndarray.tobytes(self.thing)
        if self.kind is Kind.TRANSFORM:
            return internals.read_transform(self.thing)
        return list(self.view) if self.kind is Kind.LIST else self.view.copy()

    def write(self, state: Any) -> None:
        self.saved = state
        if self.kind is Kind.ARRAY:
            if self.read() != state:
                data = np.ma.getdata(self.thing)
                data[...] = np.frombuffer(state, data.dtype).reshape(data.shape)
        elif self.kind is Kind.TRANSFORM:
            if self.read() != state:
                internals.write_transform(self.thing, state)
        elif self.kind is Kind.LIST:
            self.view[:] = state
        else:
            self.view.clear()
            self.view.update(state)

    def merged(self, before: Any, after: Any) -> Any:
        """Its state, if the change from `before` to `after` were made to it as it is."""
        if self.saved is before:
            return after
        if self.kind is Kind.OBJECT or self.kind is Kind.DICT:
            state = self.saved.copy()
            for key in changed_keys(before, after):
                if key in after:
                    state[key] = after[key]
                else:
                    state.pop(key, None)
            return state
        if self.kind is Kind.LIST and not any(isinstance(item, _SCALARS) for item in after):
            old, new = set(map(id, before)), set(map(id, after))
            gone = old ^ new  # what was removed, and what is about to be added at the end
            kept = [item for item in self.saved if id(item) not in gone]
            return kept + [item for item in after if id(item) not in old]
        return after

    def zone_of(self, key: Any) -> Zone:
        """The zone of one attribute or item."""
        if not self.is_frame:
            return self.zone
        if key in internals.BOOKKEEPING:
            return Zone.NONE
        return Zone.CONTENT if key in internals.PLACING else Zone.SCAFFOLD

    def members(self, keys: Any = None) -> Iterator[tuple[Any, Zone]]:
        """The mutable things that it holds, once they are its own.

        An artist may hold the very array that the author's algorithm goes on to change. So arrays
        and lists of numbers are swapped for copies, and nothing of the author's is ever restored.
        """
        view = self.view
        if not self.plain or self.kind is Kind.SET:
            return
        if keys is None:
            keys = range(len(view)) if self.kind is Kind.LIST else list(view)
        for key in keys:
            if type(item := view[key]) in _LEAVES or key in internals.UNTRACKED:
                continue
            if kind_of(item) is not Kind.OPAQUE:
                found: list[Any] = []
                if (own := _adopt(item, found)) is not item:
                    view[key] = own
                for member in found:
                    yield member, self.zone_of(key)


def _adopt(item: Any, found: list[Any]) -> Any:
    kind = kind_of(item)
    if kind is Kind.ARRAY:
        item = item.copy()
        if not item.dtype.hasobject:
            found.append(item)
    elif kind is Kind.PATH:
        if not item.readonly:
            item.vertices = item.vertices.copy()
    elif kind is Kind.TUPLE:
        if item and not (len(item) > 16 and isinstance(item[0], _SCALARS)):
            parts = [_adopt(part, found) for part in item]
            if type(item) is tuple and any(map(operator.is_not, parts, item, strict=False)):
                item = tuple(parts)
    elif kind is not Kind.OPAQUE:
        if type(item) is list and item and isinstance(item[0], int | float | np.number):
            return item.copy()
        found.append(item)
    return item


def changed_keys(before: dict[Any, Any], after: dict[Any, Any]) -> list[Any]:
    keys = [key for key, item in after.items() if before.get(key, _ABSENT) is not item]
    keys = [key for key in keys if not _equal(before.get(key, _ABSENT), after[key])]
    return keys + [key for key in before if key not in after]


def _equal(one: Any, other: Any) -> bool:
    if type(one) is tuple and type(other) is tuple:
        return len(one) == len(other) and all(map(_equal, one, other, strict=False))
    scalars = isinstance(one, _SCALARS) and isinstance(other, _SCALARS)
    return one is other or (scalars and bool(one == other))


def signature(thing: Any, new: dict[int, Any], seen: dict[int, int]) -> Any:
    """A key that is equal for parts of a scaffold that were made in the same way.

    Only `new` objects are looked into. Where in doubt, it differs.
    """
    if isinstance(thing, _SCALARS):
        return thing
    if isinstance(thing, np.ndarray):
        return thing.shape, thing.tobytes()
    if isinstance(thing, Bbox | Affine2D):
        return internals.read_transform(thing)
    if isinstance(thing, TransformNode | CallbackRegistry):
        return type(thing)  # made from the other attributes
    parts: Any
    if isinstance(thing, MarkerStyle):
        parts = thing.get_marker(), thing.get_fillstyle()
    elif isinstance(thing, functools.partial):
        parts = thing.func, thing.args, *thing.keywords.items()
    elif isinstance(thing, types.MethodType):
        parts = thing.__func__, thing.__self__
    elif isinstance(thing, list | tuple | dict):
        parts = thing.items() if isinstance(thing, dict) else thing
    elif id(thing) in new and kind_of(thing) is Kind.OBJECT:
        if id(thing) in seen:
            return "again", seen[id(thing)]
        seen[id(thing)] = len(seen)
        parts = [item for key, item in vars(thing).items() if key not in internals.UNTRACKED]
    else:
        return "object", id(thing)
    return type(thing), *[signature(part, new, seen) for part in parts]
