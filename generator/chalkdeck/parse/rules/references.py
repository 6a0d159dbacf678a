"""Footnotes and citations. They are only marked here, since their meaning depends on the deck."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from chalkdeck.parse.rules.state import BOX, INTERRUPTS, ROLE, TEXT, push_tag

_DEFINITION = re.compile(r"\[\^([^\s\[\]]{1,200})\]:[ \t]*")
_FOOTNOTE = re.compile(r"\[\^([^\s\[\]]{1,200})\](?!\()")
_INLINE_NOTE = re.compile(r"\^\[((?:[^\[\]]|\[[^\[\]]*+\])++)\](?![(\[])")
_CITATION = re.compile(r"\[((?:[^\[\]@]*[\s;])?-?@\w[^\[\]]*+)\](?![(\[{])")


def footnotes(md: MarkdownIt) -> None:
    md.block.ruler.before("table", "footnote", _definition, INTERRUPTS)
    md.inline.ruler.before("link", "footnote", _footnote)


def citations(md: MarkdownIt) -> None:
    md.inline.ruler.after("link", "citation", _citation)


def _definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    found = _DEFINITION.match(state.src, state.bMarks[line] + state.tShift[line])
    if not found or state.is_code_block(line):
        return False
    if silent:
        return True
    push_tag(state, BOX, line, {ROLE: "footnote", TEXT: found[1]})
    saved = state.tShift[line], state.sCount[line], state.blkIndent
    state.sCount[line] = state.blkIndent = state.blkIndent + 2
    begins, state.bMarks[line] = state.bMarks[line], found.end()
    state.tShift[line] = 0
    state.level += 1
    state.md.block.tokenize(state, line, end)
    state.level -= 1
    state.bMarks[line] = begins
    state.tShift[line], state.sCount[line], state.blkIndent = saved
    state.line = max(state.line, line + 1)
    push_tag(state, BOX, line, None)
    return True


def _footnote(state: StateInline, silent: bool) -> bool:
    if silent:  # a link's label is being measured, and would take any token for a nested link
        return False
    if found := _FOOTNOTE.match(state.src, state.pos, state.posMax):
        _mark(state, "footnote-ref", found[1])
    elif found := _INLINE_NOTE.match(state.src, state.pos, state.posMax):
        if " " not in found[1]:  # x^[i] is a superscript in plain text
            return False
        state.push("note_open", "span", 1).attrs[ROLE] = "inline-note"
        limit, state.pos, state.posMax = state.posMax, found.start(1), found.end(1)
        state.md.inline.tokenize(state)
        state.posMax = limit
        state.push("note_close", "span", -1)
    else:
        return False
    state.pos = found.end()
    return True


def _citation(state: StateInline, silent: bool) -> bool:
    found = None if silent else _CITATION.match(state.src, state.pos, state.posMax)
    if found:
        _mark(state, "citation", found[1])
        state.pos = found.end()
    return found is not None


def _mark(state: StateInline, role: str, text: str) -> None:
    token = state.push("mark_open", "span", 1)
    token.attrs.update({ROLE: role, TEXT: text})
    token.content = text
    state.push("mark_close", "span", -1)
