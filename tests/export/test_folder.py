import shutil

import pytest

from chalkdeck.export.folder import Entry, write_export


def listing(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in paths if p.name[0] != "."}


def put(out, kind, *names, only="", private=()):
    files = dict.fromkeys(names, kind.encode())
    return write_export(out, Entry(kind, only, list(private), list(names)), files)


def test_formats_share_a_folder_and_drop_only_their_own_stale_files(tmp_path):
    (tmp_path / "CNAME").write_bytes(b"mine")
    put(tmp_path, "pdf", "a.pdf", "b.pdf", "assets/t.csv")
    put(tmp_path, "site", "a.html", "assets/t.csv")
    put(tmp_path, "pdf", "a.pdf")
    assert set(listing(tmp_path)) == {"CNAME", "a.pdf", "a.html", "assets/t.csv"}
    put(tmp_path, "site", "a.html")
    assert set(listing(tmp_path)) == {"CNAME", "a.pdf", "a.html"}


def test_single_decks_gather_until_their_folder_is_exported(tmp_path):
    put(tmp_path, "pdf", "a.pdf", only="a.pdf")
    put(tmp_path, "pdf", "b.pdf", only="b.pdf")
    assert set(listing(tmp_path)) == {"a.pdf", "b.pdf"}
    put(tmp_path, "pdf", "b.pdf")
    assert set(listing(tmp_path)) == {"b.pdf"}


def test_a_page_with_notes_is_not_kept_for_the_export_that_it_replaced(tmp_path):
    put(tmp_path, "site", "a.html", "chalkdeck/deck.js")
    put(tmp_path, "html", "a.html", private=["notes"])
    assert [entry.format for entry in put(tmp_path, "pdf", "a.pdf")] == ["html"]
    assert "a.html" not in listing(tmp_path)


def test_an_error_leaves_the_earlier_export_whole(workspace):
    workspace.write("slides/a.md", "# A")
    workspace.write("slides/b.md", "# B")
    workspace.run("export", "site")
    before = listing(workspace.root / "public")
    workspace.write("slides/a.md", "# Changed")
    workspace.write("slides/b.md", "![](figure:unknown)")
    assert "slides/b.md:1: error" in workspace.run("export", "site", status=1).stderr
    assert listing(workspace.root / "public") == before


def test_a_missing_browser_leaves_the_earlier_file(workspace):
    workspace.write("a.md", "# A")
    workspace.write("a.pdf", "earlier")
    env = {"CHALKDECK_BROWSER": "no-such-browser"}
    done = workspace.run("export", "pdf", "a.md", "-o", "a.pdf", status=1, env=env)
    assert "CHALKDECK_BROWSER" in done.stderr
    assert workspace.read("a.pdf") == "earlier"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("site deck.md -o site", "holds a build"),
        ("html deck.md -o site/one.html", "holds a build"),
        ("html deck.md -o deck.md", "name of a deck"),
        ("html deck.md", "in the way"),
        ("html deck.md --steps", "pdf and pptx"),
    ],
)
def test_refusals(workspace, arguments, message):
    workspace.build("# A")
    workspace.write("public/deck.html", "mine")
    before = listing(workspace.root / "site")
    assert message in workspace.run("export", *arguments.split(), status=1).stderr
    assert (workspace.read("deck.md"), workspace.read("public/deck.html")) == ("# A", "mine")
    assert listing(workspace.root / "site") == before


def test_default_names_and_warnings(workspace):
    workspace.write("week 1 überblick.md", "![x](missing.png)")
    done = workspace.run("export", "html", "week 1 überblick.md")
    assert "überblick.md:1: warning" in done.stderr
    assert list(listing(workspace.root / "public")) == ["week 1 überblick.html"]


@pytest.mark.parametrize("kind", ["site", "html"])
def test_pages_link_to_each_other_after_a_move(workspace, tab, png, tmp_path, kind):
    workspace.write("slides/a.md", "# A\n\n[on](part/b.md#two)")
    workspace.write("slides/part/b.md", "# B\n\n---\n\n## Two {#two}\n\n![p](../größe.png)")
    workspace.write("slides/größe.png", png())
    workspace.run("export", kind)
    moved = shutil.move(workspace.root / "public", tmp_path / "else where")
    shutil.rmtree(workspace.root / "slides")
    tab.page.goto((moved / "index.html").as_uri())
    tab.page.click("a[href='a.html']")
    tab.page.click(".ready a:text('on')")
    tab.page.wait_for_function("document.querySelector('#two.present img')?.naturalWidth === 8")
    assert (tab.errors, tab.remote) == ([], [])
