"""Includes, link definitions, footnotes and citations."""

import pytest

from chalkdeck.model import Element, Math

PART = "---\ntitle: P\ntitleSlide: true\nmacros: {R: r}\n---\n## a {#a}\n$x$\n# b\n## c {#c}"


def test_a_whole_file_keeps_its_columns_macros_and_path(parse):
    result = parse("## x\n<!-- .include: sub/p.md -->\n## y", {"sub/p.md": PART})
    assert [slide.title for slide in result.slides] == ["x", "P", "a", "b", "c", "y"]
    assert result.shape == [1, 2, 2, 1]
    assert (result.slides[2].path.name, result.slides[2].macros) == ("p.md", {"\\R": "r"})
    assert (result.slides[0].macros, result.lines(Math)) == ({}, [7])


def test_single_slides_join_the_column_and_leave_no_empty_slide(parse):
    text = "x\n\n---\n\n<!-- .include: p.md#c -->\n<!-- .include: p.md#a -->\n\n----\n\ny"
    result = parse(text, {"p.md": PART + "\n## d\n::: broken"})
    assert [slide.title for slide in result.slides] == ["", "c", "a", ""]
    assert (result.shape, result.problems) == ([1, 3], [])


def test_an_include_above_the_first_heading_comes_first(parse):
    result = parse("<!-- .include: p.md -->\n\n# x", {"p.md": "## a"})
    assert [slide.title for slide in result.slides] == ["a", "x"]


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("deck.md", "cycle: deck.md > deck.md"),
        ("absent.md", "not found"),
        ("p.md#cc", "did you mean 'c'"),
        ("../outside.md", "outside the project"),
        (".hidden/p.md", "hidden"),
        ("a.py", "Markdown"),
    ],
)
def test_bad_includes(parse, target, words):
    files = {"p.md": PART, "../outside.md": "x", ".hidden/p.md": "x", "a.py": "x"}
    result = parse(f"x\n\n<!-- .include: {target} -->", files)
    assert result.problems == [("deck.md", 3, "error")]
    assert words in result.messages


def test_a_fault_in_an_included_file_is_reported_there_once(parse):
    result = parse("<!-- .include: p.md -->\n" * 2, {"p.md": "---\na: b\n---\n\n:::"})
    assert result.problems == [("p.md", 5, "warning")]


def test_an_included_draft_is_private(parse):
    arguments = "x\n<!-- .include: p.md -->", {"p.md": "---\ndraft: true\n---\ny"}
    assert parse(*arguments).shape == [1, 1]
    assert parse(*arguments, public=True).bodies == ["<p>x</>"]


def test_a_repeated_id_is_a_warning(parse):
    assert parse("## a {#x}\n## b {#x}").problems == [("deck.md", 2, "warning")]


def test_link_definitions_hold_across_the_deck(parse):
    text = "[a][R] [b]\n\n---\n\n[b]\n\n[b]: own\n\nNote: x\n\n[r]: http://a.org/$b$ 'T'"
    assert parse(text, public=True).bodies == [
        "<p><a href='http://a.org/$b$' title='T'>a</> <a href='own'>b</></>",
        "<p><a href='own'>b</></>",
    ]


def test_a_footnote_is_shown_on_the_slide_that_cites_it(parse):
    result = parse("a[^n] b^[in line] c[^n]\n\n---\n\nd\n\n[^n]: *See* $x$")
    one, two = (f"<sup class='footnote-ref'>{n}</>" for n in (1, 2))
    assert result.bodies == [
        f"<p>a{one} b{two} c{one}</><div class='footnotes'>"
        "<p><sup>1</> <em>See</> «x»</><p><sup>2</> in line</></>",
        "<p>d</>",
    ]
    assert result.lines(Math) == [7]


CITING = "---\nbibliography: works.bib\n---\n"
WORKS = {
    "works.bib": r"""
@book{one, author={M{\"u}ller, Anna}, title={On {B}ig $k$ \& 5\%}, year=1997, publisher={Press}}
@article{two, author={A. Bee and C. van Dee}, title={First}, year=2001, journal={J}, pages={1--3}}
@article{again, author={A. Bee and C. van Dee}, title={Second}, year=2001}
@misc{many, author={E. Eff and G. Gee and H. Itch}, title={Third}}
"""
}


def test_citations(parse):
    result = parse(CITING + "[see @one, p. 3; @many] [-@two] [@again]", WORKS)
    assert [a.children[0] for a in result.nodes(Element) if "citation" in a.classes] == [
        "(see Müller 1997, p. 3; Eff et al. n.d.)",
        "(2001a)",
        "(Bee and van Dee 2001b)",
    ]
    assert (result.slides[1].attrs["id"], result.problems) == ("references", [])
    assert "<li>A. Bee, C. van Dee (2001a). First. <em>J</>, 1–3.</>" in result.bodies[1]
    assert "<li>A. Müller (1997). On Big «k» & 5%. <em>Press</>.</></>" in result.bodies[1]


def test_works_cited_only_in_private_are_not_listed(parse):
    text = CITING + "a\n::: solution\n[@one]\n:::\nNote: [@two]"
    assert parse(text, WORKS).shape == [1, 1]
    assert parse(text, WORKS, public=True).shape == [1]


def test_many_references_are_paginated(parse):
    works = "".join(f"@book{{k{n}, author={{A{n}}}, title={{T}}, year=1}}\n" for n in range(20))
    result = parse(CITING + " ".join(f"[@k{n}]" for n in range(20)), {"works.bib": works})
    assert [body.count("<li>") for body in result.bodies[1:]] == [8, 8, 4]


def test_faults_in_citations(parse):
    assert "did you mean 'one'" in parse(CITING + "[@onne]", WORKS).messages
    assert parse(CITING + "[@one]").problems == [("deck.md", 2, "warning")]
    broken = {"works.bib": "\n@book{one, title=}"}
    assert parse(CITING + "[@one]", broken).problems == [("works.bib", 2, "warning")]
