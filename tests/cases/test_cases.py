"""Small decks that trip other tools, built by the command line and opened in a browser.

Their expected results are model-labelled. Some depend on exact bytes: CRLF, a BOM or a tab.
"""

import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest
from selectolax.lexbor import LexborHTMLParser

from support import Workspace

DECKS = Path(__file__).parent / "decks"
SHAPES = {
    "assets-all-forms": [1, 1, 1],
    "code-line-highlights": [1, 1, 1],
    "crlf": [1, 2],
    "frontmatter-options": [1, 2],
    "math-macros": [1, 1],
    "math-numbering": [1, 1],
    "notes-private": [1, 1],
    "overflow": [1, 1, 1],
    "pdf-size": [1, 1],
    "separator-in-fence": [1, 1],
    "separator-tight": [1, 2],
    "separator-unanchored": [1, 2],
    "slide-attributes": [1, 1, 1],
    "table-math": [1, 1],
}
VISIBLE_TEXT = {
    "bom": "Hello",
    "crlf": "A B C",
    "frontmatter-empty": "Hello",
    "notes-custom-separator": "Limits Note: the bound is strict.",
    "notes-midline": "Reading See the lecture notes: chapter two.",
    "notes-private": "Quiz What is six times seven? More",
    "notes-twice": "Topic",
    "math-in-notes": "Energy",
    "separator-unanchored": "A B C",
    "week 1 überblick": "Überblick",
}
NOTES = {
    "crlf": "hush",
    "notes-custom-separator": "ask who has seen this before.",
    "notes-midline": "a bold reminder",
    "notes-twice": "first secret second secret",
}
COUNTS = {
    "accessibility": {"html[lang=de]": 1, "img[alt='Ein grauer Punkt']": 1, "math": 1},
    "columns": {"h3": 2, "ul": 2, "pre": 0},
    "element-inline-markup": {
        "li.fragment": 2,
        "strong.fragment": 0,
        "code.fragment": 1,
        "img[width='40']": 1,
        "p[width]": 0,
    },
    "fragment-block": {".fragment": 1, ".fragment > ul > li": 2},
    "fragments-all-lists": {"li.fragment": 2},
    "frontmatter-options": {"hr": 1},
    "math-colour": {".katex-display": 1},
    "math-in-notes": {"math": 1, "aside.notes math": 1},
    "math-legacy-escapes": {"msub": 2, "mtr": 2, "math": 4},
    "math-numbering": {".katex-display": 1},
    "math-underscores": {"em": 0},
    "notes-midline": {"aside.notes li strong": 1},
    "pasted-bullets": {"section > ul > li": 2, "section > ul > li:first-child li": 1},
    "pdf-fragments-math": {"li.fragment math": 3},
    "separator-in-fence": {"pre": 1},
    "separator-tight": {"section p": 3, "h2": 0},
    "slide-attributes": {
        "section[data-background='#223344'][data-auto-animate]": 1,
        "section#second.wide": 1,
        "section[data-background-color='#ffeecc'][data-transition=zoom]": 1,
    },
    "table-math": {"table": 3, "section:first-child th": 3, "td math": 3},
}
FORMULAS = {
    "jinja-braces": [r"\frac{{a}}{{b}}", r"{{n}\choose{k}}"],
    "math-backticks": [r"s_{n} = \sum_{i=1}^{n} t_{i}", "t_{i}"],
    "math-currency": ["x+1", "y_1 + y_2"],
    "math-underscores": [
        "u_{k} = u_{k-1} + u_{k-2}",
        r"\bar{v}_{1} + \bar{v}_{2}",
        "p^*q^*",
        "i<j",
        "j>k",
    ],
    "offline": [r"\int_0^1 x\,dx"],
    "table-math": ["p(y|x)", "|w|_1", r"\|w\|_2"],
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """All the decks, built with no warning, then moved away from their sources."""
    folder = tmp_path_factory.mktemp("cases")
    workspace = Workspace(folder / "project")
    shutil.copytree(DECKS, workspace.root / "slides")
    workspace.run("build", "--strict")
    moved = (workspace.root / "site").rename(folder / "moved")
    shutil.rmtree(workspace.root)
    return moved


@pytest.fixture
def page(site):
    return lambda name: LexborHTMLParser((site / f"{name}.html").read_text("utf-8"))


def texts(page, selector):
    return [node.text() for node in page.css(selector)]


def words(page, selector):
    return " ".join(" ".join(n.text(separator=" ") for n in page.css(selector)).split())


@pytest.mark.parametrize("name", sorted(path.stem for path in DECKS.glob("*.md")))
def test_shape(page, name):
    columns = page(name).css(".slides > section")
    shape = [sum(child.tag == "section" for child in column.iter()) or 1 for column in columns]
    assert shape == SHAPES.get(name, [1])


@pytest.mark.parametrize("name", VISIBLE_TEXT)
def test_visible_text(page, name):
    html = page(name)
    html.strip_tags(["aside"])
    assert words(html, ".slides") == VISIBLE_TEXT[name]


@pytest.mark.parametrize("name", NOTES)
def test_notes(page, name):
    assert words(page(name), "aside.notes") == NOTES[name]


@pytest.mark.parametrize("name", COUNTS)
def test_elements(page, name):
    html = page(name)
    assert {selector: len(html.css(selector)) for selector in COUNTS[name]} == COUNTS[name]


@pytest.mark.parametrize("name", FORMULAS)
def test_formulas_arrive_unchanged(page, name):
    assert texts(page(name), "annotation") == FORMULAS[name]


def test_titles(page):
    titles = [words(page(name), "title") for name in ("crlf", "bom", "frontmatter-options")]
    assert titles == ["Saved on Windows", "Marked file", "Waves & <fields>"]
    assert page("bom").css("link[href$='white.css']")


def test_pages_hold_no_carriage_return_and_no_local_path(site):
    for path in site.glob("*.html"):
        assert b"\r" not in path.read_bytes()
        assert site.parent.name not in path.read_text("utf-8")


def test_code_and_prices_stay_text(page):
    assert texts(page("math-backticks"), "code") == ["$HOME", "echo $A $B"]
    assert "Tea costs $3 and cake costs $5. An escaped $7," in words(page("math-currency"), "p")
    assert texts(page("jinja-braces"), "code") == ['echo ${#items[@]} "{{ name }}" "{% raw %}"\n']
    assert words(page("separator-in-fence"), "pre").replace(" ", "") == "first:1---second:2----"


def test_escapes_for_reveal_md_are_undone(page):
    shown = texts(page("math-legacy-escapes"), ".katex-html")
    assert "_" not in shown[0]
    assert shown[2:] == ["{1,2}", "a+b"]


def test_line_highlights(page):
    blocks = [code.attributes for code in page("code-line-highlights").css("pre > code")]
    assert [block["data-line-numbers"] or "" for block in blocks] == ["1-2|3", "2", ""]
    assert [block.get("data-ln-start-from") for block in blocks] == [None, "40", None]
    assert all("python" in block["class"] for block in blocks)


def test_links(page):
    links = page("link-to-deck").css("section a")
    assert [link.attributes["href"] for link in links] == ["bom.html", "#/0"]


@pytest.mark.parametrize(("name", "count"), [("assets-all-forms", 9), ("image-spaces", 1)])
def test_assets_resolve_after_a_move(site, page, name, count):
    urls = [
        value
        for node in page(name).css(".slides *")
        for attribute, value in node.attributes.items()
        if attribute in ("src", "data-src", "href") or attribute.startswith("data-background")
    ]
    assert len(urls) == count
    assert all((site / unquote(url)).is_file() for url in urls)


def test_a_stylesheets_picture_resolves(site, page):
    sheet = site / page("assets-css-url").css_first("link[href$='course.css']").attributes["href"]
    url = sheet.read_text("utf-8").partition("url(")[2].partition(")")[0].strip("\"'")
    assert (sheet.parent / url).read_bytes() == (DECKS / "img/logo.png").read_bytes()


def test_zoom_is_not_disabled(page):
    viewport = page("accessibility").css_first("meta[name=viewport]").attributes["content"]
    assert "user-scalable" not in viewport
    assert "maximum-scale" not in viewport


def test_options_take_effect(site, tab):
    config = "Reveal.getConfig()"
    assert tab.open(site / "frontmatter-options.html").evaluate(config)["transition"] == "fade"
    assert tab.open(site / "frontmatter-tab.html").evaluate(config)["center"] is False


def test_macros_hold_on_a_slide_that_is_opened_directly(site, tab):
    assert tab.open(site / "math-macros.html", "#/1").locator(".present .katex").count() == 2
    assert "rank" in tab.text()
    tab.open(site / "math-macros.html")
    assert tab.text() == "Setup"


def test_equation_numbers(site, tab):
    for slide in ("#/0", "#/1"):
        shown = tab.open(site / "math-numbering.html", slide).locator(".present .katex-html")
        assert "(1)" in shown.text_content()


def test_colours(site, tab):
    coloured = tab.open(site / "math-colour.html").evaluate(
        """[...document.querySelectorAll('.katex-html')].slice(0, 3).map(formula =>
            [...formula.querySelectorAll('span')]
                .filter(s => !s.children.length
                    && getComputedStyle(s).color !== getComputedStyle(formula).color)
                .map(s => s.textContent).join(''))"""
    )
    assert coloured == ["+c", "ξ", "a+b"]


@pytest.mark.parametrize(("name", "drawn"), [("offline", ".katex"), ("mermaid", "svg .node")])
def test_offline(site, tab, name, drawn):
    tab.open(site / f"{name}.html").wait_for_selector(f".present {drawn}")
    assert (tab.remote, tab.errors) == ([], [])
