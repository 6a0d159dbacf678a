"""What the plugins share, and the attributes by which their HTML speaks to the tree builder."""

from dataclasses import dataclass

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
lazy from markdown_it.ruler import RuleOptionsType

from chalkdeck.parse.mask import Masked
from chalkdeck.parse.problems import Problems

LINE = "data-cd-line"
ITEM = "data-cd-item"
ROLE = "data-cd-role"
TEXT = "data-cd-text"
# Its end tag also closes whatever the author left open inside, and no stray </div> closes it.
BOX = "hgroup"

INTERRUPTS: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote", "list"]}


@dataclass
class Context:
    masked: Masked
    problems: Problems
    open_containers: int = 0
    open_tags: int = 0


def context(state: StateBlock) -> Context:
    found: Context = state.env["context"]
    return found


def line_text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def push_inline(state: StateBlock, text: str, line: int) -> None:
    token = state.push("inline", "", 0)
    token.content, token.map, token.children = text, [line, line + 1], []


def push_tag(state: StateBlock, tag: str, line: int, attrs: dict[str, str] | None) -> Token:
    """An opening tag, or with no `attrs` a closing one. They need not balance within a block."""
    token = state.push("tag", tag, 0)
    token.nesting = -1 if attrs is None else 1
    token.map = [line, line + 1]
    token.attrs.update(attrs or {})
    return token
