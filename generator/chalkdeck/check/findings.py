"""What `check` has found, with each fault once however many decks show it."""

from pathlib import Path

from chalkdeck.diagnostics import Diagnostic

type Place = tuple[Path, int]


class Findings:
    def __init__(self) -> None:
        self._found: dict[tuple[Place, str], Diagnostic] = {}

    def add(self, place: Place, message: str, hint: str, kind: str = "") -> None:
        """Of one `kind` at one place only the first counts: measurements differ between decks."""
        self._found.setdefault(
            (place, kind or message), Diagnostic(*place, "warning", message, hint)
        )

    def diagnostics(self) -> list[Diagnostic]:
        return list(self._found.values())
