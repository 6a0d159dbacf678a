import pytest

from chalkdeck.model import Audience, Math, walk
from chalkdeck.parse import parse_deck
from chalkdeck.project import Project
from chalkdeck.render.tex import Formula
from support import SHARED, needs_shared


def formulas_of(path):
    deck, _ = parse_deck(Project(path.parent), path, Audience())
    return [
        Formula((node.tex,), node.display, node.verbatim, slide.path, slide.macros)
        for slide in deck.slides
        for node in walk(slide.body + slide.notes)
        if isinstance(node, Math)
    ]


@needs_shared
@pytest.mark.parametrize(("folder", "at_least"), [("given", 300), ("real", 500)])
def test_every_formula_of_other_peoples_decks_is_typeset(tex, folder, at_least):
    count = 0
    for path in (SHARED / "decks" / folder).resolve().rglob("*.md"):
        formulas = formulas_of(path)
        count += len(formulas)
        for formula, result in zip(formulas, tex.deck(*formulas), strict=True):
            # Their authors' own slips: a bare percent sign, and a reference to nothing.
            slips = ("% starts", "no equation has")
            assert all(f.message.startswith(slips) for f in result.findings), (path, formula)
    assert count >= at_least
