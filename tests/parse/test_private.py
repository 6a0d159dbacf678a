import pytest

NOTES = [
    "Note: SECRET",
    "NOTES:\n- SECRET",
    "Note: a\n\nNote: SECRET",
    "::: notes\nSECRET\n:::",
    "::: notes SECRET\n:::",
    "::: {.notes}\n## SECRET\n:::",
    "::: Notes\n</div></hgroup>\n\n---\n\nSECRET\n:::",
    "<div>\n\n::: notes\n</div>\nSECRET\n:::",
    "> ::: notes\n> SECRET\n> :::",
    "::: notes\n::: proof\na\n:::\nSECRET\n:::",
    "::: theorem\nNote: SECRET\n:::",
    '<aside class="notes">SECRET</aside>',
    "- a <ASIDE class='big notes'>b\n- SECRET</ASIDE>",
    '<aside class="notes">\n\n# a\n\n---\n\nSECRET\n</aside>',
    '<!-- .slide: data-notes="SECRET" -->',
    '<div data-notes="SECRET">a</div>',
    'a <!-- .element: data-notes="SECRET" -->',
    '<aside>SECRET</aside><!-- .element: class="notes" -->',
    "costs $x\nNote: SECRET y$",
    "a <b\n::: notes\nSECRET >\n:::",
    "a `b\nNote: SECRET`",
    "```py\nopen\nNote: SECRET",
    "Note: a[^1]\n\n[^1]: SECRET",
]
HIDDEN = [
    "<!-- SECRET -->",
    "a <!-- b\n\nSECRET --> c",
    "<!--\nNote: SECRET\n-->",
    "<!--\n\n---\n\n# SECRET\n-->",
    "<!-- never closed\n\n---\n\nSECRET",
    "![a <!-- SECRET -->](b.png)",
    "<iframe><!-- SECRET --></iframe>",
    "<pre><!-- SECRET --></pre>",
    "a\n\n    <!-- SECRET -->",
    "$a <!-- SECRET --> b$",
    "`a <!-- SECRET\n\n-->",
    "::: solution\nSECRET\n:::",
    "::: solution SECRET\n::: notes\nSECRET\n:::\n\n---\n\n![](figure:SECRET)\n:::",
    "::: solution\n[^1]: SECRET\n<!-- .include: SECRET.md -->\n:::",
    "::: {.wide .solution}\nSECRET\n:::",
    "::: solution\nSECRET",
    "::: note\nSECRET\n:::",
    "::: solutions\nSECRET\n:::",
]


@pytest.mark.parametrize("text", NOTES)
def test_notes_are_heard_and_not_seen(parse, text):
    result = parse(f"shown\n\n{text}")
    assert "SECRET" in "".join(result.notes)
    assert "SECRET" not in repr([(slide.body, slide.attrs) for slide in result.slides])


@pytest.mark.parametrize("text", NOTES + HIDDEN)
def test_private_text_leaves_no_trace(parse, text):
    result = parse(f"shown\n\n{text}", public=True)
    assert "shown" in result.body
    assert "SECRET" not in repr(result.deck)


def test_what_follows_notes_stays_public(parse):
    result = parse("::: notes\na\n:::\nb\n::: proof\nNote: c\n:::\nd", public=True)
    assert "<p>b</>" in result.body
    assert result.body.endswith("<p>d</>")


@pytest.mark.parametrize("text", ["```\nNote: a\n```", "see the note: a", "  Note: a"])
def test_what_is_not_a_marker(parse, text):
    assert parse(text).notes == [""]


@pytest.mark.parametrize("name", ["note", "ntoes", "solutions", "soluton", "speaker-notes"])
def test_a_near_miss_is_an_error(parse, name):
    assert parse(f"a\n\n::: {name}\nb\n:::").problems == [("deck.md", 3, "error")]


@pytest.mark.parametrize("name", ["quotes", "votes", "resolution", "footnotes"])
def test_other_names_become_classes(parse, name):
    result = parse(f"::: {name}\nb\n:::")
    assert (result.body, result.problems) == (f"<div class='{name}'><p>b</></>", [])


def test_comments_that_hide_slides_by_accident_are_named(parse):
    assert parse("a\n<!-- b\n\n---\n\nc").problems == [("deck.md", 2, "warning")]
    assert parse("a\n<!-- b\n\n---\n\nc <!-- d -->").problems == [("deck.md", 2, "warning")]


def test_nothing_is_published_when_settings_cannot_be_read(parse):
    text = "---\ndraft: true\ntitle: [\n---\na"
    assert parse(text, public=True).deck is None
    assert "<p>a</>" in parse(text).body
