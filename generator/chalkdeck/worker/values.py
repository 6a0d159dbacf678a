"""Turns what an author returns or shows into plain data."""

import dataclasses
import datetime
import enum
import numbers
from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import islice
from pathlib import PurePath
from typing import Any

import numpy as np

from chalkdeck.results import Datum, Scalar, Table
from chalkdeck.worker.faults import Misuse

MAX_CELLS = 10_000
MAX_TEXT = 100_000
_KINDS = "a slide can show a number, text, a vector, a matrix, or rows"


def to_datum(thing: Any) -> Datum:
    """A copy of `thing` as it is now. Raises Misuse if a slide cannot show it."""
    if hasattr(thing, "columns") and hasattr(thing, "to_numpy"):
        return _from_data_frame(thing)
    if not getattr(getattr(thing, "index", None), "is_unique", True):  # a dict would lose some
        return _table(thing.index, [thing.to_numpy()])
    if (fields := _fields(thing)) is not None:
        return _from_fields(fields)
    if not _is_sequence(thing):
        return _scalar(thing)
    items = _items(thing)
    records = [_fields(item) for item in items]
    if items and None not in records:
        named = [record for record in records if record is not None]
        header = list(dict.fromkeys(name for record in named for name in record))
        return _table(header, [[record.get(name) for name in header] for record in named])
    if any(map(_is_sequence, items)):
        return _rows(items)
    return tuple(map(_scalar, items))


def _fields(thing: Any) -> dict[Any, Any] | None:
    if isinstance(thing, Mapping) or (hasattr(thing, "to_dict") and hasattr(thing, "items")):
        return dict(_items(thing.items()))
    if dataclasses.is_dataclass(thing) and not isinstance(thing, type):
        return {field.name: getattr(thing, field.name) for field in dataclasses.fields(thing)}
    if isinstance(thing, tuple) and hasattr(thing, "_fields"):
        return dict(zip(thing._fields, thing, strict=True))
    if isinstance(thing, np.void) and thing.dtype.names:
        return {name: thing[name] for name in thing.dtype.names}
    return None


def _from_fields(fields: dict[Any, Any]) -> Table:
    """Columns by name, rows by name, or else one row."""
    records = [_fields(cell) for cell in fields.values()]
    if fields and None not in records:
        header = list(dict.fromkeys(name for record in records for name in record or ()))
        rows = zip(fields, records, strict=True)
        return _table(["", *header], [[key, *map((row or {}).get, header)] for key, row in rows])
    if fields and all(map(_is_sequence, fields.values())):
        return _table(fields, zip(*_rows(fields.values()), strict=True))
    return _table(fields, [fields.values()])


def _from_data_frame(frame: Any) -> Table:
    header = list(frame.columns)
    if not hasattr(frame, "itertuples"):
        return _table(header, frame.rows() if hasattr(frame, "rows") else frame.to_numpy())
    _check_size(len(frame))
    labelled = frame.index.name is not None or list(frame.index) != list(range(len(frame)))
    names = [frame.index.name or ""] if labelled else []
    return _table(names + header, frame.itertuples(index=labelled, name=None))


def _table(header: Iterable[Any], rows: Iterable[Any]) -> Table:
    return Table(tuple(str(_scalar(name)) for name in header), _rows(rows))


def _rows(given: Iterable[Any]) -> tuple[tuple[Scalar, ...], ...]:
    rows: list[tuple[Scalar, ...]] = []
    for row in _items(given):
        if not _is_sequence(row):
            raise Misuse("rows are mixed with single values", _KINDS)
        rows.append(tuple(map(_scalar, _items(row))))
        if len(rows[-1]) != len(rows[0]):
            raise Misuse(f"the lengths differ: {len(rows[0])} and {len(rows[-1])}", _KINDS)
        _check_size(len(rows) * len(rows[0]))
    return tuple(rows)


def _is_sequence(thing: Any) -> bool:
    plain = isinstance(thing, str | bytes) or getattr(thing, "ndim", 1) == 0
    return isinstance(thing, Iterable) and not plain


def _items(things: Iterable[Any]) -> list[Any]:
    if isinstance(things, np.matrix):
        things = np.asarray(things)
    items = list(islice(things, MAX_CELLS + 1))
    _check_size(len(items))
    return sorted(items, key=str) if type(things) in (set, frozenset) else items


def _check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise Misuse(f"a value has more than {MAX_CELLS:,} entries", "show a part, or a figure")


def _scalar(thing: Any) -> Scalar:
    if thing is None or thing is np.ma.masked or type(thing).__name__ == "NAType":
        return None
    if isinstance(thing, enum.Enum):
        return thing.name
    if isinstance(thing, datetime.date | datetime.time | datetime.timedelta | np.datetime64):
        return str(thing)
    if isinstance(thing, np.float32 | np.float16):
        return float(str(thing))  # 0.1, and not 0.10000000149
    if getattr(thing, "ndim", None) == 0:
        thing = thing.item()
    if isinstance(thing, bool):
        return thing
    if isinstance(thing, str | PurePath):
        if len(text := str(thing)) > MAX_TEXT:
            raise Misuse(f"a text has more than {MAX_TEXT:,} characters", "show a part of it")
        return text.encode(errors="replace").decode()
    if isinstance(thing, numbers.Integral):
        if int(thing).bit_length() > 10_000:
            raise Misuse("a whole number has more than 3,000 digits", "show its logarithm")
        return int(thing)
    if isinstance(thing, Decimal) and thing.is_finite() and abs(thing.adjusted()) < 300:
        return thing  # as a float, 2.675 would round down
    if isinstance(thing, numbers.Real | Decimal):
        return float(thing)
    if isinstance(thing, numbers.Complex):
        return complex(thing)
    if _is_sequence(thing):
        raise Misuse("a value has more than two dimensions", _KINDS)
    raise Misuse(f"a {type(thing).__name__} cannot be shown", _KINDS)
