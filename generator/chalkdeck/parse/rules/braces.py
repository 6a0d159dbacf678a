"""Pandoc's `{#id .class name=value}` after a heading, a picture, a link or `[some text]`."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from chalkdeck.parse.attributes import for_picture, from_braces
from chalkdeck.parse.mask import COMMENT
from chalkdeck.parse.rules.state import ROLE

_BRACES = re.compile(r"\{([^{}]*+)\}")
_CLOSING_BRACES = re.compile(rf"(?<!\\)\{{([^{{}}]*+)\}}((?:\s*{COMMENT})*+)$")
_SPAN = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*+\])*+)\]\{([^{}]*+)\}")


def braces(md: MarkdownIt) -> None:
    md.core.ruler.after("block", "heading_braces", _headings)
    md.inline.ruler.push("braces", _after_link)
    md.inline.ruler.before("link", "span", _span)


def _headings(state: StateCore) -> None:
    for opening, inline in zip(state.tokens, state.tokens[1:], strict=False):
        if opening.type != "heading_open" or not (found := _CLOSING_BRACES.search(inline.content)):
            continue
        if (attrs := from_braces(found[1])) is not None:
            inline.content = inline.content[: found.start()].rstrip() + found[2]
            opening.attrs.update({**attrs, ROLE: "heading"})


def _after_link(state: StateInline, silent: bool) -> bool:
    if silent or state.pending or not state.tokens:
        return False
    found = _BRACES.match(state.src, state.pos, state.posMax)
    target = state.tokens[-1]
    if not found or target.type not in ("image", "link_close"):
        return False
    if (attrs := from_braces(found[1])) is None:
        return False
    if target.type == "image":
        attrs = for_picture(attrs)
        if "alt" in attrs:  # the renderer makes `alt` from the children
            target.children = state.md.parseInline(attrs["alt"], state.env)[0].children
    else:
        target = next(token for token in reversed(state.tokens) if token.type == "link_open")
    target.attrs.update(attrs)
    state.pos = found.end()
    return True


def _span(state: StateInline, silent: bool) -> bool:
    found = None if silent else _SPAN.match(state.src, state.pos, state.posMax)
    if not found or (attrs := from_braces(found[2])) is None:
        return False
    state.push("span_open", "span", 1).attrs.update(attrs)
    limit, state.pos, state.posMax = state.posMax, found.start(1), found.end(1)
    state.md.inline.tokenize(state)
    state.pos, state.posMax = found.end(), limit
    state.push("span_close", "span", -1)
    return True
