"""Pairs up what encloses other text: `:::` containers and `<aside class="notes">`."""

import re
from typing import NamedTuple

from chalkdeck.parse.attributes import from_braces, with_class
from chalkdeck.parse.scan import Span
from chalkdeck.settings import one_slip_apart

_HEAD = re.compile(r"\s*+(?P<name>[^\s{]*+)\s*+(?P<rest>.*)", re.DOTALL)
_BRACES = re.compile(r"\{([^{}]*)\}")
_NOTES_CLASS = re.compile(
    r"""(?i)\sclass\s*=\s*(?:notes[\s>]|["'](?:[^"']*\s)?notes[\s"'])""",
)
_OTHER_NAMES = {"speaker": "notes", "speakernotes": "notes", "sol": "solution", "soln": "solution"}


class Head(NamedTuple):
    """What follows the colons that open a container."""

    attrs: dict[str, str]  # its name is the first class
    title: str

    @property
    def names(self) -> list[str]:
        return self.attrs.get("class", "").lower().split()


class Region(NamedTuple):
    start: int
    inside: int
    inside_end: int
    end: int
    private: str = ""  # "notes" or "solution"
    misspelling: str = ""
    closed: bool = True


def read_head(text: str) -> Head | None:
    """None if the colons stand alone, and so close a container."""
    found = _HEAD.fullmatch(text.strip().rstrip(":"))
    if not found or not found[0].strip():
        return None
    name, title, attrs = found["name"].lstrip("."), found["rest"].strip(), None
    if braces := _BRACES.match(title) or _BRACES.fullmatch(title, max(title.rfind("{"), 0)):
        attrs = from_braces(braces[1])
        if attrs is None and not name:  # `{notes}`, or a slip in the list: keep every word
            attrs = {"class": " ".join(re.findall(r"[\w-]+", braces[1]))}
        if attrs is not None:
            title = (title[: braces.start()] + title[braces.end() :]).strip()
    elif not name:
        name, title = " ".join(re.findall(r"[\w-]+", title)), ""
    attrs = attrs or {}
    classes = with_class({"class": name}, attrs.get("class", ""))
    return Head({**attrs, **classes}, title)


def privacy(head: Head) -> tuple[str, str]:
    """The private kind that a container is or was meant to be, and its name if misspelled."""
    for name in head.names:
        if name in ("notes", "solution"):
            return name, ""
    for name in head.names:
        letters = re.sub(r"[\W\d_]", "", name)
        for kind in ("notes", "solution"):
            slip = letters[:1] in kind[:2] and one_slip_apart(letters, kind)
            if slip or letters == kind[1:] or _OTHER_NAMES.get(letters) == kind:
                return kind, name
    return "", ""


def find_regions(text: str, spans: list[Span]) -> list[Region]:
    """In the order in which they open. One that is never closed runs to the end."""
    regions: list[Region] = []
    containers: list[int] = []
    asides: list[int | None] = []
    size = len(text)

    def close(index: int | None, start: int, end: int) -> None:
        if index is not None:
            regions[index] = regions[index]._replace(inside_end=start, end=end, closed=True)

    for start, end, kind, opener, _ in spans:
        if kind == "colons":
            line_end = text.find("\n", end) % (size + 1)
            line_start = text.rfind("\n", 0, start) + 1
            if head := read_head(text[end:line_end].partition("<!--")[0]):
                containers.append(len(regions))
                inside = text.rfind(head.title, end, line_end) if head.title else line_end
                inside = line_end if inside < 0 else inside
                if (comment := text.find("<!--", end, inside)) >= 0:
                    inside = comment
                regions.append(Region(start, inside, size, size, *privacy(head), closed=False))
            elif containers:
                close(containers.pop(), line_start, end)
        elif kind == "tag" and opener == "aside":
            if text[start + 1] == "/":
                close(asides.pop() if asides else None, start, end)
            elif _NOTES_CLASS.search(text, start, end):
                asides.append(len(regions))
                regions.append(Region(start, end, size, size, "notes", closed=False))
            else:
                asides.append(None)
    return regions
