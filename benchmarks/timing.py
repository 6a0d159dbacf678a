"""Running whole processes in turn, and printing their medians."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from chalkdeck.browser import find_browser

CHALKDECK = [sys.executable, "-m", "chalkdeck"]
ROOT = Path(__file__).resolve().parent.parent
Trial = Callable[[], float]  # does the work once, and gives its seconds


@dataclass(frozen=True)
class Bench:
    folder: Path
    seed: int
    runs: int

    def project(self, name: str, files: dict[str, str]) -> Path:
        root = self.folder / name
        for path, text in {"pyproject.toml": "", **files}.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(text, "utf-8")
        return root

    def medians(self, *trials: Trial) -> list[float]:
        """The trials take turns, so that a busy spell slows all alike. The first turn is unused."""
        rounds = [[trial() for trial in trials] for _ in range(self.runs + 1)]
        return [median(times) for times in zip(*rounds[1:], strict=True)]

    def compare(self, work: str, ours: Trial, peer: str = "", theirs: Trial | None = None) -> None:
        times = self.medians(ours, theirs) if theirs else self.medians(ours)
        report(work, times[0], peer, times[1] if theirs else None)


def report(work: str, ours: float, peer: str = "", theirs: float | None = None) -> None:
    if theirs is None:
        row(work, seconds(ours), f"{peer} is not installed" if peer else "")
    else:
        row(work, seconds(ours), f"{peer}, {seconds(theirs)}", f"{theirs / ours:.1f}×")


def row(work: str, ours: str, peer: str = "", ratio: str = "") -> None:
    print(f"| {work} | {ours} | {peer} | {ratio} |", flush=True)


def seconds(duration: float) -> str:
    return f"{duration:.2f} s" if duration >= 0.1 else f"{duration * 1000:.1f} ms"


def process(
    command: list[str], cwd: Path, before: Callable[[], object] = lambda: None, status: int = 0
) -> Trial:
    def trial() -> float:
        before()
        start = time.perf_counter()
        done = subprocess.run(command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True)
        elapsed = time.perf_counter() - start
        if done.returncode > status:
            raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr.decode()[-2000:]}")
        return elapsed

    return trial


def peer(
    command: list[str], cwd: Path, before: Callable[[], object] = lambda: None
) -> Trial | None:
    if not (program := shutil.which(command[0])):
        return None
    if "--pdf" in command:
        os.environ["CHROME_PATH"] = find_browser()
    return process([program, *command[1:]], cwd, before)


def wipe(root: Path, *names: str) -> Callable[[], None]:
    def remove() -> None:
        for name in names:
            shutil.rmtree(root / name, ignore_errors=True)

    return remove


def edit(path: Path, marker: str) -> Callable[[], None]:
    """Each call puts one more digit after `marker`, so the file is never as it was before."""

    def change() -> None:
        path.write_text(path.read_text("utf-8").replace(marker, f"{marker}1", 1), "utf-8")

    return change
