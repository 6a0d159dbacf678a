"""Reads a BibTeX file into the words that citations and the list of references use."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

lazy from pybtex.database import parse_string
lazy from pybtex.exceptions import PybtexError
lazy from pybtex.richtext import Text

from chalkdeck.model import Element, Math, Node
from chalkdeck.project import Unreadable

_VENUES = ("journal", "journaltitle", "booktitle", "publisher", "school", "institution")
_FONT_COMMAND = re.compile(
    r"\\(?:emph|text[a-z]{2}|url|[hm]box|relax|em|it|bf|sc|rm|tt|sf|sl)\b\s*"
)


class Work(NamedTuple):
    authors: str  # as a citation names them
    year: str
    details: tuple[Node, ...]  # what follows the year in the list
    full_authors: str


@lru_cache(maxsize=8)
def read_bibliography(text: str) -> dict[str, Work]:
    """By key, in lower case. Raises Unreadable."""
    try:
        entries = parse_string(text, "bibtex").entries
        return {key.lower(): _work(key, entry) for key, entry in entries.items()}
    except (PybtexError, RecursionError) as error:
        line = getattr(error, "lineno", None) or 1
        raise Unreadable(f"the bibliography is not BibTeX: {error}", line=line) from None


def _work(key: str, entry: Any) -> Work:
    fields = {name.lower(): value for name, value in entry.fields.items()}
    people = entry.persons.get("author") or entry.persons.get("editor") or []
    surnames = [_plain(" ".join(p.prelast_names + p.last_names)) for p in people]
    full = [
        " ".join([*(f"{_plain(name)[:1]}." for name in p.first_names + p.middle_names), surname])
        for p, surname in zip(people, surnames, strict=True)
    ]
    if len(surnames) > 2 or "others" in surnames:
        short = f"{surnames[0]} et al."
    else:
        short = " and ".join(surnames) or _plain(fields.get("organization", key))
    listed = [name for name in full[:6] if name != "others"]
    authors = ", ".join(listed) + (" et al." if len(listed) < len(full) else "")
    year = _plain(fields.get("year") or fields.get("date", "")[:4]) or "n.d."
    return Work(short, year, _details(fields), authors or short)


def _details(fields: dict[str, str]) -> tuple[Node, ...]:
    title: tuple[Node, ...] = tuple(
        Math(part, False, True) if index % 2 else _plain(part)
        for index, part in enumerate(re.split(r"(?<!\\)\$([^$]+)\$", fields.get("title", "")))
    )
    doi = fields.get("doi", "").replace("\\", "")
    url = f"https://doi.org/{doi}" if doi.startswith("10.") else fields.get("url", doi)
    if url.startswith(("http://", "https://")):
        title = (Element("a", {"href": url.replace("\\", "")}, title),)
    nodes: list[Node] = [*title, "."] if fields.get("title") else []
    if venue := next((fields[name] for name in (*_VENUES, "howpublished") if name in fields), ""):
        where = "".join(f", {_plain(fields[n])}" for n in ("volume", "pages") if n in fields)
        nodes += [" ", Element("em", {}, (_plain(venue),)), f"{where}."]
    return tuple(nodes)


def _plain(tex: str) -> str:
    """TeX's accents and dashes as Unicode, without braces or font commands."""
    bare = _FONT_COMMAND.sub("", re.sub(r"\\((?:La|Bib|Xe|Lua)?TeX)\b", r"\1", tex))
    bare = re.sub(r"(?<!\\)%", r"\\%", bare)
    try:
        words = str(Text.from_latex(bare.strip()))
    except PybtexError, ValueError:  # a group that a formula cut in two
        words = re.sub("[{}]", "", bare.strip())
    return " " * bare[:1].isspace() + words + " " * (bare[-1:].isspace() and bool(words))
