from io import BytesIO

from pptx import Presentation

LOOP = "```mermaid\nsequenceDiagram\nloop Each round\nA->>B: weights\nend\n```\n"
MATH = '```mermaid\ngraph LR\nA["$$x^2$$"] --> B\n```\n'


def test_a_loop_is_shown_and_costs_no_press(workspace, tab):
    page = tab.open(workspace.build(LOOP))
    assert page.evaluate("Reveal.availableFragments().next") is False
    assert page.locator("svg text", has_text="Each round").is_visible()
    assert not (workspace.root / "site/chalkdeck/mermaid/math").exists()


def test_math_in_a_label_is_typeset(workspace, tab):
    page = tab.open(workspace.build(MATH))
    assert page.locator(".cd-diagram svg .node").count() == 2
    assert "x^2" not in "".join(page.locator(".cd-diagram text").all_text_contents())
    assert tab.errors == tab.remote == []


def test_lines_stand_out_on_a_dark_slide(workspace, tab):
    page = tab.open(workspace.build(f'<!-- .slide: data-background="#102040" -->\n\n{LOOP}'))
    ink = page.locator("svg text", has_text="weights").evaluate("e => getComputedStyle(e).fill")
    assert int(ink.removeprefix("rgb(").split(",")[0]) > 150


def test_comments_in_diagrams_and_formulas_reach_no_page(workspace):
    deck = "```mermaid\ngraph LR\n  %% SECRET\nA --> B\n```\n\n$$\na % SECRET\n+ b\n$$\n"
    assert "SECRET" not in workspace.build(deck).read_text("utf-8")


def test_an_export_names_a_broken_diagram_and_parts_the_words(workspace, needs_browser):
    workspace.write("deck.md", f"{LOOP}\n---\n\n{MATH.replace('x^2', 'x^{')}")
    done = workspace.run("export", "pptx", "deck.md")
    assert "deck.md:10: warning: Mermaid" in done.stderr
    slide = Presentation(BytesIO((workspace.root / "public/deck.pptx").read_bytes())).slides[0]
    assert ", weights" in slide.shapes[1].element.nvPicPr.cNvPr.get("descr")


def test_a_slide_redrawn_while_far_away_comes_back_fitted(workspace, tab):
    tall = "$$\\begin{pmatrix} a \\\\ b \\\\ c \\\\ d \\end{pmatrix}$$\n\n" * 4
    page = tab.open(workspace.build(LOOP + tall + "\n---\n\nText\n" * 40))
    for _ in range(2):  # in the first round, a font that loads has every slide fitted anew
        page.evaluate("Reveal.getSlides().forEach((_, h) => Reveal.slide(h))")
        for key in "oto":
            tab.press(key)
            page.evaluate("chalkdeck.diagramsDrawn()")
        page.evaluate("Reveal.slide(0)")
        assert page.evaluate("Reveal.getCurrentSlide().offsetHeight") <= 721
