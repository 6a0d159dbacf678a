"""Gets each job's answer from the cheapest place: memory, the disk, or KaTeX."""

import json
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from chalkdeck.render.tex.engine import Engine
from chalkdeck.render.tex.job import Answer, Job, refusal
lazy from chalkdeck.render.tex import store

_GENERATION = 16 << 20  # characters of HTML; two generations are kept
_MAX_GUESSES = 500
_EXHAUSTED = refusal("this formula takes too much time or memory", "split it into smaller ones")


class Answers:
    def __init__(self, cache: Path | None, fresh: bool) -> None:
        self._path = cache / "formulas.sqlite" if cache else None
        self._fresh = fresh
        self._engine = Engine()
        self._recent: dict[Job, Answer] = {}
        self._older: dict[Job, Answer] = {}
        self._recent_size = 0
        self._unsaved: dict[Job, str] = {}

    def warm(self, likely: Iterable[Job]) -> None:
        # With answers on disk, KaTeX is most likely not needed at all.
        if not self._readable() and (jobs := list(dict.fromkeys(islice(likely, _MAX_GUESSES)))):
            self._engine.guess(jobs)

    def get(self, jobs: Iterable[Job]) -> dict[Job, Answer]:
        if self._recent_size > _GENERATION:
            self._save()
            self._older, self._recent, self._recent_size = self._recent, {}, 0
        found: dict[Job, Answer] = {}
        missing: dict[Job, None] = {}
        for job in jobs:
            if answer := self._recent.get(job):
                found[job] = answer
            elif answer := self._older.get(job):
                found[job] = self._remember(job, answer)
            else:
                missing[job] = None
        for job, text in self._fetch(list(missing)).items():
            found[job] = self._remember(job, Answer(*json.loads(text)) if text else _EXHAUSTED)
        return found

    def close(self) -> None:
        self._engine.stop()
        self._save()

    def _remember(self, job: Job, answer: Answer) -> Answer:
        self._recent[job] = answer
        self._recent_size += len(answer.html) + len(job.readings[0]) + 500
        return answer

    def _readable(self) -> Path | None:
        try:
            return self._path if self._path and not self._fresh and self._path.is_file() else None
        except OSError:
            return None

    def _fetch(self, jobs: list[Job]) -> dict[Job, str | None]:
        texts: dict[Job, str | None] = {}
        if jobs and (path := self._readable()):
            texts.update(store.load(path, jobs))
        if new := [job for job in jobs if job not in texts]:
            for job, text in zip(new, self._engine.run(new), strict=True):
                texts[job] = text
                if text and self._path:
                    self._unsaved[job] = text
        return texts

    def _save(self) -> None:
        if self._path and self._unsaved:
            store.save(self._path, self._unsaved)
            self._unsaved = {}
