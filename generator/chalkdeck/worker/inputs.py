"""Watches what a job reads, finds missing and lists, so that its result can be kept."""

import contextlib
import os
import sys
import sysconfig
import threading
import traceback
from collections.abc import Callable, Iterator
from functools import cache, wraps
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any
lazy import glob

from chalkdeck.resources import PACKAGE, VENDOR
from chalkdeck.worker.evidence import Fact, Question, answer

_QUESTIONS: dict[str, Question] = {
    "open": "content",
    "sqlite3.connect": "content",
    "ctypes.dlopen": "content",
    "os.listdir": "listing",
    "os.scandir": "listing",
}
_STARTS_PROCESS = {"os.fork", "os.posix_spawn", "os.spawn", "os.system", "subprocess.Popen"}
_STANDARD = os.path.dirname(os.__file__)  # noqa: PTH120
_LIBRARIES = tuple(
    os.path.normcase(folder) + os.sep
    for given in (sysconfig.get_path("stdlib"), Path(sys.base_prefix, "DLLs"), PACKAGE, VENDOR)
    for folder in (given, Path(given).resolve())
)
_SYSTEM = ("/proc/", "/sys/", "/dev/")


@cache
def is_library(path: str) -> bool:
    """Installed code is known by its version. Everything else is known by its content."""
    folder = os.path.normcase(path) + os.sep
    return folder.startswith(_LIBRARIES) or not {"site-packages", "dist-packages"}.isdisjoint(
        folder.split(os.sep)  # noqa: PTH206
    )


class Inputs:
    """The facts that one job relied on."""

    current: Inputs | None = None

    def __init__(self, root: Path, ignored: tuple[str, ...]) -> None:
        self._inside = os.path.join(root, "")  # noqa: PTH118
        self._ignored = _SYSTEM + ignored
        self._answers: dict[tuple[Question, str], str] = {}
        self._written: set[str] = set()
        self._busy: set[int] = set()  # threads whose reads are ours, not the job's
        self.delegated = False  # to another process, whose reads cannot be seen
        self._named = False  # but then the author has said what they are

    def __enter__(self) -> Inputs:
        Inputs.current = self
        return self

    def __exit__(self, *_: object) -> None:
        Inputs.current = None

    @property
    def facts(self) -> tuple[Fact, ...]:
        if self.delegated and not self._named:  # a fact that never holds: it is never reused
            self._answers["listing", self._inside] = "unknown"
        return tuple(
            (question, self._from_root(path), found)
            for (question, path), found in sorted(self._answers.items())
        )

    def note(self, question: Question, name: Any, found: str | None = None) -> None:
        """Answer the question now, before the job does: a later change then shows as one."""
        if threading.get_ident() in self._busy or not (path := _absolute(name)):
            return
        if (question, path) in self._answers or path in self._written or is_library(path):
            return
        inside = path.startswith(self._inside)
        if inside or not path.startswith(self._ignored):
            with self.unwatched():
                found = found or answer(question, path)
            if inside or found != "folder":  # resolving any path looks at each folder above it
                self._answers[question, path] = found

    def note_written(self, name: Any) -> None:
        self._written.add(_absolute(name))

    def note_named(self, pattern: str, *folders: Path) -> bool:
        """Rely on the files that `depends` names. Says whether there are any."""
        found, self._named = False, True
        for folder in folders:
            self.note("presence", folder / pattern)
            for match in glob.glob(os.fspath(pattern), root_dir=folder, recursive=True):  # noqa: PTH207
                found = True
                self.note("content", folder / match)
                for inner, _, names in os.walk(folder / match):
                    for name in names:
                        self.note("content", Path(inner, name))
        return found

    @contextlib.contextmanager
    def unwatched(self) -> Iterator[None]:
        thread = threading.get_ident()
        nested = thread in self._busy
        self._busy.add(thread)
        try:
            yield
        finally:
            if not nested:
                self._busy.discard(thread)

    def _from_root(self, path: str) -> str:
        if not (path + os.sep).startswith(self._inside):
            return path
        return path[len(self._inside) :].replace(os.sep, "/") or "."


def unwatched() -> contextlib.AbstractContextManager[None]:
    return Inputs.current.unwatched() if Inputs.current else contextlib.nullcontext()


def note(question: Question, name: Any, found: str | None = None) -> None:
    if Inputs.current:
        Inputs.current.note(question, name, found)


def install() -> None:
    sys.addaudithook(_audit)
    start = BaseProcess.start

    def noting(process: BaseProcess) -> None:  # not every way to start one raises an audit event
        if Inputs.current:
            Inputs.current.delegated = True
        start(process)

    BaseProcess.start = noting  # type: ignore[method-assign, assignment]
    # Asking whether a file exists raises no audit event.
    for module, names in (
        (os, ("stat", "lstat", "access")),
        (os.path, ("exists", "isfile", "isdir") if sys.platform == "win32" else ()),
    ):
        for name in names:
            setattr(module, name, _noting_presence(getattr(module, name)))


def _noting_presence(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def noting(path: Any, *args: Any, **kwargs: Any) -> Any:
        if kwargs.get("dir_fd") is None:
            note("presence", path)
        return function(path, *args, **kwargs)

    for able in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
        if function in able:
            able.add(noting)
    return noting


def _audit(event: str, args: tuple[Any, ...]) -> None:
    if event in _STARTS_PROCESS and Inputs.current and _is_authors_call():
        Inputs.current.delegated = True
    if event not in _QUESTIONS or Inputs.current is None:
        return
    if event == "open" and args[2] & (os.O_TRUNC | os.O_EXCL):
        Inputs.current.note_written(args[0])
    elif event != "open" or not args[2] & os.O_WRONLY:
        name = "." if args[0] is None else args[0]
        if event == "sqlite3.connect" and isinstance(name, str) and name.startswith("file:"):
            name = name.removeprefix("file:").partition("?")[0]
        Inputs.current.note(_QUESTIONS[event], name)


def _is_authors_call() -> bool:
    """A library may run a program too, to count cores or list fonts, which is no input."""
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe(2)))
    outer = (f for f in files if not f.startswith("<") and os.path.dirname(f) != _STANDARD)  # noqa: PTH120
    return not is_library(next(outer, os.__file__))


def _absolute(name: Any) -> str:
    try:
        return os.path.abspath(os.fsdecode(name))  # noqa: PTH100 (a symlink may be moved later)
    except TypeError, OSError:  # a descriptor, whose file was noted when it was opened
        return ""
