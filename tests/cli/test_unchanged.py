"""A build may skip all its work only if nothing that it reads or writes has changed."""

import os

import pytest

PROJECT = {
    "slides/a.md": "---\ncss: a.css\n---\n# A1\n\n"
    "![p](p.png) `value:v` <iframe src='e.html'></iframe>\n\n"
    "```python source=lib.py::f\n```\n\n<!-- .include: _part.md -->\n",
    "slides/_part.md": "Part1\n",
    "slides/a.css": "p { order: 1 }",
    "slides/e.html": "<p>1</p>",
    "p.png": "1",
    "lib.py": "def f():\n    return 1\n",
    "data.txt": "1",
    "slides/figures.py": "from chalkdeck import value\n@value\ndef v():\n"
    "    return open('data.txt').read()\n",
}
EDITED = ["slides/a.md", "slides/_part.md", "slides/a.css", "slides/e.html", "p.png", "lib.py"]
EDITED += ["data.txt", "site/a.html", "site/assets/p.png"]
ADDED = {
    "slides/b.md": "# B\n",
    "slides/p.png": "nearer",
    "slides/course.yml": "footer: New\n",
    "templates/deck.html": '{% extends "chalkdeck/deck.html" %}'
    "{% block head %}<!---->{% endblock %}",
    ".chalkdeck/last-build.json": "[damaged",
}


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture
def built(workspace):
    for name, text in PROJECT.items():
        workspace.write(name, text)
    workspace.run("--strict")
    return workspace


def test_an_unchanged_project_is_not_parsed_again(built):
    done = built.run(env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "Built 1 deck (2 slides)" in done.stdout
    assert "chalkdeck.pipeline" in done.stderr
    assert "markdown_it" not in done.stderr


@pytest.mark.parametrize("name", [*EDITED, *ADDED])
def test_any_change_is_seen_even_at_the_same_size_and_time(built, name):
    if name in ADDED:
        built.write(name, ADDED[name])
    else:
        path = built.root / name
        before = path.stat()
        path.write_bytes(path.read_bytes().replace(b"1", b"2"))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    built.run("--strict")
    built.run("--strict", "--fresh", "-o", "clean")
    assert contents(built.root / "site") == contents(built.root / "clean")


def test_an_unchanged_build_loads_neither_parser_nor_renderer(workspace):
    workspace.build("# Title $x$\n")
    log = workspace.run("build", "deck.md", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "chalkdeck.receipt" in loaded
    assert loaded.isdisjoint({"jinja2", "markdown_it", "quickjs", "yaml", "numpy"})
