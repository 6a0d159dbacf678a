"""Tables as GitHub reads them, but with a warning where it would drop a cell."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table

from chalkdeck.parse.mask import COMMENT
from chalkdeck.parse.rules.state import context, line_text

_BAR = re.compile(r"(?<!\\)\|")
_COMMENT = re.compile(COMMENT)


def tables(md: MarkdownIt) -> None:
    md.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})


def _table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if silent:  # a table that is not indented also ends the list item above it
        indent, state.blkIndent = state.blkIndent, min(state.blkIndent, max(state.sCount[line], 0))
        found = table(state, line, end, silent)
        state.blkIndent = indent
        return found
    if not table(state, line, end, silent):
        return False
    shared, width = context(state), len(_cells(state, line))
    for row in range(line + 2, state.line):
        if _COMMENT.sub("", "".join(_cells(state, row)[width:])).strip():
            message = f"this row has more cells than the header's {width}, and the rest are dropped"
            shared.problems.warn(shared.masked.line(row), message, r"write a bar in a cell as \|")
    return True


def _cells(state: StateBlock, line: int) -> list[str]:
    return _BAR.split(line_text(state, line).removeprefix("|").removesuffix("|"))
