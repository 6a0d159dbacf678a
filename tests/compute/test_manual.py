"""The examples in the manual's page on figures, and the README's, make projects that build."""

import re

import pytest

from support import ROOT


@pytest.mark.parametrize(
    ("document", "results"),
    [
        ("docs/figures.md", ["1.72", "0.71", "33.3%", "The point is at 1.50"]),
        ("README.md", ["0.900", "0.016"]),
    ],
)
def test_the_examples_build(workspace, document, results):
    manual = (ROOT / document).read_text("utf-8")
    files = {}
    examples = re.findall(r"^(`{3,})(\w+)\n(.*?)^\1$", manual, re.M | re.S)
    for _, language, code in (example for example in examples if example[1] != "sh"):
        name = "deck.md" if language == "markdown" else re.match(r"# (\S+)\n", code)[1]
        files[name] = files.get(name, "") + code + "\n"
    for name, text in files.items():
        workspace.write(name, text)
    page = workspace.build(files["deck.md"]).read_text("utf-8")
    for computed in results:
        assert computed in page
