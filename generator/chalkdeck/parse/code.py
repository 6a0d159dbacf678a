"""Code blocks: their language, their highlights and where their text comes from."""

import re
from dataclasses import replace
from textwrap import dedent

from chalkdeck.model import Attributes, Code, Element, Node, walk
from chalkdeck.parse.attributes import from_braces
from chalkdeck.parse.mask import Item
from chalkdeck.parse.nodes import LISTING, solid
from chalkdeck.parse.problems import Problems, excerpt

MAX_HIGHLIGHTS = 1_000

_QUOTE = r""""[^"]*+"|'[^']*+'"""
_SPEC = re.compile(rf"\[(?:\s*+([0-9]{{1,9}})\s*:)?((?:[0-9\s,|.…-]|{_QUOTE})*+)\]")
_SOURCE = re.compile(rf"(?<![\w-])source=({_QUOTE}|[^\s\[]+)")
_MEANT_SOURCE = re.compile(r"(?i)\b(?:src|sou?r?ce|file|include|path)\s*[=:]")
_LANGUAGE = re.compile(r"\{?\s*\.?(?:lang(?:uage)?-)?([\w+#-]*)")
_PLACE = rf"{_QUOTE}|[0-9]{{1,9}}"
_RANGE = re.compile(rf"({_PLACE})(?:\s*-\s*({_PLACE}))?|(\|)")
_REPEATS = re.compile(r"\|\s*(?:\.\.\.|…)\s*$")


def fenced(item: Item, problems: Problems) -> Node:
    """A Code node, or a stand-in if its text has to be read from a file."""
    if not item.opener:
        return Code(item.source.rstrip("\n"), line=item.line)
    info, *rows = item.source[len(item.opener) :].split("\n")
    if item.closed:
        rows.pop()
    else:
        problems.warn(item.line, "this code block is never closed", f"end it with {item.opener}")
    text = "\n".join(_outdented(rows, item.lead)).rstrip("\n")
    if len(info) > MAX_HIGHLIGHTS:
        problems.warn(item.line, f"this line is longer than {MAX_HIGHLIGHTS:,} characters")
        info = ""
    if _SOURCE.search(info):
        if text.strip():
            problems.warn(item.line, "the text in a block with `source=` is ignored", "remove it")
        return Element(LISTING, {}, (info,), item.line)
    if not text.strip() and _MEANT_SOURCE.search(info):
        return problems.warn(item.line, "this listing is empty", "name its file as source=PATH")
    return described(text, info, item.line, problems)


def source_of(info: str) -> str:
    return str(_SOURCE.findall(info)[0]).strip("\"'")


def described(text: str, info: str, line: int, problems: Problems) -> Code:
    """`text` with what the opening fence's `info` says of it."""
    info = _SOURCE.sub("", info).strip()
    language = _LANGUAGE.findall(info)[0].lower()
    code = Code(text, language, line=line)
    if braces := re.search(r"\{([^{}]*)\}$", info):
        attrs = from_braces(braces[1]) or {}
        if spec := attrs.pop("code-line-numbers", None):
            code = highlighted(code, "" if spec == "true" else spec, problems)
        elif re.fullmatch(r"[0-9][0-9,|\s-]*", braces[1]):
            code = highlighted(code, braces[1], problems)
        classes = [name for name in attrs.pop("class", "").split() if name.lower() != language]
        code = replace(code, attrs={**attrs, "class": " ".join(classes)} if classes else attrs)
    if found := _SPEC.search(info):
        first_line = int(found[1]) if found[1] else None
        return highlighted(replace(code, first_line=first_line), found[2], problems)
    if re.search(r"""\[\s*["'0-9]""", info):
        hint = 'write them as [1-2|3] or ["some text"|"other text"]'
        problems.warn(line, f"cannot read the highlights in {excerpt(info)!r}", hint)
    return code


def highlighted(code: Code, spec: str, problems: Problems) -> Code:
    """Quoted text stands for each line that holds it, or as the end of a range for the next one."""
    rows = code.text.split("\n")

    def lines(place: str, after: int = 0) -> list[int]:
        if place.isdigit():
            return [int(place)]
        found = [n for n, row in enumerate(rows, 1) if place[1:-1] in row and n >= after]
        if not found:
            problems.warn(code.line, f"{place} does not occur in this code", "quote part of a line")
        return found

    steps: list[list[str]] = [[]]
    for first, last, bar in _RANGE.findall(_REPEATS.sub("", spec[:MAX_HIGHLIGHTS])):
        if bar:
            steps.append([])
        elif not last:
            steps[-1] += map(str, lines(first))
        elif (starts := lines(first)) and (ends := lines(last, starts[0])):
            steps[-1].append(f"{starts[0]}-{ends[0]}")
    highlights = "|".join(",".join(step) for step in steps)
    return replace(code, highlights=highlights, repeats=bool(_REPEATS.search(spec)))


def from_html(pre: Element, problems: Problems) -> Node:
    """reveal.js's `<pre><code data-trim class="python">` as a Code node, if it holds only text."""
    inside = solid(pre.children)
    if len(inside) != 1 or not isinstance(code := inside[0], Element) or code.tag != "code":
        return pre
    parts = list(walk(code.children))
    plain = all(isinstance(part, str) or _is_template(part) for part in parts)
    if not plain or not {"class", "data-trim", "data-line-numbers"} & code.attrs.keys():
        return pre
    text = "".join(part for part in parts if isinstance(part, str))
    text = dedent(text) if "data-trim" in code.attrs else text
    names = [name for name in code.classes if name not in ("hljs", "fragment", "stretch")]
    names.sort(key=lambda name: not name.startswith("lang"))
    language = _LANGUAGE.findall(names[0] if names else "")[0].lower()
    node = Code(text.lstrip("\n").rstrip(), language, attrs=pre.attrs, line=pre.line)
    return with_line_numbers(node, code.attrs, problems)


def with_line_numbers(code: Code, attrs: Attributes, problems: Problems) -> Code:
    """Applies reveal.js's own attributes for line numbers."""
    if "data-line-numbers" in attrs:
        code = highlighted(code, attrs["data-line-numbers"], problems)
    if re.fullmatch("[0-9]{1,9}", first := attrs.get("data-ln-start-from", "")):
        code = replace(code, first_line=int(first))
    own = ("data-line-numbers", "data-ln-start-from")
    return replace(code, attrs={name: v for name, v in code.attrs.items() if name not in own})


def _is_template(node: Node) -> bool:
    return isinstance(node, Element) and node.attrs.get("type") == "text/template"


def _outdented(rows: list[str], lead: str) -> list[str]:
    """Without the indentation and the quote marks that the opening fence has too."""
    quotes, _, indent = lead.rpartition(">")
    if ">" in lead:
        marks = re.compile(rf"^(?:[ \t]*>){{1,{quotes.count('>') + 1}}}")
        rows = [marks.sub("", row) for row in rows]
    if not indent:
        return rows
    width = len(indent.expandtabs(4))
    margin = re.compile(rf"^(?: {{0,3}}\t| {{4}}){{0,{width // 4}}} {{0,{width % 4}}}")
    return [margin.sub("", row) for row in rows]
