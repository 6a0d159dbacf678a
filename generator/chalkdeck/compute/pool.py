"""Shares jobs among workers, and replaces a worker that a job has ended."""

import contextlib
import threading
from collections import deque
from collections.abc import Generator, Mapping
from queue import Empty, SimpleQueue

from chalkdeck.compute.launch import Launcher, Worker
from chalkdeck.compute.postmortem import explain
from chalkdeck.diagnostics import Finding
from chalkdeck.worker.wire import Job, Report


class Pool:
    def __init__(self, size: int, libraries: str) -> None:
        self.libraries = libraries  # the fingerprint of what its workers load
        self._size = size
        self._launcher = Launcher()
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._closed = False
        self._lock = threading.Lock()

    def warm(self) -> None:
        with self._lock, contextlib.suppress(OSError):  # `run` will report it
            while not self._closed and len(self._idle) + len(self._busy) < self._size:
                self._idle.append(self._launcher.start())
                self._idle[-1].send(b"warm")

    def run[K](self, jobs: Mapping[K, Job]) -> Generator[tuple[K, bytes]]:
        """Each job's encoded report, as it ends."""
        waiting = deque(jobs.items())
        finished: SimpleQueue[tuple[K, bytes]] = SimpleQueue()

        def drive() -> None:
            with contextlib.suppress(IndexError):
                while True:
                    key, job = waiting.popleft()
                    finished.put((key, self._attempt(job)))

        left = len(jobs)
        try:
            for _ in range(min(self._size, left)):
                threading.Thread(target=drive, daemon=True).start()
            while left:
                try:
                    report = finished.get(timeout=0.2)  # Windows heeds Ctrl-C only between waits
                except Empty:
                    continue
                left -= 1
                yield report
        finally:
            if left:
                waiting.clear()
                self._end_workers()

    def close(self) -> None:
        self._closed = True
        self._end_workers()

    def _end_workers(self) -> None:
        with self._lock:
            for worker in (*self._idle, *self._busy):
                worker.kill()
            for worker in self._idle:
                worker.release()
            self._idle.clear()
            self._busy.clear()
            self._launcher.stop()

    def _attempt(self, job: Job) -> bytes:
        try:
            worker = self._take()
        except OSError as error:
            return _failure(job, f"could not be started: {error.strerror}")
        if worker is None:
            return _failure(job, "was stopped")
        reply = worker.ask(job.encode(), job.timeout)
        with self._lock:
            stopped = worker not in self._busy
            self._busy.discard(worker)
            if reply.reusable and not stopped:
                self._idle.append(worker)
            else:
                worker.kill()
                worker.release()
        if reply.report is not None:
            return reply.report
        if stopped:
            return _failure(job, "was stopped")
        if not worker.pid:
            return _failure(job, "could not be started: Python ended while loading matplotlib")
        return Report(None, (explain(job, reply.last_words),)).encode()

    def _take(self) -> Worker | None:
        with self._lock:
            if self._closed:
                return None
            while self._idle and not self._idle[-1].alive:  # as after the system ran out of memory
                self._idle.pop().release()
            worker = self._idle.pop() if self._idle else self._launcher.start()
            self._busy.add(worker)
            return worker


def _failure(job: Job, what: str) -> bytes:
    message = f"{job.kind} {job.function!r} at {job.path}:{job.line} {what}"
    return Report(None, (Finding("error", message),)).encode()
