import pytest

from support import SHARED, needs_shared

SLIDES = {
    "list": "\n".join(f"- item {n} <!-- .element: class='fragment' -->" for n in range(40)),
    "formula": "$$" + " + ".join(f"x^{{{n}}}" for n in range(60)) + "$$",
    "table": "|" + "heading|" * 20 + "\n|" + "-|" * 20 + "\n|" + "cell|" * 20,
    "wide code": "```python\nx = [" + "1, " * 70 + "]\n```",
    "long code": "```python\n" + "x = 1\n" * 50 + "```",
    "picture": "![tall](tall.svg)\n\nBelow the picture",
}
# How far the slide's text and pictures reach beyond its edges, in pixels.
OVERHANG = """async slide => {
    const {h, v} = Reveal.getIndices(slide);
    Reveal.slide(h, v, 999);
    await chalkdeck.settle([slide]);
    const room = Reveal.getSlidesElement().getBoundingClientRect();
    const parts = slide.querySelectorAll("li, p, td, img, .cd-line > *, .katex-base");
    return Math.max(0, ...[...parts].map(part => part.getBoundingClientRect())
        .filter(box => box.width).flatMap(box =>
            [box.right - room.right, box.bottom - room.bottom, room.left - box.left]));
}"""


def overhangs(page):
    return page.evaluate(
        f"""async () => {{
            const found = [];
            for (const slide of Reveal.getSlides()) found.push(await ({OVERHANG})(slide));
            return found;
        }}"""
    )


@pytest.mark.parametrize("theme", ["chalk", "black"])
def test_nothing_is_cut_off(workspace, tab, theme):
    workspace.write(
        "tall.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="3000"/>'
    )
    slides = [f"## {name}\n\n{body}" for name, body in {"fits": "Short", **SLIDES}.items()]
    deck = workspace.build(f"---\ntheme: {theme}\n---\n" + "\n\n---\n\n".join(slides))
    page = tab.open(deck, "?transition=none")
    assert max(overhangs(page)) <= 1
    scales = page.evaluate("Reveal.getSlides().map(slide => chalkdeck.fit(slide).scale)")
    assert [scale < 1 for scale in scales] == [False, True, True, True, True, True, False]


@pytest.mark.parametrize(
    "theme", ["chalk-dark", "solarized", "blood", "night", "simple", "sky", "white"]
)
def test_themes_work_offline(workspace, tab, theme):
    page = tab.open(workspace.build(f"---\ntheme: {theme}\n---\n# Title\n\nText and $x$\n"))
    assert tab.errors == tab.remote == []
    assert page.evaluate(
        "[...document.fonts].some(f => f.status == 'loaded' && !/KaTeX/.test(f.family))"
    )
    dark = theme in ("chalk-dark", "blood", "night")
    assert page.get_attribute("html", "data-scheme") == ("dark" if dark else "light")


@needs_shared
def test_the_given_review_is_whole(workspace, tab):
    import shutil

    shutil.copytree(SHARED / "decks/given/ml", workspace.root / "ml", copy_function=shutil.copyfile)
    workspace.run("build", "ml/slides.md", "--strict")
    page = tab.open(workspace.root / "site/index.html", "?transition=none")
    assert max(overhangs(page)) <= 1
    assert page.evaluate("[Reveal.getHorizontalSlides().length, Reveal.getTotalSlides()]") == [
        23,
        167,
    ]
    counts = [page.locator(f".slides {part}").count() for part in ("table", "img", ".cd-problem")]
    assert counts == [4, 66, 0]
    assert page.locator(".slides .katex").count() >= 180


def test_a_theme_on_the_network_has_a_stand_in_offline(workspace, tab):
    page = tab.open(workspace.build("---\ntheme: https://example.invalid/a.css\n---\nText\n"))
    page.wait_for_function("parseInt(getComputedStyle(Reveal.getCurrentSlide()).fontSize) > 30")


def test_dozens_of_slides_worth_of_text_is_all_there(workspace, tab):
    page = tab.open(workspace.build("# Long\n\n" + "A paragraph.\n\n" * 300 + "---\n\nEnd\n"))
    assert max(overhangs(page)) <= 1


def test_punctuation_stays_with_its_formula(workspace, tab):
    lines = "".join(
        f'<p style="width:{width}px">It is ($x + y$).</p>\n' for width in range(130, 190, 6)
    )
    page = tab.open(workspace.build(lines))
    assert page.locator("p").first.inner_text().endswith(").")
    assert (
        page.evaluate(
            """[...document.querySelectorAll(".slides p")].map(p => {
            const range = new Range(), last = p.querySelector(".katex-base:last-child");
            range.selectNodeContents(p);
            return [...range.getClientRects()].at(-1).top < last.getBoundingClientRect().bottom - 8;
        })"""
        )
        == [True] * 10
    )


def test_a_tab_indents_as_far_in_a_numbered_listing(workspace, tab):
    page = tab.open(workspace.build("```python [1]\nif a:\n\treturn\n    pass\n```\n"))
    starts = [word.bounding_box()["x"] for word in page.locator(".t-k").all()]
    assert starts[0] < starts[1] == pytest.approx(starts[2], abs=1)
