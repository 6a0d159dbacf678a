import io

import pytest
from PIL import Image
from playwright.sync_api import expect


def is_dark(page):
    return Image.open(io.BytesIO(page.screenshot())).convert("L").getpixel((5, 5)) < 128


def colours(page):
    return page.evaluate(
        """() => [["h2", "color"], ["p", "color"], [".cd-figure text", "fill"]].map(([name, key]) =>
          getComputedStyle(Reveal.getCurrentSlide().querySelector(name))[key])"""
    )


@pytest.mark.parametrize(("deck", "starts_dark"), [("sample", False), ("stock", True)])
def test_the_scheme_switches_and_is_remembered(tab, request, deck, starts_dark):
    path = request.getfixturevalue(deck)
    page = tab.open(path, "#/slope")
    before = colours(page)
    assert is_dark(page) == starts_dark
    tab.press("t")
    assert all(old != new for old, new in zip(before, colours(page), strict=True))
    assert is_dark(tab.open(path, "#/slope")) != starts_dark
    tab.press("t")
    assert colours(page) == before
    assert is_dark(tab.open(path)) == starts_dark


def test_a_diagram_is_drawn_again_in_the_other_scheme(tab, sample):
    page = tab.open(sample, "#/diagram")
    node = page.locator("#diagram .node rect").first
    before = node.evaluate("rect => getComputedStyle(rect).fill")
    tab.press("t")
    page.evaluate("chalkdeck.diagramsDrawn()")
    assert node.evaluate("rect => getComputedStyle(rect).fill") != before


@pytest.mark.parametrize("deck", ["sample", "stock"])
def test_a_four_by_three_screen_loses_nothing_and_the_footer_is_clear(tab, request, deck):
    tab.page.set_viewport_size({"width": 1024, "height": 768})
    page = tab.open(request.getfixturevalue(deck), "?transition=none")
    expect(page.locator(".cd-logo")).to_be_visible()
    expect(page.locator(".cd-footer span")).to_be_hidden()
    expect(page.locator(".slide-number")).to_be_hidden()
    lost = page.evaluate(
        """async () => {
          const lost = [];
          for (const slide of Reveal.getSlides()) {
            const {h, v} = Reveal.getIndices(slide);
            Reveal.slide(h, v, 99);
            await chalkdeck.settle([slide]);
            const footer = document.querySelector(".cd-footer").getBoundingClientRect();
            for (const part of slide.querySelectorAll("h2, p, li, pre, table, figure, .katex")) {
              const {left, top, right, bottom} = part.getBoundingClientRect();
              if (left < 0 || top < 0 || right > innerWidth || bottom > footer.top + 1)
                lost.push(part.textContent);
            }
          }
          return lost;
        }"""
    )
    assert lost == []
    for part in (".cd-footer span", ".cd-logo", ".slide-number"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        expect(page.locator(part)).to_be_visible()


def test_a_theme_that_capitalises_headings_leaves_their_math_alone(tab, stock):
    page = tab.open(stock, "#/night")
    assert tab.text().startswith("AT NIGHT")
    assert "x" in page.locator("#night .katex-html").inner_text()
