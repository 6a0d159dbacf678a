import pytest

from chalkdeck.model import Code, Math, Value


@pytest.mark.parametrize(
    ("text", "tex", "display", "verbatim"),
    [
        ("$a_1 * b_1 * c$", "a_1 * b_1 * c", False, False),
        ("$ a + b $", "a + b", False, False),
        ("$2x$s", "2x", False, False),
        ("$L_p-$norms", "L_p-", False, False),
        ("$a +\nb$", "a +\nb", False, False),
        (r"$\$5$", r"\$5", False, False),
        (r"$\text{if $x$}$", r"\text{if $x$}", False, False),
        ("$$\na\n- b\n\n+ c\n$$", "a\n- b\n\n+ c", True, False),
        ("> $$\n> a\n> $$", "a", True, False),
        (r"\(x\)", "x", False, True),
        (r"\[x^2\]", "x^2", True, True),
        (r"\\(x\\)", "x", False, False),
        (r"\\[x\\]", "x", True, False),
        (r"\begin{align*} a \end{align*}", r"\begin{align*} a \end{align*}", True, False),
        (r"see \eqref{a}", r"\eqref{a}", False, False),
        (r"\newcommand{\R}{x}", r"\newcommand{\R}{x}", False, False),
        ("`$a_1$`", "a_1", False, True),
        ("```$a_1 $```", "a_1", False, True),
        ("`$$\na\n- b\n$$`", "a\n- b", True, True),
        (r"`\[a\]`", "a", True, True),
        ("<div>\n$a &lt; b$\n</div>", "a < b", False, True),
        ("| h |\n|-|\n| $|a|$ |", "|a|", False, False),
        ("It costs $5, so $x$ is", "x", False, False),
    ],
)
def test_formulas(parse, text, tex, display, verbatim):
    assert [(m.tex, m.display, m.verbatim) for m in parse(text).nodes(Math)] == [
        (tex, display, verbatim)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "from $3 to $5",
        "$3-$5",
        "3$ or 5$",
        "US$5 and CA$ 7",
        "$HOME and $PATH",
        "$HOME/$USER",
        "in dollars ($) or pesos ($)",
        "| a | b |\n|-|-|\n| $5 | $6 |",
        "- $5\n- 6$",
        r"\$x\$",
        r"see \[1\] and \(the rest\)",
        "`$HOME` `echo $A $B`",
        "`` $x$ ``",
        "<code>$x$</code>",
        "<script>$(a).b($c)</script>",
        '<a href="$x$">y</a>',
        "[y](http://example.org/$x$)",
    ],
)
def test_dollars_that_are_not_math(parse, text):
    result = parse(text)
    assert result.nodes(Math) == []
    assert result.body.count("$") == text.count("$")


def test_math_stays_source_in_code_and_attributes(parse):
    result = parse("![the $x_1$](a.png)\n\n    a $x$ `b` <!-- c -->")
    assert "alt='the $x_1$'" in result.body
    assert result.nodes(Code)[0].text == "a $x$ `b` <!-- c -->"


def test_values_in_a_formula(parse):
    (formula,) = parse("$$a\n\\value{m.w?n=3:.2f} \\value{.cost}$$").nodes(Math)
    assert formula.values == (
        (r"\value{m.w?n=3:.2f}", Value("m.w", (("n", "3"),), ".2f", 1)),
        (r"\value{.cost}", Value(".cost", line=1)),
    )
    assert parse(r"$\value{}$").problems == [("deck.md", 1, "error")]


def test_lines_count_through_everything_above(parse):
    text = "---\na: b\n---\n$a$\n\n---\n\n```\n\n```\n$$\nb\n$$ <!--\n--> $c$\n\n|h|\n|-|\n|$d$|"
    assert parse(text).lines(Math) == [4, 11, 14, 18]
