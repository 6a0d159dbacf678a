import re

import pytest

DECK = """
---
bibliography: refs.bib
---
# Shown

Public words [@open] and [a draft](draft.md).

<!-- SECRETcomment -->

::: notes
SECRETnoteblock ![](noted.png) [sheet](noted.csv) [@noted] `value:noted` and a footnote[^n]

![](figure:noted_figure)
:::

<aside class="notes">SECRETnoteaside</aside>

[^n]: SECRETnotefootnote

Note: SECRETnoteline

---

<!-- .slide: data-notes="SECRETnoteattribute" -->
## Exercise

::: solution
SECRETsolutiontext $\\text{SECRETsolutionmath}$ ![](solved.png) [key](solved.csv) [@solved]
`value:solved` and a footnote[^s]

![](figure:solved_figure)
:::

[^s]: SECRETsolutionfootnote

---

<!-- .include: draft.md -->

---

<!-- .slide: data-visibility="hidden" data-background="hidden.png" -->
## SECREThiddentitle

$\\newcommand{\\kept}{K}$ $\\text{SECREThiddenmath}$ [@hidden]

---

## Last

$\\kept$
"""
FIGURES = """
from chalkdeck import figure, value

@value
def noted(): return "SECRETnotevalue"

@value
def solved(): return "SECRETsolutionvalue"

@figure
def noted_figure(ax): ax.set_title("SECRETnotefigure")

@figure
def solved_figure(ax): ax.set_title("SECRETsolutionfigure")
"""
KINDS = ["block", "aside", "line", "attribute", "footnote", "value"]
NOTES = {f"note{kind}" for kind in KINDS}
SOLUTIONS = {f"solution{kind}" for kind in ["text", "math", "footnote", "value", "source"]}


@pytest.fixture
def secrets(workspace, png, contents):
    workspace.write("slides/deck.md", DECK)
    workspace.write("slides/figures.py", FIGURES)
    workspace.write("slides/draft.md", "---\ndraft: true\n---\n# SECRETdraft ![](drafted.png)")
    sources = {"open": "Public", "noted": "SECRETnotesource", "solved": "SECRETsolutionsource"}
    sources["hidden"] = "SECREThiddensource"
    entry = "@book{%s, author={Group}, title={{%s}}, publisher={P}, year=2000}\n"
    workspace.write("slides/refs.bib", "".join(entry % pair for pair in sources.items()))
    owners = {"noted": "note", "solved": "solution", "drafted": "draft", "hidden": "hidden"}
    for name, owner in owners.items():
        workspace.write(f"slides/{name}.png", png(mark=f"SECRET{owner}picture "))
        workspace.write(f"slides/{name}.csv", f"SECRET{owner}file")

    def found():
        everything = contents(workspace.root / "public")
        assert b"Public words" in everything
        assert workspace.root.parent.name.encode() not in everything
        return {word.decode() for word in re.findall(rb"SECRET([a-z]+)", everything)}

    return found


@pytest.mark.parametrize("kind", ["site", "html", "pdf", "pptx"])
def test_private_content_is_there_only_when_asked_for(workspace, secrets, contents, kind, request):
    if kind in ("pdf", "pptx"):
        request.getfixturevalue("needs_browser")
    workspace.run("export", kind, "--notes", "--solutions")
    asked = secrets()
    assert asked >= NOTES | SOLUTIONS
    assert [word for word in asked if not word.startswith(("note", "solution"))] == []

    assert workspace.run("export", kind).stderr == ""
    assert secrets() == set()
    everything = contents(workspace.root / "public")
    assert not re.search(rb"noted\.|solved\.|drafted|hidden\.png|draft\.(md|html|pdf)", everything)
    assert b'/Subtype": "/Image' not in everything


@pytest.mark.parametrize(("option", "word"), [("--notes", "note"), ("--solutions", "solution")])
def test_each_option_gives_only_its_own(workspace, secrets, option, word):
    workspace.run("export", "site", option)
    found = secrets()
    assert {f"{word}picture", f"{word}file", f"{word}figure", f"{word}source"} <= found
    assert all(each.startswith(word) for each in found)


def test_a_plain_export_removes_an_earlier_private_one_of_another_format(workspace, secrets):
    workspace.run("export", "html", "slides/deck.md", "--notes")
    workspace.run("export", "site", "slides/deck.md", "--solutions")
    assert "Removed the earlier site export" in workspace.run("export", "html").stdout
    assert secrets() == set()


@pytest.mark.parametrize("source", ["slides/a.md", "slides"])
def test_a_draft_alone_is_an_error(workspace, source):
    workspace.write("slides/a.md", "---\ndraft: true\n---\n# Soon")
    assert "is a draft" in workspace.run("export", "site", source, status=1).stderr
    assert not (workspace.root / "public").exists()
