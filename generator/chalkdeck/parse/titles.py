"""The title slide, and the slides that only announce a section."""

from functools import lru_cache
from pathlib import Path

from chalkdeck.model import (
    Attributes,
    Element,
    Figure,
    Math,
    Node,
    Settings,
    Slide,
    plain_text,
    walk,
)
from chalkdeck.parse import leaves
from chalkdeck.parse.attributes import with_class
from chalkdeck.parse.mask import Item
from chalkdeck.parse.nodes import has_tag, solid
from chalkdeck.parse.problems import Problems
from chalkdeck.parse.scan import scan

_SHORT_PARAGRAPH = 200


def title_slide(path: Path, settings: Settings) -> Slide:
    body = _title_body(settings.title, settings.description, settings.author, settings.date)
    return Slide(path, 1, body, (), {"class": "title-slide"}, settings.title, settings.macros)


def with_divider(attrs: Attributes, body: tuple[Node, ...]) -> Attributes:
    if len(body) > 8 or not (content := solid(body)) or not has_tag(content[0], "h1"):
        return attrs
    rest = content[1:]
    is_short = len(rest) <= 1 and all(map(_is_short_paragraph, rest))
    return with_class(attrs, "divider") if is_short else attrs


def _is_short_paragraph(node: Node) -> bool:
    if not isinstance(node, Element) or node.tag != "p":
        return False
    large = any(
        has_tag(part, "img", "video", "iframe", "svg")
        or isinstance(part, Figure)
        or (isinstance(part, Math) and part.display)
        for part in walk([node])
    )
    return not large and len(plain_text([node])) <= _SHORT_PARAGRAPH


@lru_cache(maxsize=256)
def _title_body(title: str, description: str, author: str, date: str) -> tuple[Node, ...]:
    lines = {"subtitle": description, "author": author, "date": date}
    return (
        Element("h1", {}, _with_math(title)),
        *(Element("p", {"class": name}, _with_math(text)) for name, text in lines.items() if text),
    )


def _with_math(text: str) -> tuple[Node, ...]:
    """Settings are text and never markup, but a title may hold a formula."""
    nodes: list[Node] = []
    position = 0
    for span in scan(text):
        if span.kind == "math":
            item = Item("math", text[span.start : span.end], 0, span.opener)
            if isinstance(formula := leaves.formula(item, True, Problems()), Math):
                nodes += [text[position : span.start], formula]
                position = span.end
    return tuple(node for node in (*nodes, text[position:]) if node)
