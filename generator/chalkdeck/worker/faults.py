"""Exceptions and warnings as findings that point at the author's own code."""

import contextlib
import linecache
import logging
import os
import re
import sys
import traceback
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import FrameType
from typing import Any

from chalkdeck.diagnostics import Finding
from chalkdeck.worker.inputs import is_library, unwatched
from chalkdeck.worker.wire import Job

type Place = tuple[str, int]  # a file and a line

_MAX_WARNINGS = 10
_FOR_DEVELOPERS = (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning)
# None of these is true of a slide: the browser has more fonts, and the layout is ours.
_HARMLESS = re.compile(
    r"Glyph \d+ .* missing from|.* is non-interactive|findfont:|Ignoring fixed [xy] limits"
    r"|Matplotlib currently does not support|There are no gridspecs"
)


class Misuse(Exception):
    """A mistake that needs advice, and no traceback."""

    def __init__(self, message: str, hint: str = "", place: Place | None = None) -> None:
        super().__init__(message)
        self.message, self.hint, self.place = message, hint, place


def is_authors(file: str) -> bool:
    return not file.startswith("<") and os.path.isabs(file) and not is_library(file)  # noqa: PTH117


def caller() -> Place | None:
    """The innermost line of the author's code that is running."""
    for frame, line in traceback.walk_stack(sys._getframe()):
        if is_authors(frame.f_code.co_filename):
            return frame.f_code.co_filename, line
    return None


class Faults(logging.Handler):
    """Collects the findings of one job."""

    def __init__(self, job: Job) -> None:
        super().__init__(logging.WARNING)
        self._root = Path(job.root)
        self._start = str(self._root / job.path), job.line
        self._title = f"{job.kind} {job.function!r}"
        self._warnings: dict[Finding, None] = {}
        self.files: set[str] = set()  # those whose line numbers a warning holds

    @property
    def warnings(self) -> tuple[Finding, ...]:
        return tuple(self._warnings)

    def warn(self, message: str, hint: str = "", place: Place | None = None) -> None:
        place = place or caller() or self._start
        if len(self._warnings) < _MAX_WARNINGS and not _importing_library():
            self.files.add(place[0])
            text = f"{self._title} at {self._where(place)}: {self._scrub(message)}"
            self._warnings[Finding("warning", text, hint)] = None

    @contextlib.contextmanager
    def listening(self) -> Iterator[None]:
        logger = logging.getLogger("matplotlib")
        logger.addHandler(self)
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("always")
                warnings.showwarning = self._show_warning
                yield
        finally:
            logger.removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        if not _HARMLESS.match(message := record.getMessage()):
            self.warn(message)

    def error(self, error: BaseException) -> Finding:
        stack = list(_authors_lines(traceback.walk_tb(error.__traceback__)))
        if isinstance(error, SyntaxError) and is_authors(error.filename or ""):
            stack.append((error.filename or "", error.lineno or 1, "<module>"))
        own = [(file, line) for file, line, _ in stack if file == self._start[0]]
        place = own[-1] if own else self._start
        if isinstance(error, Misuse):
            where = self._where(error.place or place)
            return Finding("error", f"{self._title} at {where}: {error.message}", error.hint)
        detail = error.msg if isinstance(error, SyntaxError) else str(error).strip()
        first, *rest = self._scrub(detail[:2000]).splitlines() or [""]
        lines = []
        for file, line, function in stack if len(stack) <= 12 else stack[:6] + stack[-6:]:
            with unwatched():
                code = linecache.getline(file, line).strip()
            lines += [f"{self._where((file, line))}, in {function}", f"  {code}"]
        what = type(error).__name__ + (f": {first}" if first else "")
        message = f"{self._title} failed at {self._where(place)}: {what}"
        return Finding("error", message, "\n".join(lines + rest))

    def _show_warning(
        self, message: Any, category: type[Warning], filename: str, lineno: int, *_: Any, **__: Any
    ) -> None:
        if issubclass(category, _FOR_DEVELOPERS) or _HARMLESS.match(str(message)):
            return
        place = (filename, lineno) if is_authors(filename) else None
        self.warn(" ".join(f"{category.__name__}: {message}".split()), place=place)

    def _where(self, place: Place) -> str:
        file = Path(place[0])
        inside = file.is_relative_to(self._root)
        return f"{file.relative_to(self._root).as_posix() if inside else file.name}:{place[1]}"

    def _scrub(self, text: str) -> str:
        """Findings can end up on a page, which must not show this machine's folders."""
        for folder, name in (
            (self._root, "."),
            (Path(sys.prefix), "<python>"),
            (Path(sys.base_prefix), "<python>"),
            (Path.home(), "~"),
        ):
            if folder.name:
                for spelling in (repr(str(folder))[1:-1], str(folder), folder.as_posix()):
                    text = re.sub(rf"(?<![\w.]){re.escape(spelling)}(?![\w-])", name, text)
        text = re.sub(r" at 0x[0-9a-fA-F]+", "", text)
        return text.encode(errors="replace").decode()


def _importing_library() -> bool:
    """That happens in only one job of a process, so what it warns of belongs to none."""
    for frame, _ in traceback.walk_stack(sys._getframe()):
        file = frame.f_code.co_filename
        if is_authors(file):
            break
        if frame.f_code.co_name == "<module>" and not file.startswith("<"):
            return True
    return False


def _authors_lines(frames: Iterable[tuple[FrameType, int]]) -> Iterator[tuple[str, int, str]]:
    for frame, line in frames:
        if is_authors(frame.f_code.co_filename):
            yield frame.f_code.co_filename, line, frame.f_code.co_name
