"""`figure:` and `value:` references, and the share of the slide that each figure gets."""

import re
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import unquote

from chalkdeck.model import Arguments, Element, Figure, Mark, Node, Value
from chalkdeck.parse.nodes import is_blank
from chalkdeck.parse.problems import Problems, excerpt

_VALUE = re.compile(
    r"""(\.?[^\W\d][\w.-]*+|\d[\w-]*+\.[^\W\d]\w*+)"""
    r"""(?:\?((?:[^:'"]|'[^']*'|"[^"]*")*+))?(?::(.*))?"""
)
_PAIR = re.compile(r"""(?:[^&'"]|'[^']*'|"[^"]*"|['"])++""")
_PIN = re.compile(r"step=(last|[1-9][0-9]{0,5})")
_WIDTH = re.compile(
    r"(?:^|;)\s*(?:width|flex-basis|flex)\s*:(?:\s*\d+\s+\d+\s)?\s*(\d+(?:\.\d+)?)%"
)


def read_value(text: str, line: int) -> Value | None:
    """`NAME?ARGS:FORMAT`, or None if it is not of that form."""
    found = _VALUE.fullmatch(text)
    return found and Value(found[1], _arguments(found[2] or ""), found[3] or "", line)


def read_figure(attrs: dict[str, str], line: int, problems: Problems) -> Figure | Mark:
    """From the attributes of an image whose `src` starts with `figure:`."""
    address, _, pin = attrs.pop("src").removeprefix("figure:").rpartition("#step")
    address, pin = (address, f"step{pin}") if _ else (pin, "")
    name, _, query = address.partition("?")
    step = _PIN.fullmatch(pin)
    if (pin and not step) or "#" in name:
        hint = "pin a frame with #step=3 or #step=last; the first is 1"
        return problems.error(line, f"cannot read the figure's {excerpt(pin or name)!r}", hint)
    frame = step and (-1 if step[1] == "last" else int(step[1]))
    alt = attrs.pop("alt", "")
    figure = Figure(unquote(name), _arguments(query), frame, alt, attrs=attrs, line=line)
    return with_height(figure)


def with_height(figure: Figure) -> Figure:
    """Moves a `height` attribute in pixels to its field."""
    attrs = dict(figure.attrs)
    pixels = re.fullmatch(r"([1-9][0-9]{0,4})(?:px)?", attrs.pop("height", ""))
    return replace(figure, height=int(pixels[1]), attrs=attrs) if pixels else figure


def share_out(nodes: Sequence[Node], share: float = 1.0, *, row: bool = False) -> tuple[Node, ...]:
    """Tells each figure how wide its column is. Columns with no width split what is left."""
    widths = [_width(node) for node in nodes if not is_blank(node)]
    left = max(1 - sum(filter(None, widths)), 0.1) / max(widths.count(None), 1) if row else 1.0
    result: list[Node] = []
    for node in nodes:
        if isinstance(node, Figure):
            node = replace(node, share=round(share * left, 4))
        elif isinstance(node, Element):
            inner = share * (_width(node) or left)
            children = share_out(node.children, inner, row="cd-columns" in node.classes)
            node = replace(node, children=children)
        result.append(node)
    return tuple(result)


def _width(node: Node) -> float | None:
    found = _WIDTH.search(node.attrs.get("style", "")) if isinstance(node, Element) else None
    return min(float(found[1]) / 100, 1.0) or None if found else None


def _arguments(query: str) -> Arguments:
    pairs = (pair.partition("=") for pair in _PAIR.findall(query))
    return tuple((unquote(name).strip(), unquote(value).strip()) for name, _, value in pairs)
