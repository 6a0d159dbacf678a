"""The before-and-after page: each slide in a frame of its own, inside its real deck's shell."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from chalkdeck.diagnostics import UserError
from chalkdeck.diff.changes import Change
from chalkdeck.diff.looks import Looks, Seen
from chalkdeck.project import Project
from chalkdeck.render import templates
from chalkdeck.render.page import Page
from chalkdeck.resources import TEMPLATES

_SIGNATURE = b'<!doctype html>\n<meta name="generator" content="chalkdeck diff">'
_SLOT = "<section>\0</section>"
_LONG_URL = re.compile(r'(data:[^"]{1000,})')
_HOLDER = re.compile(r'<[^<>]* data-holds="([^"]*)"[^<>]*>')
_SHARING = re.compile(r' data-(holds|borrows)="([^"]*)"')


def destination(out: Path | None, cache: Path) -> Path:
    """The page's file. Only one that was named may hold something else."""
    if out and not out.is_dir():
        if out.suffix.lower() == ".md":
            raise UserError(f"{out} is the name of a deck. Choose one that ends in .html.")
        return out
    path = (out or cache) / "diff.html"
    if path.exists() and not (path.is_file() and path.read_bytes().startswith(_SIGNATURE)):
        raise UserError(
            f"{path} is in the way, and chalkdeck did not write it. "
            "Move it, or name a file with -o."
        )
    return path


def report(changes: Sequence[Change], whole: Mapping[Looks, Page], revision: str) -> bytes:
    """`whole` has each deck as a page that holds its own files."""
    pieces: dict[str, int] = {}  # fonts, scripts and pictures are in the file once
    decks = {looks: _Deck(page, looks.root, pieces) for looks, page in whole.items()}

    def side(seen: Seen | None, change: Change) -> dict[str, object] | None:
        if not seen or seen.deck not in decks:
            return None
        settings = seen.deck.page.deck.settings
        return {
            "pieces": decks[seen.deck].alone(seen.index),
            "places": change.places,
            "ratio": f"{settings.width} / {settings.height}",
        }

    rows = [(change, side(change.old, change), side(change.new, change)) for change in changes]
    context = {"rows": rows, "pieces": list(pieces), "revision": revision}
    return templates.fill("diff.html", Project(TEMPLATES.parent), [], **context).encode()


class _Deck:
    def __init__(self, page: Page, root: Path, pieces: dict[str, int]) -> None:
        self._pieces = pieces
        self._sections = [section for column in page.columns for section in column]
        self._held = {
            number: url[1]
            for section in self._sections
            if " data-holds=" in section
            for tag in _HOLDER.finditer(section)
            for name, number in _pairs(tag[1])
            if (url := re.search(f' {re.escape(name)}="([^"]*)"', tag[0]))
        }
        # A slide's <style> rules the whole deck.
        styles = "".join(re.findall(r"<style\b.*?</style>", "".join(self._sections), re.S))
        options = {**page.shell.options, "slideNumber": False, "progress": False, "autoSlide": 0}
        html = templates.fill(
            "deck.html",
            Project(root),
            [],
            title=page.deck.title,
            settings=page.deck.settings,
            shell=replace(page.shell, options=options),
            columns=[[_SLOT]],
        )
        head, _, tail = html.partition(_SLOT)
        self._head, self._tail = self._stored(head + styles), self._stored(tail)

    def alone(self, index: int) -> list[int]:
        """The pieces of a deck that has only this slide."""
        section = _SHARING.sub(self._unshared, self._sections[index])
        return [*self._head, *self._stored(section), *self._tail]

    def _unshared(self, match: re.Match[str]) -> str:
        borrowed = _pairs(match[2]) if match[1] == "borrows" else []
        return "".join(f' {name}="{self._held.get(number, "")}"' for name, number in borrowed)

    def _stored(self, html: str) -> list[int]:
        return [self._pieces.setdefault(part, len(self._pieces)) for part in _LONG_URL.split(html)]


def _pairs(text: str) -> list[tuple[str, str]]:
    return re.findall(r"(\S+)=(\d+)", text)
