"""`<!-- .element: … -->`: finds what the comment is about, and gives it the attributes."""

from dataclasses import replace

from chalkdeck.model import Attributes, Code, Element, Figure, Math, Node
from chalkdeck.parse.attributes import combined
from chalkdeck.parse.code import with_line_numbers
from chalkdeck.parse.computed import with_height
from chalkdeck.parse.nodes import CITATION, FOOTNOTE, PAUSE, has_tag, is_blank
from chalkdeck.parse.problems import Problems

_WITHIN_A_LINE = {"a", "b", "code", "del", "em", "i", "kbd", "mark", "s", "small", "span"}
_WITHIN_A_LINE |= {"strong", "sub", "sup", "u"}


def apply_to_sibling(siblings: list[Node], attrs: Attributes, problems: Problems) -> int | None:
    """Changes the nearest element before the comment and gives its index, or None for the parent.

    Unlike in reveal.js, a bold word in the middle of a line does not catch a comment at its end.
    """
    adjacent = True
    for index in range(len(siblings) - 1, max(len(siblings) - 100, -1), -1):
        node = siblings[index]
        if has_tag(node, "br", PAUSE, FOOTNOTE, CITATION):
            continue
        if isinstance(node, Math) and node.verbatim and adjacent:  # it stood in backticks
            node = Element("span", {}, (node,), node.line)
        if not isinstance(node, Element | Code | Figure):
            adjacent = adjacent and is_blank(node) and "\n" not in str(node)
        elif adjacent or not has_tag(node, *_WITHIN_A_LINE):
            siblings[index] = _with_attributes(node, attrs, problems)
            return index
    return None


def _with_attributes(node: Element | Code | Figure, attrs: Attributes, problems: Problems) -> Node:
    node = replace(node, attrs=combined(node.attrs, attrs))
    if isinstance(node, Code):
        return with_line_numbers(node, attrs, problems)
    return with_height(node) if isinstance(node, Figure) else node
