"""Raw HTML, comments and masked blocks, mixed with Markdown the way that people mix them."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block

from chalkdeck.parse.mask import COMMENT, OPEN, PLACEHOLDER
from chalkdeck.parse.problems import MAX_NESTING, PastLimit
from chalkdeck.parse.rules.state import INTERRUPTS, context, line_text

_COMMENTS = re.compile(rf"(?:{COMMENT}[ \t]*)+")
_OPENS = re.compile(r"(?i)<(?:div|section|center|table|figure|details|blockquote|[uo]l|svg|p)\b")
_CLOSES = re.compile(r"(?i)</(?:div|section|center|table|figure|details|blockquote|[uo]l|svg|p)>")
_ALWAYS_MARKDOWN = re.compile(r":::|\. \. \.$|#{1,6} ")
_LIKELY_MARKDOWN = re.compile(r"[-+*>|] |\d+[.)] |!?\[[^\]]*\]\(|[*_]{1,2}\w")
_TAG_LINE = re.compile(r"</?[A-Za-z]")


def html_blocks(md: MarkdownIt) -> None:
    md.block.ruler.before("table", "depth", _refuse_deep)
    md.block.ruler.before("table", "masked_block", _masked_block, INTERRUPTS)
    md.block.ruler.before("table", "indented", _indented)
    md.block.ruler.at("html_block", _html, {"alt": ["paragraph", "reference", "blockquote"]})


def _refuse_deep(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if state.level > MAX_NESTING:
        raise PastLimit(context(state).masked.line(line))
    return False


def _masked_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A line that holds only comments, a fence, or an element such as <style>."""
    start = state.bMarks[line] + state.tShift[line]
    if not state.src.startswith((OPEN, "<!--"), start):
        return False
    text = line_text(state, line)
    if comments := _COMMENTS.match(text):
        if silent and state.sCount[line] < state.blkIndent:
            return False  # right under a list item, it belongs to that item
        if comments.end() < len(text):
            if not silent and text[comments.end()] in "#<":
                _push(state, line, comments[0])
                state.tShift[line] += comments.end()
            return False
    else:
        found = PLACEHOLDER.match(text)
        if not found or context(state).masked.item(found[1]).kind not in ("fence", "raw"):
            return False
    if not silent:
        _push(state, line, text + "\n")
        state.line = line + 1
    return True


def _indented(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Inside a container or an open tag, indentation shows nesting and does not mean code."""
    if not state.is_code_block(line):
        return False
    shared, text = context(state), line_text(state, line)
    is_markup = any(form.match(text) for form in (_TAG_LINE, _ALWAYS_MARKDOWN, _LIKELY_MARKDOWN))
    if not shared.open_containers and not (shared.open_tags and (is_markup or OPEN in text)):
        return False
    outer, state.blkIndent = state.blkIndent, state.sCount[line]
    state.level += 1
    state.md.block.tokenize(state, line, end)
    state.level -= 1
    state.blkIndent = outer
    return True


def _html(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """As CommonMark's rule, but a block also ends where Markdown plainly takes over."""
    start = state.bMarks[line] + state.tShift[line]
    if not state.src.startswith("<", start) or state.src.startswith(f"<!--{OPEN}", start):
        return False
    if not (found := html_block(state, line, line + 1, silent)) or silent:
        return found
    depth = _depth(line_text(state, line))
    last = line + 1
    while last < end and not state.isEmpty(last) and state.sCount[last] >= state.blkIndent:
        text = line_text(state, last)
        if _ALWAYS_MARKDOWN.match(text) or (depth <= 0 and _LIKELY_MARKDOWN.match(text)):
            break
        depth += _depth(text)
        last += 1
    rest = state.getLines(line + 1, last, state.blkIndent, True)
    state.tokens[-1].content = f"{line_text(state, line)}\n{rest}"
    context(state).open_tags = max(context(state).open_tags + depth, 0)
    state.line = last
    return True


def _depth(text: str) -> int:
    return len(_OPENS.findall(text)) - len(_CLOSES.findall(text))


def _push(state: StateBlock, line: int, html: str) -> None:
    token = state.push("html_block", "", 0)
    token.content, token.map = html, [line, line + 1]
