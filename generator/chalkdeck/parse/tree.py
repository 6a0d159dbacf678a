"""HTML, parsed as a browser would parse it, to the model's frozen nodes."""

import re
from dataclasses import replace
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode
lazy from emoji import emojize

from chalkdeck.model import Element, Figure, Node, Value
from chalkdeck.parse import code, leaves
from chalkdeck.parse.attributes import combined, directive, for_slide, from_comment, with_class
from chalkdeck.parse.comments import apply_to_sibling
from chalkdeck.parse.computed import read_figure, share_out
from chalkdeck.parse.containers import container, with_checkbox, with_pauses
from chalkdeck.parse.mask import OPEN, PLACEHOLDER, Masked
from chalkdeck.parse.nodes import CITATION, FOOTNOTE, HEADINGS, PAUSE, has_tag, solid
from chalkdeck.parse.problems import MAX_NESTING, PastLimit, Problems
from chalkdeck.parse.rules.state import ITEM, LINE, ROLE, TEXT

_END = "cd-end"
_LITERAL = {"script", "style", "textarea", "pre", "code", "title", "xmp", "text", "option"}
_NAME = re.compile(r"""[^\s"'<>/=\ufdd0]+""")
_ODD_SCHEME = re.compile(r"(?i)(?!https?:|ftp:|data:|blob:|file:|about:)[a-z]{3,20}:")
_UNCLOSED_MATH = re.compile(r"\$[^$]{0,200}?\\[a-z]{2}|\$[^$\s]{1,20}?(?:\^|_\{)|\$\$\n")


class _Place(NamedTuple):
    """What the elements around a node mean for it."""

    depth: int = 0
    line: int = 0
    incremental: bool = False
    literal: bool = False
    in_link: bool = False
    in_table: bool = False


class Tree:
    """One stretch of Markdown: its nodes, and what it says about its slide."""

    def __init__(self, masked: Masked, problems: Problems, *, mkslides: bool) -> None:
        self.masked, self.problems, self.mkslides = masked, problems, mkslides
        self.attrs: dict[str, str] = {}
        self.notes: list[Node] = []
        self.footnotes: dict[str, tuple[Node, ...]] = {}
        self.stand_ins: set[str] = set()
        self._headings = 0
        self._figures = self._complete = False

    def build(self, html: str, *, incremental: bool) -> tuple[Node, ...]:
        body = LexborHTMLParser(f"<!DOCTYPE html><body>{html}<!--{_END}-->").body
        place = _Place(line=self.masked.line(0), incremental=incremental)
        nodes = self._children(body, self.attrs, place) if body else []
        if not self._complete and not re.search(r"(?i)</(?:body|html)>", html):
            message = "some HTML on this slide is never closed, and hides what follows it"
            hint = "look for a missing quote or end tag; put a tag in `backticks` to show it"
            nodes.append(self.problems.warn(self._last_line(html), message, hint))
        while nodes and not solid(nodes[-1:]):
            nodes.pop()
        return share_out(nodes) if self._figures else tuple(nodes)

    def _last_line(self, html: str) -> int:
        found = re.search(rf'(?i)<(?:script|style|textarea|iframe|title) {LINE}="(\d+)"', html)
        return int(found[1]) if found else self.masked.line(0)

    def _children(self, parent: LexborNode, attrs: dict[str, str], place: _Place) -> list[Node]:
        """`attrs` are the parent's, which a comment among the children may add to."""
        nodes: list[Node] = []
        child = parent.first_child
        while child is not None:
            if child.is_text_node:
                self._text(child.text_content or "", nodes, place)
            elif child.is_element_node:
                nodes += self._element(child, place)
            elif child.is_comment_node:
                self._comment(child.comment_content or "", nodes, attrs)
            child = child.next
        return with_pauses(nodes) if PAUSE in self.stand_ins else nodes

    def _text(self, text: str, nodes: list[Node], place: _Place) -> None:
        if place.literal:
            nodes.append(self.masked.restore(text))
            return
        if "$" in text and (found := _UNCLOSED_MATH.search(text)):
            hint = r"end it with $ or $$, with no blank inside a single $; a plain dollar is \$"
            line = place.line + text.count("\n", 0, found.start())
            nodes.append(self.problems.warn(line, "this formula is not closed", hint))
        if self.mkslides and ":" in text:
            text = emojize(text, language="alias")
        if OPEN not in text:
            nodes.append(text)
            return
        for index, part in enumerate(PLACEHOLDER.split(text)):
            if node := self._leaf(part, place) if index % 2 else part:
                nodes.append(node)

    def _leaf(self, number: str, place: _Place) -> Node:
        item, in_html = self.masked.item(number), int(number) in self.masked.in_html
        if item.kind == "math":
            return leaves.formula(item, in_html, self.problems)
        if item.kind == "code":
            math = not self.mkslides  # its reveal.js typesets nothing inside <code>
            return leaves.code_span(item, self.problems, in_table=place.in_table, math=math)
        if item.kind == "url" and not place.in_link and not in_html:
            return leaves.bare_link(item)
        return "" if item.kind == "comment" else item.source

    def _comment(self, text: str, siblings: list[Node], parent: dict[str, str]) -> None:
        self._complete |= text == _END
        if not (found := PLACEHOLDER.fullmatch(text)):
            return
        item = self.masked.item(found[1])
        name, rest = directive(item.source)
        if name == "element":
            attrs = from_comment(rest, item.line, self.problems)
            self._take_notes(attrs, item.line)
            index = apply_to_sibling(siblings, attrs, self.problems)
            if index is None:
                parent.update(combined(parent, attrs))
            elif isinstance(target := siblings[index], Element) and _is_notes(target):
                self.notes += target.children
                del siblings[index]

    def _take_notes(self, attrs: dict[str, str], line: int) -> None:
        if spoken := attrs.pop("data-notes", ""):
            self.notes.append(Element("p", {}, (spoken,), line))

    def _element(self, source: LexborNode, outer: _Place) -> list[Node]:
        tag = source.tag or "span"
        attrs = {
            name: self.masked.restore(value or "")
            for name, value in source.attributes.items()
            if _NAME.fullmatch(name)
        }
        stamp, role = attrs.pop(LINE, ""), attrs.pop(ROLE, "")
        line = int(stamp) if stamp.isdecimal() and len(stamp) < 9 else outer.line
        if outer.depth >= MAX_NESTING:
            raise PastLimit(line)
        if (number := attrs.get(ITEM, "")).isdecimal() and len(number) < 9:
            return [self._noted(code.fenced(self.masked.item(number), self.problems))]
        place = _inside(tag, attrs, role, outer, line)
        if tag == "template":
            source = next(iter(source.template_fragments()), source)
        children = [] if tag == "iframe" else self._children(source, attrs, place)
        self._take_notes(attrs, line)
        element = Element(tag if _NAME.fullmatch(tag) else "span", attrs, tuple(children), line)
        if role:
            return self._with_role(role, element, attrs)
        if tag == "p":
            return _paragraph(element) if stamp or children else []
        return self._plain(element, attrs, outer)

    def _plain(self, element: Element, attrs: dict[str, str], outer: _Place) -> list[Node]:
        match element.tag:
            case "li":
                if outer.incremental:
                    attrs.update(with_class(attrs, "fragment"))
                return [with_checkbox(element)]
            case "img" if attrs.get("src", "").startswith("figure:"):
                self._figures = True
                return [read_figure(attrs, element.line, self.problems)]
            case "img" if scheme := _ODD_SCHEME.match(attrs.get("src", "")):
                message = f"no picture can come from `{scheme[0]}`"
                return [self.problems.warn(element.line, message, "a figure is figure:NAME")]
            case "pre":
                return [code.from_html(element, self.problems)]
            case "aside" if _is_notes(element):
                self.notes += element.children
                return []
            case "section":  # reveal.js would take it for a slide
                return [replace(element, tag="div")]
        self._headings += element.tag in HEADINGS
        return [element]

    def _with_role(self, role: str, element: Element, attrs: dict[str, str]) -> list[Node]:
        text, line = attrs.pop(TEXT, ""), element.line
        match role:
            case "container":
                first = next(iter(solid(element.children)), "")
                if not isinstance(first, Element) or first.tag != "?title":
                    return [replace(element, tag="div")]
                box = replace(
                    element, children=element.children[element.children.index(first) + 1 :]
                )
                return [container(box, first.children, self.problems)]
            case "title":
                return [replace(element, tag="?title")]
            case "heading":
                self._headings += 1
                if "id" in self.attrs or (self._headings > 1 and element.tag > "h2"):
                    return [element]
                self.attrs.update(combined(self.attrs, for_slide(attrs)))
                return [replace(element, attrs={})]
            case "footnote":
                self.footnotes.setdefault(text, element.children)
                return []
            case "pause":
                return [self._noted(Element(PAUSE, line=line))]
            case "footnote-ref" | "inline-note":
                return [self._noted(Element(FOOTNOTE, {"label": text}, element.children, line))]
            case "citation":
                return [self._noted(Element(CITATION, {"text": text}, (), line))]
        return [element]

    def _noted(self, node: Node) -> Node:
        if isinstance(node, Element):
            self.stand_ins.add(node.tag)
        return node


def _inside(tag: str, attrs: dict[str, str], role: str, outer: _Place, line: int) -> _Place:
    incremental = outer.incremental and role != "footnote"
    if role == "container":
        names = attrs.get("class", "").lower().split()
        stopped = "nonincremental" in names or "quiz" in names
        incremental = "incremental" in names or (incremental and not stopped)
    return _Place(
        outer.depth + 1,
        line,
        incremental,
        outer.literal or tag in _LITERAL,
        outer.in_link or tag == "a",
        outer.in_table or tag == "table",
    )


def _is_notes(element: Element) -> bool:
    return element.tag == "aside" and "notes" in element.classes


def _paragraph(paragraph: Element) -> list[Node]:
    """A paragraph that holds only figures, or one value, gives way to them."""
    content = [node for node in solid(paragraph.children) if not has_tag(node, "br")]
    if len(content) == 1 and isinstance(content[0], Value):
        value = replace(content[0], alone=True)
        attrs = paragraph.attrs
        return [Element("div", attrs, (value,), paragraph.line) if attrs else value]
    figures = [node for node in content if isinstance(node, Figure)]
    if not figures or len(figures) < len(content):
        return [paragraph]
    if len(figures) == 1:
        return [replace(figures[0], attrs=combined(paragraph.attrs, figures[0].attrs))]
    columns = tuple(Element("div", {"class": "cd-column"}, (f,), f.line) for f in figures)
    return [Element("div", with_class(paragraph.attrs, "cd-columns"), columns, paragraph.line)]
