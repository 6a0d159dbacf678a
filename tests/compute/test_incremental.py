"""After any edits, an incremental build equals a clean one, byte for byte."""

import os
import random
import shutil
from string import Template

from support import Workspace

# Each $name is a digit that an edit may change, so that a file keeps its size.
FILES = {
    "algorithms/inner.py": "SLOPE = $inner\n",
    "algorithms/outer.py": """
        def line(x):
            from algorithms.inner import SLOPE
            return SLOPE * x + $outer
    """,
    "data/points.txt": "1 $data 3\n",
    "slides/figures/_helper.py": "def title(n): return f'pass {n} of $helper'\n",
    "slides/figures/demo.py": """
        from pathlib import Path
        import numpy as np
        from chalkdeck import figure, show, slider, steps, value
        from slides.figures._helper import title
        OFFSET = $constant
        @figure
        def lines(ax, n=1):
            from algorithms.outer import line
            for k in slider("k", [1, 1$slider]):
                for i in steps(range(2)):
                    ax.plot(line(np.arange(3)) * k + i * n + np.random.rand(3))
                    ax.set_title(title(i))
                    show(top=line(k + i))
        @figure
        def points(ax):
            ax.scatter(range(3), np.loadtxt("data/points.txt") + total() + $body)
        @value
        def total():
            return OFFSET + $called + Path("data/1.extra").exists()
        @value
        def extras():
            return sorted(path.name for path in Path("data").iterdir())
    """,
    "slides/deck.md": """
        ## Lines $text

        ![Lines](figure:demo.lines?n=$argument){height=30$height}

        Top: `value:.top`

        ## Points

        ![Points](figure:demo.points)

        `value:demo.total` and `value:demo.extras`
    """,
}


def site(root):
    files = (path for path in (root / "site").rglob("*") if path.is_file())
    return {path.relative_to(root): path.read_bytes() for path in files}


def test_random_edits(workspace, tmp_path):
    rng = random.Random(0)
    names = [name for text in FILES.values() for name in Template(text).get_identifiers()]
    digits = dict.fromkeys(names, 1)
    # Every kind of edit comes once, a few to a build, and some take an earlier one back.
    edits = rng.sample([*names, "1.extra", "2.extra"], len(names) + 2)
    rounds = [edits[start::5] + rng.sample(edits, 1) for start in range(5)]
    for number, changed in enumerate([[], *rounds]):
        before = site(workspace.root)
        for name in dict.fromkeys(changed):
            extra = workspace.root / "data" / name
            if name in digits:
                digits[name] = 3 - digits[name]
            elif extra.exists():
                extra.unlink()
            else:
                extra.touch()
        for name, text in FILES.items():
            os.utime(workspace.write(name, Template(text).substitute(digits)), (10**9, 10**9))
        workspace.run("build", "--strict", "-j", rng.randint(1, 2))
        if changed:
            clean = tmp_path / f"clean{number}"
            shutil.copytree(
                workspace.root, clean, ignore=shutil.ignore_patterns(".chalkdeck", "site")
            )
            Workspace(clean).run("build", "--strict", "-j", rng.randint(1, 2))
            assert before != site(workspace.root) == site(clean), changed
