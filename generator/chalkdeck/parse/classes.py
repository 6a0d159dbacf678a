"""Keeps out of hand-outs what only a class marks as private, such as `<div class="solution">`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from chalkdeck.model import Attributes, Audience, Code, Element, Figure, Node
from chalkdeck.parse.problems import Problems

_OPTIONS = {"notes": "--notes", "solution": "--solutions"}


def private_classes(audience: Audience) -> set[str]:
    wanted = {"notes": audience.notes, "solution": audience.solutions}
    return {name for name in wanted if not wanted[name]}


def without_classes(
    names: set[str], body: tuple[Node, ...], attrs: dict[str, str], problems: Problems
) -> tuple[tuple[Node, ...], dict[str, str]]:
    """A slide's body and attributes. It warns, as another tool's deck may mean only a style."""

    def is_private(attrs: Attributes, line: int) -> bool:
        found = sorted(names.intersection(attrs.get("class", "").lower().split()))
        for name in found:
            hint = f"write `::: {name}` to say so, or keep it with {_OPTIONS[name]}"
            problems.warn(line, f"this has the class `{name}`, so it is left out", hint)
        return bool(found)

    def public(nodes: Sequence[Node]) -> Iterator[Node]:
        for node in nodes:
            if isinstance(node, Element | Code | Figure) and is_private(node.attrs, node.line):
                continue
            if isinstance(node, Element):
                node = replace(node, children=tuple(public(node.children)))
            yield node

    if is_private(attrs, 0):
        return (), {"data-visibility": "hidden"}
    return tuple(public(body)), attrs
