from decimal import Decimal

import pytest

from chalkdeck.render.values import BadFormat, as_html, as_tex
from chalkdeck.results import Table


@pytest.mark.parametrize(
    ("datum", "spec", "html", "tex"),
    [
        (0.2, ".0%", "20%", r"{20\%}"),
        (0.1 + 0.2, "", "0.3", "{0.3}"),
        (Decimal("2.675"), ".2f", "2.68", "{2.68}"),
        (9999.7, "", "10000", "{10000}"),
        (-1e-9, ".2f", "0.00", "{0.00}"),
        (1.5e-7, "", "1.5e-07", r"{1.5\times 10^{-7}}"),
        (1234567, ",", "1,234,567", "{1{,}234{,}567}"),
        (float("inf"), "", "inf", r"{\infty }"),
        ("<b>$x_1$", "", "&lt;b&gt;$x_1$", r"\text{<b>\$x\_1\$}"),
        ((1.0, 2.5), ".1f", "1.0, 2.5", r"{\begin{bmatrix}{1.0} \\ {2.5}\end{bmatrix}}"),
    ],
)
def test_formats(datum, spec, html, tex):
    assert as_html(datum, spec, alone=False) == html
    assert as_tex(datum, spec) == tex


def test_a_format_leaves_a_tables_counts_and_text_alone():
    html = as_html(Table(("n", "name", "error"), ((3, "<i>", 0.25),)), ".1%", alone=True)
    assert '<td class="cd-number">3</td><td>&lt;i&gt;</td><td class="cd-number">25.0%</td>' in html


def test_a_format_that_does_not_suit_is_refused():
    with pytest.raises(BadFormat, match="does not suit"):
        as_html("text", ".2f", alone=False)


def test_a_power_covers_the_whole_value(workspace):
    figures = """
        from chalkdeck import value

        @value
        def w(x: float):
            return x
        """
    deck = r"$\value{w?x=-3}^2$ $\value{w?x=3}^2$ $\value{w?x=2e-7}^2$ $\value{w?x=-4}+1$"
    page = workspace.build(deck, figures).read_text("utf-8")
    for tex in ("{({-3})}^2", ">{3}^2", r"{({2\times 10^{-7}})}^2", ">{-4}+1"):
        assert tex in page
