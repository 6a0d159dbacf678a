"""Answers requests for figures and values: from the cache where it is still true, else by work."""

import os
import threading
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from chalkdeck.compute import environment
from chalkdeck.compute.arguments import Refusal
from chalkdeck.compute.catalogue import Catalogue
from chalkdeck.compute.store import Key, Shelf, Store
from chalkdeck.results import Outcome, Request
from chalkdeck.worker import evidence
from chalkdeck.worker.wire import Job, Report
lazy from chalkdeck.compute.pool import Pool

_MAX_DEFAULT_JOBS = 8  # each is a Python with matplotlib in it


@dataclass(frozen=True)
class _Entry:
    outcome: Outcome
    facts: tuple[evidence.Fact, ...]


class Computer:
    """May live across many builds: every call sees the files as they are then."""

    def __init__(
        self,
        root: Path,
        *,
        jobs: int | None = None,
        fresh: bool = False,
        progress: Callable[[int, int], None] | None = None,
        cache: Path | None = None,
        entropy: int = 0,  # not in the key, so another needs a cache of its own
    ) -> None:
        self._root, self._entropy = root.resolve(), entropy
        self._jobs = max(1, jobs or min(_cores(), _MAX_DEFAULT_JOBS))
        self._progress = progress or (lambda done, total: None)
        self._store = Store(cache or self._root / ".chalkdeck", fresh)
        self._pool: Pool | None = None
        self._closed = False
        self._pool_lock = threading.Lock()
        self._run_lock = threading.Lock()

    def __enter__(self) -> Computer:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def cached(self, requests: Iterable[Request]) -> dict[Request, Outcome]:
        """The outcomes that need no work. Never waits, even while `run` is busy."""
        shelf = Shelf(self._store)
        hits, _, _ = self._look_up(requests, shelf)
        shelf.trim()
        return hits

    def run(self, requests: Iterable[Request]) -> dict[Request, Outcome]:
        """An outcome for every request. Those that come to the same job share one."""
        if not (wanted := list(requests)):
            return {}
        with self._run_lock:
            shelf = Shelf(self._store)
            hits, refused, missing = self._look_up(wanted, shelf)
            outcomes = hits | refused
            if missing:
                outcomes |= self._compute(missing, shelf)
            shelf.trim()
        return {request: outcomes[request] for request in wanted}

    def warm(self) -> None:
        """Start the workers now, so that the first edit does not wait for them."""
        self._workers().warm()

    def close(self) -> None:
        """End the workers for good. Jobs that are running or waiting fail."""
        with self._pool_lock:
            self._closed = True
            if self._pool:
                self._pool.close()

    def _look_up(
        self, requests: Iterable[Request], shelf: Shelf
    ) -> tuple[dict[Request, Outcome], dict[Request, Outcome], dict[Request, tuple[Key, Job]]]:
        catalogue = Catalogue(self._root, shelf, environment.fingerprint())
        root = str(self._root)

        @cache
        def holds(fact: evidence.Fact) -> bool:
            return evidence.answer(fact[0], os.path.join(root, fact[1])) == fact[2]  # noqa: PTH118

        hits, refused, missing = {}, {}, {}
        for request in dict.fromkeys(requests):
            try:
                key, job = catalogue.resolve(request)
            except Refusal as refusal:
                refused[request] = Outcome(None, (refusal.finding,))
                continue
            found = shelf.get(key, partial(self._entry, job), lambda e: all(map(holds, e.facts)))
            if entry := next(found, None):
                hits[request] = entry.outcome
            else:
                missing[request] = key, replace(job, entropy=self._entropy)
        return hits, refused, missing

    def _compute(
        self, missing: dict[Request, tuple[Key, Job]], shelf: Shelf
    ) -> dict[Request, Outcome]:
        # Of two requests for one job, the more patient sets the time limit.
        limits: dict[Key, Job] = {}
        for key, job in missing.values():
            limits[key] = max(limits.get(key, job), job, key=lambda job: job.timeout)
        # Values are mostly quick, so they go last and fill the gaps.
        jobs = dict(sorted(limits.items(), key=lambda item: item[1].kind))
        outcomes: dict[Key, Outcome] = {}
        self._progress(0, len(jobs))
        with closing(self._workers().run(jobs)) as reports:
            for key, data in reports:
                entry = self._entry(jobs[key], data)
                if not entry.outcome.failed:
                    shelf.put(key, evidence.digest(ascii(entry.facts).encode()), data, entry)
                outcomes[key] = entry.outcome
                self._progress(len(outcomes), len(jobs))
        return {request: outcomes[key] for request, (key, _) in missing.items()}

    def _entry(self, job: Job, data: bytes) -> _Entry:
        report = Report.decode(data)
        read = [
            path
            for question, path, answer in report.facts
            if question == "content"
            and answer not in (evidence.MISSING, "folder")
            and not os.path.isabs(path)  # noqa: PTH117
        ]
        inputs = tuple(_inside(self._root, path) for path in dict.fromkeys((job.path, *read)))
        outcome = Outcome(report.result, report.findings, inputs, evidence.digest(data))
        return _Entry(outcome, report.facts)

    def _workers(self) -> Pool:
        libraries = environment.fingerprint()
        with self._pool_lock:
            if self._pool and self._pool.libraries != libraries:
                self._pool.close()  # its workers hold the versions that were replaced
                self._pool = None
            self._pool = self._pool or Pool(self._jobs, libraries)
            if self._closed:
                self._pool.close()
            return self._pool


@cache
def _inside(root: Path, path: str) -> Path:
    return root / path  # most figures read the same few files, and paths are slow to make


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
