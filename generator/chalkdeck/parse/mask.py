"""Swaps math, code and comments for placeholders, so that Markdown cannot damage them."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from chalkdeck.parse.scan import Kind, Span, scan

# Unicode sets these two aside for a program's own use. They are removed from every input.
OPEN, CLOSE = "\ufdd0", "\ufdd1"
PLACEHOLDER = re.compile(f"{OPEN}([0-9]{{1,9}}){CLOSE}")
COMMENT = f"<!--{OPEN}[0-9]+{CLOSE}-->"

_ANY = re.compile(f"<!--{OPEN}([0-9]{{1,9}}){CLOSE}-->|{PLACEHOLDER.pattern}")
_BULLET = re.compile(r"^([ \t]*)[•◦▪‣●○■][ \t]*(?=\S)", re.MULTILINE)
_SPACED_TARGET = re.compile(r"""([^<"][^"]*?\.\w{2,5})(?: +"[^"]*")?""")


class Item(NamedTuple):
    kind: Kind
    source: str
    line: int
    opener: str = ""
    closed: bool = True
    lead: str = ""  # what precedes it on its line: indentation, and the marks of lists and quotes


@dataclass
class Masked:
    text: str = ""
    items: list[Item] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # the slide's line for each line of `text`
    in_html: set[int] = field(default_factory=set)  # items that stand in a block of raw HTML

    def line(self, row: int) -> int:
        return self.lines[min(row, len(self.lines) - 1)]

    def add(self, item: Item) -> str:
        self.items.append(item)
        return f"{OPEN}{len(self.items) - 1}{CLOSE}"

    def item(self, number: str) -> Item:
        """An HTML entity can spell a placeholder that we never made. It stands for nothing."""
        return self.items[int(number)] if int(number) < len(self.items) else Item("comment", "", 0)

    def restore(self, text: str, *, comments: bool = False) -> str:
        """`text` as it was written. Comments are private unless they are part of a code sample."""

        def source(found: re.Match[str]) -> str:
            item = self.item(found[1] or found[2])
            return item.source if comments or item.kind != "comment" else ""

        return _ANY.sub(source, text) if OPEN in text else text


def mask(text: str, first_line: int = 0, breaks: frozenset[int] = frozenset()) -> Masked:
    """`breaks` are the lines that ended in two blanks, which Markdown reads as a line break."""
    masked = Masked(lines=[first_line])
    parts: list[str] = []
    position, line = 0, first_line

    def keep(stretch: str) -> None:
        nonlocal line
        for row in stretch.split("\n")[:-1]:
            parts.append(row + ("  \n" if line in breaks else "\n"))
            line += 1
            masked.lines.append(line)
        parts.append(stretch.rpartition("\n")[2])

    for span in scan(text, within_slide=True):
        if span.kind == "rule":
            keep(text[position : span.start] + _table_rule(text, span))
            position = span.end
        elif (end := _hidden_until(text, span)) is not None:
            keep(text[position : span.start])
            source = text[span.start : end]
            lead = text[text.rfind("\n", 0, span.start) + 1 : span.start] if "\n" in source else ""
            placeholder = masked.add(Item(span.kind, source, line, span.opener, span.closed, lead))
            parts.append(f"<!--{placeholder}-->" if span.kind == "comment" else placeholder)
            position, line = end, line + source.count("\n")
    keep(text[position:] + "\n")
    masked.text = "".join(parts)
    if not masked.text.isascii():
        masked.text = _BULLET.sub(r"\1- ", masked.text)
    return masked


def _hidden_until(text: str, span: Span) -> int | None:
    if span.kind == "target":  # Markdown itself refuses a file name with a blank in it
        if text.startswith("figure:", span.start) and ' "' not in text[span.start : span.end]:
            return span.end
        found = _SPACED_TARGET.fullmatch(text, span.start, span.end)
        return found.end(1) if found and " " in found[1].strip() else None
    if span.kind in ("tag", "colons", "heading") or span.opener == "code":
        return None
    return span.end


def _table_rule(text: str, span: Span) -> str:
    """The rule under a table's header, in the strict form that the parser wants."""
    rule = text[span.start : span.end]
    above_start = text.rfind("\n", 0, max(span.start - 1, 0)) + 1
    before = text[text.rfind("\n", 0, max(above_start - 1, 0)) + 1 : above_start]
    if "|" not in text[above_start : span.start] or "|" in before:
        return rule
    cells = [cell.strip() for cell in rule.strip().strip("|").split("|")]
    strict = [f"{':' * cell.startswith(':')}--{':' * (':' in cell[1:])}" for cell in cells]
    return rule[: len(rule) - len(rule.lstrip())] + "|" + "|".join(strict) + "|"
