"""Keeps a site up to date. Text is rebuilt at once, and figures follow as they are drawn."""

import threading
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from pathlib import Path

from chalkdeck.diagnostics import Diagnostic, UserError
from chalkdeck.pipeline import Options, Pipeline, Site
from chalkdeck.render.assets import Files
from chalkdeck.results import Outcome, Request
from chalkdeck.serve.watch import changes

_PATIENCE = 1.0  # seconds for which an outdated job may hold up newer ones


@dataclass(frozen=True)
class Snapshot:
    site: Site
    files: Files
    whole: bool  # else it has only the pages that are open
    computing: bool
    edits: dict[Path, int]  # for each changed file, the edit that last touched it


@dataclass(frozen=True)
class _Run:
    thread: threading.Thread
    requests: frozenset[Request]
    edit: int  # the last edit that it can have seen
    started: float


class Live:
    def __init__(
        self,
        source: Path,
        options: Options,
        publish: Callable[[Snapshot], None],
        open_pages: Callable[[], Collection[str]],
    ) -> None:
        self._pipeline = Pipeline(source, replace(options, progress=self._job_done))
        self._publish, self._open_pages = publish, open_pages
        self._stop = threading.Event()
        self._lock = threading.RLock()  # one build at a time, and all that follows
        self._edit = 0
        self._code_edit = 0  # the last edit to anything but Markdown
        self._edits: dict[Path, int] = {}
        # What stands in for a result that is being redone; failures are kept only here.
        self._last: dict[Request, Outcome] = {}
        self._tried_at: dict[Request, int] = {}
        self._run: _Run | None = None
        self._patience = _PATIENCE
        self._snapshot: Snapshot | None = None
        self._jobs_done = False
        self._watcher = threading.Thread(target=self._watch, daemon=True)

    @property
    def root(self) -> Path:
        return self._pipeline.root

    def start(self) -> None:
        self._pipeline.computer.warm()
        self._watcher.start()

    def close(self) -> None:
        self._stop.set()
        with self._lock:
            self._pipeline.__exit__(None, None, None)

    def whole(self) -> Snapshot:
        """The whole site as of the last edit."""
        with self._lock:
            known = self._snapshot
            return known if known and known.whole else self._rebuild(whole=True)

    def _watch(self) -> None:
        for paths in changes(self.root, self._stop):
            with self._lock:
                if self._stop.is_set():
                    return
                if paths is not None:
                    self._note(paths)
                    self._rebuild(whole=False)
                elif self._jobs_done or not (self._snapshot and self._snapshot.whole):
                    self._jobs_done = False
                    self._rebuild(whole=True)
                else:
                    self._compute(self._snapshot.site.pending)

    def _note(self, paths: set[Path]) -> None:
        self._edit += 1
        if not paths or any(path.suffix.lower() != ".md" for path in paths):
            self._code_edit = self._edit
        self._edits = {p: n for p, n in self._edits.items() if p not in paths} | {
            path: self._edit for path in paths if path.is_file()
        }

    def _rebuild(self, whole: bool) -> Snapshot:
        names = self._open_pages()
        whole = whole or not self._pipeline.is_folder or not names or "index.html" in names
        try:
            site = self._pipeline.build(self._last, None if whole else names)
        # No decks are left, or a file went in mid-build. No fault may end the watching in silence.
        except Exception as error:
            message = str(error) if isinstance(error, UserError | OSError) else repr(error)
            site = Site([], {}, [Diagnostic(self._pipeline.source, 1, "error", message)], {}, [])
        used = {r: o for page in site.pages for slide in page.computed for r, o in slide.items()}
        self._last = used if whole else self._last | used
        if whole:
            self._tried_at = {r: edit for r, edit in self._tried_at.items() if r in used}
        computing = self._compute(site.pending)
        # A page that is loading while a save breaks its deck still needs its scripts and styles.
        needed = ("chalkdeck/", "assets/") if site.diagnostics else ("chalkdeck/",)
        earlier = self._snapshot.files if self._snapshot else {}
        files = {name: content for name, content in earlier.items() if name.startswith(needed)}
        files |= site.files(keep_going=True)
        self._snapshot = Snapshot(site, files, whole, computing, self._edits)
        self._publish(self._snapshot)
        return self._snapshot

    def _compute(self, pending: list[Request]) -> bool:
        """See that what is pending gets computed, and say whether there is any."""
        wanted = [request for request in pending if self._tried_at.get(request) != self._edit]
        if (run := self._run) and wanted:
            outdated = run.edit < self._code_edit or not run.requests.issuperset(wanted)
            if not outdated or time.monotonic() - run.started < self._patience:
                return True
            # A job that writes a log into the project outdates itself, and must still finish.
            self._patience *= 2
            self._pipeline.abandon_jobs()
        if wanted:
            thread = threading.Thread(target=self._work, args=(wanted,), daemon=True)
            self._run = _Run(thread, frozenset(wanted), self._edit, time.monotonic())
            thread.start()
        return bool(wanted)

    def _work(self, requests: list[Request]) -> None:
        outcomes = self._pipeline.computer.run(requests)
        with self._lock:
            run = self._run
            if self._stop.is_set() or not run or run.thread is not threading.current_thread():
                return
            self._run, self._patience = None, _PATIENCE
            self._last = self._last | outcomes
            # What failed is not in the cache, and is tried again only after the next edit.
            self._tried_at |= dict.fromkeys(outcomes, run.edit)
            self._jobs_done = False
            self._rebuild(whole=False)

    def _job_done(self, done: int, total: int) -> None:
        self._jobs_done = self._jobs_done or 0 < done < total
