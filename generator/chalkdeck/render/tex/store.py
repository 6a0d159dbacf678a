"""Answers on disk, in SQLite, which makes writes atomic and lets builds share the file.

The cache is disposable: whatever goes wrong with it, the answers are simply worked out again.
"""

import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from chalkdeck.render.tex import scripts
from chalkdeck.render.tex.job import Job

MAX_BYTES = 64 << 20
_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")


def load(path: Path, jobs: Sequence[Job]) -> dict[Job, str]:
    found = {}
    with _tolerating_faults(path), closing(sqlite3.connect(path, timeout=0.2)) as database:
        database.execute("BEGIN")
        for job in jobs:
            key = _key(job)
            query = "SELECT CAST(answer AS BLOB), checksum FROM answers WHERE key = ?"
            row = database.execute(query, (key,)).fetchone()
            if row and row[0] and row[1] == zlib.crc32(key + row[0]):
                found[job] = row[0].decode()
    return found


def save(path: Path, answers: Mapping[Job, str]) -> None:
    pairs = ((_key(job), answer.encode()) for job, answer in answers.items())
    rows = [(key, answer, zlib.crc32(key + answer)) for key, answer in pairs]
    with _tolerating_faults(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=1)) as database, database:
            database.execute("PRAGMA synchronous = OFF")  # checksums catch what a power cut tears
            database.execute("BEGIN IMMEDIATE")
            database.execute("CREATE TABLE IF NOT EXISTS answers (key UNIQUE, answer, checksum)")
            database.executemany("REPLACE INTO answers VALUES (?, ?, ?)", rows)
            while _bytes_used(database) > MAX_BYTES and _drop_older_half(database):
                pass


def _bytes_used(database: sqlite3.Connection) -> int:
    pages, free, size = (
        database.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_count", "freelist_count", "page_size")
    )
    return int((pages - free) * size)


def _drop_older_half(database: sqlite3.Connection) -> int:
    middle = "SELECT avg(rowid) FROM answers"
    return database.execute(f"DELETE FROM answers WHERE rowid <= ({middle})").rowcount


@contextmanager
def _tolerating_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorname", "") in _DAMAGED:
            with suppress(OSError):
                path.unlink()


@cache
def _version() -> bytes:
    return sha256((scripts.katex() + scripts.mhchem() + scripts.extensions()).encode()).digest()


def _key(job: Job) -> bytes:
    return sha256(_version() + ascii(tuple(job)).encode()).digest()[:16]
