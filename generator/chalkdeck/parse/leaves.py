"""Turns masked formulas, code spans and bare URLs into nodes."""

import re
from html import unescape

from chalkdeck.model import Element, Math, Node
from chalkdeck.parse.computed import read_value
from chalkdeck.parse.delimiters import CLOSERS, unwrap
from chalkdeck.parse.mask import Item
from chalkdeck.parse.problems import Problems, excerpt

MAX_FORMULA = 20_000

_VALUE = re.compile(r"\\value\s*\{([^{}]*+)\}")
_ENTITY = re.compile(r"&(?:lt|gt|amp|nbsp);")


def formula(item: Item, in_html: bool, problems: Problems) -> Node:
    tex = _unquoted(item)
    if item.opener in CLOSERS:
        tex = tex[len(item.opener) : -len(CLOSERS[item.opener])]
    display = item.opener in ("$$", "\\[", "\\\\[", "\\begin")
    # reveal-md destroyed a plain \( or \[, so whoever writes one is not escaping for it.
    verbatim = in_html or item.opener in ("\\(", "\\[")
    return _math(tex, display, verbatim, item.line, problems)


def code_span(item: Item, problems: Problems, *, in_table: bool, math: bool) -> Node:
    """Two backticks and a blank always mean code, so that a formula's source can be shown."""
    text = _unquoted(item)[len(item.opener) : -len(item.opener)]
    if item.opener == "`" or not text.startswith(" "):
        if text.startswith("value:") and (value := read_value(text[6:], item.line)):
            return value
        if math and (wrapped := unwrap(text)):
            return _math(*wrapped, True, item.line, problems)
    text = re.sub(r"\n[ \t]*", " ", text)
    if text.startswith(" ") and text.endswith(" ") and text.strip():
        text = text[1:-1]
    return Element("code", {}, (text.replace("\\|", "|") if in_table else text,), item.line)


def bare_link(item: Item) -> Element:
    url = re.sub(r"\\(?=[_*#&~()])", "", item.source).replace("&amp;", "&")
    href = f"https://{url}" if url.startswith("www.") else url
    return Element("a", {"href": href}, (url,), item.line)


def _math(tex: str, display: bool, verbatim: bool, line: int, problems: Problems) -> Node:
    if len(tex) > MAX_FORMULA:
        return problems.warn(line, f"this formula is longer than {MAX_FORMULA:,} characters")
    tex = _ENTITY.sub(lambda entity: unescape(entity[0]), tex)
    values = {}
    for found in _VALUE.finditer(tex):
        row = line + tex.count("\n", 0, found.start())
        if not (value := read_value(re.sub(r"\\(?=[_%&])", "", found[1].strip()), row)):
            hint = r"write \value{NAME} or \value{NAME:FORMAT}"
            return problems.error(row, f"cannot read {excerpt(found[0])}", hint)
        values[found[0]] = value
    trimmed = tex.strip()
    if trimmed.endswith("\\") and trimmed != tex.lstrip():
        trimmed += " "  # a control space
    return Math(trimmed, display, verbatim, tuple(values.items()), line)


def _unquoted(item: Item) -> str:
    """Without the `>` that starts each further line inside a block quote."""
    if item.lead.lstrip().startswith(">"):
        return re.sub(r"\n(?:[ \t]*>)+", "\n", item.source)
    return item.source
