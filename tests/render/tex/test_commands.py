import random
import re

import pytest


@pytest.mark.parametrize(
    ("source", "meant"),
    [
        (r"\mbox{if } x", r"\text{if } x"),
        (r"\text{a_b #1 Q&A 50%}", r"\text{a\_b \#1 Q\&A 50\%}"),
        (r"\require{cancel} \cancel x", r"\cancel x"),
        (r"\class{big}{x} \cssId{it}{y}", r"\htmlClass{big}{x} \htmlId{it}{y}"),
        (r"\mathbbm{R}", r"\mathbb{R}"),
        (r"\root 3 \of x", r"\sqrt[{3}]x"),
        (r"\pmatrix{a \cr b}", r"\begin{pmatrix}a \\ b\end{pmatrix}"),
        (r"\begin{aligned}[t] a \end{aligned}", r"\begin{aligned} a \end{aligned}"),
        (r"(a \color{red}{+ c})^{-1} y", r"(a \textcolor{red}{+ c})^{-1} y"),
        (r"a \color{red} {b} c", r"a \textcolor{red}{b} c"),
        (r"{\color{red}{a} b}", r"{\textcolor{red}{a} b}"),
        (r"{\color{red} {a} b} c", r"{\textcolor{red}{{a} b}} c"),
        (r"{\color{blue} a + b} + c", r"{\textcolor{blue}{a + b}} + c"),
        (r"w, \color{teal}\xi y", r"w, \textcolor{teal}{\xi y}"),
        (r"\color[rgb]{1,0,0}{x} y", r"\textcolor{rgb(255,0,0)}{x} y"),
        ("a % a remark\n+ b^2% another\n", "a + b^2"),
    ],
)
def test_mathjax_habits(tex, source, meant):
    assert tex.look(source) == tex.look(meant)


@pytest.mark.parametrize(
    ("source", "markup"),
    [
        (r"\color{C1}{x}", "color:var(--cd-C1)"),
        (r"{\color{muted} \left( x \right)}", "color:var(--cd-muted)"),
        (r"\colorbox{C0!20}{x}", "color-mix(in srgb, var(--cd-C0) 20%, white)"),
        (r"\bbox[yellow, 5px, border: 1px solid red]{x}", "background:yellow;padding:5px;border:"),
        (r"\style{width:50%}{x}", 'style="width:50%"'),
        (r"\href{https://example.org/a%20b}{x}", 'href="https://example.org/a%20b"'),
        (r"\href{#/ridge}{x}", 'href="#/ridge"'),
        (r"\ce{2H2 + O2 -> 2H2O}", "x-arrow"),
        (r"\mathbbm{1}", '<mn mathvariant="double-struck">1</mn>'),
        (r"\unicode{x3b1}", ">α<"),
        (r"x_{größe} + \text{平均 €} + ж", "平均"),
        (r"a \\ b", "katex-newline"),
        (r"\frac{a \\ b}{c}", "mtable"),
    ],
)
def test_what_reaches_the_page(tex, source, markup):
    result = tex.one(source, display=True)
    assert result.findings == ()
    assert markup in result.variants[0]


def test_a_display_environment_in_inline_math_is_displayed(tex):
    result = tex.one(r"\begin{align} u &= 1 \\ v &= 2 \end{align}")
    assert result.display
    assert result.variants[0].startswith('<span class="katex-display">')
    assert not tex.one(r"\begin{aligned} u &= 1 \end{aligned}").display


@pytest.mark.parametrize("source", ["", " \n ", r"\require{color}"])
def test_an_empty_formula_shows_nothing(tex, source):
    result = tex.one(source, display=True)
    assert (result.variants, result.findings) == (("",), ())


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (r"\frca{a}{b}", r"did you mean \frac?"),
        (r"\lamda", r"did you mean \lambda?"),
        (r"\qqqqq", r"\newcommand{\qqqqq}"),
        (r"\frac{a}{b", "} or an argument is missing"),
        (r"\left( a", r"\left has no \right"),
        (r"a & b", "outside an environment"),
        (r"x^a^b", "Double superscript"),
        (r"\begin{align} a \end{gather}", r"\begin{align} is closed by \end{gather}"),
        (r"\begin{tabular}{c} a \end{tabular}", "tabular"),
        (r"\begin{array}{c} a & b \end{array}", "more columns"),
        (r"a \tag{1} \tag{2}", r"more than one \tag"),
        (r"50% b", "shown here as a percent sign"),
        (r"x % b", "hides '% b'"),
        ("a = 50% \\\\\nb", r"write \% for"),
        (r"\color{rde}{x}", "unknown colour 'rde'"),
        (r"\color{red;position:fixed}{x}", "unknown colour"),
        (r"\ce{a^^b}{", "bad"),
        (r"\class{fragment fade-out}{x}", "fade-out is ignored"),
        (r"\href{javascript:x}{y}", "cannot link"),
        (r"\href{file:notes.txt}{y}", "cannot link"),
        (r"\href{a b:c}{y}", "not valid"),
        (r"\includegraphics{a.png}", "picture"),
        (r"\style{background:URL(a.png)}{x}", "cannot load"),
        (r"\bbox[background:image-set('a.png' 1x)]{x}", "cannot load"),
        (r"\htmlData{src=a.png}{x}", "data-src"),
        (r"\operatorname{a\pause b}", "cannot split"),
        (r"\show\frac", "log"),
        ("a\x00\ud800", "bad TeX"),
        (r"\def\a{\a\a}\a", "expands to too much"),
        (r"\def\a#1{\a{#1#1}}\a x", "expands to too much"),
        (r"\def\a{xx}" + r"\edef\a{\a\a}" * 40 + r"\a", "expands to too much"),
        pytest.param("{" * 5000 + "}" * 5000, "nested more than 100", id="deep"),
        pytest.param(r"\sqrt" * 3000 + " x", "", id="deep without groups"),
        pytest.param("1" * 19_000, "3,000 symbols in a row", id="wide"),
        pytest.param("x+" * 10_001, "longer than 20,000", id="long"),
        (r"\begin{alignat}{999999999} a \end{alignat}", "too much time or memory"),
    ],
)
def test_problems_are_named_and_marked_and_harm_no_neighbour(tex, source, words):
    before, result, after = tex.deck("a+1", source, "b+1")
    finding = result.findings[0]
    assert finding.severity == "warning"
    assert words in f"{finding.message} {finding.hint}"
    assert result.variants[0].startswith('<span class="cd-problem" title="')
    assert not re.search(r"<a |<img|style=\"[^\"]*(a\.png|fixed)", result.variants[0])
    assert (tex.text(before), tex.text(after)) == ("a+1", "b+1")


def test_bad_tex_is_shown_as_text(tex):
    assert tex.one(r"\" <b>&").variants[0].endswith(r'">\" &lt;b&gt;&amp;</span>')


def test_a_typo_of_the_decks_own_macro(tex):
    (finding,) = tex.one(r"\wieghts", macros={r"\weights": "w"}).findings
    assert finding.hint == r"did you mean \weights?"


def test_formulas_just_inside_the_limits_are_typeset(tex):
    deep = r"\frac{1}{" * 95 + "x" + "}" * 95
    assert not any(result.findings for result in tex.deck(deep, ("{" + "1" * 2_900 + "}") * 6))


def test_macros_that_are_too_long_together_are_refused(tex):
    macros = {r"\p": r"\q" + " " * 15_000, r"\q": "x" + " " * 15_000}
    assert "20,000" in tex.one(r"\p", macros=macros).findings[0].message


def test_a_percent_sign_after_a_number_swallows_nothing(tex):
    assert tex.text(tex.one("50% + 5% b")) == "50%+5%b"


def test_any_jumble_is_typeset_or_warned_of(tex):
    pieces = r"""
    \ \\ \\\ { } [ ] $ % & # _ ^ \_ * x 1 é \frac \text \color \left( \right) \pause \tag \label
    \ref \notag \def \let \newcommand \a \begin \end {align} {equation} \begin{align} \end{align}
    \begin{multline} \end{multline} \begin{eqnarray} \end{eqnarray} \hline \bbox \verb \dots
    """
    rng = random.Random(0)
    choices = [*pieces.split(), " ", "\n"]
    sources = ["".join(rng.choices(choices, k=rng.randint(1, 8))) for _ in range(2000)]
    for result in tex.deck(*sources):
        (html,) = result.variants
        assert html.startswith('<span class="cd-problem"') == bool(result.findings)
        assert "<cd-number" not in html
        assert "\0" not in html
