import re

import pytest

from support import Workspace

FIGURES = """
from chalkdeck import figure, show, slider, steps

@figure
def runs(ax):
    for k in slider("$k$", [2, 3, 5], start=3, tour=[5, 2]):
        for step in steps(range(k)):
            ax.plot([0, k], [0, step])
            ax.set_title(f"drawn {k}/{step}")
            show(state=f"{k}/{step}", step=step, alt=f"run {k}, step {step}")

@figure
def long(ax, clicks=2):
    for step in steps(range(12), clicks=clicks):
        ax.plot([0, 1], [0, step])
        show(state=f"long/{step}")

@figure
def kinds(ax):
    for kind in slider("Kind", ["one", "<two>"]):
        ax.set_title(kind)
        show(state=f"kind/{kind}")

@figure
def three(ax):
    for step in steps(range(4)):
        ax.plot([0, 1], [0, step])
        show(state=f"three/{step}")
"""
DECK = r"""
## Runs {#runs}

![runs](figure:runs){height=380}

state `value:.state` and $s = \value{.step}$

## Long {#long}

![long](figure:long)

state `value:.state`

## Kinds {#kinds}

![kinds](figure:kinds)

state `value:.state`

## Together {#together}

::: together
![three](figure:three){height=200}

```python ["first"|"second"|...]
first = 1
second = 2
```

::: incremental
- alpha
- beta
:::
:::

state `value:.state`

## Pinned {#pinned}

![runs](figure:runs#step=last)

state `value:.state`

## Derivation {#derivation}

$$\begin{aligned} a &= b \pause \\ &= c \pause \\ &= d \end{aligned}$$
"""


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    return Workspace(tmp_path_factory.mktemp("live")).build(DECK, FIGURES)


def state(tab):
    return re.search(r"state (\S+)", tab.text())[1]


def states(tab, key, count):
    return [(tab.press(key), state(tab))[1] for _ in range(count)]


def test_the_clicker_runs_steps_then_the_tour_and_back(tab, deck):
    tab.open(deck, "#/runs")
    assert state(tab) == "3/0"
    assert states(tab, "PageDown", 5) == ["3/1", "3/2", "5/4", "2/1", "long/0"]
    assert states(tab, "PageUp", 5) == ["2/1", "5/4", "3/2", "3/1", "3/0"]
    assert tab.errors == tab.remote == []


def test_figure_formula_and_alt_text_move_together(tab, deck):
    page = tab.open(deck, "#/runs")
    tab.press("PageDown", 2)
    svg = page.locator("#runs .cd-figure > svg")
    assert re.findall(r"drawn \S{3}", svg.text_content()) == ["drawn 3/2"]
    assert svg.get_attribute("aria-label") == "run 3, step 2"
    assert page.locator("#runs p annotation").text_content() == "s = {2}"


def test_a_slider_keeps_the_step_and_no_press_is_wasted(tab, deck):
    page = tab.open(deck, "#/runs")
    tab.press("PageDown", 2)
    page.focus("#runs input")
    assert states(tab, "ArrowLeft", 1) == ["2/1"]
    assert states(tab, "ArrowRight", 2) == ["3/2", "5/2"]
    assert page.get_attribute("#runs input", "aria-valuetext") == "5"
    # The slider still has the focus, and the tour's first stop is already showing.
    assert states(tab, "PageDown", 4) == ["5/3", "5/4", "2/1", "long/0"]


def test_the_url_holds_step_and_slider(tab, deck):
    page = tab.open(deck, "#/runs")
    tab.press("PageDown")
    box = page.locator("#runs input").bounding_box()
    page.mouse.click(box["x"] + box["width"] - 4, box["y"] + box["height"] / 2)
    assert state(tab) == "5/1"
    tab.open(page.evaluate("location.href"))
    assert state(tab) == "5/1"
    assert states(tab, "PageDown", 1) == ["5/2"]


def test_after_its_clicks_a_run_plays(tab, deck):
    page = tab.open(deck, "#/long")
    assert states(tab, "PageDown", 2) == ["long/1", "long/2"]
    tab.press("PageDown")
    assert page.get_attribute("#long .cd-play", "aria-label") == "Pause"
    page.wait_for_selector("#long :text('long/11')")
    assert states(tab, "PageUp", 1) == ["long/2"]


def test_the_clicker_carries_on_from_the_scrubber(tab, deck):
    page = tab.open(deck, "#/long")
    page.locator("#long .cd-scrubber input").fill("7")
    tab.open(page.evaluate("location.href"))
    assert state(tab) == "long/7"
    page.locator("#long .cd-scrubber input").fill("1")
    assert states(tab, "PageDown", 1) == ["long/2"]
    page.click("#long .cd-play")
    page.wait_for_selector("#long :text('long/11')")
    assert states(tab, "PageDown", 1) == ["kind/one"]


def test_text_values_are_buttons(tab, deck):
    page = tab.open(deck, "#/kinds")
    page.get_by_role("button", name="<two>").click()
    assert state(tab) == "kind/<two>"
    page.get_by_role("button", name="<two>").focus()
    assert states(tab, "ArrowLeft", 1) == ["kind/one"]


def test_together_moves_code_bullets_and_figure_at_once(tab, deck):
    page = tab.open(deck, "#/together")
    seen = []
    for _ in range(4):
        line = page.locator("#together .highlight-line").inner_text().split()[0]
        seen.append((state(tab), line, page.locator("#together li.visible").count()))
        tab.press("PageDown")
    assert seen == [
        ("three/0", "first", 0),
        ("three/1", "second", 1),
        ("three/2", "first", 2),
        ("three/3", "second", 2),
    ]
    assert state(tab) == "3/2"  # the pinned figure
    assert page.locator("#pinned :is(input, .fragment)").count() == 0


def test_a_derivation_waits_for_presses(tab, deck):
    page = tab.open(deck, "#/derivation")
    shown = []
    for key in ["PageDown", "PageDown", "PageUp", "PageUp"]:
        tab.press(key)
        shown.append(re.sub(r"[^a-d]", "", page.locator("#derivation .katex-html").inner_text()))
    assert shown == ["abc", "abcd", "abc", "ab"]


def test_slides_left_long_ago_weigh_little_and_come_back_whole(workspace, tab):
    figures = """
        from chalkdeck import figure

        @figure
        def line(ax):
            ax.plot([0, 1])
    """
    slides = (f"## $t_{{{n}}}$\n\n$\\sqrt{{x^{{{n}}}}}$\n\n![line](figure:line)" for n in range(40))
    page = tab.open(workspace.build("\n\n---\n\n".join(slides), figures))
    first = "Reveal.getSlide(0).innerHTML"
    before = page.evaluate(first)
    tab.press("PageDown", 39)
    assert page.evaluate("Reveal.getSlide(0).querySelectorAll('svg *').length") == 0
    found = "chalkdeck.tools.search('x^{0}').map(hit => Reveal.getIndices(hit.slide).h)"
    assert page.evaluate(found) == [0]
    tab.press("Home")
    assert page.evaluate(first) == before
