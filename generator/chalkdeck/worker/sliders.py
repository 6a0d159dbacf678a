"""Checks the arguments of `slider`, and words its values."""

import math
import numbers
import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from chalkdeck.diagnostics import suggest
from chalkdeck.results import Slider
from chalkdeck.worker.faults import Misuse


def describe(label: Any, values: list[Any], start: Any, tour: Any, format: Any) -> Slider:
    if not isinstance(label, str):
        raise Misuse("a slider's first argument is its label", 'write slider("name", values)')
    texts = _texts(values, format)
    if all(map(_is_number, values)):  # a real minus sign, as on the axes
        texts = tuple(text if "$" in text else re.sub(r"^-", "−", text) for text in texts)
    if tour is not None and (isinstance(tour, str) or not isinstance(tour, Iterable)):
        raise Misuse("`tour` is a list of the slider's values", f"write tour=[{tour!r}]")

    def position(name: str, wanted: Any) -> int:
        for same in (_equal, _close):
            for index, value in enumerate(values):
                if same(value, wanted):
                    return index
        if all(map(_is_number, (wanted, *values))):
            nearest = min(values, key=lambda value: abs(value - wanted))
            hint = f"did you mean {float(nearest):.6g}?"
        else:
            hint = suggest(str(wanted), [str(value) for value in values], "its values")
        raise Misuse(f"`{name}` has {wanted}, which is not a value of the slider {label!r}", hint)

    return Slider(
        label,
        texts,
        0 if start is None else position("start", start),
        tuple(position("tour", stop) for stop in (() if tour is None else tour)),
        buttons=not all(map(_is_number, values)),
    )


def _texts(values: list[Any], format: Any) -> tuple[str, ...]:
    if callable(format):
        return tuple(str(format(value)) for value in values)
    if format is None:
        for digits in range(3, 18):  # as few as tell the values apart
            texts = tuple(_text(value, digits, values) for value in values)
            if len(set(texts)) == len(texts):
                break
        return texts
    try:
        if "{" in format:
            return tuple(format.format(value) for value in values)
        if "%" in format[:-1]:
            return tuple(format % value for value in values)
        return tuple(f"{value:{format}}" for value in values)
    except (ValueError, TypeError, LookupError) as error:
        hint = 'it is a specification (".1f"), a template ("{:.0%} noise") or a function'
        raise Misuse(f"the slider's format {format!r} does not work: {error}", hint) from None


def _text(value: Any, digits: int, values: list[Any]) -> str:
    if isinstance(value, float | np.floating):
        value = float(value)
        # Evenly spaced values often have 1e-16 where they mean 0, between their two signs.
        if abs(value) < 1e-12 and any(_is_number(other) and other < -1e-6 for other in values):
            return "0"
        # What was typed, such as 0.9999 or 273.15, is shown whole.
        whole = (
            n
            for n in range(digits, 9)
            if math.isclose(float(f"{value:.{n}g}"), value, rel_tol=1e-13)
        )
        digits = next(whole, digits)
        return f"{value:.0f}" if 10**digits <= abs(value) < 1e6 else f"{value + 0.0:.{digits}g}"
    if isinstance(value, tuple | list | np.ndarray):
        return "(" + ", ".join(_text(part, digits, []) for part in value) + ")"
    return str(getattr(value, "__name__", value))


def _is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def _equal(value: Any, wanted: Any) -> bool:
    arrays = isinstance(value, np.ndarray) or isinstance(wanted, np.ndarray)
    return value is wanted or bool(
        np.array_equal(value, wanted) if arrays else np.all(value == wanted)
    )


def _close(value: Any, wanted: Any) -> bool:
    both = _is_number(value) and _is_number(wanted)
    return both and math.isclose(value, wanted, rel_tol=1e-5, abs_tol=1e-12 * (wanted == 0))
