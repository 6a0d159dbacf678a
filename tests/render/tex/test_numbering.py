import re

import pytest

from chalkdeck.render.tex import Formula


def env(name, body):
    return rf"\begin{{{name}}}{body}\end{{{name}}}"


@pytest.mark.parametrize(
    ("source", "tags"),
    [
        (env("equation", "a"), ["1"]),
        (env("equation*", "a"), []),
        (env("equation", r"a \nonumber"), []),
        (env("equation", r"a \tag{x}"), ["x"]),
        (env("equation", r"a \\ b"), ["1"]),
        (env("equation", env("split", r"a &= b \label{l} \\ &= c")), ["1"]),
        (env("align", r"a \\ b"), []),
        (env("align", r"a \label{l} \\ b \\"), ["1", "2"]),
        (env("align", r"a \notag \\ b"), ["1"]),
        (env("align", r"a \tag{x} \\ b"), ["x"]),
        (env("align", r"a \tag{x} \\ b \label{l}"), ["x", "1"]),
        (env("align", env("cases", r"a \\ b") + r"\label{l}"), ["1"]),
        (env("align*", r"a \\ b \label{l}"), ["1"]),
        (env("alignat", r"{1} a &= b \label{l}"), ["1"]),
        (env("gather", r"a \label{l} \\ b"), ["1", "2"]),
        (env("eqnarray", r"a &=& b \nonumber \\ &=& c"), ["1"]),
        (env("multline", r"a \label{l} \\ + b \\ + c"), ["1"]),
        (env("aligned", r"a \\ b \label{l}"), ["1"]),
        (env("aligned", r"a \tag{x} \\ b \tag{y}"), ["x", "y"]),
        (env("equation", "a") + env("equation", "b"), ["1", "2"]),
        (r"\label{l}" + env("equation", "a"), ["1"]),
        (r"a \label{l}", ["1"]),
        (r"a \tag{x}", ["x"]),
        (r"\def\be{\begin{equation}}\def\ee{\end{equation}} \be a \ee", ["1"]),
    ],
)
def test_which_rows_are_numbered(tex, source, tags):
    result, following = tex.deck(source, env("equation", "z"))
    assert result.findings == ()
    assert result.display
    assert re.findall(r"\((\w+)\)", tex.text(result)) == tags
    spoken = re.sub(r"<[^>]*>", "", result.variants[0].partition("<annotation")[0])
    assert re.findall(r"\((\w+)\)", spoken) == tags
    assert "eqn-num" not in result.variants[0]
    assert tex.text(following) == f"z({sum(tag.isdigit() for tag in tags) + 1})"


def test_references_go_both_ways_and_follow_an_inserted_equation(tex):
    deck = [r"\eqref{b}", r"x \label{a}", r"y \label{b}", r"\ref{a}"]
    assert [tex.text(r) for r in tex.deck(*deck)] == ["(2)", "x(1)", "y(2)", "1"]
    moved = tex.deck(env("equation", "w"), *deck)
    assert [tex.text(r) for r in moved] == ["w(1)", "(3)", "x(2)", "y(3)", "2"]


def test_a_reference_shows_a_tag(tex):
    *_, result = tex.deck(r"x \tag{$\star$} \label{a\_b}", r"\overset{\eqref{a_b}}{=}")
    assert "(⋆)" in tex.text(result)


def test_the_label_of_an_unnumbered_row_passes_to_the_next(tex):
    rows, reference = tex.deck(env("align", r"\label{l} a \nonumber \\ b"), r"\eqref{l}")
    assert (rows.findings, tex.text(reference)) == ((), "(1)")


def test_labels_are_sought_in_their_own_file_first(tex):
    sources = [("a", r"x\label{l}"), ("b", r"y\label{l}"), ("b", r"\ref{l}"), ("c", r"\ref{l}")]
    results = tex.deck(*(Formula((source,), scope=scope) for scope, source in sources))
    assert [tex.text(result) for result in results[2:]] == ["2", "1"]
    assert not any(result.findings for result in results)


def test_unknown_and_repeated_labels_are_warned_of_and_marked(tex):
    first, second, reference = tex.deck(r"x\label{force}", r"y\label{force}", r"\eqref{froce}")
    assert first.findings == ()
    assert "already" in second.findings[0].message
    assert reference.findings[0].hint == "did you mean 'force'?"
    assert tex.text(reference) == "(??)"
    assert all(r.variants[0].startswith('<span class="cd-problem"') for r in (second, reference))


def test_variants_share_one_number(tex):
    live, following = tex.deck(Formula((r"a\label{l}", r"b\label{l}")), env("equation", "c"))
    assert live.findings == ()
    assert ["<mtext>(1)</mtext>" in variant for variant in live.variants] == [True, True]
    assert tex.text(following) == "c(2)"


def test_a_tag_that_refers_to_itself_ends(tex):
    assert tex.one(r"x \tag{\ref{l}} \label{l}").findings
