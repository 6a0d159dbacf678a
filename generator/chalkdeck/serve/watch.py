"""Which of the project's files have changed."""

import os
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from watchfiles import watch

from chalkdeck.project import MANIFEST

_NEVER_SOURCES = {".git", ".chalkdeck", "__pycache__", "node_modules", ".mypy_cache", ".ruff_cache"}
_QUIET_MS = 250
_DEPTH_IN_HOME = 2  # all of a home folder is more than a system will watch


def changes(root: Path, stop: threading.Event) -> Iterator[set[Path] | None]:
    """Each batch of changed paths, and None after each quiet spell.

    A batch is empty when anything may have changed unseen, as before a new folder was watched.
    """
    while not stop.is_set():
        # One watch a folder, since a recursive one would take in whole virtual environments.
        folders = set(_folders(root))
        batches = watch(
            *folders,
            recursive=False,
            watch_filter=None,
            step=2,
            debounce=200,
            rust_timeout=_QUIET_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
            stop_event=stop,
        )
        with suppress(FileNotFoundError):  # a folder went away before its watch began
            for count, batch in enumerate(batches):
                paths = {Path(name) for _, name in batch}
                paths = {path for path in paths if path.name not in _NEVER_SOURCES}
                yield paths if paths or count == 0 else None
                moved = any(path in folders or path.is_dir() for path in paths)
                if moved or (count == 0 and set(_folders(root)) != folders):
                    break


def _folders(root: Path) -> Iterator[Path]:
    is_home = root == Path.home().resolve()
    for folder, inner, files in os.walk(root):
        if folder != str(root) and {MANIFEST, "pyvenv.cfg"} & set(files):
            inner.clear()
            continue
        inner[:] = [name for name in inner if name not in _NEVER_SOURCES]
        if is_home:
            is_deepest = len(Path(folder).relative_to(root).parts) >= _DEPTH_IN_HOME
            inner[:] = [name for name in inner if not (is_deepest or name.startswith("."))]
        yield Path(folder)
