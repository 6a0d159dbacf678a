"""The separators: reveal-md's defaults, or the author's own regular expressions."""

import re
import time
from collections.abc import Callable
from typing import Any

lazy import regex

from chalkdeck.diagnostics import Diagnostic
from chalkdeck.model import Reference, Settings

MAX_SECONDS = 2.0
MAX_LENGTH = 500
MAX_REPEATS = 10_000

type Search = Callable[[str, int], re.Match[str] | None]

_HORIZONTAL = re.compile(r"\n---\n")
_VERTICAL = re.compile(r"\n----\n")
_NOTES = re.compile(r"^notes?:", re.MULTILINE | re.IGNORECASE)


class BadPattern(Exception):
    def __init__(self, pattern: Reference, problem: str, hint: str = "") -> None:
        message = f"the pattern {pattern.target[:60]!r} {problem}"
        self.diagnostic = Diagnostic(pattern.path, pattern.line, "error", message, hint)


class Patterns:
    """One file's searches, which share a time limit. They raise BadPattern."""

    def __init__(self, settings: Settings) -> None:
        self.seconds_left = MAX_SECONDS
        vertical: Search = (lambda text, start: None) if settings.mkslides else _VERTICAL.search
        self.horizontal = self._search(settings.separator, "m") or _HORIZONTAL.search
        self.vertical = self._search(settings.vertical_separator, "m") or vertical
        self.notes = self._search(settings.notes_separator, "mi") or _NOTES.search

    def count_empty_lines(self) -> bool:
        """Whether empty lines alone separate slides."""
        found = (search("x" + "\n" * 10 + "x", 0) for search in (self.horizontal, self.vertical))
        return any(match and match[0].isspace() for match in found)

    def _search(self, pattern: Reference | None, flags: str) -> Search | None:
        if pattern is None:
            return None
        compiled = _compile(pattern, flags)

        def search(text: str, start: int) -> re.Match[str] | None:
            began = time.thread_time()
            try:
                if self.seconds_left <= 0:
                    raise TimeoutError
                found: re.Match[str] | None = compiled.search(
                    text, start, timeout=self.seconds_left
                )
            except TimeoutError, MemoryError:
                hint = "a repeat inside a repeat, such as (a+)+, can take for ever"
                raise BadPattern(pattern, f"takes more than {MAX_SECONDS:g} s", hint) from None
            self.seconds_left -= time.thread_time() - began
            return found

        return search


def _compile(pattern: Reference, flags: str) -> Any:
    repeats = 1
    for count in re.findall(r"\{(\d+)", pattern.target[:MAX_LENGTH]):
        repeats *= max(int(count), 1)  # the library unrolls counted repeats
    if len(pattern.target) > MAX_LENGTH or repeats > MAX_REPEATS:
        raise BadPattern(pattern, "is too large")
    # Line ends are all "\n" by now, whatever the pattern's author had.
    source = re.sub(r"(?:\\r|\r)(?=\\n|\n)(?!(?:\\n|\n)\])", "", pattern.target)
    try:
        compiled = regex.compile(f"(?{flags}){source}")
    except (regex.error, ValueError, KeyError, RecursionError, OverflowError) as error:
        problem = f"is not a regular expression: {getattr(error, 'msg', error)}"
        raise BadPattern(pattern, problem, r"put \ before a literal * + ? ( or [") from None
    return compiled
