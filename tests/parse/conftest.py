import itertools
import re

import pytest

from chalkdeck.model import Audience, Element, Math, walk
from chalkdeck.parse import parse_deck
from chalkdeck.project import Project


class Result:
    """A parsed deck, in forms that are short to assert on."""

    def __init__(self, root, deck, diagnostics):
        self.root, self.deck, self.diagnostics = root, deck, diagnostics
        self.slides = deck.slides if deck else []
        self.shape = [len(column) for column in deck.columns] if deck else []
        self.bodies = [sketch(slide.body) for slide in self.slides]
        self.notes = [sketch(slide.notes) for slide in self.slides]
        self.body = "".join(self.bodies)
        self.problems = [(d.path.name, d.line, d.severity) for d in diagnostics]
        self.messages = "\n".join(f"{d.message} {d.hint}" for d in diagnostics)

    def nodes(self, kind):
        return [n for slide in self.slides for n in walk(slide.body) if isinstance(n, kind)]

    def lines(self, kind, tag=None):
        """Where the nodes of this kind stand in their files."""
        return [
            slide.line + node.line
            for slide in self.slides
            for node in walk(slide.body)
            if isinstance(node, kind) and getattr(node, "tag", None) == tag
        ]


def sketch(nodes):
    """A tree as terse HTML, with formulas in «»."""
    parts = []
    for node in nodes:
        if isinstance(node, str):
            parts.append(node)
        elif isinstance(node, Element):
            attrs = "".join(f" {name}={value!r}" for name, value in node.attrs.items())
            parts.append(f"<{node.tag}{attrs}>{sketch(node.children)}</>")
        else:
            parts.append(f"«{node.tex}»" if isinstance(node, Math) else repr(node))
    return re.sub(r"\s*\n\s*", "\n", "".join(parts)).replace(">\n<", "><").strip()


@pytest.fixture(scope="session")
def parse(tmp_path_factory):
    """parse(text, files={name: text}, public=False), in a new project."""
    base, numbers = tmp_path_factory.mktemp("decks").resolve(), itertools.count()

    def run(text, files=None, public=False):
        root = base / str(next(numbers))
        for name, content in {"deck.md": text, **(files or {})}.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        audience = Audience(False, False, False) if public else Audience()
        return Result(root, *parse_deck(Project(root), root / "deck.md", audience))

    return run
