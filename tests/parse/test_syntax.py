import pytest

from chalkdeck.model import Code, Element, Figure, Mark, Value

FRAGMENT = '<!-- .element: class="fragment" -->'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"a\n{FRAGMENT}", "<p class='fragment'>a</>"),
        (f"{FRAGMENT} *a*", "<p class='fragment'><em>a</></>"),
        (f"- {FRAGMENT} *a*", "<ul><li class='fragment'><em>a</></></>"),
        (f"- *a*\n{FRAGMENT}\n- b", "<ul><li class='fragment'><em>a</></><li>b</></>"),
        (f"- a\n\n{FRAGMENT}", "<ul class='fragment'><li>a</></>"),
        (f"*a*{FRAGMENT} b", "<p><em class='fragment'>a</> b</>"),
        (f"## a {FRAGMENT}", "<h2 class='fragment'>a</>"),
        ("<!-- c --> ### a", "<h3>a</>"),
        (
            "a\n. . .\nb\n\n. . .\n\nc",
            "<p>a</><div class='fragment'><p>b</></><div class='fragment'><p>c</></>",
        ),
        ("::: x\n. . .\na\n:::\nb", "<div class='x'><div class='fragment'><p>a</></></><p>b</>"),
        ("::: {.fragment #i k1=v}\na\n:::", "<div id='i' k1='v' class='fragment'><p>a</></>"),
        ("::: x\n<div>\n:::\nb", "<div class='x'><div></></><p>b</>"),
        ("::: x\n    - a\n:::", "<div class='x'><ul><li>a</></></>"),
        (
            "::: incremental\n- a\n:::",
            "<div class='incremental'><ul><li class='fragment'>a</></></>",
        ),
        ("<div>\n\n    ### a\n    - b\n\n</div>", "<div><h3>a</><ul><li>b</></></>"),
        ("<h3>a</h3>\n*b*", "<h3>a</><p><em>b</></>"),
        ("<section>a</section>", "<div>a</>"),
        ('<iframe src="a"/>\n\nb', "<iframe src='a'></><p>b</>"),
        ("<style>a>b{}\n\n*c*{}</style>", "<style>a>b{}\n*c*{}</>"),
        ('~~a~~ "b" -- c :smile:', '<p><s>a</> "b" -- c :smile:</>'),
        ("(http://a.org/b_c_).", "<p>(<a href='http://a.org/b_c'>http://a.org/b_c</>_).</>"),
        ("[www.a.org](b)", "<p><a href='b'>www.a.org</></>"),
        ('![](a b.png "t")', "<p><img src='a b.png' alt='' title='t'></></>"),
        (
            "![](a.png){width=40% height=30px}",
            "<p><img src='a.png' alt='' style='width: 40%' height='30'></></>",
        ),
        ("[*a*]{.red} {b, c}", "<p><span class='red'><em>a</></> {b, c}</>"),
        ("- [x] a", "<ul><li><input type='checkbox' disabled='' checked=''></> a</></>"),
        ("[^a-z] x^[i] a@b.c", "<p>[^a-z] x^[i] a@b.c</>"),
    ],
)
def test_markup(parse, text, expected):
    result = parse(text)
    tidy = result.body.replace("> <", "><").replace(" </>", "</>")
    assert (tidy, result.problems) == (expected, [])


def test_a_table_may_follow_a_list_item_and_hold_bars_in_code(parse):
    result = parse("- a\n| b |\n|---|\n| `c|d` |")
    assert result.body.endswith("<td><code>c|d</></></></></>")


def test_boxes(parse):
    assert parse("::: solution *Why* $x$\na\n:::").body == (
        "<div class='box solution fragment'><p class='box-title'>"
        "<span class='box-kind'>Solution</> <em>Why</> «x»</><p>a</></>"
    )


def test_a_quiz_keeps_its_answer_and_is_not_incremental(parse):
    text = "---\nincremental: true\n---\n::: quiz\n- [ ] a\n- [x] b\n{}:::"
    choices = "<div class='quiz'><ul><li class='wrong'>a</><li class='right'>b</></>"
    assert parse(text.format(""), public=True).body == (
        f"{choices}<span class='fragment quiz-answer'></></>"
    )
    assert parse(text.format("\nWhy.\n")).body == (
        f"{choices}<div class='fragment quiz-answer'><p>Why.</></></>"
    )


def test_figures_know_their_share_of_the_width(parse):
    result = parse(
        ':::: {.columns}\n::: {.column width="40%"}\n![](figure:a)\n:::\n'
        "::: column\n![](figure:b) ![](figure:c)\n:::\n::::\n\n![](figure:d)"
    )
    assert [figure.share for figure in result.nodes(Figure)] == [0.4, 0.3, 0.3, 1]
    assert "<div class='cd-columns'><div style='flex: 0 1 40%' class='cd-column'>Fig" in result.body


def test_a_figure_reference(parse):
    (figure,) = parse("![A](figure:m.f?n=1e+3&s='a & b'#step=last){height=300 .x}").slides[0].body
    assert figure == Figure(
        "m.f", (("n", "1e+3"), ("s", "'a & b'")), -1, "A", 1, 300, {"class": "x"}
    )


def test_value_references(parse):
    result = parse("a `value:m.v?s='x:y':.0%` `value: 3`\n\n`value:.rows`")
    assert result.nodes(Value) == [
        Value("m.v", (("s", "'x:y'"),), ".0%"),
        Value(".rows", line=2, alone=True),
    ]
    assert "<code>value: 3</>" in result.body


def test_heading_attributes_go_to_the_slide(parse):
    result = parse('## a {#b .c background-color="red"}\n### d {.e}\n## Sets {x, y}')
    assert result.slides[0].attrs == {"id": "b", "class": "c", "data-background-color": "red"}
    assert result.bodies == ["<h2>a</><h3 class='e'>d</>", "<h2>Sets {x, y}</>"]


def test_each_picture_has_its_own_line(parse):
    text = "a $x\n+1$\n![](a)\n\n<div>\n<img\n src=b>\n<img src=c>\n</div>\n\n- d\n  <img src=d>"
    assert parse(text).lines(Element, "img") == [3, 6, 8, 12]


def test_options_that_have_to_be_asked_for(parse):
    asked = "---\nrevealOptions: {markdown: {smartypants: true, breaks: true}}\n---\n"
    assert parse(asked + '"a"\nb').body == "<p>“a”<br></>\nb</>"
    assert parse(":smile: `:smile:`", {"mkslides.yml": ""}).body == "<p>😄 <code>:smile:</></>"


def test_mkslides_shows_a_formula_in_backticks_as_code(parse):
    assert parse("`$x$` $x$", {"mkslides.yml": ""}).body == "<p><code>$x$</> «x»</>"


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        ("::: proof", "error"),
        (":::", "warning"),
        ("::: column wide\n:::", "warning"),
        ("::: quiz\n- a\n:::", "warning"),
        ("![](figure:a#step=0)", "error"),
        ('<!-- .slide: id="a" oops -->', "warning"),
        ("b[^missing]", "warning"),
        ("[@key]", "warning"),
        ("<script>\nb", "warning"),
        ('<div class="a>\nb', "warning"),
        ('```py ["absent"]\nb\n```', "warning"),
        ("```py source=absent.py\n```", "error"),
        ("```py source=../outside.py\n```", "error"),
        ("```py source=.env\n```", "error"),
    ],
)
def test_mistakes_are_named_at_their_line(parse, text, severity):
    result = parse(f"a\n\n---\n\n{text}", {".env": "KEY", "../outside.py": "KEY"})
    assert result.problems == [("deck.md", 5, severity)]
    assert severity == "warning" or result.nodes(Mark)
    assert "KEY" not in result.body


def test_a_cell_that_would_be_dropped_is_named(parse):
    assert parse("| a |\n|---|\n| b | c |").problems == [("deck.md", 3, "warning")]


@pytest.mark.parametrize(
    ("info", "language", "highlights", "first_line"),
    [
        ("", "", None, None),
        ("C++ []", "c++", "", None),
        ("js[1, 2|2-3]", "js", "1,2|2-3", None),
        ("py [40:]", "py", "", 40),
        ('py ["b"|"a"-"c",1]', "py", "2|1-3,1", None),
        ('py ["[|]"]', "py", "3", None),
        ('{.python code-line-numbers="1|2"}', "python", "1|2", None),
        ("{python}", "python", None, None),
        ("language-r {1,3}", "r", "1,3", None),
    ],
)
def test_fences(parse, info, language, highlights, first_line):
    (code,) = parse(f"```{info}\na\nb\nc [|]\n```").nodes(Code)
    assert code == Code("a\nb\nc [|]", language, highlights, first_line=first_line)


@pytest.mark.parametrize(
    "text",
    [
        "- x\n\n  ```py\n  a < b\n    c\n  ```",
        "1. ```py\n   a < b\n     c\n   ```",
        "> ```py\n> a < b\n>   c\n> ```",
        "<div>\n```py\na < b\n  c\n```\n</div>",
        '<pre><code class="language-py" data-trim>\n  a &lt; b\n    c\n</code></pre>',
        '<pre><code class="py"><script type="text/template">a < b\n  c</script></code></pre>',
    ],
)
def test_code_wherever_it_stands(parse, text):
    assert [(c.text, c.language) for c in parse(text).nodes(Code)] == [("a < b\n  c", "py")]


def test_listings(parse):
    files = {"lib/a.py": "class A:\n    @property\n    def f(self):\n        return 1\n\nx = 2\n"}
    (code,) = parse('``` source=lib/a.py::A.f ["def"|"return"|...]\n```', files).nodes(Code)
    text = "@property\ndef f(self):\n    return 1"
    assert code == Code(text, "python", "2|3", repeats=True, source=code.source)
    assert code.source.parts[-2:] == ("lib", "a.py")
    assert "did you mean 'A.f'" in parse("```source=lib/a.py::A.g\n```", files).messages
