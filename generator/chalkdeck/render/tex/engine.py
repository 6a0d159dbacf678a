"""KaTeX in QuickJS, on threads that each own a context. QuickJS runs without the GIL."""

import json
import os
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from queue import Empty, SimpleQueue

lazy import quickjs

from chalkdeck.render.tex import scripts
from chalkdeck.render.tex.job import Job

_MEMORY = 128 << 20
_SECONDS = 2
_THREAD_STACK = 8 << 20
_SCRIPT_STACK = 4 << 20
_BATCH = 500  # characters
_JOBS_PER_THREAD = 20  # fewer do not repay loading KaTeX again
_THREADS = min(4, os.cpu_count() or 1)
_CHEMISTRY = re.compile(r"\\(?:ce|pu|tripledash)(?![a-zA-Z])")

type _Replies = SimpleQueue[tuple[Sequence[Job], list[str | None] | Exception]]
type _Batches = SimpleQueue[tuple[Sequence[Job], _Replies] | None]


class Engine:
    def __init__(self) -> None:
        self._batches: _Batches = SimpleQueue()
        self._threads: list[threading.Thread] = []
        self._asked: set[Job] = set()
        self._replies: _Replies = SimpleQueue()

    def start(self, threads: int = 2) -> None:
        """Have this many threads load KaTeX, as far as there are cores for them."""
        while len(self._threads) < min(threads, _THREADS):
            thread = threading.Thread(
                target=_serve, args=(self._batches,), name="katex", daemon=True
            )
            usual = threading.stack_size(_THREAD_STACK)
            try:
                thread.start()
            finally:
                threading.stack_size(usual)
            self._threads.append(thread)

    def guess(self, jobs: Sequence[Job]) -> None:
        """Begin on jobs that the next `run` may ask for, leaving a core to the caller."""
        self.start(max(1, min(_THREADS - 1, 1 + len(jobs) // _JOBS_PER_THREAD)))
        self._submit(jobs)

    def run(self, jobs: Sequence[Job]) -> list[str | None]:
        """Each job's answer as JSON, or None if it ran out of time or memory."""
        self.start(1 + len(jobs) // _JOBS_PER_THREAD)
        with suppress(Empty):  # take back the guesses that no thread has begun
            while batch := self._batches.get_nowait():
                self._asked.difference_update(batch[0])
        self._submit([job for job in jobs if job not in self._asked])
        answers: dict[Job, str | None] = {}
        asked, replies = self._asked, self._replies
        self._asked, self._replies = set(), SimpleQueue()
        while len(answers) < len(asked):
            done, reply = replies.get()
            if isinstance(reply, Exception):
                raise reply
            answers.update(zip(done, reply, strict=True))
        return [answers[job] for job in jobs]

    def _submit(self, jobs: Sequence[Job]) -> None:
        self._asked.update(jobs)
        for start, end in pairwise([*_batch_starts(jobs), len(jobs)]):
            self._batches.put((jobs[start:end], self._replies))

    def stop(self) -> None:
        for _ in self._threads:
            self._batches.put(None)
        self._threads.clear()
        self._batches = SimpleQueue()
        self._asked, self._replies = set(), SimpleQueue()


def _serve(batches: _Batches) -> None:
    try:
        katex: _Katex | Exception = _Katex()
    except Exception as error:  # a broken installation, raised in whoever asks for work
        katex = error
    while batch := batches.get():
        jobs, replies = batch
        try:
            reply = katex if isinstance(katex, Exception) else katex.answer(jobs)
        except Exception as error:
            reply = error
        replies.put((jobs, reply))


def _batch_starts(jobs: Sequence[Job]) -> Iterator[int]:
    """Batches of about equal work, small enough that the threads finish together."""
    size = _BATCH
    for index, job in enumerate(jobs):
        if size >= _BATCH:
            yield index
            size = 0
        size += len(job.readings[0]) + 20


class _Katex:
    """One context, which only the thread that made it may use."""

    # Compiled once for all contexts. It never goes to disk: QuickJS does not verify bytecode.
    _bytecode = b""
    _compiling = threading.Lock()

    def __init__(self) -> None:
        self._load()

    def _load(self) -> None:
        self._exhausted = (quickjs.JSException, MemoryError)
        self._context = quickjs.Context()
        self._context.set_memory_limit(_MEMORY)
        self._context.set_max_stack_size(_SCRIPT_STACK)
        with _Katex._compiling:
            if not _Katex._bytecode:
                source = f"{scripts.katex()}\n;{scripts.extensions()}"
                _Katex._bytecode = self._context.compile(source)
        self._answer_all = self._context.eval_bytecode(_Katex._bytecode)
        self._has_chemistry = False

    def answer(self, jobs: Sequence[Job]) -> list[str | None]:
        request = json.dumps(jobs)
        if not self._has_chemistry and _CHEMISTRY.search(request):
            self._context.set_time_limit(-1)
            self._context.eval(scripts.mhchem())
            self._has_chemistry = True
        # QuickJS reads the CPU clock of the whole process, which every thread advances.
        self._context.set_time_limit(_SECONDS * _THREADS)
        try:
            return list(self._answer_all(request).split("\n"))
        except self._exhausted:
            self._load()  # it was stopped at an arbitrary point
            return [None] if len(jobs) == 1 else [self.answer([job])[0] for job in jobs]
