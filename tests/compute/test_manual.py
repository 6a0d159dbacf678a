"""The examples in the manual's page on figures make a project that builds."""

import re

from support import ROOT


def test_the_examples_build(workspace):
    manual = (ROOT / "docs/figures.md").read_text("utf-8")
    files = {}
    for _, language, code in re.findall(r"^(`{3,})(\w+)\n(.*?)^\1$", manual, re.M | re.S):
        name = "deck.md" if language == "markdown" else re.match(r"# (\S+)\n", code)[1]
        files[name] = files.get(name, "") + code + "\n"
    for name, text in files.items():
        workspace.write(name, text)
    page = workspace.build(files["deck.md"]).read_text("utf-8")
    for computed in ("1.72", "0.71", "33.3%", "The point is at 1.50"):
        assert computed in page
