import html
import re

import pytest

from chalkdeck.render.tex import Formula, Typesetter


class Tex:
    """Typesets strings, and reads back what a viewer would see."""

    def __init__(self):
        self.typesetter = Typesetter(None)

    def deck(self, *sources, **options):
        formulas = [s if isinstance(s, Formula) else Formula((s,), **options) for s in sources]
        return self.typesetter.typeset(formulas)

    def one(self, source, **options):
        return self.deck(source, **options)[0]

    def look(self, source, **options):
        """The visible markup of a formula, or of a result, that has no problem."""
        result = self.one(source, **options) if isinstance(source, str) else source
        assert result.findings == ()
        return result.variants[0].partition("</math>")[2]

    def text(self, result):
        visible = result.variants[0].split("</math>")[-1]
        return html.unescape(re.sub(r"<[^>]*>|[\u200b\s]", "", visible))

    def annotation(self, result):
        return html.unescape(re.search(r'x-tex">(.*)</annotation>', result.variants[0], re.S)[1])


@pytest.fixture(scope="session")
def tex():
    helper = Tex()
    yield helper
    helper.typesetter.close()
