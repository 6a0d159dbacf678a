"""Tells a deck's front matter from its slides."""

import re
from typing import NamedTuple

from chalkdeck.project import Unreadable
from chalkdeck.settings.documents import Document, read_yaml
from chalkdeck.settings.layer import KNOWN_KEYS

_OPENING = re.compile(
    r"(?P<comments>(?:\s*+<!--(?!\s*\.)(?>.*?-->))*+)\s*+(?<![^\n])---[ \t]*(?=\n)", re.DOTALL
)
_CLOSING = re.compile(r"^(?:---+|\.\.\.)[ \t]*$", re.MULTILINE)
_KEY = re.compile(r"""^ *["']?([\w-]+)["']?[ \t]*:""", re.MULTILINE)
_STARTS_WITH_KEY = re.compile(r"""\s*+(?:\{|["']?\w[\w -]*+["']?:)""")


class FrontMatter(NamedTuple):
    document: Document
    end: int  # where the slides start
    problem: Unreadable | None = None


def split_front_matter(text: str) -> FrontMatter:
    """A deck may also open with a separator, so the block has to look like settings."""
    opening = _OPENING.match(text)
    if not opening:
        return FrontMatter(Document(), 0)
    line = opening[0].count("\n") + 1
    closing = _CLOSING.search(text, opening.end())
    block = text[opening.end() + 1 : closing.start() if closing else len(text)]
    if opening["comments"] and not (closing and _opens_with_known_key(block)):
        return FrontMatter(Document(), 0)
    if not _looks_like_settings(block):
        return FrontMatter(Document(), opening.end())
    if not closing:
        problem = Unreadable("the front matter is never closed", "end it with a line of ---", line)
        return FrontMatter(Document(), opening.end(), problem)
    try:
        document = read_yaml(block, line + 1)
    except Unreadable as problem:
        return FrontMatter(Document(), closing.end(), problem)
    if not isinstance(document.data, dict | None):
        hint = "write each as `name: value`, with a blank after the colon"
        wrong = Unreadable("the front matter is not a set of settings", hint, line + 1)
        return FrontMatter(Document(), closing.end(), wrong)
    return FrontMatter(document, closing.end())


def _opens_with_known_key(block: str) -> bool:
    return bool(_KEY.match(block)) and not KNOWN_KEYS.isdisjoint(_KEY.findall(block))


def _looks_like_settings(block: str) -> bool:
    if not KNOWN_KEYS.isdisjoint(_KEY.findall(block)) or not block.strip():
        return True
    rows = [row for row in block.split("\n") if row.strip() and not row.lstrip().startswith("#")]
    if block.partition("\n")[0].strip() == "":
        return False
    if block.startswith("#"):  # a comment, unless it is laid out like a slide's heading
        return not rows and not block.startswith("##") and "\n\n" not in block
    return not rows or _STARTS_WITH_KEY.match(rows[0]) is not None
