"""What an open page is told, so that it can patch itself."""

import re
from collections.abc import Collection
from hashlib import blake2b
from pathlib import Path
from typing import Any

from chalkdeck.render.page import Page
from chalkdeck.serve.live import Snapshot

_AROUND_SLIDES = re.compile(rb"<title>.*?</title>|</?section>\n", re.DOTALL)


def update(snapshot: Snapshot, name: str, root: Path, held: Collection[str]) -> dict[str, Any]:
    """The page `name` as it should be. Slides whose keys are in `held` go without their HTML."""
    page = next((page for page in snapshot.site.pages if page.name == name), None)
    files = page.files if page else snapshot.site.course
    message: dict[str, Any] = {
        "computing": snapshot.computing,
        "problems": [
            {"severity": diagnostic.severity, "text": diagnostic.format(root)}
            for diagnostic in snapshot.site.diagnostics
            if _concerns(diagnostic.path, page, snapshot)
        ],
    }
    content = files.get(name)
    # The page keeps what it shows if the deck is unreadable, or empty, as in the middle of a save.
    if not isinstance(content, bytes) or (
        page and not any(s.body or s.attrs for s in page.deck.slides)
    ):
        return message
    message["assets"] = {
        asset: _key(source) if isinstance(source, bytes) else snapshot.edits.get(source, 0)
        for asset, source in files.items()
        if asset.startswith("assets/")
    }
    if page is None:
        return message | {"frame": _key(content)}

    # reveal.js takes hidden slides out of the page.
    keeps_hidden = page.shell.options.get("showHiddenSlides")
    slides = iter(page.deck.slides)
    columns = [
        [
            (_key(html), html)
            for html in column
            if next(slides).attrs.get("data-visibility") != "hidden" or keeps_hidden
        ]
        for column in page.columns
    ]
    return message | {
        "frame": _frame(page, content),
        "title": page.deck.title,
        "columns": [[key for key, _ in column] for column in columns if column],
        "slides": {key: html for column in columns for key, html in column if key not in held},
    }


def _concerns(path: Path, page: Page | None, snapshot: Snapshot) -> bool:
    """A deck's page leaves out what is about the other decks."""
    if page is None or path == page.deck.path or any(s.path == path for s in page.deck.slides):
        return True
    return path not in snapshot.site.failed and all(
        other.deck.path != path for other in snapshot.site.pages
    )


def _frame(page: Page, content: bytes) -> str:
    """A key of all that is not a slide: if that changes, the page reloads."""
    head = content.partition(page.columns[0][0].encode())[0]
    tail = content.rpartition(page.columns[-1][-1].encode())[2]
    return _key(_AROUND_SLIDES.sub(b"", head + tail))


def _key(content: str | bytes) -> str:
    data = content.encode() if isinstance(content, str) else content
    return blake2b(data, digest_size=8).hexdigest()
