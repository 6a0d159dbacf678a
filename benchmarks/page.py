"""The page in the browser: opening it, and moving through it."""

from collections.abc import Callable
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, ViewportSize

from benchmarks import decks
from benchmarks.builds import BUILD, new_course
from benchmarks.timing import CHALKDECK, Bench, peer, process, row, seconds
from chalkdeck.browser import launch_browser

SCREEN: ViewportSize = {"width": 1280, "height": 720}
# Notes the time of the first frame drawn after an element is on screen.
WATCH = """{
    const look = () => document.querySelector(SELECTOR)?.checkVisibility()
        && document.fonts.status === "loaded"
        ? setTimeout(() => window.shown = performance.now()) : requestAnimationFrame(look);
    requestAnimationFrame(look);
}"""
# Each move is timed to the end of its layout, and is given the pause that a lecturer would leave.
MOVES = """async () => {
    const times = {"slide change": [], step: [], "slider move": []};
    const timed = async move => {
        await new Promise(resolve => setTimeout(resolve, 100));
        const start = performance.now();
        move();
        document.body.offsetHeight;
        return performance.now() - start;
    };
    for (const slide of Reveal.getSlides()) {
        const {h, v} = Reveal.getIndices(slide);
        times["slide change"].push(await timed(() => Reveal.slide(h, v)));
        if (slide.querySelector(".cd-cue[data-step]")) times.step.push(await timed(Reveal.next));
        const input = slide.querySelector("[data-slider] input");
        if (input) times["slider move"].push(await timed(() => {
            input.value = input.value === "0" ? 1 : 0;
            input.dispatchEvent(new Event("input", {bubbles: true}));
        }));
    }
    return times;
}"""


def opener(browser: Browser, path: Path, selector: str) -> Callable[[], float]:
    def trial() -> float:
        with browser.new_page(viewport=SCREEN) as page:
            page.add_init_script(WATCH.replace("SELECTOR", repr(selector)))
            page.wait_for_timeout(1000)  # a new window keeps both cores busy for a while
            page.goto(path.as_uri(), wait_until="commit")
            return float(page.wait_for_function("window.shown", polling=200).json_value()) / 1000

    return trial


def opening(bench: Bench) -> None:
    root = bench.project("open", {"deck.md": decks.text_slides(200, bench.seed)})
    process(BUILD, root)()
    marp = peer(["marp", "deck.md", "-o", "marp.html"], root)
    with launch_browser() as browser:
        ours = opener(browser, root / "site/index.html", ".present .katex")
        theirs = None
        if marp:
            marp()
            theirs = opener(browser, root / "marp.html", ".bespoke-marp-active mjx-container")
        bench.compare("Opening 200 slides, to the first formula", ours, "Marp", theirs)


def review(bench: Bench) -> None:
    root = new_course(bench)
    process([*CHALKDECK, "build"], root)()
    path = root / "site/review.html"
    with launch_browser() as browser:
        bench.compare("Opening the course's review", opener(browser, path, ".ready .present h1"))
        page = browser.new_page(viewport=SCREEN)
        page.goto(path.as_uri())
        page.wait_for_selector(".reveal.ready")
        for move, times in page.evaluate(MOVES).items():
            middle, worst = seconds(median(times) / 1000), seconds(max(times) / 1000)
            row(f"A {move} in it ({len(times)} tried)", f"{middle}, at worst {worst}")
