import re

import pytest


def links(workspace, page):
    return re.findall(r'<a href="([^"]*)"', workspace.read(f"site/{page}"))


def test_links_count_slides_as_the_page_does(workspace):
    hidden = '<!-- .slide: data-visibility="hidden" -->\nx'
    workspace.write("slides/a.md", f"[a](#end)\n\n---\n{hidden}\n\n---\n## End")
    one_based = "---\nrevealOptions: {hashOneBasedIndex: true}\n---\n"
    workspace.write("slides/b.md", f"{one_based}[a](#end) [b](#/2)\n\n---\n## End")
    workspace.write("slides/c.md", "## 1\n\n[a](#/1) [b](#1)\n\n---\nx")
    workspace.run("build", "--strict")
    assert links(workspace, "a.html") == ["#/1/0"]
    assert links(workspace, "b.html") == ["#/2/1", "#/2"]
    assert links(workspace, "c.html") == ["#/1", "#/0/0"]


def test_links_to_the_course_page_and_to_a_query(workspace):
    workspace.write("slides/week/a.md", "[a](../index.html) [b](../) [c](/) [d](?print-pdf)")
    workspace.run("build", "--strict")
    assert links(workspace, "week/a.html") == [*["../index.html"] * 3, "?print-pdf"]


def test_absurd_links_are_warnings(workspace):
    workspace.write("slides/a.md", f"[a](a%00.html)\n\n[b](#/{'9' * 5000})")
    said = workspace.run("build").stderr
    assert "a.md:1: warning" in said
    assert "a.md:3: warning" in said


def test_a_symlink_to_a_deck_does_not_replace_it(workspace):
    folder = workspace.write("slides/a.md", "# A").parent
    workspace.write("slides/b.md", "[a](a.md)")
    try:
        (folder / "latest.md").symlink_to("a.md")
        (folder / "loop.md").symlink_to("loop.md")
    except OSError:
        pytest.skip("no symlinks here")
    assert "loop.md:1: error" in workspace.run("build", status=1).stderr
    assert workspace.read("site/a.html")
    assert workspace.read("site/latest.html")
    assert links(workspace, "b.html") == ["a.html"]


def test_a_link_into_a_build_does_not_publish_its_notes(workspace):
    workspace.write("slides/b.md", "# B\n\nNote: SECRET")
    workspace.run("build")
    workspace.write("slides/a.md", "[b](../site/b.html)")
    assert "a.md:1: warning" in workspace.run("export", "site").stderr
    pages = (workspace.root / "public").rglob("*.html")
    assert not any("SECRET" in page.read_text("utf-8") for page in pages)


def test_embedded_pages_bring_all_their_files(workspace):
    for number in range(300):
        workspace.write(f"doc/{number}.html", f'<a href="{number + 1}.html">next</a>')
    workspace.write("doc/300.html", "<style>p { background: url(a.png) }</style><img src=b.png>")
    workspace.write("doc/a.png", "a")
    workspace.write("doc/b.png", "b")
    workspace.build("[manual](doc/0.html)")
    assert [workspace.read(f"site/assets/doc/{name}.png") for name in "ab"] == ["a", "b"]
    assert "deep" in workspace.run("export", "html", "deck.md").stderr
