"""What is asked of KaTeX, and its answer. Both cross to `js/main.js` as JSON, by position."""

from collections.abc import Sequence
from typing import NamedTuple

MAX_LENGTH = 20_000  # characters in a formula, and again in the definitions that it uses


class Job(NamedTuple):
    """All that an answer depends on, and so its key in the caches."""

    readings: tuple[str, ...]  # the first that parses is taken
    display: bool
    macros: tuple[tuple[str, str], ...] = ()  # from settings
    definitions: tuple[tuple[str, str], ...] = ()  # TeX to run first, unless this name is defined
    references: tuple[tuple[str, str], ...] = ()  # a label, and the TeX that it stands for


class Answer(NamedTuple):
    html: str = ""  # empty if there is nothing to show, or it failed
    display: bool = False
    pauses: int = 0
    problems: Sequence[Sequence[str]] = ()  # message, hint, and a command that is unknown
    tags: Sequence[tuple[str | None, Sequence[str]]] = ()  # its TeX (None: a number), its labels
    references: Sequence[str] = ()


def refusal(message: str, hint: str = "") -> Answer:
    return Answer(problems=((message, hint, ""),))
