"""Each other command and each kind of syntax, on a small input and on one ten times as large."""

import random
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.request import urlopen

from benchmarks import decks
from benchmarks.builds import BUILD, cold
from benchmarks.preview import server
from benchmarks.timing import CHALKDECK, Bench, Trial, edit, process, row, seconds, wipe

SIZES = (30, 300)


def tenfold(bench: Bench, work: str, trial_for: Callable[[int], Trial]) -> None:
    small, large = replace(bench, runs=min(bench.runs, 3)).medians(*map(trial_for, SIZES))
    row(f"{work}, {SIZES[0]} and {SIZES[1]} slides", f"{seconds(small)} and {seconds(large)}")


def commands(bench: Bench) -> None:
    bench.compare("`--help`", process([*CHALKDECK, "--help"], bench.folder))
    bench.compare(
        "`new`", process([*CHALKDECK, "new", "talk"], bench.folder, wipe(bench.folder, "talk"))
    )
    roots = {
        n: bench.project(f"deck{n}", {"deck.md": decks.text_slides(n, bench.seed)}) for n in SIZES
    }
    for root in roots.values():
        identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]
        for step in (["init"], ["add", "."], [*identity, "commit", "-m", "Add a deck"]):
            process(["git", *step], root)()
        edit(root / "deck.md", "edit0")()

    def first_page(size: int) -> float:
        start = time.perf_counter()
        with server([*CHALKDECK, "serve", "deck.md", "--no-open"], roots[size]) as port:
            urlopen(f"http://127.0.0.1:{port}/").read()
            return time.perf_counter() - start

    def command(words: str, size: int) -> Trial:
        return process([*CHALKDECK, *words.split(), "deck.md", *outputs(words)], roots[size])

    def outputs(words: str) -> list[str]:
        return ["-o", words.split()[1]] if words.startswith("export") else []

    tenfold(bench, "`serve`, to its first page", lambda size: partial(first_page, size))
    exports = (f"export {kind}" for kind in ("site", "html", "pdf", "pptx"))
    for words in ("check", "diff HEAD", *exports):
        tenfold(bench, f"`{words}`", partial(command, words))


def syntax(bench: Bench) -> None:
    rng = random.Random(bench.seed)
    words = partial(decks.sentence, rng)
    slides: dict[str, Callable[[int], str]] = {
        "Tables": lambda n: (
            "|a|b|c|\n|-|-|-|\n" + "".join(f"|{words(2)}|{n}|{i}|\n" for i in range(8))
        ),
        "Code": lambda n: (
            "```python [1|2]\n"
            + "".join(f"x{i} = f({n}, '{words(2)}')\n" for i in range(12))
            + "```"
        ),
        "Citations": lambda n: f"{words()} [@key{n}].",
        "Includes": lambda n: f"<!-- .include: _parts/{n}.md -->",
        "Containers": lambda n: "::: columns\n" + f"::: column\n{words()} {n}\n:::\n" * 2 + ":::",
        "Images of 1 MB": lambda n: f"![Picture](images/{n}.png)",
    }

    def project(kind: str, size: int) -> Path:
        files = {f"_parts/{n}.md": f"## Part {n}\n\n{words()}\n" for n in range(size)}
        files["refs.bib"] = "".join(
            f"@book{{key{n}, author={{Group {n}}}, title={{{words()}}}, year=2000}}\n"
            for n in range(size)
        )
        if kind.startswith("Images"):
            files |= {f"images/{n}.png": rng.randbytes(500_000).hex() for n in range(size)}
        head = "---\nbibliography: refs.bib\n---\n" * (kind == "Citations")
        files["deck.md"] = head + "\n\n---\n\n".join(map(slides[kind], range(size)))
        return bench.project(f"{kind}{size}", files)

    def build(kind: str, size: int) -> Trial:
        root = project(kind, size)
        return process(BUILD, root, partial(cold, root))

    for kind in slides:
        tenfold(bench, f"{kind}, cold", partial(build, kind))
