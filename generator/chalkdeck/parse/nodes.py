"""Small operations on slide trees."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from chalkdeck.model import Element, Math, Node

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})

# Elements that stand in for what needs the rest of the deck. None is left in a Deck.
LISTING, FOOTNOTE, CITATION, PAUSE = "?listing", "?footnote", "?citation", "?pause"


def is_blank(node: Node) -> bool:
    return isinstance(node, str) and not node.strip(" \t\n")


def solid(nodes: Iterable[Node]) -> list[Node]:
    """Without the white space between them."""
    return [node for node in nodes if not is_blank(node)]


def has_tag(node: Node, *tags: str) -> bool:
    return isinstance(node, Element) and node.tag in tags


def rewrite(
    nodes: Sequence[Node], tag: str, change: Callable[[Element], Iterable[Node]]
) -> tuple[Node, ...]:
    """The tree with each outermost `tag` element replaced by what `change` makes of it."""
    result: list[Node] = []
    for node in nodes:
        if not isinstance(node, Element):
            result.append(node)
        elif node.tag == tag:
            result.extend(change(node))
        else:
            result.append(
                Element(node.tag, node.attrs, rewrite(node.children, tag, change), node.line)
            )
    return tuple(result)


def shifted(nodes: Iterable[Node], lines: int) -> tuple[Node, ...]:
    """The same nodes for a slide that starts `lines` lines earlier."""
    if not lines:
        return tuple(nodes)
    result: list[Node] = []
    for node in nodes:
        if isinstance(node, Element):
            node = replace(node, children=shifted(node.children, lines))
        elif isinstance(node, Math):
            values = tuple((text, replace(v, line=v.line + lines)) for text, v in node.values)
            node = replace(node, values=values)
        result.append(node if isinstance(node, str) else replace(node, line=node.line + lines))
    return tuple(result)
