"""What every command prints in the same way."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

lazy from tqdm import tqdm

from chalkdeck.diagnostics import Diagnostic


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    here = Path.cwd().resolve()
    for diagnostic in diagnostics:
        print(diagnostic.format(here), file=sys.stderr)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """A callback that shows how many figures are done, on a terminal, once it takes a while."""
    bars: list[tqdm[NoReturn]] = []

    def show(done: int, total: int) -> None:
        if not bars:
            tqdm.monitor_interval = 0  # no thread, as workers may be forked
            bars.append(tqdm(total=total, desc="Computing", unit="job", delay=0.5, leave=False))
        bars[0].update(done - bars[0].n)

    try:
        yield show if sys.stderr.isatty() else None
    finally:
        for bar in bars:
            bar.close()
