"""Forty frames of a line plot, beside matplotlib's own animation for the web."""

import time

lazy import numpy as np
lazy from matplotlib.animation import FuncAnimation
lazy from matplotlib.figure import Figure

from benchmarks.timing import Bench, row
from chalkdeck.pipeline import Options, Pipeline

FIGURE = """import numpy as np
from chalkdeck import figure, steps

@figure
def wave(ax):
    x = np.linspace(0, 6, 100)
    for t in steps(range(40)):
        ax.plot(x, np.sin(x + t / 6))
"""


def frames(bench: Bench) -> None:
    """Both sides have matplotlib loaded already, and both end with a finished page."""
    root = bench.project("frames", {"figures.py": FIGURE, "deck.md": "![Wave](figure:wave)"})
    sizes = {}

    def theirs() -> float:
        start = time.perf_counter()
        figure = Figure()
        x = np.linspace(0, 6, 100)
        (line,) = figure.subplots().plot(x, np.sin(x))

        def update(t: int) -> list[object]:
            line.set_ydata(np.sin(x + t / 6))
            return [line]

        sizes["theirs"] = len(FuncAnimation(figure, update, frames=40).to_jshtml())  # type: ignore[arg-type]
        return time.perf_counter() - start

    with Pipeline(root / "deck.md", Options(jobs=1)) as pipeline:
        pipeline.computer.warm()

        def ours() -> float:
            path = root / "figures.py"
            path.write_text(path.read_text("utf-8").replace("t / 6", "t / 6 + 0"), "utf-8")
            start = time.perf_counter()
            site = pipeline.build()
            assert not site.diagnostics, site.diagnostics
            sizes["ours"] = len(site.pages[0].columns[0][0].encode())
            return time.perf_counter() - start

        bench.compare("40 frames of a line, drawn", ours, "to_jshtml", theirs)
    kb = {side: f"{size / 1000:.0f} kB" for side, size in sizes.items()}
    ratio = f"{sizes['theirs'] / sizes['ours']:.1f}×"
    row("The same, in the page", kb["ours"], f"to_jshtml, {kb['theirs']}", ratio)
