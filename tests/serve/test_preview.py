import http.client
import os
import random
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from support import COMMAND

FIGURES = """
from algorithm import scale
from chalkdeck import figure, show, slider, steps

@figure
def line(ax):
    for k in slider("k", [1, 2, 3]):
        for step in steps(range(3)):
            ax.plot([0, k], [0, step])
            show(state=f"{k}/{step}/{scale()}")
"""
DECK = "## One\n\n---\n\n## Two\n\n![line](figure:line)\n\nstate `value:.state`\n"
# Each column's slides, without what reveal.js and the fitting add to them.
CONTENT = """() => Reveal.getHorizontalSlides().map(column =>
    (column.matches(":has(section)") ? [...column.children] : [column]).map(slide => {
        chalkdeck.attach(slide);
        const figures = [...slide.querySelectorAll(".cd-figure")].map(f => f.dataset.frames);
        const copy = slide.cloneNode(true);
        copy.querySelectorAll(".cd-figure, [data-live]").forEach(part => part.remove());
        const tags = [...copy.querySelectorAll("*")].map(element => element.tagName).join();
        const background = slide.slideBackgroundElement.style.backgroundColor;
        return [slide.id, background, tags, copy.textContent, figures];
    }))"""


@contextmanager
def preview(workspace, source="deck.md", port=("--port", "0")):
    command = [*COMMAND, "serve", source, "--no-open", *port]
    with subprocess.Popen(command, cwd=workspace.root, stdout=subprocess.PIPE, text=True) as server:
        try:
            server.url = re.search(r"http://\S+", server.stdout.readline())[0]
            yield server
        finally:
            server.terminate()


@pytest.fixture
def project(workspace):
    workspace.write("figures.py", FIGURES)
    workspace.write("algorithm.py", "def scale():\n    return 'a'\n")
    workspace.write("deck.md", DECK)
    return workspace


def wait_for_text(page, text):
    page.wait_for_function(
        "t => window.Reveal?.getCurrentSlide?.()?.innerText.includes(t)", arg=text
    )


def get(server, path, **headers):
    connection = http.client.HTTPConnection(urlsplit(server.url).netloc)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read()


def test_edits_keep_slide_step_and_slider_without_a_reload(project, tab):
    with preview(project) as server:
        page = tab.open(server.url, "#/1")
        wait_for_text(page, "state 1/0/a")
        tab.press("PageDown")
        page.locator(".present input").fill("2")
        page.evaluate("window.sameLoad = true")

        project.write("deck.md", DECK.replace("Two", "Edited"))
        wait_for_text(page, "Edited")
        assert "state 3/1/a" in tab.text()

        project.write("saving.tmp", "def scale():\n    return 'b'\n").replace(
            project.root / "algorithm.py"
        )
        wait_for_text(page, "state 3/1/b")

        project.write("deck.md", "## New\n\n---\n\n" + DECK.replace("Two", "Edited"))
        page.wait_for_function("Reveal.getIndices().h === 2")
        assert "state 3/1/b" in tab.text()
        assert page.evaluate("window.sameLoad")
        assert tab.errors == []


def test_a_script_read_after_the_deck_started_still_hears_that_it_is_ready(workspace, tab):
    page = tab.open(workspace.build("## One\n"))
    page.evaluate("void chalkdeck.on('ready', () => { window.heard = true; })")
    assert page.evaluate("window.heard")


@pytest.mark.parametrize(("broken", "said"), [(b"", "empty"), (b"\xff\xfe", "UTF-8")])
def test_a_save_that_breaks_the_file_leaves_the_page_and_its_scripts(project, tab, broken, said):
    project.write("deck.md", "## One $x$\n")
    with preview(project) as server:
        page = tab.open(server.url)
        project.write("deck.md", broken)
        page.wait_for_selector(f"#cd-preview :text('{said}')")
        assert get(server, "/chalkdeck/katex/katex.css")[0] == 200
        assert "One" in tab.text()


def test_an_error_shows_and_clears_and_text_never_waits(project, tab):
    with preview(project) as server:
        page = tab.open(server.url, "#/1")
        wait_for_text(page, "state 1/0/a")
        project.write("algorithm.py", "def scale():\n    return 1 / 0\n")
        page.wait_for_selector("#cd-preview :text('ZeroDivisionError')")
        assert "deck.md:7: error" in page.inner_text("#cd-preview")

        project.write("algorithm.py", "import time\ndef scale():\n    time.sleep(50)\n")
        page.wait_for_selector("#cd-preview :text('Computing')")
        project.write("deck.md", DECK.replace("Two", "Meanwhile"))
        wait_for_text(page, "Meanwhile")

        project.write("algorithm.py", "def scale():\n    return 'c'\n")
        wait_for_text(page, "state 1/0/c")
        page.wait_for_selector("#cd-preview:empty", state="attached")


def test_it_follows_styles_pictures_includes_settings_and_new_decks(workspace, tab):
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="9"/>'
    workspace.write("slides/a.md", "---\ncss: a.css\n---\n<!-- .include: _part.md -->\n")
    workspace.write("slides/_part.md", "## Part\n\n![dot](dot.svg)\n")
    workspace.write("slides/a.css", "")
    workspace.write("slides/dot.svg", picture.format(10))
    with preview(workspace, "slides") as server:
        page = tab.open(server.url + "a.html")
        workspace.write("slides/a.css", ".reveal h2 { color: rgb(1, 2, 3) }")
        page.wait_for_function(
            "getComputedStyle(document.querySelector('h2')).color == 'rgb(1, 2, 3)'"
        )
        workspace.write("slides/dot.svg", picture.format(20))
        page.wait_for_function("document.querySelector('section img').naturalWidth == 20")
        workspace.write("slides/_part.md", "## Changed part\n")
        wait_for_text(page, "Changed part")
        workspace.write("slides/course.yml", "footer: New footer\n")
        page.wait_for_selector(":text('New footer')")

        page.goto(server.url)
        added = workspace.write("slides/week 2/b.md", "# Second deck\n")
        page.wait_for_selector(":text('Second deck')")
        added.unlink()
        page.wait_for_selector(":text('Second deck')", state="detached")


def test_it_serves_what_build_writes_and_nothing_else(workspace):
    workspace.write(".env", "SECRET")
    built = workspace.build("# Title $x$\n").read_bytes()
    with preview(workspace) as server:
        assert get(server, "/")[1].startswith(built)
        for path in ["/deck.md", "/.env", "/../.env", "/assets/../.env", "/site/index.html"]:
            assert get(server, path)[0] == 404
        assert get(server, "/", Host="other.example")[0] == 403
        assert get(server, "/", Origin="http://other.example")[0] == 403
        with pytest.raises(InvalidStatus):
            connect(server.url.replace("http", "ws"), origin="http://other.example", proxy=None)


def test_a_taken_port(workspace):
    workspace.write("deck.md", "# A\n")
    with preview(workspace, port=()) as first, preview(workspace, port=()) as second:
        assert first.url != second.url
        assert get(second, "/")[0] == 200
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = workspace.run("serve", "deck.md", "--port", taken.getsockname()[1], status=1)
    assert "cannot use port" in refused.stderr


def descendants(pid):
    children = [
        int(child)
        for listing in Path(f"/proc/{pid}/task").glob("*/children")
        for child in listing.read_text().split()
    ]
    return children + [each for child in children for each in descendants(child)]


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


def resident_mb(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_hundreds_of_mixed_edits_end_equal_to_a_fresh_build(project, tab):
    rng = random.Random(5)
    bodies = [
        "Text {n}",
        "- a {n} <!-- .element: class='fragment' -->\n- b",
        "$x^{{{n}}}$",
        "$\\oops{n}$",
        "![line](figure:line)\n\n`value:.state` {n}",
        "![none](figure:none{n})",
        '<!-- .slide: data-background-color="#{n:06}" -->',
        "::: notes\nnever closed {n}",
        "```python [1|2]\na = {n}\nb = 2\n```",
        "Twin",
    ]
    slides = [("---", "$x$ ![line](figure:line)")]

    def save(slides):
        parts = (f"\n\n{rule}\n\n## Slide\n\n{body}" for rule, body in slides)
        project.write("deck.md", "# Start $y$" + "".join(parts))

    with preview(project) as server:
        save(slides)
        page = tab.open(server.url)
        memory = {}
        for n in range(300):
            slide = (rng.choice(["---", "----"]), rng.choice(bodies).format(n=n))
            at, kind = rng.randrange(len(slides)), rng.random()
            if kind < 0.08:
                project.write(
                    "algorithm.py", rng.choice([f"def scale():\n    return {n}\n", "def ("])
                )
            elif kind < 0.14:
                project.write("deck.md", rng.choice([b"", b"\xff\xfe", b"---\ntitle: [\n---\n"]))
            else:
                growing = len(slides) < 3 or (kind < 0.45 and len(slides) < 14)
                slides[at : at + (not growing)] = [slide] * (growing or kind < 0.85)
                save(slides)
            page.wait_for_timeout(rng.choice([0, 20, 60]))
            memory[n] = resident_mb(server.pid)

        project.write("algorithm.py", "def scale():\n    return 'final'\n")
        sound = [slide for slide in slides if not re.search("never|none|oops", slide[1])]
        save([*sound, ("---", "The end ![line](figure:line)")])
        page.wait_for_function(
            """() => document.querySelector("#cd-preview:empty") && window.Reveal?.isReady()
                && Reveal.getSlides().at(-1).textContent.includes("The end")"""
        )
        patched = page.evaluate(CONTENT)
        workers = descendants(server.pid)

    project.run("build", "deck.md", "--fresh", "--strict")
    assert tab.open(project.root / "site/index.html").evaluate(CONTENT) == patched
    assert memory[299] - memory[100] < 20
    assert workers
    for _ in range(100):
        if not any(map(is_running, workers)):
            break
        time.sleep(0.1)
    assert not any(map(is_running, workers))


def test_a_slow_job_that_writes_a_log_still_finishes(workspace):
    workspace.write("deck.md", "It is `value:slow`.")
    workspace.write(
        "figures.py",
        """
        import time
        from chalkdeck import value

        @value
        def slow():
            with open("training.log", "w") as log:
                print("started", file=log)
            time.sleep(2)
            return "trained"
        """,
    )
    with preview(workspace) as server:
        deadline = time.monotonic() + 60
        while b"trained" not in get(server, "/")[1]:
            assert time.monotonic() < deadline
            time.sleep(0.2)
