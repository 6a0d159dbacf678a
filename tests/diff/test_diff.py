import os
import subprocess

import pytest

from support import Workspace

GAIN = "def gain():\n    return 0.3219\n"
FIGURES = """
    from algorithms.other import SCALE
    from algorithms.trees import gain
    from chalkdeck import figure, show, steps, value

    @value
    def best():
        return gain()

    @value
    def table():
        return [{"Name": "Fox", "Gain": gain()}, {"Name": "Owl", "Gain": 1.0 * SCALE}]

    @figure
    def walk(ax):
        ax.set(xlim=(0, 1), ylim=(0, 1))
        for step in steps(range(3)):
            height = gain() if step == 1 else 0.5
            ax.plot([0, 1], [height, height])
            show(height=height)
"""
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="9"><!--{}--></svg>'


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


def commit(folder):
    git(folder, "init")
    git(folder, "add", "-A")
    git(folder, "commit", "--no-gpg-sign", "-m", "Save")


def edit(workspace, name, old, new):
    assert old in workspace.read(name)
    workspace.write(name, workspace.read(name).replace(old, new).encode())


def listed(workspace, *source):
    lines = workspace.run("diff", "HEAD", *source, "-j1").stdout.splitlines()
    return [line for line in lines if not line.startswith(("Since ", "Before and", "No slide"))]


def deck(*slides):
    return "\n\n---\n\n".join(slides) + "\n"


def snapshot(folder):
    files = (p for p in folder.rglob("*") if p.is_file() and ".chalkdeck" not in p.parts)
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


@pytest.fixture
def computed(workspace):
    workspace.write("algorithms/trees.py", GAIN)
    workspace.write("algorithms/other.py", "SCALE = 1\n")
    workspace.write("slides/figures.py", FIGURES)
    slides = (
        "## Information gain\n\n`value:best:.3f`",
        "## Rounded\n\n`value:best:.0f`",
        "## Table\n\n`value:table:.2f`",
        "## Walk\n\n![](figure:walk)\n\nAt `value:.height:.2f`",
    )
    workspace.write("slides/a.md", deck(*slides))
    commit(workspace.root)
    return workspace


def test_an_algorithm_edit_gives_values_and_cause_and_touches_nothing(computed):
    edit(computed, "algorithms/trees.py", "0.3219", "0.171")
    before = snapshot(computed.root)
    assert listed(computed) == [
        "slides/a.md:1: changed: Information gain: 0.322 → 0.171, from algorithms/trees.py",
        "slides/a.md:13: changed: Table: 0.32 → 0.17 (Fox, Gain), from algorithms/trees.py",
        "slides/a.md:19: changed: Walk: 0.32 → 0.17 (step 2), from algorithms/trees.py",
    ]
    assert snapshot(computed.root) == before
    git(computed.root, "check-ignore", ".chalkdeck/diff.html")


def test_the_page_shows_a_frame_that_differs(computed, tab):
    edit(computed, "algorithms/trees.py", "0.3219", "0.171")
    computed.run("diff", "HEAD", "-o", "out/page.html")
    tab.page.goto((computed.root / "out/page.html").as_uri())
    row = tab.page.locator("article").last
    row.scroll_into_view_if_needed()
    for label, text in (("Before", "At 0.32"), ("After", "At 0.17")):
        frame = row.frame_locator(f"iframe[title^={label}]")
        frame.locator("[data-posed]").wait_for(state="attached")
        assert text in frame.locator("section.present").inner_text()
        assert frame.locator(".cd-figure svg path").count()
    assert tab.errors == tab.remote == []


def test_a_refactoring_is_no_change(computed):
    edit(computed, "algorithms/trees.py", "return 0.3219", "result = 0.3219\n    return result")
    edit(computed, "slides/figures.py", "def walk", "def stroll")
    edit(computed, "slides/a.md", "figure:walk", "figure:stroll")
    assert listed(computed) == []


def test_what_nobody_sees_is_no_change(workspace):
    slides = [f"## S{n}\n\nSome words and $a' < x_{{{n}}}$ here.\n\n- a\n- b" for n in range(33)]
    workspace.write("slides/a.md", deck(*slides, "## Link\n\n[back](#s5)"))
    commit(workspace.root)
    slides[1] = slides[1].replace("Some words", "<!-- why -->\n\nSome\nwords")
    slides[2] += "\n\nNote: say more"
    slides[3] = slides[3].replace("a' < x", "a'<x").replace("- ", "* ")
    slides[4] = slides[4].replace("S4", "S4 {#four}")
    workspace.write("slides/a.md", deck("## New", *slides, "## Link\n\n[back](#s5)"))
    assert listed(workspace) == ["slides/a.md:1: added: New"]


def test_slides_are_matched_through_moves_twins_and_new_titles(workspace):
    text = "one two three four"
    old = ["## Plan", "## A", "## Plan", "## B", "## C", "## Plan", f"## D\n{text}", "## E", "## F"]
    workspace.write("slides/a.md", deck(*old))
    commit(workspace.root)
    new = ["## F", "## A", "## Plan", "## B", "## C", "## Plan", f"## Dee\n{text}", "## E"]
    workspace.write("slides/a.md", deck(*new))
    assert listed(workspace) == [
        "slides/a.md:1: moved: F: slide 9 → 1",
        'slides/a.md:25: changed: Dee: "D" → "Dee", from slides/a.md',
        "slides/a.md:1: removed: Plan",
    ]


def test_two_thousand_slides(workspace):
    slides = [f"## Same\n\ntext {n}" for n in range(2000)]
    workspace.write("slides/a.md", deck(*slides))
    commit(workspace.root)
    workspace.write("slides/a.md", deck(*(slide + " more" for slide in slides)))
    lines = listed(workspace)
    assert len(lines) == 2000
    assert all('changed: Same: adds "more"' in line for line in lines)


def test_each_kind_of_file_is_named_as_a_cause(workspace):
    files = {
        "slides/course.yml": "css: look.css\nmacros:\n  \\R: \\mathbb{R}\n",
        "slides/look.css": "h2 { color: red; }",
        "slides/dot.svg": PICTURE.format(10, ""),
        "code.py": "def f():\n    return 1\n\ndef g():\n    return 2\n",
        "slides/a.md": deck(
            "## Picture {#picture}\n\n![](dot.svg)",
            "## Macro\n\n$\\R$",
            "## F\n\n```python source=code.py::f\n```",
            "## G\n\n```python source=code.py::g\n```",
        ),
        "slides/0-review.md": deck("## Review", "<!-- .include: a.md#picture -->"),
    }
    for name, text in files.items():
        workspace.write(name, text)
    commit(workspace.root)
    edit(workspace, "slides/dot.svg", "10", "20")
    edit(workspace, "slides/course.yml", "mathbb", "mathbf")
    edit(workspace, "code.py", "return 1", "return 3")
    edit(workspace, "slides/look.css", "h2 { color: red; }", "/* titles */\nh2 {\n  color: red\n}")
    assert [(line.split(": ")[2], line.partition(", from ")[2]) for line in listed(workspace)] == [
        ("Picture", "slides/dot.svg"),
        ("Macro", "slides/course.yml"),
        ("F", "code.py"),
    ]
    commit(workspace.root)
    edit(workspace, "slides/look.css", "red", "blue")
    restyled = "slides/a.md:1: restyled: Picture: the whole deck's styles, from slides/"
    assert listed(workspace, "slides/a.md") == [restyled + "look.css"]
    commit(workspace.root)
    edit(workspace, "slides/course.yml", "css:", "theme: chalk-dark\ncss:")
    assert listed(workspace, "slides/a.md") == [restyled + "course.yml"]


def test_the_page_holds_nothing_private(workspace):
    text = "## A\n\nold\n\n::: solution\nSECRET1\n:::\n\n<!-- SECRET2 -->\n\nNote: SECRET3"
    workspace.write("slides/a.md", deck(text, "## B\n\n::: solution\nSECRET4 old\n:::"))
    workspace.write("slides/b.md", "---\ndraft: true\n---\n## SECRET5\n\nold")
    commit(workspace.root)
    for name in ("slides/a.md", "slides/b.md"):
        edit(workspace, name, "old", "</script>new")
    assert ["the page leaves out" in line for line in listed(workspace)] == [False, True, True]
    assert "SECRET" not in workspace.read(".chalkdeck/diff.html")
    workspace.write("slides/c.md", "## SECRET6")
    commit(workspace.root)
    workspace.write("slides/c.md", "---\ndraft: true\n---\n## SECRET6")
    assert [line.split(": ")[1] for line in listed(workspace)] == ["removed"]
    assert "SECRET" not in workspace.read(".chalkdeck/diff.html")


def test_a_picture_that_an_unchanged_slide_also_has_is_on_the_page(workspace, tab):
    workspace.write("slides/dot.svg", PICTURE.format(77, "x" * 30_000))
    workspace.write("slides/a.md", deck("## A\n\n![](dot.svg)", "## B\n\n![](dot.svg) old"))
    commit(workspace.root)
    edit(workspace, "slides/a.md", "old", "new")
    listed(workspace)
    tab.page.goto((workspace.root / ".chalkdeck/diff.html").as_uri())
    picture = tab.page.frame_locator("iframe[title^=After]").locator("section img")
    assert picture.evaluate("img => img.decode().then(() => img.naturalWidth)") == 77


def test_a_subfolder_with_ignored_data_and_unexported_files(tmp_path):
    workspace = Workspace(tmp_path / "repository/the course")
    workspace.write(".gitignore", "data/\n")
    workspace.write(".gitattributes", "*.py export-ignore\n*.md text eol=crlf\n")
    workspace.write("data/n.txt", "4")
    code = "from chalkdeck import value\n@value\ndef n():\n return int(open('data/n.txt').read())"
    workspace.write("slides/figures.py", code)
    workspace.write("slides/a.md", "## N\n\n`value:n`")
    commit(tmp_path / "repository")
    workspace.write("slides/figures.py", code + " + 1")
    assert listed(workspace) == ["slides/a.md:1: changed: N: 4 → 5, from slides/figures.py"]


def test_a_submodule_is_taken_as_it_was(workspace):
    workspace.write("library/code.py", "x = 1")
    commit(workspace.root / "library")
    workspace.write("slides/a.md", "## Code\n\n```python source=library/code.py\n```")
    commit(workspace.root)
    workspace.write("library/code.py", "x = 2")
    commit(workspace.root / "library")
    assert listed(workspace) == ["slides/a.md:1: changed: Code: a listing, from library/code.py"]


def test_unchanged_figures_are_not_drawn_again(computed):
    def entries():
        folder = computed.root / ".chalkdeck/figures"
        return {path.name: path.stat().st_ino for path in folder.iterdir()}

    computed.run("build", "-j1")
    before = entries()
    edit(computed, "slides/a.md", "## Walk", "## Stroll")
    assert len(listed(computed)) == 1
    assert entries() == before


def test_renamed_and_new_decks(workspace):
    workspace.write("slides/a.md", deck("## A", "## B", "## C\n\nold"))
    commit(workspace.root)
    (workspace.root / "slides/a.md").rename(workspace.root / "slides/b.md")
    edit(workspace, "slides/b.md", "old", "new")
    expected = ['slides/b.md:9: changed: C: "old" → "new", from slides/b.md']
    assert listed(workspace) == listed(workspace, "slides/b.md") == expected
    (workspace.root / "slides").rename(workspace.root / "talks")
    assert listed(workspace, "talks") == [expected[0].replace("slides/", "talks/")]
    workspace.write("fresh.md", "## Fresh")
    assert listed(workspace, "fresh.md")[1:] == ["fresh.md:1: added: Fresh"]


def test_errors_then_and_now(workspace):
    workspace.write("slides/a.md", deck("## A\n\n`value:nothing`", "## B"))
    commit(workspace.root)
    assert "slides/a.md:3: error" in workspace.run("diff", "HEAD", status=1).stderr
    edit(workspace, "slides/a.md", "`value:nothing`", "mended")
    done = workspace.run("diff", "HEAD")
    assert "HEAD:slides/a.md:3: error" in done.stderr
    assert "Since HEAD: 1 changed." in done.stdout


def test_refusals(workspace):
    def refusal(*arguments, env=None):
        return workspace.run("diff", *arguments, status=1, env=env).stderr

    workspace.write("slides/a.md", "## A")
    ceiling = {"GIT_CEILING_DIRECTORIES": str(workspace.root.parent)}
    assert "needs a git repository" in refusal("HEAD", env=ceiling)
    commit(workspace.root)
    assert "needs git" in refusal("HEAD", env={"PATH": os.devnull})
    for name in ("nowhere", "HEAD:slides", "HEAD..HEAD", ""):
        assert "is not a commit" in refusal(name)
    dashed = workspace.run("diff", "--", "--all", status=None)
    assert dashed.returncode
    assert "error: " in dashed.stderr
    assert "name of a deck" in refusal("HEAD", "-o", "slides/a.md")
    workspace.write(".chalkdeck/diff.html", "mine")
    assert "is in the way" in refusal("HEAD")
    assert workspace.read(".chalkdeck/diff.html") == "mine"
    workspace.run("diff", "HEAD", "-o", ".chalkdeck/diff.html")
    workspace.run("diff", "HEAD")
