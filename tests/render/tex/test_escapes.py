import pytest


def matrix(body):
    return rf"\begin{{matrix}}{body}\end{{matrix}}"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r"\bar{v}\_{1} + x\_i + e\_1 + a\_{,i}", r"\bar{v}_{1} + x_i + e_1 + a_{,i}"),
        (r"x\_iy\_i + \tau\_\perp + \theta\_k + u\_+", r"x_iy_i + \tau_\perp + \theta_k + u_+"),
        (r"x\_1 + n\_samples", r"x_1 + n\_samples"),
        (r"\text{a\_b $x\_i$ c\_d}", r"\text{a\_b $x_i$ c\_d}"),
        (r"\mathrm{H\_2O}", r"\mathrm{H_2O}"),
        (r"p^\* q\^2 f\'(x) E\[x\]", r"p^* q^2 f'(x) E[x]"),
        (r"\begin{align\*}a\end{align\*}", r"\begin{align*}a\end{align*}"),
        (matrix(r"a \\\\ b"), matrix(r"a \\ b")),
        (matrix(r"a \\\ b"), matrix(r"a \\ b")),
        (matrix(r"a \\\\[2pt] b"), matrix(r"a \\[2pt] b")),
        (matrix(r"\\alpha \\\\\\beta"), matrix(r"\alpha \\\beta")),
        (matrix(r"f\\,dx"), matrix(r"f\,dx")),
        (r"\\{1, 2\\}", r"\{1, 2\}"),
        (r"\left\\{ x \right.", r"\left\{ x \right."),
        (r"a\\,b\\;c\\!d", r"a\,b\;c\!d"),
        (r"75\\%", r"75\%"),
        (r"\\|w\\|", r"\|w\|"),
        (r"\\frac{\\partial u\_1}{2}", r"\frac{\partial u_1}{2}"),
        (r"2\\pi r", r"2\pi r"),
        (r"\\begin{matrix}a\\\\b\\end{matrix}", matrix(r"a\\b")),
        (r"a &lt; b <br> c", "a < b   c"),
        (matrix(r"a &amp; b &gt; c"), matrix("a & b > c")),
    ],
)
def test_markdown_escapes_are_undone(tex, written, meant):
    result = tex.one(written)
    assert result.findings == ()
    assert tex.annotation(result) == meant


@pytest.mark.parametrize(
    "source",
    [
        r"n\_samples + user\_id",
        r"\text{a\_b} \texttt{x\_1} \operatorname{a\_b}",
        r"a\_b\_c",
        r"f(\_) = \_\_\_",
        r"\mathrm{Fr\'echet} \text{r\^ole \(x\)}",
        r"\{a\} \, \| \% \# \& \>",
        r"x \\s.t. y",
        r"a \\{b}",
        r"a \\|b|",
        r"\verb|\_\\{|",
        r"\sum_{\substack{i\\{j}\\}}",
        matrix(r"a \\{b}"),
        matrix(r"a\\b\\c"),
        matrix(r"x\\pi"),
        matrix(r"a\\\alpha\\\hline b"),
        matrix(r"\{a\}\\\{b\}"),
        matrix(r"a\\|b|\\|c|"),
        matrix(r"a\\&b\\[1ex]c"),
        matrix(r"a \\ b\\,c"),
        matrix("a\\\\%\nb"),
    ],
)
def test_correct_tex_is_left_alone(tex, source):
    result = tex.one(source)
    assert result.findings == ()
    assert tex.annotation(result) == source


def test_verbatim_formulas_lose_escapes_only_if_they_must(tex):
    assert tex.annotation(tex.one(r"x\_i", verbatim=True)) == r"x\_i"
    assert tex.annotation(tex.one(r"p^\*", verbatim=True)) == "p^*"


def test_a_doubled_backslash_before_the_decks_own_macro(tex):
    assert tex.annotation(tex.one(r"x \\RR", macros={r"\RR": "R"})) == r"x \RR"
    assert tex.annotation(tex.one(r"x \\RR")) == r"x \\RR"


def test_a_mistyped_doubled_command_is_not_taken_for_a_line_break(tex):
    (finding,) = tex.one(r"x = \\frca{a}{b}").findings
    assert finding.hint == r"did you mean \frac?"
