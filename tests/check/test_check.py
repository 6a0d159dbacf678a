"""`chalkdeck check`, through the command line. One project holds each fault and its sound twin."""

import re
import shutil
import socket
from types import SimpleNamespace

import pytest
from PIL import Image

from support import ROOT, Workspace

FIGURES = """
import os, time
import numpy as np
from chalkdeck import figure, show, slider, steps, value

@figure
def sound(ax):
    ax.bar([0, 1], [2, 3])
    ax.text(1, 1.5, "on a bar", color="white", ha="center")
    ax.scatter(*np.random.default_rng(1).random((2, 9)))
    ax.plot(np.random.rand(2))
    for y, count, face, ink in [(4, 6, "navy", "white"), (5, 4, "#eeeecc", "black")]:
        ax.plot(range(count), [y] * count, "o", color=face, markersize=44)
        ax.text(2, y, "7", color=ink, ha="center", va="center")
    ax.set(xlabel="$x_{i_j}^2$", ylabel="count")

@figure
def described(ax):
    for n in steps(range(2)):
        ax.plot([0, n])
        show(alt=f"slope {n}")

@figure
def tiny_later(ax):
    for n in slider("n", range(30)):
        ax.text(0.5, 0.5, "$x^2$", fontsize=8 if n == 17 else 22)

@figure
def dark_on_bar(ax):
    ax.bar([0], [2], color="#223344")
    ax.text(0, 1, "hidden")

@figure
def on_image(ax):
    ax.imshow([[0.0]], cmap="gray")
    ax.text(0, 0, "white", color="white")

@figure
def noisy(ax):
    ax.plot(list(os.urandom(20)))

@figure
def unseeded(ax):
    ax.plot(np.random.default_rng().random(5))

@value
def clock():
    return time.time_ns()

@value
def undefined():
    return float("nan")
"""

SOUND = r"""
---
title: Sound
titleSlide: true
footer: A footer
---
## Text {#text}

H<sub>2</sub>O, x<sup>y<sup>z</sup></sup>, $e^{x_{i_j}} \phantom{x}$, <small>small</small>.[^a]
[A site](https://example.org/) and [a slide](#code). `value:undefined`

- later <!-- .element: class="fragment" -->

[^a]: A note with `code`.

## Code {#code}

```python [1|2]
x = 1  # a comment
y = "two"
```

## Figure

![Bars](figure:sound)

## Figure with its own words

![](figure:described)

## Text on a picture

![A dark square](figure:on_image)

## Dark
<!-- .slide: data-background-color="#102030" -->

<span style="color: white">White</span> and plain.

## Gradient
<!-- .slide: data-background-gradient="linear-gradient(black, navy)" -->

<span style="color: white">White</span>

## Layers

<div style="position: absolute; top: 200px; width: 400px; height: 200px; background: #000"></div>
<div style="position: absolute; top: 250px; color: white">White on black</div>

![A dot](dot.png) <img src="dot.png" role="presentation">

## Large picture

With one line of text.

![Tall](tall.svg)

## Diagram

```mermaid
graph LR; A -->|then| B
```
"""

ITEMS = "\n".join(f"- item {n}" for n in range(25))
# Each slide's title, its body, the text on the line that must be named, and the message.
FAULTS = {
    "tall": (ITEMS, "## tall", r"had to shrink to \d+%"),
    "wide": (f"Text.\n\n```text\n{'long ' * 40}\n```", "```text", "listing is too wide"),
    "outside": (
        'Text.\n\n<p style="position: absolute; left: -500px">gone</p>',
        "gone",
        '"gone" runs off the slide',
    ),
    "clipped": (
        '<div style="height: 90px; overflow: hidden">\n\nfirst\n\nsecond\n\n</div>',
        "second",
        '"second" is cut off',
    ),
    "small": ('Big.\n\n<span style="font-size: 9px">wee</span>', "wee", "too small.*: 9 px"),
    "label": ("![x](figure:tiny_later)", "tiny_later", "'tiny_later' is too small.*: 8 px"),
    "pale": (
        '. . .\n\n<span style="color: #ccc">faint</span>',
        "faint",
        "low contrast: 1.6:1, #cccccc on #fdfdfb",
    ),
    "dim": (
        '<!-- .slide: data-background-color="#000" -->\n\n<span style="color: #333">murky</span>',
        "murky",
        "low contrast: 1.7:1, #333333 on #000000",
    ),
    "formula": (r"$a + \color{yellow}{b}$", "yellow", "formula .* low contrast"),
    "bar": ("![x](figure:dark_on_bar)", "dark_on_bar", '"hidden" .* low contrast.* on #223344'),
    "image": ("Text.\n\n![](dot.png)", "![](dot", "'dot.png' has no alt text"),
    "figure": ("![](figure:sound)", "figure:sound", "'sound' has no alt text"),
    "damaged": ("![x](damaged.png)", "damaged.png", "cannot be shown"),
    "link": ("[there](#nowhere)", "#nowhere", "no slide with the id 'nowhere'"),
    "tex": (r"$\fraq{1}{2}$", "fraq", "fraq"),
    "remote": ("![x](http://HOST/a.png)", "/a.png", "network for http://.*/a.png"),
    "frame": ('<iframe src="http://HOST/page"></iframe>', "/page", "network for http://.*/page"),
    "fetch": (
        '<script>\nlet a;\nfetch("http://HOST/" + "data").catch(() => {});\n</script>',
        "fetch(",
        "network for http://.*/data",
    ),
    "socket": ('<script>new WebSocket("ws://HOST/live")</script>', "/live", "network for ws://"),
    "throws": ("<script>\nlet b;\nmissing();\n</script>", "missing()", "missing is not defined"),
    "diagram": ("```mermaid\ngraph LR; A -->\n```", "```mermaid", "Mermaid: "),
    "noisy": ("![x](figure:noisy)", "figure:noisy", "'noisy' differs between two runs"),
    "unseeded": ("![x](figure:unseeded)", "figure:unseeded", "'unseeded' differs between two"),
    "crowded": ("- text\n" * 5 + "\n![x](tall.svg)", "tall.svg", "crowded: its picture is left"),
    "clock": ("It is `value:clock`.", "value:clock", "'clock' differs between two runs"),
}


def findings(done):
    found = re.findall(r"^(.+?):(\d+): (?:warning|error): (.*)$", done.stderr, re.MULTILINE)
    return [(path, int(line), message) for path, line, message in found]


def furnish(workspace):
    workspace.write("slides/figures.py", FIGURES)
    tall = '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="900"/>'
    workspace.write("slides/tall.svg", tall)
    shutil.copy(ROOT / "tests/cases/decks/img/dot.png", workspace.root / "slides")


@pytest.fixture(scope="module")
def faulty(tmp_path_factory, needs_browser):
    workspace = Workspace(tmp_path_factory.mktemp("faulty"))
    furnish(workspace)
    workspace.write("slides/damaged.png", "not a picture")
    with socket.create_server(("127.0.0.1", 0)) as server:
        host = f"127.0.0.1:{server.getsockname()[1]}"
        deck = "\n\n".join(f"## {title}\n\n{body}" for title, (body, _, _) in FAULTS.items())
        workspace.write("slides/deck.md", deck.replace("HOST", host))
        workspace.write("slides/_part.md", f"## Shared\n\n{ITEMS}\n")
        workspace.write("slides/look.css", f"/* Fonts */\n@import url(http://{host}/font.css);")
        workspace.write("slides/own.js", 'Reveal.on("slidechanged", () => console.error("no"));')
        settings = f"css: look.css\nscripts: [own.js, 'http://{host}/lib.js']"
        include = "<!-- .include: _part.md -->"
        workspace.write("slides/one.md", f"---\n{settings}\n---\n## One\n\n{include}\n")
        workspace.write("slides/two.md", f"---\ntheme: black\n---\n## Two\n\n{include}\n")
        done = workspace.run("check", "--sheet", "sheet.html", status=1)
        server.setblocking(False)
        try:
            server.accept()[0].close()
            was_reached = True
        except BlockingIOError:
            was_reached = False
    return SimpleNamespace(
        workspace=workspace, done=done, found=findings(done), was_reached=was_reached
    )


@pytest.mark.parametrize("title", FAULTS)
def test_a_fault_is_reported_once_at_its_line(faulty, title):
    _, text, pattern = FAULTS[title]
    lines = faulty.workspace.read("slides/deck.md").splitlines()
    start = lines.index(f"## {title}")
    line = next(n for n in range(start, len(lines)) if text in lines[n]) + 1
    here = [said for path, at, said in faulty.found if (path, at) == ("slides/deck.md", line)]
    assert len(here) == 1, faulty.done.stderr
    assert re.search(pattern, here[0])


def test_nothing_else_is_reported(faulty):
    assert sum(path == "slides/deck.md" for path, _, _ in faulty.found) == len(FAULTS)
    assert f"{len(faulty.found)} problems" in faulty.done.stdout


def test_settings_stylesheets_scripts_and_includes_are_named_once(faulty):
    others = [(path, line) for path, line, _ in faulty.found if path != "slides/deck.md"]
    expected = [("_part.md", 1), ("look.css", 2), ("one.md", 3), ("own.js", 1)]
    assert others == [(f"slides/{name}", line) for name, line in expected]


def test_no_request_is_sent_and_no_site_is_written(faulty):
    assert not faulty.was_reached
    assert not (faulty.workspace.root / "site").exists()


def test_the_sheet_has_every_slide_with_its_place_and_faults(faulty):
    sheet = faulty.workspace.read("sheet.html")
    assert sheet.count("<img") == len(FAULTS) + 4
    assert "<b>2</b> slides/_part.md:1\n<p>the slide had to shrink" in sheet


def test_a_sound_deck_passes_and_leaves_the_cache_as_it_was(workspace, needs_browser):
    furnish(workspace)
    workspace.write("slides/deck.md", SOUND)
    workspace.run("build", "--strict")
    cache = workspace.root / ".chalkdeck/figures"
    before = {path: path.read_bytes() for path in cache.iterdir()}
    done = workspace.run("check")
    assert (done.stdout, done.stderr) == ("Checked 1 deck (11 slides): no problems.\n", "")
    assert {path: path.read_bytes() for path in cache.iterdir()} == before


def test_the_starter_passes_and_its_sheet_is_a_picture(workspace, needs_browser):
    workspace.run("new", "course")
    workspace.run("check", "course/slides", "--sheet", "sheet.png")
    with Image.open(workspace.root / "sheet.png") as sheet:
        assert sheet.width > 800
        assert len(sheet.getcolors(1_000_000)) > 100


@pytest.mark.parametrize("theme", ["chalk-dark", "blood", "solarized", "sky"])
def test_a_stock_theme_passes(workspace, needs_browser, theme):
    body = "## A\n\n[Link](https://example.org), `code`, *this*\n\n```python\nx = 1  # one\n```"
    workspace.write("deck.md", f"---\ntheme: {theme}\n---\n{body}\n")
    workspace.run("check", "deck.md")


def test_without_a_browser_it_reports_the_rest_and_fails(workspace):
    workspace.write("deck.md", "## A\n\n![x](lost.png)\n")
    done = workspace.run("check", "deck.md", status=1, env={"CHALKDECK_BROWSER": "no-such-one"})
    assert [(path, line) for path, line, _ in findings(done)] == [("deck.md", 3)]
    assert "Install Chrome, Edge or Chromium" in done.stderr


def test_a_sheet_of_another_kind_is_refused(workspace):
    workspace.write("deck.md", "## A\n")
    assert (
        ".png or .html" in workspace.run("check", "deck.md", "--sheet", "deck.md", status=1).stderr
    )
    assert workspace.read("deck.md") == "## A\n"


def test_a_link_to_a_hidden_slide_and_a_slide_that_cannot_fit(workspace, needs_browser):
    deck = """
    ## A

    [there](#spare)

    ## Spare {#spare}
    <!-- .slide: data-visibility="hidden" -->

    ## Box

    <div style="position: absolute; top: 50%; height: 9000px; width: 9px; background: red"></div>
    """
    workspace.write("deck.md", deck)
    link, box = findings(workspace.run("check", "deck.md", status=1))
    assert link[1:] == (3, "the link to 'spare' leads to a slide that is hidden")
    assert box[1:] == (8, "the slide overflows, and shrinking does not make it fit")
