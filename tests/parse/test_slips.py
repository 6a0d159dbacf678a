"""What is easily written by mistake is kept or named, and never lost or published in silence."""

import pytest


@pytest.mark.parametrize(
    "text",
    [
        "List<int> and vector<T> or Set<S>, then press <Enter> now",
        "If a<b and c>d",
        "<your name here>",
        "copy <file-name> there",
    ],
)
def test_words_in_angle_brackets_stay(parse, text):
    result = parse(text)
    assert text in result.body and result.problems == []


@pytest.mark.parametrize(
    ("text", "body"),
    [
        ("a<BR>b", "<p>a<br></>b</>"),
        ("a <grid>b</grid>", "<p>a <grid>b</></>"),
        ("a <B>b</B>", "<p>a <b>b</></>"),
        ("a <input disabled>", "<p>a <input disabled=''></></>"),
    ],
)
def test_html_is_still_html(parse, text, body):
    assert parse(text).body == body


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("![x](figures:wave)", "figure:NAME"),
        ("![x](Figure:wave)", "figure:NAME"),
        ("```python src=a.py::f\n```", "source=PATH"),
        ("```python source = a.py\n```", "source=PATH"),
        ("<!-- include: _part.md -->", "includes nothing"),
        ("<!-- .include _part.md -->", "includes nothing"),
        (r"So $x + \frac{a}{b} here.", "not closed"),
        ("So $x^2 here.", "not closed"),
        ("$$\na + b\n\nText", "not closed"),
    ],
)
def test_a_slip_is_named_at_its_line(parse, text, message):
    result = parse(f"## Title\n\n{text}\n")
    assert result.problems == [("deck.md", 3, "warning")] and message in result.messages


@pytest.mark.parametrize(
    "text", ["It costs $5 or $10.", "| a |\n|---|\n| $$ |", "<!-- include a picture here -->"]
)
def test_what_only_looks_like_a_slip_passes(parse, text):
    assert parse(text).problems == []


@pytest.mark.parametrize(
    "text",
    [
        "## Answer {.solution}\n\nSECRET",
        '<!-- .slide: class="solution" -->\n\nSECRET',
        "[SECRET]{.solution}",
        '<div class="solution">\n\nSECRET\n\n</div>',
        '<div class="notes">SECRET</div>',
        '- SECRET <!-- .element: class="fragment solution" -->',
    ],
)
def test_a_private_class_is_left_out_of_hand_outs_with_a_warning(parse, text):
    deck = f"Open\n\n---\n\n{text}\n"
    assert "SECRET" in parse(deck).body and parse(deck).problems == []
    public = parse(deck, public=True)
    assert "SECRET" not in repr(public.deck) and "left out" in public.messages


@pytest.mark.parametrize(
    "head",
    ["<!-- a remark -->\n---\ndraft: true", "---\nDraft: true", "---\ntitle: A\ndrafts: yes"],
)
def test_a_draft_written_another_way_is_a_draft(parse, head):
    assert parse(f"{head}\n---\n\nText\n").deck.settings.draft


def test_a_comment_and_a_rule_are_not_front_matter(parse):
    assert "Goal: learn" in parse("<!-- a remark -->\n\n---\nGoal: learn\n\n---\n\nText\n").body


def test_citations_parted_by_a_comma_and_titles_with_logos(parse):
    works = r"""
        @book{a, author={Group One}, title={The {\TeX}book, \mbox{again}}, year=1984}
        @book{b, author={Group Two}, title={B}, year=1990}
    """
    result = parse("---\nbibliography: r.bib\n---\nSee [@a,@b].\n", {"r.bib": works})
    assert "(One 1984; Two 1990)" in result.body and "The TeXbook, again" in result.body
