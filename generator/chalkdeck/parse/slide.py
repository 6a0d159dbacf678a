"""One slide's text to its nodes. Both steps are pure and memoised, so an edit costs one slide."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from markdown_it.common.utils import normalizeReference

from chalkdeck.model import Audience, Element, Mark, Node, plain_text, walk
from chalkdeck.parse.attributes import combined, directive, from_comment
from chalkdeck.parse.classes import private_classes, without_classes
from chalkdeck.parse.markdown import Dialect, Link, link_definitions, to_html
from chalkdeck.parse.mask import Masked, mask
from chalkdeck.parse.nodes import HEADINGS, PAUSE
from chalkdeck.parse.pasted import restore_layout
from chalkdeck.parse.private import Stretch, separate
from chalkdeck.parse.problems import PastLimit, Problems
from chalkdeck.parse.split import only_comments
from chalkdeck.parse.tree import Tree

_REMEMBERED = 4096
_LABEL = re.compile(r"\[([^\[\]]{1,999})\]")
_MEANT_INCLUDE = re.compile(r"(?i)<!--\s*+\.?include\s*+:?\s*+\S+\.md(?:#\S*)?\s*+-->")


class SlideText(NamedTuple):
    text: str
    markers: tuple[Stretch, ...]  # matches of the notes separator
    breaks: frozenset[int]  # lines that ended in two blanks
    pasted: bool
    audience: Audience


class Options(NamedTuple):
    dialect: Dialect
    incremental: bool
    mkslides: bool


class Include(NamedTuple):
    target: str
    line: int
    leading: bool  # nothing visible precedes it, so its slides come before this one


@dataclass(eq=False)
class Outline:
    """What the deck must know of a slide before any slide can be parsed."""

    body: Masked = field(default_factory=Masked)
    notes: list[Masked] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    labels: frozenset[str] = frozenset()  # whatever it holds in square brackets
    includes: list[Include] = field(default_factory=list)
    attrs: dict[str, str] = field(default_factory=dict)
    problems: Problems = field(default_factory=Problems)
    audience: Audience = field(default_factory=Audience)


@dataclass(frozen=True, eq=False)
class Parsed:
    body: tuple[Node, ...]
    problems: Problems
    notes: tuple[Node, ...] = ()
    attrs: dict[str, str] = field(default_factory=dict)
    title: str = ""
    footnotes: dict[str, tuple[Node, ...]] = field(default_factory=dict)
    private_footnotes: dict[str, tuple[Node, ...]] = field(default_factory=dict)
    stand_ins: frozenset[str] = frozenset()


@lru_cache(maxsize=_REMEMBERED)
def outline(slide: SlideText) -> Outline:
    result = Outline(audience=slide.audience)
    try:
        body, notes = separate(slide.text, slide.markers, slide.audience.solutions, result.problems)
        result.body = mask(body, 0, slide.breaks)
        result.notes = [mask(text, line, slide.breaks) for text, line in notes]
        parts = [result.body, *result.notes]
        result.links = [link for part in parts for link in link_definitions(part)]
    except PastLimit as limit:
        result.problems.error(limit.line, limit.message)
        return Outline(mask(""), problems=result.problems)
    if slide.pasted:
        restore_layout(result.body)
    labels = {label for part in parts for label in _LABEL.findall(part.text)}
    result.labels = frozenset(map(normalizeReference, labels))
    for part in parts:
        _read_comments(part, result)
    return result


@lru_cache(maxsize=_REMEMBERED)
def parse_slide(slide: Outline, options: Options, links: tuple[Link, ...]) -> Parsed:
    problems = Problems(slide.problems)

    def parse(masked: Masked, *, incremental: bool) -> tuple[Tree, tuple[Node, ...]]:
        masked = Masked(masked.text, list(masked.items), masked.lines)  # parsing adds to it
        tree = Tree(masked, problems, mkslides=options.mkslides)
        html = to_html(masked, options.dialect, links, problems)
        return tree, tree.build(html, incremental=incremental)

    try:
        tree, body = parse(slide.body, incremental=options.incremental)
        spoken = [parse(note, incremental=False) for note in slide.notes if slide.audience.notes]
    except PastLimit as limit:
        return Parsed((problems.error(limit.line, limit.message),), problems)
    attrs = combined(tree.attrs, slide.attrs)
    notes = [*tree.notes, *(node for note, nodes in spoken for node in (*nodes, *note.notes))]
    if text := attrs.pop("data-notes", ""):
        notes.append(Element("p", {}, (text,)))
    if withheld := private_classes(slide.audience):
        body, attrs = without_classes(withheld, body, attrs, problems)
    headings = (node for node in walk(body) if isinstance(node, Element) and node.tag in HEADINGS)
    return Parsed(
        body + tuple(Mark(finding.message, line) for line, finding in slide.problems),
        problems,
        tuple(notes) if slide.audience.notes else (),
        attrs,
        next((plain_text(heading.children) for heading in headings), ""),
        tree.footnotes,
        {label: nodes for note, _ in spoken for label, nodes in note.footnotes.items()},
        frozenset(tree.stand_ins.union(*(note.stand_ins for note, _ in spoken)) - {PAUSE}),
    )


def _read_comments(part: Masked, slide: Outline) -> None:
    first_ink: int | None = None
    for item in part.items:
        if item.kind != "comment":
            continue
        name, rest = directive(item.source)
        if not item.closed:
            message = "this comment is never closed, and hides all that follows it"
            slide.problems.warn(item.line, message, "close it with -->")
        elif not name and _MEANT_INCLUDE.match(item.source):
            hint = "write <!-- .include: FILE -->"
            slide.problems.warn(item.line, "this comment includes nothing", hint)
        elif name == "slide":
            slide.attrs = combined(slide.attrs, from_comment(rest, item.line, slide.problems))
        elif name == "include" and part is not slide.body:
            hint = "move it above the notes, or put the notes in `::: notes`"
            slide.problems.warn(item.line, "an include inside notes is ignored", hint)
        elif name == "include":
            if first_ink is None:
                rows = enumerate(part.text.split("\n"))
                inked = (part.line(n) for n, row in rows if not only_comments(row, 0, len(row)))
                first_ink = next(inked, part.lines[-1] + 1)
            slide.includes.append(Include(rest, item.line, item.line < first_ink))
