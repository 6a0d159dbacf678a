import pytest

from chalkdeck.resources import VENDOR

BOXES = """() => [...document.querySelectorAll('.katex-html')].map(formula => {
  const walker = document.createTreeWalker(formula, NodeFilter.SHOW_TEXT), boxes = [];
  const origin = formula.getBoundingClientRect();
  for (let node; (node = walker.nextNode());) [...node.data].forEach((letter, i) => {
    const range = new Range();
    range.setStart(node, i);
    range.setEnd(node, i + 1);
    const box = range.getBoundingClientRect();
    const shown = getComputedStyle(node.parentElement).visibility === 'visible';
    if (box.width) boxes.push({letter, shown, x: box.x - origin.x, y: box.y - origin.y});
  });
  return boxes;
})"""


@pytest.fixture
def letters(browser, tmp_path):
    """Where each letter of each formula lands, with all pauses held."""

    def measure(results, width):
        path = tmp_path / "page.html"
        head = (
            f'<!doctype html><meta charset="utf-8"><link rel="stylesheet" '
            f'href="{(VENDOR / "katex" / "katex.css").as_uri()}">'
            f"<style>body{{width:{width}px;font-size:30px}}[data-pause]{{visibility:hidden}}</style>"
        )
        path.write_text(head + "".join(r.variants[0] for r in results), encoding="utf-8")
        page.goto(path.as_uri())
        page.evaluate("document.fonts.ready")
        return page.evaluate(BOXES)

    with browser.new_page() as page:
        yield measure


def test_a_paused_derivation_keeps_every_letter_in_place(tex, letters):
    source = (
        r"\begin{aligned} L &= \|y - Xw\|^2 \pause \\ \nabla L &\pause = 2\pause 5 X^T"
        r"\left(\frac{X}{\pause w} \pause - y\right) \text{ of\pause fset} \end{aligned}"
    )
    paused, plain = letters(tex.deck(source, source.replace(r"\pause ", ""), display=True), 900)
    assert "".join(box["letter"] for box in paused if box["shown"]) == "L=∥y−Xw∥2"
    for axis in "xy":
        assert [b[axis] for b in paused] == pytest.approx([b[axis] for b in plain], abs=0.1)


@pytest.mark.parametrize("form", [r"@ \label{l}", r"\begin{align} @ \tag{Bayes} \end{align}"])
def test_a_wide_formula_does_not_run_under_its_number(tex, letters, form):
    (boxes,) = letters([tex.one(form.replace("@", "x + " * 9 + "z"))], 500)
    x = {box["letter"]: box["x"] for box in boxes}
    assert x["("] > x["z"] + 30
