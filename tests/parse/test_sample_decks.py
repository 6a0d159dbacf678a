"""Other people's decks, where they are at hand."""

import csv

from chalkdeck.model import Audience, Element, Math, walk
from chalkdeck.parse import parse_deck
from chalkdeck.project import Project
from support import SHARED, needs_shared

pytestmark = needs_shared
DECKS = SHARED / "decks"
# Two of its separators end in a blank, so reveal-md draws a rule there.
MORE_SLIDES = {"en-second-quantization": ",1,1"}


def read(path):
    deck, diagnostics = parse_deck(Project(path.resolve().parent), path.resolve(), Audience())
    assert [found for found in diagnostics if found.severity == "error"] == []
    return deck, [node for slide in deck.slides for node in walk(slide.body)]


def test_public_decks_split_as_in_reveal_md():
    rows = (DECKS / "real/expected.tsv").read_text("utf-8").splitlines()
    for row in csv.DictReader(rows, delimiter="\t"):
        deck, _ = read(DECKS / "real" / row["deck"] / "slides.md")
        shape = ",".join(str(len(column)) for column in deck.columns)
        assert shape == row["shape"] + MORE_SLIDES.get(row["deck"], ""), row["deck"]
        assert sum(bool(slide.notes) for slide in deck.slides) == int(row["notes"]), row["deck"]


def test_the_machine_learning_review():
    deck, nodes = read(DECKS / "given/ml/slides.md")
    tags = [node.tag for node in nodes if isinstance(node, Element)]
    assert (len(deck.columns), len(deck.slides)) == (23, 167)
    assert (tags.count("table"), tags.count("img")) == (4, 66)
    assert sum(isinstance(node, Math) for node in nodes) == 184


def test_its_pasted_copy():
    deck, nodes = read(DECKS / "given/ml-plain.md")
    assert sum(isinstance(node, Math) for node in nodes) == 168
    assert len(deck.slides) > 30
