"""Problems as values. Stages collect them, and only the command line prints them."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
lazy from difflib import get_close_matches

Severity = Literal["error", "warning"]


@dataclass(frozen=True, order=True)
class Diagnostic:
    path: Path
    line: int
    severity: Severity
    message: str
    hint: str = ""

    def format(self, base: Path) -> str:
        """`path:line: severity: message`, with the path relative to `base` if it is inside."""
        path = self.path.relative_to(base) if self.path.is_relative_to(base) else self.path
        hint = "\n  hint: " + self.hint.replace("\n", "\n    ") if self.hint else ""
        return f"{path.as_posix()}:{self.line}: {self.severity}: {self.message}{hint}"


@dataclass(frozen=True)
class Finding:
    """A problem found by code that does not know which slide asked."""

    severity: Severity
    message: str
    hint: str = ""

    def at(self, path: Path, line: int) -> Diagnostic:
        return Diagnostic(path, line, self.severity, self.message, self.hint)


class UserError(Exception):
    """The command cannot go on, for a reason that the user can mend."""


def suggest(name: str, known: Collection[str], kind: str) -> str:
    """A hint that names the nearest of `known`, or else lists some of them."""
    if close := get_close_matches(name, sorted(known), n=1):
        return f"did you mean {close[0]!r}?"
    listing = ", ".join(sorted(known)[:12]) + (", ..." if len(known) > 12 else "")
    return f"{kind}: {listing or 'none yet'}"
