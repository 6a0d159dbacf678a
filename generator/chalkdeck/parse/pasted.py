"""Text that was pasted in with neither separators nor headings, made into readable slides."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from chalkdeck.model import Code, Element, Figure, Math, Node, Value, plain_text, walk
from chalkdeck.parse.mask import OPEN, Item, Masked
from chalkdeck.parse.nodes import HEADINGS, has_tag, solid

PAGE_LINES = 12
LINE_LENGTH = 80
_GAP = 0.5  # between blocks

_MARKDOWN = re.compile(r"\s*(?:[-+*>] |\d+[.)] |[<|#\[]|!\[|:::)")
_RULE = re.compile(r"(?<= ):?-[-:]*+(?: \| :?-[-:]*+)+(?!\S)")
_LAID_OUT = re.compile(r"^[ \t]*(?::::|\. \. \.$)|\]\(figure:", re.MULTILINE)


def is_long(text: str) -> bool:
    """Whether it is too much for one slide, even shrunk, and was not laid out as one."""
    lines = sum(ceil(len(row) / LINE_LENGTH) for row in text.split("\n"))
    return lines > 1.5 * PAGE_LINES and not _LAID_OUT.search(text)


def restore_layout(masked: Masked) -> None:
    rows = masked.text.split("\n")
    _keep_pseudo_code(rows, masked)
    lines: list[int] = []
    restored: list[str] = []
    for number, row in enumerate(rows):
        above = restored[-2] if len(restored) > 1 and not restored[-1] else ""
        table = _unflattened(row)
        if not table and (table := _unflattened(f"{above} {row}")):  # its rule became a bullet
            del restored[-2:], lines[-2:]
        restored += table or [row]
        lines += [masked.line(number)] * len(table or [row])
    masked.text, masked.lines = "\n".join(restored), lines


def _unflattened(text: str) -> list[str]:
    """The rows of a table whose line ends were lost, or none if `text` is not one."""
    if not (rule := _RULE.search(text)) or "|" not in text[: rule.start()]:
        return []
    head, rest = text[: rule.start()].strip(" |"), text[rule.end() :].strip()
    width = head.count("|") + 1
    if width < 2 or len(rule[0].split("|")) != width:
        return []
    if text.startswith("|"):  # the bars that end one row and start the next enclose nothing
        cells = [c for n, c in enumerate(rest.split("|")[2:-1], 1) if n % (width + 1)]
    else:  # a row's last cell ran into the next row's first, which is taken to be one word
        parts = rest.split("|")
        cells = []
        for n, cell in enumerate(parts):
            joined = n % (width - 1) == 0 and 0 < n < len(parts) - 1
            cells += cell.strip().rsplit(" ", 1) if joined else [cell]
    if len(cells) % width or "".join("".join(cells).split()) != re.sub(r"[\s|]", "", rest):
        return []
    body = ("|".join(cells[n : n + width]) for n in range(0, len(cells), width))
    return [f"|{row}|" for row in (head, "|".join(["--"] * width), *body)]


def _keep_pseudo_code(rows: list[str], masked: Masked) -> None:
    """A paragraph with indented lines is pseudo-code, whose layout Markdown would flatten."""
    start = 0
    for end in [number for number, row in enumerate(rows) if not row.strip()]:
        block = rows[start:end]
        indented = any(row.startswith(("  ", "\t")) for row in block[1:])
        if indented and not block[0][0].isspace() and not any(map(_MARKDOWN.match, block)):
            if any(OPEN in row for row in block):  # formulas cannot be typeset inside code
                rows[start:end] = [_hard_indent(row) + "  " for row in block]
            else:
                code = masked.add(Item("fence", "\n".join(block), masked.line(start)))
                rows[start:end] = [code] + [""] * (len(block) - 1)
        start = end + 1


def paginate(nodes: Sequence[Node]) -> list[tuple[Node, ...]]:
    """Breaks between blocks, and starts a page at each line that reads as a title."""
    pages: list[list[Node]] = [[]]
    room = float(PAGE_LINES)
    for block in _blocks(solid(nodes)):
        page, height = pages[-1], _height(block) + _GAP
        only_title = len(page) == 1 and has_tag(page[0], *HEADINGS)
        if page and (has_tag(block, *HEADINGS) or (height - _GAP > room and not only_title)):
            lead_in = (
                len(page) > 1 and plain_text(page[-1:]).endswith(":") and has_tag(page[-1], "p")
            )
            pages.append([page.pop()] if lead_in and not has_tag(block, *HEADINGS) else [])
            room = PAGE_LINES - sum(map(_height, pages[-1]))
        pages[-1].append(block)
        room -= 0 if has_tag(block, *HEADINGS) else height
    if len(pages) > 1 and all(map(_is_title, pages[0])):  # the last is the likeliest title
        pages[0][-1:] = [replace(n, tag="h1") for n in pages[0][-1:] if isinstance(n, Element)]
    return _with_running_titles(pages)


def _with_running_titles(pages: list[list[Node]]) -> list[tuple[Node, ...]]:
    """Where most pages have a title, those that continue one repeat it."""
    titled = [bool(page) and has_tag(page[0], *HEADINGS) for page in pages]
    if 2 * sum(titled) > len(pages):
        for above, page, has_title in zip(pages, pages[1:], titled[1:], strict=False):
            if not has_title and isinstance(title := above[0], Element) and title.tag in HEADINGS:
                line = getattr(page[0], "line", title.line)
                page.insert(0, Element(title.tag, {}, title.children, line))
    return [tuple(page) for page in pages]


def _hard_indent(row: str) -> str:
    text = row.expandtabs(4).rstrip()
    return "\N{NO-BREAK SPACE}" * 2 * (len(text) - len(text.lstrip())) + text.lstrip()


def _blocks(nodes: list[Node]) -> Iterator[Node]:
    for node, following in zip(nodes, [*nodes[1:], None], strict=False):
        if not isinstance(node, Element):
            yield node
        elif node.tag in ("ul", "ol"):
            yield from _list_parts(node)
        elif following is not None and _is_title(node) and not _is_title(following):
            yield replace(node, tag="h2")
        else:
            yield node


def _is_title(node: Node) -> bool:
    if not isinstance(node, Element) or node.tag != "p" or len(node.children) != 1:
        return False
    text = node.children[0]
    return isinstance(text, str) and re.fullmatch(r"[^\W\d][^\n=|]{1,48}[\w)?]", text) is not None


def _list_parts(whole: Element) -> Iterator[Element]:
    """A list in parts that fit. Pasted lists run together, so a blank line is a place to break."""
    parts: list[list[Node]] = [[]]
    used, previous_end = 0.0, None
    for item in solid(whole.children):
        item = _tight(item)
        lines = [node.line for node in walk([item]) if not isinstance(node, str)] or [0]
        height = _height(item)
        apart = whole.tag == "ul" and previous_end is not None and lines[0] > previous_end + 1
        if parts[-1] and (apart or used + height > PAGE_LINES):
            parts.append([])
            used = 0
        parts[-1].append(item)
        used, previous_end = used + height, max(lines)
    first = whole.attrs.get("start", "1")
    number = int(first) if first.isdecimal() and len(first) < 10 else 1
    for part in parts:
        attrs = {**whole.attrs, "start": str(number)} if whole.tag == "ol" else whole.attrs
        line = getattr(part[0], "line", whole.line) if part else whole.line
        yield Element(whole.tag, attrs, tuple(part), line)
        number += len(part)


def _tight(item: Node) -> Node:
    """A list item without the paragraph that a blank line elsewhere in its list gave it."""
    if not isinstance(item, Element) or not (content := solid(item.children)):
        return item
    first = content[0]
    if isinstance(first, Element) and first.tag == "p" and not first.attrs:
        return replace(item, children=(*first.children, *content[1:]))
    return item


def _height(node: Node) -> float:
    """Roughly, in lines of text."""
    if isinstance(node, Code):
        return 0.75 * (node.text.count("\n") + 1) + 0.75
    if isinstance(node, Figure) or has_tag(node, "img", "video", "iframe", "svg"):
        return 0.7 * PAGE_LINES
    if isinstance(node, Math) and (node.display or r"\begin" in node.tex):
        return 2.5 + 1.3 * node.tex.count("\\\\")
    if not isinstance(node, Element) or node.tag in ("style", "script"):
        return 0
    if node.tag == "tr":
        return 1.4
    characters, height = 0, 0.0
    for child in node.children:
        if has_tag(child, "br"):
            height += 1
        elif has_tag(child, "a", "b", "code", "em", "i", "s", "span", "strong", "sub", "sup"):
            characters += len(plain_text([child]))
        elif below := _height(child):
            height += below
        elif isinstance(child, Math):
            characters += len(re.sub(r"\\[A-Za-z]+", "x", child.tex))
        else:
            characters += 5 if isinstance(child, Value) else len(plain_text([child]))
    return height + ceil(characters / LINE_LENGTH) * 1.1
