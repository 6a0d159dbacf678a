import pytest

from chalkdeck.model import Audience, Code, Element, Math
from chalkdeck.parse import parse_deck
from chalkdeck.project import Project


def with_separators(horizontal, vertical, text):
    return f"---\nseparator: '{horizontal}'\nverticalSeparator: '{vertical}'\n---\n{text}"


@pytest.mark.parametrize(
    ("horizontal", "vertical", "text"),
    [
        ("^---", "^--", "a\n---\nb\n--\nc"),
        ("---", "----", "a\n---\nb\n----\nc"),
        ("----", "---", "a\n----\nb\n---\nc"),
        ("<!--s-->", "<!--v-->", "a <!--s--> b\n<!--v-->\nc"),
        (r"^\s*---\s*$", r"^\s*-v-\s*$", "a\n\n --- \n\nb\n\n-v-  \n\nc"),
        (r"\r\n===\r\n", r"\r\n==\r\n", "a\n===\nb\n==\nc"),
        (r"^\n\n\n", r"^\n\n", "a\n\n\n\nb\n \n\n\nc"),
        ("<hr>", "^>>>$", "a\n<hr>\nb\n>>>\nc"),
    ],
)
def test_custom_separators(parse, horizontal, vertical, text):
    result = parse(with_separators(horizontal, vertical, text))
    assert (result.shape, result.bodies) == ([1, 2], ["<p>a</>", "<p>b</>", "<p>c</>"])


def test_a_lookahead_separator_is_horizontal_and_takes_no_text(parse):
    result = parse(with_separators("^(?=## )", "^-v-$", "a\n## b\n## c"))
    assert (result.shape, result.bodies[1]) == ([1, 1, 1], "<h2>b</>")


@pytest.mark.parametrize(
    "text",
    [
        "```\na\n---\nb\n```",
        "````md\n```py\n---\n```\n````",
        "- ~~~\n  ---\n  ~~~",
        "a `---` b $x --- y$",
        "| a |\n|---|\n| b |",
        "<pre>\n---\n</pre>",
        "<!--\n---\n-->",
        "http://example.org/a---b",
        "::: notes\n---\n:::",
    ],
)
def test_a_separator_does_not_count_inside(parse, text):
    assert parse(with_separators("---", "^-v-", f"{text}\n\n---\n\nend")).shape == [1, 1]


@pytest.mark.parametrize("stray", ["$$", "$5", "`", "<div>", "</section>", "\\[", "<code>", "<a b"])
def test_a_stray_delimiter_swallows_no_slide(parse, stray):
    result = parse(f"a {stray} b\n\n---\n\nc {stray} d\n\n---\n\ne")
    assert (result.shape, result.bodies[2]) == ([1, 1, 1], "<p>e</>")


def test_an_unclosed_fence_ends_with_its_slide(parse):
    result = parse("```py\na\n\n---\n\n```py\nb\n```")
    assert [code.text for code in result.nodes(Code)] == ["a", "b"]
    assert result.problems == [("deck.md", 1, "warning")]


def test_empty_slides_are_kept(parse):
    assert parse("---\ntitle: t\n---\n---\na\n\n---\n").bodies == ["", "<p>a</>", ""]


def test_headings_split_a_deck_with_no_separator(parse):
    result = parse("intro\n## a\n# B\n\nShort.\n## c\n### d\n::: proof\n## e\n:::\n# F\n- g")
    assert result.shape == [2, 2, 1]
    assert [slide.title for slide in result.slides] == ["", "a", "B", "c", "F"]
    assert [slide.attrs.get("class") for slide in result.slides][2:] == ["divider", None, None]


@pytest.mark.parametrize(("theme", "expected"), [("chalk", "divider"), ("white", None)])
def test_our_theme_has_dividers_between_separators_too(parse, theme, expected):
    result = parse(f"---\ntheme: {theme}\n---\n# a\n\n---\n\n## b")
    assert [slide.attrs.get("class") for slide in result.slides] == [expected, None]


def test_split_can_be_chosen(parse):
    assert parse("---\nsplit: headings\n---\n# a\n## b\n\n---\n\n## c").shape == [2, 1]
    assert parse("---\nsplit: separators\n---\n# a\n## b").shape == [1]


def test_a_slide_comment_above_a_heading_goes_with_it(parse):
    result = parse('<!-- .slide: id="a" -->\n## a\n\n<!-- .slide: id="b" -->\n## b')
    assert [slide.attrs["id"] for slide in result.slides] == ["a", "b"]


def test_a_crowded_slide_names_the_setting(parse):
    result = parse("a\n\n---\n\n" + "## h\n" * 5)
    assert result.problems == [("deck.md", 5, "warning")]
    assert "split: headings" in result.messages


def test_the_title_slide_heads_the_first_column(parse):
    head = "---\ntitle: <A> $x$\ndescription: d\nauthor: [B, C]\ndate: 2025-03-04\n"
    head += "titleSlide: true\n---\n"
    result = parse(head + "## a\n# b")
    assert result.shape == [2, 1]
    assert result.slides[0].body[0].children[0] == "<A> "
    assert result.bodies[0] == (
        "<h1><A> «x»</><p class='subtitle'>d</><p class='author'>B, C</>"
        "<p class='date'>2025-03-04</>"
    )
    assert (parse(head + "# b").shape, parse(head).shape) == ([1, 1], [1])


CLEAN = (
    "---\ntitle: t\n---\n# a\n\n$x$\n\nNote: n\n\n---\n\n```py\nb\n```\n\n----\n\n"
    "::: proof\nc\n:::\n"
)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r\n", 9),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \n"),
        CLEAN.replace("\n", "  \n"),
        CLEAN.replace("\n", "\t\n"),
        CLEAN.rstrip(),
        "\n" + CLEAN,
    ],
)
def test_files_as_people_save_them(parse, saved):
    result, clean = parse(saved), parse(CLEAN)
    assert (result.shape, result.bodies, result.notes) == ([1, 2], clean.bodies, clean.notes)
    assert (result.deck.title, result.problems) == ("t", [])


def test_two_blanks_still_break_a_line(parse):
    assert parse("a\n\n---  \n\nb  \nc").bodies[1] == "<p>b<br></>\nc</>"


def test_unreadable_and_empty_files_say_so(parse):
    result = parse(b"a\ncaf\xe9")
    assert (result.deck, result.problems) == (None, [("deck.md", 2, "error")])
    assert "UTF-8" in result.messages
    assert "is empty" in parse(" \n").messages


def test_long_pasted_text_is_paginated(parse):
    lists = "\n\n".join("\n".join(f"• point {n}.{k}" for k in range(4)) for n in range(8))
    result = parse(f"{lists}\n\nThe algorithm\n\ndef f(x):\n    return *x*\n\nwhile $x$:\n  y")
    assert [body.count("<li>") for body in result.bodies] == [8, 8, 8, 8, 0]
    assert result.slides[-1].title == "The algorithm"
    assert result.nodes(Code)[0].text == "def f(x):\n    return *x*"
    assert "«x»:<br></>\ny" in result.body
    assert (result.lines(Code), result.lines(Math)) == ([43], [46])


@pytest.mark.parametrize(
    "table",
    [
        "| a | b | | -- | :- | | 1 | x y | | 2 | z |",
        "a | b -- | -- 1 | x y 2 | z",
    ],
)
def test_a_pasted_table_gets_its_rows_back(parse, table):
    result = parse("Words.\n\n" * 20 + table)
    cells = [node.children for node in result.nodes(Element) if node.tag in ("th", "td")]
    assert cells == [("a",), ("b",), ("1",), ("x y",), ("2",), ("z",)]


def test_pasted_titles_start_slides_and_run_on(parse):
    result = parse("The talk\n\nPart one\n\n" + "Words.\n\n" * 12 + "Part two" + "\n\nWords." * 5)
    assert [slide.title for slide in result.slides] == ["The talk", *["Part one"] * 2, "Part two"]


def test_an_edit_leaves_the_other_bodies_the_same_objects(parse):
    text = "a\n\n---\n\n$b$\n\n---\n\n```py source=f.py\n```\n\n---\n\nc[^1]\n\n[^1]: d"
    before = parse(text, {"f.py": "x = 1"})
    (before.root / "deck.md").write_text(f"new\nlines {text}", "utf-8")
    after, _ = parse_deck(Project(before.root), before.root / "deck.md", Audience())
    same = [a.body is b.body for a, b in zip(before.slides, after.slides, strict=True)]
    assert same == [False, True, True, True]
