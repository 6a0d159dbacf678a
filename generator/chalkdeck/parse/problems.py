"""Problems found in a slide, which does not know where it stands in its file."""

from chalkdeck.diagnostics import Finding
from chalkdeck.model import Mark

MAX_NESTING = 100


class Problems(list[tuple[int, Finding]]):
    """Findings with their lines. Each method gives the Mark to show in place."""

    def warn(self, line: int, message: str, hint: str = "") -> Mark:
        self.append((line, Finding("warning", message, hint)))
        return Mark(message, line)

    def error(self, line: int, message: str, hint: str = "") -> Mark:
        self.append((line, Finding("error", message, hint)))
        return Mark(message, line)


class PastLimit(Exception):
    """A slide is refused, because it is past a stated limit."""

    def __init__(self, line: int, message: str = "") -> None:
        self.line = line
        self.message = message or f"this slide nests more than {MAX_NESTING} levels deep"


def excerpt(text: str) -> str:
    """The author's text, short enough to quote in a message."""
    words = " ".join(text[:200].split())
    return words if len(words) <= 60 else words[:57] + "..."
