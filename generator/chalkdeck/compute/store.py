"""The cache: checksummed files that any number of builds may share, with the latest in memory.

A file is named SUBJECT-VERSION-VARIANT. The subject is what was asked for, the version is the
code that answered, and variants differ in the files that this code read.
"""

import contextlib
import os
import threading
import time
import zlib
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from chalkdeck.worker.evidence import digest

MAX_BYTES = 256_000_000
MAX_FILES = 10_000
MAX_PER_SUBJECT = 4  # enough for undo, and for comparing with another revision
MAX_MEMORY = 64_000_000
_ABANDONED = 3600  # seconds, after which a half-written file has no writer


class Key(NamedTuple):
    subject: str
    version: str

    @classmethod
    def of(cls, subject: object, *version: str) -> Key:
        return cls(digest(ascii(subject).encode()), digest(" ".join(version).encode()))


class Store:
    """Lives as long as its Computer, and may be used from several threads."""

    def __init__(self, folder: Path, fresh: bool) -> None:
        self.folder, self.fresh = folder, fresh
        self.entries = folder / "figures"
        self._memory: OrderedDict[str, tuple[Any, int]] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def names(self) -> set[str]:
        with self._lock:
            names = set(self._memory)
        if not self.fresh:
            with contextlib.suppress(OSError):
                names.update(os.listdir(self.entries))  # noqa: PTH208
        return names

    def recall(self, name: str) -> Any:
        with self._lock:
            if name not in self._memory:
                return None
            self._memory.move_to_end(name)
            return self._memory[name][0]

    def remember(self, name: str, thing: Any, size: int) -> None:
        with self._lock:
            self._size += size - self._memory.pop(name, (None, 0))[1]
            self._memory[name] = thing, size
            while self._size > MAX_MEMORY or len(self._memory) > MAX_FILES:
                self._size -= self._memory.popitem(last=False)[1][1]

    def read(self, name: str) -> bytes | None:
        try:
            with (self.entries / name).open("rb") as file:
                checksum, data = file.read(9), file.read()
        except OSError:
            return None
        return data if checksum == _checksum(name, data) else None

    def write(self, name: str, data: bytes) -> None:
        """A cache that cannot be written only makes the next build slower."""
        partial = self.entries / f"{os.getpid()}.{threading.get_ident()}.part"
        with contextlib.suppress(OSError):
            self.entries.mkdir(parents=True, exist_ok=True)
            if not (ignore := self.folder / ".gitignore").exists():
                ignore.write_text("*\n", encoding="utf-8")
            try:
                partial.write_bytes(_checksum(name, data) + data)
                partial.replace(self.entries / name)
            finally:
                partial.unlink(missing_ok=True)


class Shelf:
    """One call's view of the store: its folder is listed once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._used: set[str] = set()
        self._grown = False
        self._variants: dict[str, list[str]] = {}
        for name in sorted(store.names()):
            self._variants.setdefault(name.rpartition("-")[0], []).append(name)

    def get[T](
        self, key: Key, decode: Callable[[bytes], T], valid: Callable[[T], bool] = lambda _: True
    ) -> Iterator[T]:
        """The sound and valid variants of `key`."""
        for name in self._variants.get("-".join(key), ()):
            if (thing := self._store.recall(name)) is None:
                if (data := self._store.read(name)) is None:
                    continue
                self._store.remember(name, thing := decode(data), len(data))
            if valid(thing):
                self._used.add(name)
                with contextlib.suppress(OSError):
                    os.utime(f"{self._store.entries}/{name}")  # times only choose what to drop
                yield thing

    def put(self, key: Key, variant: str, data: bytes, decoded: object) -> None:
        name = "-".join((*key, variant))
        self._store.remember(name, decoded, len(data))
        self._store.write(name, data)
        self._used.add(name)
        self._grown = True

    def trim(self) -> None:
        """Drop what was used longest ago, until the cache is within its bounds."""
        if not self._grown:
            return
        files = []
        with contextlib.suppress(OSError):
            for path in self._store.entries.iterdir():
                with contextlib.suppress(OSError):
                    status = path.stat()
                    files.append((path.name in self._used, status.st_mtime, status.st_size, path))
        subjects: Counter[str] = Counter()
        total = count = 0
        for used, modified, size, path in sorted(files, reverse=True):
            subjects[subject := path.name.partition("-")[0]] += 1
            if path.suffix == ".part":
                keep = modified > time.time() - _ABANDONED
            else:
                fits = total + size <= MAX_BYTES and count < MAX_FILES
                keep = used or (fits and subjects[subject] <= MAX_PER_SUBJECT)
            if keep:
                total, count = total + size, count + 1
            else:
                with contextlib.suppress(OSError):
                    path.unlink()


def _checksum(name: str, data: bytes) -> bytes:
    return b"%08x\n" % zlib.crc32(data, zlib.crc32(os.fsencode(name)))
