import re
from urllib.parse import unquote

import pytest

from chalkdeck.render.fonts import Lettering
from chalkdeck.resources import VENDOR

LOADED = "[...document.fonts].filter(f => f.status === 'loaded').map(f => [f.family, f.weight, f.style, f.unicodeRange].join()).sort()"  # noqa: E501


@pytest.fixture
def one_file(workspace, tmp_path):
    def export(markdown):
        workspace.write("deck.md", markdown)
        assert workspace.run("export", "html", "deck.md", "-o", tmp_path / "x.html").stderr == ""
        return tmp_path / "x.html"

    return export


def test_steps_and_sliders_work(one_file, figures, tab):
    page = tab.open(one_file("![](figure:climb)\n\nTotal `value:.total`"))
    tab.press("PageDown")
    assert "Total 201" in tab.text()
    page.locator("[data-slider] input").fill("3")
    assert "Total 901" in tab.text()
    assert (tab.errors, tab.remote) == ([], [])


def test_a_plain_deck_is_small(one_file):
    path = one_file("# Plain\n\nWords and $x$.")
    assert unquote(path.read_text("utf-8")).count("@font-face") == 5  # three of Inter, two of KaTeX
    assert path.stat().st_size < 650_000


def test_it_holds_every_font_that_the_site_loads(workspace, one_file, tab):
    workspace.write(
        "figures.py",
        """
        from chalkdeck import figure, show, steps

        @figure
        def named(ax):
            for word in steps(["plain", "Жук"]):
                show(word=word)
        """,
    )
    single = one_file(
        "*ő* **λ** `code` `value:.word` ![](figure:named){height=100}\n\n"
        r"$\mathbb R \mathcal L \mathfrak g \mathscr F \mathsf T \mathtt t \boldsymbol w \mathbf 1"
        r"\mathit{it} \textbf{\textit{b}} \textsf{\textbf{b}\textit{i}}"
        r"\sum \big( \Big( \bigg( \Bigg($"
    )
    workspace.run("export", "site", "deck.md")
    loaded = []
    for path in (workspace.root / "public/index.html", single):
        page = tab.open(path)
        tab.press("PageDown")
        assert "Жук" in tab.text()
        page.evaluate("document.fonts.ready")
        loaded.append(page.evaluate(LOADED))
    assert loaded[0] == loaded[1]
    assert len(loaded[0]) > 20


def test_a_face_needs_its_sign():
    kept = Lettering('<span class="mord mathcal">', False).prune(
        (VENDOR / "katex/katex.css").read_text("utf-8")
    )
    assert re.findall(r"KaTeX_([\w-]+)\.woff2", kept) == ["Caligraphic-Regular", "Main-Regular"]


def test_it_holds_pictures_pages_videos_and_linked_files(workspace, one_file, png, tab):
    workspace.write("big.png", png(mark="x" * 300_000))
    workspace.write("small.png", png())
    workspace.write("table.csv", "a,b")
    workspace.write("clip.webm", b"not really a film")
    workspace.write("own.css", ".reveal h1::after { content: 'é#%'; background: url(small.png) }")
    workspace.write("demo.html", f"<p>inside</p><img src='small.png'><!--{'x' * 3_000_000}-->")
    path = one_file(
        """
        ---
        css: own.css
        ---
        <!-- .slide: data-background="big.png" -->
        # One

        ![a](big.png) <img alt="b" data-src="big.png"> [data](table.csv)

        <iframe src="demo.html"></iframe>

        ---

        <!-- .slide: data-background-video="clip.webm" -->
        """
    )
    assert path.read_text("utf-8").count('="data:image/png') == 1
    page = tab.open(path)
    assert page.evaluate("[...document.images].map(img => img.naturalWidth)") == [8, 8]
    style = "getComputedStyle(document.querySelector(%r), %r)"
    assert "data:image/png" in page.evaluate(
        style % (".slide-background-content", "") + ".backgroundImage"
    )
    assert page.evaluate(style % ("h1", "::after") + ".content") == '"é#%"'
    assert (
        page.frame_locator("iframe").locator("img").evaluate("i => i.decode().then(() => i.width)")
        == 8
    )
    with page.expect_download() as saved:
        page.click("a:text('data')")
    assert (saved.value.suggested_filename, saved.value.path().read_text("utf-8")) == (
        "table.csv",
        "a,b",
    )
    sources = "Promise.all([...document.querySelectorAll('source')].map(s => fetch(s.src).then(r => r.text())))"  # noqa: E501
    assert page.evaluate(sources) == ["not really a film"]
