"""Computed values as text, as TeX and as tables. Text is never read as markup."""

import re
from decimal import Decimal
from typing import cast

from chalkdeck.render import markup
from chalkdeck.results import Datum, Scalar, Table

Rows = tuple[tuple[Scalar, ...], ...]

_TEX_TEXT = {char: f"\\{char}" for char in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "-": "-{}",  # no ligatures
}
_EXPONENT = re.compile(r"(?<=\d)[eE]\+?(-?)0*(\d+)")
_COMPOUND = re.compile(r"\{ *(?:-|[\d.+]+(?:\\times|[+-]))")
_NEGATIVE_ZERO = re.compile(r"^( *)-(?=[0.,]*(?:%|[eE][+-]0+)? *$)")


class BadFormat(Exception):
    pass


def as_html(datum: Datum, spec: str, alone: bool) -> str:
    if isinstance(datum, Table) or (alone and _is_matrix(datum)):
        if not alone:
            raise BadFormat("it is a table, so it needs a paragraph of its own")
        return _table(datum if isinstance(datum, Table) else Table((), cast(Rows, datum)), spec)
    if _is_matrix(datum):
        rows = cast(Rows, datum)
        return "; ".join(as_html(row, spec, alone=False) for row in rows)
    if isinstance(datum, tuple):
        return ", ".join(markup.text(_cell(item, spec)) for item in cast(tuple[Scalar], datum))
    return markup.text(_scalar(datum, spec))


def as_tex(datum: Datum, spec: str) -> str:
    if isinstance(datum, Table):
        rows: Rows = (datum.header, *datum.rows) if datum.header else datum.rows
    elif _is_matrix(datum):
        rows = cast(Rows, datum)
    elif isinstance(datum, tuple):
        rows = tuple((item,) for item in cast(tuple[Scalar], datum))
    else:
        return _tex(datum, _scalar(datum, spec))
    lines = (" & ".join(_tex(item, _cell(item, spec)) for item in row) for row in rows)
    return r"{\begin{bmatrix}" + r" \\ ".join(lines) + r"\end{bmatrix}}"


def as_base(tex: str) -> str:
    """A value that is raised to a power: the square of -3 is not -3²."""
    return f"{{({tex})}}" if _COMPOUND.match(tex) else tex


def _is_matrix(datum: Datum) -> bool:
    return isinstance(datum, tuple) and bool(datum) and isinstance(datum[0], tuple)


def is_number(item: Datum) -> bool:
    return isinstance(item, int | float | complex | Decimal) and not isinstance(item, bool)


def _scalar(item: Scalar, spec: str) -> str:
    if item is None:
        return "–"
    if not spec and isinstance(item, Decimal):
        spec = "f"
    elif not spec and isinstance(item, float | complex):
        spec = ".0f" if isinstance(item, float) and 9999.5 <= abs(item) < 1e12 else ".4g"
    if re.search(r"\d{4}", spec):
        raise BadFormat(f"the format {spec!r} asks for over 999 digits")
    try:
        shown = format(item, spec)
    except ValueError, TypeError, OverflowError:
        raise BadFormat(f"the format {spec!r} does not suit {item!r}") from None
    return _NEGATIVE_ZERO.sub(r"\1", shown) if is_number(item) else shown


def _cell(item: Scalar, spec: str) -> str:
    """Among many values, a format is for the numbers."""
    return _scalar(item, spec if is_number(item) else "")


def _tex(item: Scalar, shown: str) -> str:
    if not is_number(item):
        return r"\text{" + "".join(_TEX_TEXT.get(char, char) for char in shown) + "}"
    tex = "".join(_TEX_TEXT[char] if char in "#$%&_" else char for char in shown)
    tex = _EXPONENT.sub(r"\\times 10^{\1\2}", tex).replace(",", "{,}")
    return "{" + tex.replace("inf", r"\infty ").replace("nan", r"\mathrm{NaN}") + "}"


def _table(table: Table, spec: str) -> str:
    width = max(map(len, (table.header, *table.rows)))
    columns = [[row[i] for row in table.rows if i < len(row)] for i in range(width)]
    aligns = [
        ' class="cd-number"' if all(is_number(c) or c is None for c in column) else ""
        for column in columns
    ]
    # A format such as .2f is meant for measurements, not for the counts and ids beside them.
    has_floats = [
        any(isinstance(cell, float | complex | Decimal) for cell in column) for column in columns
    ]
    specs = [spec if floats or not any(has_floats) else "" for floats in has_floats]

    def row(tag: str, cells: tuple[Scalar, ...]) -> str:
        shown = (markup.text(_cell(cell, specs[i])) for i, cell in enumerate(cells))
        inner = "".join(f"<{tag}{aligns[i]}>{cell}</{tag}>" for i, cell in enumerate(shown))
        return f"<tr>{inner}</tr>"

    head = f"<thead>{row('th', table.header)}</thead>" if table.header else ""
    return (
        f"<table>{head}<tbody>{''.join(row('td', cells) for cells in table.rows)}</tbody></table>"
    )
