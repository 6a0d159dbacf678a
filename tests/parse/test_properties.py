"""Seeded fuzzing. FUZZ_EXAMPLES=20000 makes it a long run."""

import os
import re

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from chalkdeck.model import Code, Element, Math, plain_text, walk

seeded = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", "150")),
    derandomize=True,
    deadline=None,
    database=None,
)

MARKS = [
    *"$`*_[](){}|\\<>#&\"' \t\n\n\n:-=^@!•é\ufdd0",
    *["$$", "\\(", "\\)", "\\[", "\\]", "\\begin{align}", "\\end{align}", "\\value{", "\n\n"],
    *["\n---\n", "\n----\n", "\n```", "\n~~~", "\n# ", "\n## ", "\n- ", "\n1. ", "\n> ", "\n    "],
    *["\n::: ", "\n:::\n", "columns", "column", "quiz", "proof", "\n. . .\n", "\n|-|-|\n", "[x] "],
    *["[^a]", "\n[^a]: ", "\n[a]: ", "[@a]", "![", "](", "figure:", "value:", "source=", "{#a .b}"],
    *["<div>", "</div>", "<b>", "<table>", "<td>", "<svg>", "<template>", "<a href=", "http://a"],
    *["word", "a b.png", "1", "&#xFDD0;0&#xFDD1;"],
]
PRIVATE_MARKS = [
    *["<!--", "-->", "<!-- .element: ", "<!-- .slide: ", "<!-- .include: ", "\nNote:", "notes"],
    *["solution", '<aside class="notes">', "</aside>", "<pre>", "</pre>", "<code>", "<script>"],
]
SETTING_MARKS = [
    *"\n\n[]{},'\"#|>\t-?",
    *[
        ": ",
        "\n  ",
        "&a ",
        "*a",
        "<<: ",
        "!!int ",
        "!x ",
        "1",
        "1e999",
        ".nan",
        "true",
        "x",
        "\\ud800",
    ],
    *(f"\n{key}: " for key in ("title", "author", "css", "macros", "revealOptions", "separator")),
    *(f"\n{key}: " for key in ("slides", "plugins", "draft", "mermaid", "split", "figureTimeout")),
    *["width: ", "math: ", "macros: ", "markdown: ", "theme: ", "name: ", "extra_css: "],
]


def soup(marks, size=40):
    return st.lists(st.sampled_from(marks), max_size=size).map("".join)


@seeded
@given(soup(MARKS + PRIVATE_MARKS), st.booleans(), st.booleans())
def test_any_text_gives_a_clean_tree(parse, text, public, pasted):
    result = parse("x\n\n" * (20 if pasted else 1) + text, public=public)
    last_line = text.count("\n") + 42
    assert all(1 <= found.line <= last_line for found in result.diagnostics)
    for node in walk(node for slide in result.slides for node in slide.body + slide.notes):
        if isinstance(node, Element):
            assert not node.tag.startswith("?")
            assert not any(name.startswith("data-cd-") for name in node.attrs)
    assert "&#x" in text or "\\ufdd0" not in repr(result.deck)


@seeded
@given(soup(SETTING_MARKS, 15))
def test_any_settings_give_a_deck_or_an_error(parse, text):
    for result in (parse(f"---\ntitle: t\n{text}\n---\nx"), parse("x", {"reveal-md.json": text})):
        assert result.deck or "error" in [found.severity for found in result.diagnostics]


# Marks that may turn the words after them into a URL, an attribute or a definition are left out.
VISIBLE = [m for m in MARKS if not re.search(r"[<\]{|]|source|```|~~~|:::|value:", m)]


@seeded
@given(st.lists(soup(VISIBLE, 5), max_size=8))
def test_no_word_is_lost(parse, gaps):
    result = parse("x\n\n" + "".join(f"{gap} w{n}w " for n, gap in enumerate(gaps)))
    assert re.findall(r"w(\d)w", result.body) == [str(n) for n in range(len(gaps))]


@seeded
@given(soup([m for m in MARKS if "`" not in m and "~" not in m], 15), soup(MARKS, 15))
def test_notes_stay_private_whatever_surrounds_them(parse, before, after):
    for private in ("\nNote: SECRET ", "\n::: notes\nSECRET ", "\n::: solution\nSECRET "):
        assert "SECRET" not in repr(parse(f"x {before}{private}{after}", public=True).deck)


@seeded
@given(soup([m for m in MARKS + PRIVATE_MARKS if "\ufdd0" not in m]))
def test_a_fence_keeps_its_text(parse, text):
    fence = "`" * 11
    expected = "\n".join(row.rstrip(" \t") for row in f"x{text}x".split("\n"))
    if fence not in text:
        assert [c.text for c in parse(f"{fence}\nx{text}x\n{fence}").nodes(Code)] == [expected]


@seeded
@given(
    soup([*"ab1_^*|<>&{}[]()+-=~ ", "\\\\", "\\{", "\\alpha "], 15),
    st.sampled_from(["{}", "- *{}*", "## {}", "| h |\n|-|\n| {} |", "<div>{}</div>", "[{}](a)"]),
    st.sampled_from(["$", "$$"]),
)
def test_a_formula_arrives_unchanged(parse, middle, place, dollars):
    tex = f"x{middle}y"
    assert [m.tex for m in parse(place.format(dollars + tex + dollars)).nodes(Math)] == [tex]


@seeded
@given(soup(["a", "b c", " ", "*", "**", "_", "\n", "\n\n", "\n- ", "\n1. ", "\n> ", "[d](e)"], 20))
def test_plain_markdown_agrees_with_commonmark(parse, text):
    text = "\n".join(row.rstrip() for row in f"x\n\n{text}".split("\n"))
    expected = LexborHTMLParser(MarkdownIt().render(text)).body
    result = parse(f"---\nsplit: separators\n---\n{text}")
    if not result.nodes(Code):
        assert [e.tag for e in result.nodes(Element)] == [n.tag for n in expected.traverse()][1:]
        assert plain_text(result.slides[0].body) == " ".join(expected.text().split())
