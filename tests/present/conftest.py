import shutil
from pathlib import Path

import pytest

from support import Workspace


@pytest.fixture(scope="session")
def sample_project(tmp_path_factory, needs_browser):
    """A deck that uses all of our syntax, under our theme and under one of reveal.js's."""
    project = Workspace(tmp_path_factory.mktemp("sample"))
    shutil.copytree(Path(__file__).parent / "sample", project.root / "slides")
    stock = project.read("slides/deck.md").replace("---\n", "---\ntheme: black\n", 1)
    project.write("slides/stock.md", stock)
    project.run("build", "--strict")
    return project


@pytest.fixture
def sample(sample_project):
    return sample_project.root / "site/deck.html"


@pytest.fixture
def stock(sample_project):
    return sample_project.root / "site/stock.html"


@pytest.fixture
def tab(tab):
    """No tool may raise an error or ask the network for anything."""
    tab.page.context.on("weberror", lambda error: tab.errors.append(str(error.error)))
    yield tab
    assert (tab.errors, tab.remote) == ([], [])


@pytest.fixture
def drag():
    def across(page, *points):
        page.mouse.move(*points[0])
        page.mouse.down()
        for point in points[1:]:
            page.mouse.move(*point, steps=3)
        page.mouse.up()

    return across
