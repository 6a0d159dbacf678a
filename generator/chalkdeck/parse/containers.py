"""What each `:::` container, a pause and a task list become."""

import re
from dataclasses import replace

from chalkdeck.model import Element, Node, plain_text
from chalkdeck.parse.attributes import combined, with_class
from chalkdeck.parse.nodes import PAUSE, has_tag, is_blank, solid
from chalkdeck.parse.problems import Problems, excerpt

BOXES = ("solution", "theorem", "definition", "example", "proof", "pitfall")
_BUILT_IN = {*BOXES, "columns", "column", "quiz", "together", "incremental", "nonincremental"}
_WIDTH = re.compile(r"(?:width=)?[\"']?([0-9]{1,4}(?:\.[0-9]+)?|\.[0-9]+)(%|px|r?em|)[\"']?")
_TASK = re.compile(r"\[([ xX])\](?:\s+|$)")


def container(box: Element, title: tuple[Node, ...], problems: Problems) -> Element:
    names = [name.lower() if name.lower() in _BUILT_IN else name for name in box.classes]
    attrs, children = dict(box.attrs), box.children
    if kind := next((name for name in BOXES if name in names), None):
        label = Element("span", {"class": "box-kind"}, (kind.capitalize(),), box.line)
        words = (label, " ", *title) if title else (label,)
        children = (Element("p", {"class": "box-title"}, words, box.line), *children)
        names = ["box", *names, *(["fragment"] if kind == "solution" else [])]
    elif "column" in names:
        if width := attrs.pop("width", "") or plain_text(title):
            attrs = combined(_column_style(width, box.line, problems), attrs)
    elif title:
        children = (Element("p", {}, title, box.line), *children)
    if "quiz" in names:
        children = _quiz(children, box.line, problems)
    own = (f"cd-{name}" if name in ("columns", "column") else name for name in names)
    attrs["class"] = " ".join(dict.fromkeys(own))
    return Element("div", attrs if names else _without_class(attrs), children, box.line)


def with_pauses(nodes: list[Node]) -> list[Node]:
    """Wraps what follows each pause, up to the next one, in a fragment."""
    groups: list[tuple[int, list[Node]]] = [(0, [])]
    for node in nodes:
        if isinstance(node, Element) and node.tag == PAUSE:
            groups.append((node.line, []))
        else:
            groups[-1][1].append(node)
    return groups[0][1] + [
        Element("div", {"class": "fragment"}, tuple(group), line)
        for line, group in groups[1:]
        if solid(group)
    ]


def with_checkbox(item: Element) -> Element:
    """A list item, or its first paragraph, with a leading `[x]` as a checkbox."""
    children = list(item.children)
    for index, child in enumerate(children):
        if isinstance(child, str) and (task := _TASK.match(child)):
            attrs = {"type": "checkbox", "disabled": ""} | (
                {} if task[1] == " " else {"checked": ""}
            )
            box = Element("input", attrs, (), item.line)
            children[index : index + 1] = [box, " " + child[task.end() :]]
        elif isinstance(child, Element) and child.tag == "p" and item.tag == "li":
            children[index] = with_checkbox(child)
        elif is_blank(child):
            continue
        break
    return Element(item.tag, item.attrs, tuple(children), item.line)


def _without_class(attrs: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in attrs.items() if name != "class"}


def _column_style(width: str, line: int, problems: Problems) -> dict[str, str]:
    if not (found := _WIDTH.fullmatch(width)):
        problems.warn(line, f"{excerpt(width)!r} is not a width", "write `::: column 40%`")
        return {}
    size = float(found[1])
    if not found[2] and size <= 1:
        size *= 100
    return {"style": f"flex: 0 1 {size:g}{found[2] or '%'}"}


def _quiz(children: tuple[Node, ...], line: int, problems: Problems) -> tuple[Node, ...]:
    for index, child in enumerate(children):
        if not isinstance(child, Element) or child.tag not in ("ul", "ol"):
            continue
        items = [_unchecked(item) for item in child.children]
        if not any(checked for _, checked in items):
            continue
        choices = tuple(
            replace(item, attrs=with_class(item.attrs, "right" if checked else "wrong"))
            if isinstance(item, Element)
            else item
            for item, checked in items
        )
        rest = children[index + 1 :] if solid(children[index + 1 :]) else ()
        answer = Element("div" if rest else "span", {"class": "fragment quiz-answer"}, rest, line)
        return (*children[:index], replace(child, children=choices), answer)
    problems.warn(line, "this quiz has no right answer", "start one item of its list with `- [x]`")
    return children


def _unchecked(item: Node) -> tuple[Node, bool]:
    """A list item without its checkbox, and whether that was ticked."""
    if not isinstance(item, Element) or not (content := solid(item.children)):
        return item, False
    first = content[0]
    rest = item.children[item.children.index(first) + 1 :]
    if isinstance(first, Element) and first.tag == "input":
        if rest and isinstance(rest[0], str):
            rest = (rest[0].lstrip(), *rest[1:])
        return replace(item, children=rest), "checked" in first.attrs
    if has_tag(first, "p"):
        paragraph, checked = _unchecked(first)
        return replace(item, children=(paragraph, *rest)), checked
    return item, False
