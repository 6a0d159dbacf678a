"""From saving a file to the change being in the page, beside Slidev."""

import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks import decks
from benchmarks.page import SCREEN
from benchmarks.timing import CHALKDECK, Bench, Trial, report
from chalkdeck.browser import launch_browser

FIGURE = """from algorithm import label
from chalkdeck import figure

@figure
def line(ax):
    ax.plot([0, 1, 4, 9])
    ax.set_title(label())
"""
# When each edit's word first came into the page. It starts anew if a tool reloads the page.
WATCH = r"""window.seen = {};
new MutationObserver(() => {
    for (const element of document.querySelectorAll("h2, .present svg")) {
        const word = element.textContent.match(/edit\d{4}/)?.[0];
        if (word) seen[word] ??= performance.timeOrigin + performance.now();
    }
}).observe(document, {subtree: true, childList: true, characterData: true});"""
_edits = count(1000)


@contextmanager
def server(command: list[str], cwd: Path) -> Iterator[int]:
    """Run a preview server on a free port, and give that port once it answers."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen(
        [*command, "--port", str(port)],
        cwd=cwd,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as child:
        try:
            for _ in range(6000):
                try:
                    socket.create_connection(("localhost", port)).close()
                    break
                except OSError:
                    time.sleep(0.01)
            yield port
        finally:
            child.send_signal(signal.SIGTERM)


def opened(browser: Browser, url: str, selector: str) -> Page:
    page = browser.new_page(viewport=SCREEN)
    page.route(
        lambda url: not url.startswith(("http://localhost", "http://127.")), lambda r: r.abort()
    )
    page.add_init_script(WATCH)
    page.goto(url)
    page.wait_for_selector(selector, timeout=120_000)
    page.wait_for_timeout(5000)  # both tools warm up in the background
    return page


def saver(page: Page, path: Path, before: str = "Slide 4 ") -> Trial:
    """Not the first heading: it is the deck's title, and Slidev reloads when that changes."""
    original = path.read_text("utf-8")

    def trial() -> float:
        word = f"edit{next(_edits)}"
        page.wait_for_timeout(1200)  # Slidev ignores a save that follows another too soon
        start = time.time()
        path.write_text(original.replace(f"{before}edit0", before + word, 1), "utf-8")
        seen = page.wait_for_function(f"seen.{word}", polling=500)
        return float(seen.json_value()) / 1000 - start

    return trial


def preview(bench: Bench) -> None:
    for size in (30, 300):
        slides = decks.text_slides(size, bench.seed)
        files = {
            "deck.md": f"{slides}\n---\n\n![Line](figure:line)\n",
            "figures.py": FIGURE,
            "algorithm.py": 'def label():\n    return "edit0"\n',
        }
        root = bench.project(f"ours{size}", files)
        with launch_browser() as browser, ExitStack() as stack:
            port = stack.enter_context(server([*CHALKDECK, "serve", "deck.md", "--no-open"], root))
            page = opened(browser, f"http://127.0.0.1:{port}/#/4", ".ready .present h2")
            trials = [saver(page, root / "deck.md")]
            if slidev := shutil.which("slidev"):
                theirs = bench.project(f"theirs{size}", {"slides.md": slides})
                # Slidev looks for its theme from the deck's folder.
                os.symlink(Path(slidev).parent.parent, theirs / "node_modules")  # noqa: PTH211
                port = stack.enter_context(server([slidev, "slides.md"], theirs))
                other = opened(browser, f"http://localhost:{port}/5", "h2:text('Slide 4')")
                trials.append(saver(other, theirs / "slides.md"))
            ours, *rest = bench.medians(*trials)
            baseline = rest[0] if rest else None
            report(f"Save to screen, text, {size} slides", ours, "Slidev", baseline)
            page.evaluate(f"Reveal.slide({size})")
            (redraw,) = bench.medians(saver(page, root / "algorithm.py", before=""))
            report(
                f"Save to screen, algorithm, {size} slides", redraw, "Slidev's text edit", baseline
            )
