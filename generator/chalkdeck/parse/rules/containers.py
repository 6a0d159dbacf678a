"""`::: name` and `:::` become tags, so containers nest as HTML does. `. . .` is a pause."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from chalkdeck.parse.mask import COMMENT
from chalkdeck.parse.regions import read_head
from chalkdeck.parse.rules.state import (
    BOX,
    INTERRUPTS,
    ROLE,
    context,
    line_text,
    push_inline,
    push_tag,
)

_COMMENT = re.compile(COMMENT)


def containers(md: MarkdownIt) -> None:
    md.block.ruler.before("table", "container", _container, INTERRUPTS)


def pauses(md: MarkdownIt) -> None:
    md.block.ruler.before("table", "pause", _pause, INTERRUPTS)


def _container(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if not state.src.startswith(":::", state.bMarks[line] + state.tShift[line]):
        return False
    if silent:
        return True
    shared, text = context(state), line_text(state, line)
    if head := read_head(_COMMENT.sub("", text).lstrip(":")):
        shared.open_containers += 1
        attrs = dict(head.attrs)
        title = head.title or attrs.pop("title", "") or attrs.pop("name", "")
        push_tag(state, BOX, line, {**attrs, ROLE: "container"})
        push_tag(state, "p", line, {ROLE: "title"})
        push_inline(state, title, line)
        push_tag(state, "p", line, None)
    elif shared.open_containers:
        shared.open_containers -= 1
        push_tag(state, BOX, line, None)
    else:
        shared.problems.warn(shared.masked.line(line), "this ::: closes nothing", "remove it")
    if comments := _COMMENT.findall(text):
        push_inline(state, "".join(comments), line)
    state.line = line + 1
    return True


def _pause(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if line_text(state, line) != ". . .":
        return False
    if not silent:
        push_tag(state, "hr", line, {ROLE: "pause"})
        state.line = line + 1
    return True
