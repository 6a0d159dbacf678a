"""Masked Markdown to HTML in which every element carries its line."""

import re
from functools import cache
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from chalkdeck.parse import rules
from chalkdeck.parse.brackets import closed_tags, is_prose
from chalkdeck.parse.mask import PLACEHOLDER, Item, Masked
from chalkdeck.parse.problems import MAX_NESTING, PastLimit, Problems
from chalkdeck.parse.rules.state import ITEM, LINE, Context
from chalkdeck.parse.scan import TAG

MAX_TAGS = 20_000

type Link = tuple[str, str, str]  # a definition's label, URL and title

_TAG = re.compile(TAG)


class Dialect(NamedTuple):
    smart_quotes: bool = False
    breaks: bool = False


class _Parser(MarkdownIt):
    """Leaves URLs as they were written: the renderer judges them, as it does those in raw HTML."""

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link

    def validateLink(self, url: str) -> bool:
        return True


@cache
def _parser(dialect: Dialect) -> MarkdownIt:
    options = {
        "typographer": dialect.smart_quotes,
        "breaks": dialect.breaks,
        "maxNesting": MAX_NESTING + 10,  # past this the library drops text; we refuse sooner
    }
    parser = _Parser("commonmark", options).enable(["table", "strikethrough"])
    if dialect.smart_quotes:
        parser.enable(["smartquotes", "replacements"])
    for plugin in rules.PLUGINS:
        parser.use(plugin)
    return parser


def link_definitions(masked: Masked) -> list[Link]:
    if "]:" not in masked.text:
        return []
    parser = _parser(Dialect())
    env: dict[str, Any] = {"context": Context(masked, Problems())}
    parser.block.parse(masked.text, parser, env, [])
    return [
        (label, masked.restore(found["href"]), masked.restore(found["title"]))
        for label, found in env.get("references", {}).items()
    ]


def to_html(masked: Masked, dialect: Dialect, links: tuple[Link, ...], problems: Problems) -> str:
    parser = _parser(dialect)
    references = {label: {"href": url, "title": title} for label, url, title in links}
    env: dict[str, Any] = {"context": Context(masked, problems), "references": references}
    tokens = parser.parse(masked.text, env)
    stamper = _Stamper(masked)
    for token in tokens:
        stamper.block(token)
    html: str = parser.renderer.render(tokens, parser.options, env)
    return html


class _Stamper:
    """Writes line numbers into the tokens, and puts raw HTML elements back."""

    def __init__(self, masked: Masked) -> None:
        self.masked = masked
        self.tags = 0
        self.closed = closed_tags(masked.text)

    def block(self, token: Token) -> None:
        if token.map is None:
            return
        row = token.map[0]
        if token.type == "inline":
            self._inline(token.children or [], row)
        elif token.type == "html_block":
            self.masked.in_html.update(map(int, PLACEHOLDER.findall(token.content)))
            token.content = self._html(token.content.replace("\\$", "$"), row)
        elif token.type == "code_block":
            source = self.masked.restore(token.content, comments=True)
            item = self.masked.add(Item("fence", source, self.masked.line(row)))
            token.type, token.content = "html_block", self._html(item, row)
        elif token.nesting >= 0:
            token.attrs[LINE] = self.masked.line(row)

    def _inline(self, children: list[Token], row: int) -> None:
        for child in children:
            if child.type in ("softbreak", "hardbreak"):
                row += 1
            elif child.type == "html_inline":
                rows = child.content.count("\n")
                child.content = self._html(child.content, row)
                row += rows
            elif child.type == "text":
                if any(map(self._is_block, PLACEHOLDER.findall(child.content))):
                    escaped = child.content.replace("&", "&amp;").replace("<", "&lt;")
                    child.type, child.content = "html_inline", self._html(escaped, row)
            elif child.nesting >= 0:
                child.attrs[LINE] = self.masked.line(row)
                row += child.content.count("\n")

    def _is_block(self, number: str) -> bool:
        return self.masked.item(number).kind in ("fence", "raw")

    def _html(self, html: str, row: int) -> str:
        def expand(found: re.Match[str]) -> str:
            item = self.masked.item(found[1])
            if item.kind == "fence":
                return f'<pre {ITEM}="{found[1]}"></pre>'
            if item.kind != "raw":
                return found[0]
            if item.opener == "pre" and "<script" not in item.source:
                return self._stamp(item.source, item.line, masked_rows=False)
            name_end = len(item.opener) + 1
            return f'{item.source[:name_end]} {LINE}="{item.line}"{item.source[name_end:]}'

        return PLACEHOLDER.sub(expand, self._stamp(html, row, masked_rows=True))

    def _stamp(self, html: str, row: int, *, masked_rows: bool) -> str:
        position = 0
        closed = self.closed if masked_rows else closed_tags(html)

        def stamp(tag: re.Match[str]) -> str:
            nonlocal row, position
            if tag[0][1] == "/":
                return tag[0]
            if is_prose(tag[0], closed):
                return f"&lt;{tag[0][1:]}"
            row += html.count("\n", position, tag.start())
            position = tag.start()
            line = self.masked.line(row) if masked_rows else row
            rest = html[tag.end("name") : tag.end()]
            if tag["name"].lower() in ("iframe", "video", "audio") and rest.endswith("/>"):
                rest += f"</{tag['name']}>"  # HTML would take the rest of the slide as its content
            return f'<{tag["name"]} {LINE}="{line}"{rest}'

        self.tags += html.count("<") - html.count("</")
        if self.tags > MAX_TAGS:
            message = f"this slide has more than {MAX_TAGS:,} HTML tags"
            raise PastLimit(self.masked.line(row) if masked_rows else row, message)
        return _TAG.sub(stamp, html)
