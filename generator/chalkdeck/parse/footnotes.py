"""Footnotes: defined anywhere in a file, and numbered and shown on each slide that cites them."""

from collections.abc import Mapping

from chalkdeck.model import Element, Node
from chalkdeck.parse.nodes import FOOTNOTE, rewrite, shifted, solid
from chalkdeck.parse.problems import Problems

type Definition = tuple[tuple[Node, ...], int]  # a footnote's text, and its slide's line


def with_footnotes(
    nodes: tuple[Node, ...], line: int, definitions: Mapping[str, Definition], problems: Problems
) -> tuple[Node, ...]:
    numbers: dict[str, int] = {}
    texts: list[tuple[Node, ...]] = []

    def cite(mark: Element) -> list[Node]:
        label = mark.attrs["label"]
        if label and label not in definitions:
            if label.replace("_", "").isalnum():  # `[^a-z]` is a character class
                hint = f"add a line `[^{label}]: its text`, outside the notes"
                problems.warn(mark.line, f"the footnote [^{label}] is not defined", hint)
            return [f"[^{label}]"]
        if not label:
            texts.append(mark.children)
        elif label not in numbers:
            text, defined_at = definitions[label]
            texts.append(shifted(text, defined_at - line))
            numbers[label] = len(texts)
        return [_number(numbers.get(label, len(texts)), mark.line)]

    nodes = rewrite(nodes, FOOTNOTE, cite)
    entries: list[Node] = []
    for number, text in enumerate(texts, 1):  # it grows if a footnote cites another
        words = rewrite(text, FOOTNOTE, cite)
        first, *rest = solid(words) or [""]
        if isinstance(first, Element) and first.tag == "p":
            entries += [
                Element("p", {}, (_number(number), " ", *first.children), first.line),
                *rest,
            ]
        else:
            entries.append(Element("p", {}, (_number(number), " ", *words)))
    return (*nodes, Element("div", {"class": "footnotes"}, tuple(entries))) if entries else nodes


def _number(number: int, line: int | None = None) -> Element:
    attrs = {} if line is None else {"class": "footnote-ref"}
    return Element("sup", attrs, (str(number),), line or 0)
