import os

import pytest

from chalkdeck.browser import find_browser, launch_browser
from chalkdeck.diagnostics import UserError
from support import Tab, Workspace


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path / "project")


@pytest.fixture(scope="session")
def needs_browser():
    try:
        return find_browser()
    except UserError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def browser(needs_browser):
    with launch_browser() as launched:
        yield launched


@pytest.fixture
def tab(browser):
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    yield Tab(context)
    context.close()
