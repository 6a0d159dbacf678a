"""A deck, as frozen values that the stages pass along.

A slide is an HTML tree whose leaves may be formulas, listings, figures and values. A node's `line`
counts from the start of its slide (0 is the slide's first line), so a slide that only moved within
its file keeps an equal tree.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from chalkdeck.diagnostics import Diagnostic, Finding

type Attributes = Mapping[str, str]
type Arguments = tuple[tuple[str, str], ...]  # a query's pairs: decoded, not yet evaluated


@dataclass(frozen=True, slots=True)
class Element:
    tag: str
    attrs: Attributes = field(default_factory=dict)
    children: tuple[Node, ...] = ()
    line: int = 0

    @property
    def classes(self) -> list[str]:
        return self.attrs.get("class", "").split()


@dataclass(frozen=True, slots=True)
class Value:
    """`value:NAME?ARGS:FORMAT`. A name that starts with a dot is shown by the slide's figure."""

    name: str
    args: Arguments = ()
    format: str = ""
    line: int = 0
    alone: bool = False  # it replaced a paragraph of its own, so rows become a table


@dataclass(frozen=True, slots=True)
class Math:
    tex: str
    display: bool
    verbatim: bool = False  # reveal-md's Markdown would not have touched it, so it has no escapes
    values: tuple[tuple[str, Value], ...] = ()  # each `\value{…}` as written, and its meaning
    line: int = 0


@dataclass(frozen=True, slots=True)
class Code:
    """A code block. With `source=`, the text is already read and quotes are line numbers."""

    text: str
    language: str = ""
    highlights: str | None = None  # reveal.js's form, "1-2|3"; "" only numbers the lines
    repeats: bool = False  # the highlights ended in `|...`
    first_line: int | None = None
    attrs: Attributes = field(default_factory=dict)  # for the <pre>
    line: int = 0
    source: Path | None = None  # the file that `source=` named


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    args: Arguments = ()
    pin: int | None = None  # `#step=`: 1 is the first frame and -1 the last
    alt: str = ""
    share: float = 1.0  # how much of the slide's width its column has
    height: int | None = None  # `{height=300}`, in the deck's pixels
    attrs: Attributes = field(default_factory=dict)
    line: int = 0


@dataclass(frozen=True, slots=True)
class Mark:
    """A problem to show in place. Whoever makes one also reports it."""

    message: str
    line: int = 0


type Node = str | Element | Value | Math | Code | Figure | Mark


@dataclass(frozen=True, slots=True)
class Slide:
    path: Path  # the file that holds its text: links, assets and figures resolve beside it
    line: int
    body: tuple[Node, ...]
    notes: tuple[Node, ...] = ()
    attrs: Attributes = field(default_factory=dict)
    title: str = ""  # its first heading, as plain text
    macros: Mapping[str, str] = field(default_factory=dict)  # from its own file's settings

    def report(self, finding: Finding, offset: int = 0) -> Diagnostic:
        return finding.at(self.path, self.line + offset)


@dataclass(frozen=True)
class Reference:
    """A file name or URL in a setting, with the place that gave it."""

    target: str
    path: Path
    line: int


@dataclass(frozen=True)
class Settings:
    title: str = ""
    author: str = ""
    date: str = ""
    description: str = ""
    lang: str = "en"
    footer: str = ""
    logo: Reference | None = None
    favicon: Reference | None = None
    theme: Reference | None = None  # None is chalkdeck's own
    highlight_theme: Reference | None = None  # None follows the theme
    css: tuple[Reference, ...] = ()
    scripts: tuple[Reference, ...] = ()
    bibliography: Reference | None = None
    reveal_options: Mapping[str, Any] = field(default_factory=dict)  # JSON values only
    mermaid: Mapping[str, Any] | None = field(default_factory=dict)  # None turns it off
    macros: Mapping[str, str] = field(default_factory=dict)  # "\\R" -> "\\mathbb{R}", with #1
    separator: Reference | None = None
    vertical_separator: Reference | None = None
    notes_separator: Reference | None = None
    split: str = ""
    title_slide: bool = False
    incremental: bool = False
    draft: bool = False
    absolute_url: str = ""
    figure_timeout: float = 60.0
    width: int = 1280
    height: int = 720
    cover: Reference | None = None  # a picture or `figure:NAME`, for the course page
    mkslides: bool = False  # the project has an mkslides.yml


@dataclass(frozen=True)
class Deck:
    path: Path
    settings: Settings
    columns: tuple[tuple[Slide, ...], ...]

    @property
    def slides(self) -> list[Slide]:
        return [slide for column in self.columns for slide in column]

    @property
    def title(self) -> str:
        headings = (slide.title for slide in self.slides if slide.title)
        return self.settings.title or next(headings, self.path.stem)


@dataclass(frozen=True)
class Audience:
    """Which private content stays in the model."""

    notes: bool = True
    solutions: bool = True
    drafts: bool = True
    hidden: bool = True  # what is on slides with data-visibility="hidden"


def walk(nodes: Iterable[Node]) -> Iterator[Node]:
    """Every node, in document order."""
    stack = list(nodes)[::-1]
    while stack:
        node = stack.pop()
        yield node
        if isinstance(node, Element):
            stack.extend(reversed(node.children))


def plain_text(nodes: Iterable[Node]) -> str:
    """The words of a tree, with formulas as their TeX."""
    parts = []
    for node in walk(nodes):
        if isinstance(node, str):
            parts.append(node)
        elif isinstance(node, Math):
            parts.append(node.tex)
        elif isinstance(node, Element) and node.tag == "br":
            parts.append(" ")
    return " ".join("".join(parts).split())
