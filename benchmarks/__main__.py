import argparse
import os
import platform
import tempfile
from pathlib import Path

from scripts.environment import enter
lazy from benchmarks import builds, commands, fits, frames, page, preview, scale
lazy from benchmarks.timing import Bench


def main() -> None:
    cases = {
        "text": builds.text,
        "figures": builds.figures,
        "course": builds.course,
        "pdf": builds.pdf,
        "frames": frames.frames,
        "preview": preview.preview,
        "open": page.opening,
        "review": page.review,
        "commands": commands.commands,
        "syntax": commands.syntax,
        "scale": scale.scale,
        "fits": fits.fits,
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"default: {' '.join(cases)}")
    parser.add_argument("--seed", type=int, default=1, help="of the generated decks")
    parser.add_argument("--runs", type=int, default=5, help="a median is of this many")
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - set(cases):
        parser.error(f"no such case: {', '.join(sorted(unknown))}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Work | chalkdeck | Compared with | Ratio |\n|---|---|---|---|")
    for name in arguments.cases or cases:
        with tempfile.TemporaryDirectory() as folder:
            cases[name](Bench(Path(folder).resolve(), arguments.seed, arguments.runs))


if __name__ == "__main__":
    enter("browser", needs="playwright")
    main()
