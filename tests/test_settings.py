import pytest

from chalkdeck.model import Audience, plain_text
from chalkdeck.parse import parse_deck
from chalkdeck.project import Project
from chalkdeck.settings import folder_settings


@pytest.fixture
def read(workspace):
    """The settings of a/deck.md, and its problems as (file, line, severity)."""

    def run(front_matter="", files=None):
        for name, content in (files or {}).items():
            workspace.write(name, content)
        path = workspace.write("a/deck.md", f"---\n{front_matter}\n---\nx".encode())
        deck, diagnostics = parse_deck(Project(workspace.root), path, Audience())
        return deck.settings, [(d.path.name, d.line, d.severity) for d in diagnostics]

    return run


def test_the_nearer_setting_wins_and_options_merge(read, workspace):
    settings, problems = read(
        "lang: de\nrevealOptions: {menu: {side: left}}\ncss: own.css",
        {
            "reveal.json": "{loop: true, center: true, menu: {numbers: true}, /* JSON5 */}",
            "reveal-md.json": '{"footer": "far", "revealOptions": {"center": false}, "rtl": true}',
            "course.yml": "author: shadowed",
            "a/course.yml": "lang: fr\nfooter: near\ncss: [a.css, b.css]\n\nlogo: l.png",
        },
    )
    assert (settings.lang, settings.footer, settings.author, problems) == ("de", "near", "", [])
    menu = {"numbers": True, "side": "left"}
    assert settings.reveal_options == {"loop": True, "center": False, "menu": menu}
    assert [sheet.target for sheet in settings.css] == ["own.css"]
    assert (settings.logo.path, settings.logo.line) == (workspace.root / "a/course.yml", 5)


def test_the_courses_title_and_cover_are_its_own(read, workspace):
    settings, _ = read(files={"course.yml": "title: C\ndescription: D\ncover: c.png\nauthor: A"})
    assert (settings.title, settings.description, settings.cover) == ("", "", None)
    course, _ = folder_settings(Project(workspace.root), workspace.root / "a")
    assert (course.title, course.description, course.author) == ("C", "D", settings.author)
    assert read("cover: figure:m.f")[0].cover.target == "figure:m.f"


@pytest.mark.parametrize(
    ("front_matter", "files", "expected"),
    [
        ("", {}, (None, 1280, 720)),
        ("theme: chalk-dark", {}, ("chalk-dark", 1280, 720)),
        ("theme: white", {}, ("white", 960, 700)),
        ("", {"reveal-md.json": "{}"}, ("black", 960, 700)),
        ("", {"mkslides.yml": "revealjs: {width: 1920}"}, ("black", 1920, 700)),
        ("revealOptions: {width: 100%, height: '800'}", {}, (None, 1280, 800)),
    ],
)
def test_theme_and_size(read, front_matter, files, expected):
    settings, _ = read(front_matter, files)
    assert (settings.theme and settings.theme.target, settings.width, settings.height) == expected


def test_text_stays_as_it_was_typed(read):
    settings, problems = read("title: 1.10\nlang: no\ndate: 2025-13-45\nfigureTimeout: 2.5")
    assert (settings.title, settings.lang, settings.date) == ("1.10", "no", "2025-13-45")
    assert (settings.figure_timeout, problems) == (2.5, [])


@pytest.mark.parametrize("indent", ["  ", "    "])
def test_a_tab_is_one_level(read, indent):
    assert read(f"revealOptions:\n{indent}a: 1\n\tb: 2")[0].reveal_options == {"a": 1, "b": 2}


def test_json_escapes_give_whole_characters(read):
    settings, _ = read(files={"reveal-md.json": r'{"footer": "\ud83d\ude04 \ud800."}'})
    assert settings.footer == "😄 \ufffd."


def test_lists_of_files(read):
    url = "https://example.org/css?family=A:400,700"
    assert [s.target for s in read(f"css: a.css,b.css, {url}")[0].css] == ["a.css", "b.css", url]


def test_macros(read):
    settings, _ = read(
        "macros: {R: r, '\\N': n}\nrevealOptions:\n"
        "  math: {TeX: {Macros: {bold: ['{#1}', 1]}}}\n  katex: {macros: {'\\K': k}}"
    )
    assert settings.macros == {"\\R": "r", "\\N": "n", "\\bold": "{#1}", "\\K": "k"}


def test_mkslides(read, workspace):
    config = "index: {title: Course}\nslides: {theme: white, highlight_theme: vs}"
    settings, _ = read("slides: {separator_vertical: -v-}", {"mkslides.yml": config})
    assert (settings.highlight_theme.target, settings.vertical_separator.target) == ("vs", "-v-")
    assert folder_settings(Project(workspace.root), workspace.root)[0].title == "Course"


@pytest.mark.parametrize(
    "line",
    ["titel: a", "highlight-theme: a", "preprocessor: a.js", "split: h2", "css: 3", "title: [a]"],
)
def test_warnings(read, line):
    assert read(f"semester: spring\ndata: 1\n{line}")[1] == [("deck.md", 4, "warning")]


def test_a_doubtful_draft_is_a_draft(read):
    assert read("draft: maybe")[0].draft


def test_errors_have_their_line(read):
    assert read("lang: de\ntitle: a: b")[1] == [("deck.md", 3, "error")]
    assert read("title:a")[1] == [("deck.md", 2, "error")]
    assert read(files={"reveal.json": "{\n\na b}"})[1] == [("reveal.json", 3, "error")]


@pytest.mark.parametrize("text", ["Hello there", "\n# Hello there\n", "# Hello\n\nthere"])
def test_a_deck_may_open_with_a_separator(workspace, text):
    path = workspace.write("deck.md", f"---\n{text}\n---\nx".encode())
    deck, diagnostics = parse_deck(Project(workspace.root), path, Audience())
    assert ([plain_text(slide.body) for slide in deck.slides], diagnostics) == (
        ["Hello there", "x"],
        [],
    )
