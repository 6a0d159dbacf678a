import pytest

from chalkdeck.model import Mark
from chalkdeck.parse import patterns

ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(25))
PAST_A_LIMIT = {
    "quotes": (">" * 5000 + " a", "100 levels"),
    "lists": ("- " * 5000 + "a", "100 levels"),
    "tags": ("<div>" * 5000, "100 levels"),
    "containers": ("::: a\n" * 5000, "100 levels"),
    "spans": ("*a **b " * 200 + "c" + " b** a*" * 200, "100 levels"),
    "many tags": ("<br>" * 20_001, "20,000 HTML tags"),
    "formula": ("$" + "x+" * 10_001 + "$", "20,000 characters"),
    "slides": ("a\n---\n" * 10_001, "10,000 slides"),
    "file": ("a" * 5_000_001, "5 MB"),
    "aliases": (f"---\n{ALIASES}---\n", "aliases"),
    "own alias": ("---\na: &a [*a]\n---\n", "30 levels"),
    "deep settings": ("---\na: " + "[" * 40 + "\n---\n", "30 levels"),
    "long settings": ("---\na: " + "b" * 100_001 + "\n---\n", "100,000 characters"),
    "repeats": ("---\nseparator: ((a{999}){999}){999}\n---\n", "too large"),
    "not a pattern": ("---\nseparator: '***'\n---\n", "not a regular expression"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_refusal_names_its_limit(parse, name):
    text, words = PAST_A_LIMIT[name]
    assert words in parse(text).messages


def test_the_other_slides_survive_a_refusal(parse):
    result = parse("a\n\n---\n\n" + ">" * 500)
    assert (result.bodies[0], len(result.nodes(Mark))) == ("<p>a</>", 1)


@pytest.mark.parametrize("key", ["separator", "verticalSeparator", "notesSeparator"])
def test_a_pattern_that_backtracks_is_stopped(parse, monkeypatch, key):
    monkeypatch.setattr(patterns, "MAX_SECONDS", 0.05)
    result = parse(f"---\n{key}: '(a|aa)+$'\n---\n" + "a" * 80 + "!")
    assert (result.deck, result.problems) == (None, [("deck.md", 2, "error")])


@pytest.mark.parametrize(("copies", "words"), [(1, "16 files deep"), (4, "10,000 slides")])
def test_includes_are_bounded(parse, copies, words):
    files = {f"{n}.md": "x\n" + f"<!-- .include: {n + 1}.md -->\n" * copies for n in range(20)}
    assert words in parse("<!-- .include: 0.md -->", files).messages
