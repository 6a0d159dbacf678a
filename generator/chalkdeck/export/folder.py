"""A folder that several exports share: which of them wrote each file, and what it holds."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from chalkdeck.render.assets import Files
from chalkdeck.write import write_site

_LEDGER = ".chalkdeck-exports"


@dataclass(frozen=True)
class Entry:
    """One export."""

    format: str
    only: str  # its file, if it is one deck's; "" if it stands for all of that format
    private: list[str]  # "notes" and "solutions", if it holds them
    names: list[str]


def write_export(out: Path, entry: Entry, files: Files) -> list[Entry]:
    """Replace what this export wrote before. Gives the others that had to go.

    A folder is published whole, so it never keeps more private content than was last asked for.
    """
    # Two exports may need the same picture, but a page belongs to the one that wrote it last.
    taken = {name for name in files if not name.startswith("assets/")}
    kept: list[Entry] = []
    removed: list[Entry] = []
    for earlier in _entries(out):
        if earlier.format == entry.format and entry.only in ("", earlier.only):
            continue
        if names := [name for name in earlier.names if name not in taken]:
            is_safe = set(earlier.private) <= set(entry.private)
            (kept if is_safe else removed).append(replace(earlier, names=names))
    ledger = json.dumps([asdict(each) for each in (*kept, entry)], indent=1).encode()
    spared = {name for each in kept for name in each.names}
    write_site(out, {_LEDGER: ledger, **files}, private=False, spared=spared)
    return removed


def _entries(out: Path) -> list[Entry]:
    try:
        return [Entry(**each) for each in json.loads((out / _LEDGER).read_bytes())]
    except FileNotFoundError, NotADirectoryError, ValueError, TypeError:
        return []  # then nothing that was written before is known to be fit to keep
