"""Whole builds and exports, beside Marp and Quarto."""

from pathlib import Path

from benchmarks import decks
from benchmarks.timing import CHALKDECK, Bench, edit, peer, process, row, wipe

BUILD = [*CHALKDECK, "build", "deck.md", "--strict"]


def cold(root: Path) -> object:
    return wipe(root, ".chalkdeck", "site")()


def text(bench: Bench) -> None:
    root = bench.project("text", {"deck.md": decks.text_slides(200, bench.seed)})
    marp = peer(["marp", "deck.md", "-o", "marp.html"], root)
    bench.compare(
        "200 slides, 300 formulas, cold", process(BUILD, root, lambda: cold(root)), "Marp", marp
    )
    bench.compare("The same, unchanged", process(BUILD, root), "Marp", marp)


def figures(bench: Bench) -> None:
    ours = bench.project("ours", decks.chalkdeck_figures(40, bench.seed))
    theirs = bench.project("theirs", decks.quarto_figures(40, bench.seed))
    caches = wipe(theirs, ".jupyter_cache", ".quarto", "deck_files")
    # Quarto keeps its kernel alive only for a terminal, so each run starts one, as ours does.
    render = ["quarto", "render", "deck.qmd"]
    for work, our_change, their_change in [
        ("40 figures, cold", lambda: cold(ours), caches),
        (
            "The same, after a text edit",
            edit(ours / "deck.md", "edit0"),
            edit(theirs / "deck.qmd", "edit0"),
        ),
        (
            "The same, after editing one figure",
            edit(ours / "figures.py", "6.007"),
            edit(theirs / "deck.qmd", "6.007"),
        ),
    ]:
        bench.compare(
            work, process(BUILD, ours, our_change), "Quarto", peer(render, theirs, their_change)
        )


def new_course(bench: Bench) -> Path:
    process([*CHALKDECK, "new", "course", "--course"], bench.folder)()
    return bench.folder / "course"


def course(bench: Bench) -> None:
    root = new_course(bench)
    build = [*CHALKDECK, "build", "--strict"]
    once = Bench(bench.folder, bench.seed, runs=1)
    once.compare("The course, cold (one run)", process(build, root, lambda: cold(root)))
    bench.compare("The course, unchanged", process(build, root))
    bench.compare(
        "The course, after a text edit",
        process(build, root, edit(root / "slides/01-learning.md", "## Summary")),
    )
    process([*CHALKDECK, "export", "html"], root)()
    sizes = [path.stat().st_size / 1e6 for path in root.glob("public/[0-9]*.html")]
    row("A lecture as one HTML file", f"{min(sizes):.1f} to {max(sizes):.1f} MB")


def pdf(bench: Bench) -> None:
    root = bench.project("pdf", {"deck.md": decks.text_slides(30, bench.seed)})
    ours = process(
        [*CHALKDECK, "export", "pdf", "deck.md"], root, wipe(root, ".chalkdeck", "public")
    )
    bench.compare("PDF of 30 slides, cold", ours, "Marp", peer(["marp", "--pdf", "deck.md"], root))
