"""Time and memory at the usual size and at ten times that."""

import subprocess
import sys
import time
from collections.abc import Callable

from benchmarks import decks
from benchmarks.frames import FIGURE
from benchmarks.timing import Bench, row, seconds

# The command's own process, without its workers. `getrusage` would count its parent's peak too.
MEASURED = """import sys
from chalkdeck.cli import main
status = main(["build", "slides", "--strict"])
print(int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1000)
sys.exit(status)
"""


def scale(bench: Bench) -> None:
    if sys.platform != "linux":
        return row("Ten times the usual size", "not run: memory is read from /proc")
    inputs: dict[str, tuple[int, Callable[[int], dict[str, str]]]] = {
        "slides": (200, lambda n: {"deck.md": decks.text_slides(n, bench.seed)}),
        "figures": (40, lambda n: decks.chalkdeck_figures(n, bench.seed)),
        "decks of 30 slides": (
            12,
            lambda n: {f"{i}.md": decks.text_slides(30, bench.seed + i) for i in range(n)},
        ),
        "frames": (
            50,
            lambda n: {"figures.py": FIGURE.replace("40", str(n)), "a.md": "![Wave](figure:wave)"},
        ),
    }
    for unit, (usual, files) in inputs.items():
        results = []
        for size in (usual, 10 * usual):
            sources = {f"slides/{name}": text for name, text in files(size).items()}
            root = bench.project(f"{unit}{size}", sources)
            start = time.perf_counter()
            output = subprocess.check_output([sys.executable, "-c", MEASURED], cwd=root, text=True)
            elapsed = time.perf_counter() - start
            results.append(f"{seconds(elapsed)}, {float(output.split()[-1]):.0f} MB")
        row(f"{usual} and {10 * usual} {unit}, cold (one run)", " and ".join(results))
