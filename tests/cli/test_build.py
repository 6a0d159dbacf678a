import shutil
import subprocess

import pytest

from support import COMMAND

FIGURES = """
from chalkdeck import figure

@figure
def line(ax):
    ax.plot([0, 1])

@figure
def broken(ax):
    raise ValueError("no data")
"""


def outputs(workspace):
    site = workspace.root / "site"
    return {path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()}


def test_a_folder_becomes_a_course(workspace):
    for name in ["a.md", "deep/b.MD", "_part.md", ".hidden/c.md", "README.md", "node_modules/d.md"]:
        workspace.write(f"slides/{name}", "# Title <&>\n")
    workspace.run()
    assert {name for name in outputs(workspace) if name.endswith(".html")} == {
        "index.html",
        "a.html",
        "deep/b.html",
    }
    assert 'href="deep/b.html"' in workspace.read("site/index.html")
    assert "Title &lt;&amp;&gt;" in workspace.read("site/index.html")
    assert "*" in workspace.read("site/.gitignore").split()


def test_index_md_replaces_the_course_page(workspace):
    workspace.write("slides/index.md", "# My own index\n")
    workspace.run()
    assert '<div class="reveal">' in workspace.read("site/index.html")


def test_only_our_files_are_deleted(workspace):
    workspace.write("slides/a.md", "# A\n")
    gone = workspace.write("slides/old/b.md", "# B\n")
    workspace.run()
    workspace.write("site/mine.txt", "mine")
    victim = workspace.write("precious.txt", "kept")
    workspace.write(
        "site/.chalkdeck-files", workspace.read("site/.chalkdeck-files") + "../precious.txt\n"
    )
    gone.unlink()
    workspace.run()
    assert not (workspace.root / "site/old").exists()
    assert workspace.read("site/mine.txt") == "mine"
    assert victim.exists()


def test_a_file_in_the_way_stops_the_build(workspace):
    workspace.write("slides/a.md", "# A\n")
    workspace.write("site/index.html", "mine")
    assert "is in the way" in workspace.run(status=1).stderr
    assert outputs(workspace) == {"index.html"}
    assert workspace.read("site/index.html") == "mine"


def test_a_broken_deck_keeps_its_last_good_output(workspace):
    workspace.write("slides/figures.py", FIGURES)
    workspace.write("slides/dot.png", b"picture")
    workspace.write("slides/a.md", "# A\n\n![dot](dot.png)\n")
    workspace.write("slides/b.md", "# B\n")
    workspace.run()
    good = workspace.read("site/a.html")
    workspace.write("slides/a.md", "# A\n\n![x](figure:broken)\n")
    workspace.write("slides/b.md", "# B, edited\n")

    stderr = workspace.run(status=1).stderr
    assert "slides/a.md:3: error:" in stderr
    assert "slides/figures.py:9" in stderr
    assert "keeps its last good output" in stderr
    assert workspace.read("site/a.html") == good
    assert "assets/slides/dot.png" in outputs(workspace)
    assert "B, edited" in workspace.read("site/b.html")

    workspace.run("--keep-going", status=1)
    assert 'class="cd-problem"' in workspace.read("site/a.html")


def test_warnings_fail_only_a_strict_build(workspace):
    workspace.write("slides/a.md", "# A\n\n$\\fracc12$\n\n![x](gone.png)\n")
    stderr = workspace.run().stderr
    assert "slides/a.md:3: warning:" in stderr
    assert "slides/a.md:5: warning:" in stderr
    assert workspace.read("site/a.html").count('class="cd-problem"') == 2
    workspace.run("--strict", status=1)


def test_a_build_with_nothing_to_draw_loads_no_plotting(workspace):
    workspace.write("slides/figures.py", FIGURES)
    workspace.write("slides/a.md", "# A $x$\n\n![x](figure:line)\n")
    trace = {"PYTHONPROFILEIMPORTTIME": "1"}
    workspace.run()
    workspace.write("slides/a.md", "# Edited $x$\n\n![x](figure:line)\n")
    imported = {
        line.split("|")[-1].strip() for line in workspace.run(env=trace).stderr.splitlines()
    }
    assert "chalkdeck.pipeline" in imported
    assert not imported & {"numpy", "matplotlib", "quickjs"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["build", "nowhere"], "does not exist"), (["build", "."], "holds no Markdown decks")],
)
def test_nothing_to_build(workspace, arguments, message):
    assert message in workspace.run(*arguments, status=1).stderr


def test_a_project_extends_the_template(workspace):
    workspace.write(
        "templates/deck.html",
        '{% extends "chalkdeck/deck.html" %}{% block head %}<meta name="mine">{% endblock %}',
    )
    assert '<meta name="mine">' in workspace.build("# A\n").read_text("utf-8")
    workspace.write("templates/deck.html", "<p>\n{% if %}")
    assert "templates/deck.html:2: error" in workspace.run("build", "deck.md", status=1).stderr


def test_a_new_project_builds_and_opens_offline_after_a_move(workspace, tab, tmp_path):
    workspace.run("new", "talk")
    workspace.run("build", "talk/slides", "--strict")
    moved = shutil.move(workspace.root / "site", tmp_path / "usb stick")
    page = tab.open(moved / "01-first-lecture.html", "#/1/1")
    page.evaluate("Reveal.slide(99, 99)")
    assert page.locator(".present > .cd-columns .cd-figure > svg path").count() > 3
    assert tab.errors == tab.remote == []
    assert "is not empty" in workspace.run("new", "talk", status=1).stderr


def test_an_unreadable_index_keeps_its_last_output(workspace):
    workspace.write("slides/a.md", "# A")
    workspace.write("slides/index.md", "# Welcome")
    workspace.run("build")
    workspace.write("slides/index.md", b"# Caf\xe9")
    workspace.run("build", status=1)
    assert "Welcome" in workspace.read("site/index.html")


def test_the_output_cannot_be_the_folder_of_the_slides(workspace):
    workspace.write("slides/a.md", "# A")
    assert "holds the slides" in workspace.run("build", "-o", "slides", status=1).stderr
    assert not (workspace.root / "slides/.gitignore").exists()


def test_a_reader_that_stops_early_is_no_error(workspace):
    workspace.write("deck.md", "# A\n")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "build", "deck.md"], cwd=workspace.root, **pipes) as build:
        build.stdout.close()
        assert build.stderr.read() == b""
    assert (workspace.root / "site/index.html").exists()


def test_the_course_page_marks_a_deck_with_errors(workspace):
    workspace.write("slides/a.md", "# Sound\n")
    workspace.write("slides/b.md", "# Broken\n\n![x](figure:none)\n")
    workspace.run("build", status=1)
    assert workspace.read("site/index.html").count("has errors") == 1
