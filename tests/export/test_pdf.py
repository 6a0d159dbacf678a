import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO

import pikepdf
import pypdf
import pytest
from PIL import Image

from chalkdeck.browser import handout
from chalkdeck.cli import main


def words(page):
    return " ".join(page.extract_text().split())


def links(page):
    return [link.get_object() for link in page.get("/Annots", [])]


def urls(page):
    return {link["/A"]["/URI"] for link in links(page) if "/A" in link}


def placed(page):
    """Each piece of text, and where it starts in points."""
    found = []

    def visit(text, cm, tm, *_):
        if text.strip():
            found.append((text.strip(), *pypdf.mult(tm, cm)[4:]))

    page.extract_text(visitor_text=visit)
    return found


@pytest.mark.parametrize(
    ("settings", "points"),
    [("", (960, 540)), ("theme: black\nrevealOptions: {width: 960, height: 700}", (720, 525))],
)
def test_a_page_for_each_slide_at_the_decks_size(pdf_of, settings, points):
    long = "".join(f"- item {n}\n" for n in range(1, 31))
    pdf = pdf_of(f"---\nfooter: Our course\n{settings}\n---\n# One\n\n---\n\nTwo\n\n----\n\n{long}")
    assert len(pdf.pages) == 3
    for page in pdf.pages:
        assert (page.mediabox.width, page.mediabox.height) == pytest.approx(points, abs=1)
        assert "Our course" in words(page)
    assert all(f"item {n}" in words(pdf.pages[2]) for n in range(1, 31))
    assert words(pdf.pages[2]).endswith("2.2" if settings else "3 / 3")


def test_title_language_outline_and_tags(workspace, pdf_of, png):
    workspace.write("dot.png", png())
    pdf = pdf_of(
        "---\ntitle: Zugang\nlang: de\nauthor: Die Gruppe\n---\n# Teil\n\n---\n\n"
        "## Über $\\lambda$\n\n### Kein Eintrag\n\n![Ein grauer Punkt](dot.png)\n\n---\n\nOhne"
    )
    assert (pdf.metadata.title, pdf.metadata.author) == ("Zugang", "Die Gruppe")
    assert pdf.root_object["/Lang"] == "de"
    part, inside = pdf.outline
    entries = [(item.title, pdf.get_destination_page_number(item)) for item in (part, *inside)]
    assert entries == [("Teil", 0), ("Über λ", 1), ("Slide 3", 2)]
    with pikepdf.open(workspace.root / "deck.pdf") as opened:
        tags = [o for o in opened.objects if isinstance(o, pikepdf.Dictionary) and "/S" in o]
        assert {"/H1", "/H2", "/P"} <= {str(tag.S) for tag in tags}
        assert {str(tag.Alt) for tag in tags if "/Alt" in tag} == {"Ein grauer Punkt", r"\lambda"}


def test_fragments_and_pauses(pdf_of):
    deck = "## Steps\n\n" + "".join(
        f'- ${x}^2$ <!-- .element: class="fragment" -->\n' for x in "xyz"
    )
    deck += '\n---\n\n$$u \\pause + v$$\n\nGone <!-- .element: class="fragment fade-out" -->'

    def seen(pdf):
        return ["".join(char for char in "xyzuvG$" if char in words(page)) for page in pdf.pages]

    assert seen(pdf_of(deck)) == ["xyz", "uvG"]
    assert seen(pdf_of(deck, "--steps")) == ["", "x", "xy", "xyz", "uG", "uvG", "uv"]


def test_figures_are_vectors_that_agree_with_the_text(pdf_of, figures):
    deck = "\n\n---\n\n".join(
        f"![](figure:{f})\n\nTotal `value:.total`" for f in ("climb", "toured")
    )

    def seen(pdf):
        assert not any(page.images for page in pdf.pages)
        return [
            ([w for w in words(page).split() if "frame" in w], words(page).split("Total ")[1][:3])
            for page in pdf.pages
        ]

    pdf = pdf_of(deck)
    assert seen(pdf) == [(["frame2x2"], "202"), (["frame2", "frame9", "frame5"], "500")]
    assert "rate = 2" in words(pdf.pages[0])
    assert "rate = 5 in the text" in words(pdf.pages[1])
    # The other rates have five steps, and those two presses do nothing at this one.
    stepped = [([f"frame2x{n}"], f"20{n}") for n in range(3)]
    assert seen(pdf_of(deck, "--steps")) == stepped + [([f"frame{n}"], f"{n}00") for n in (2, 9, 5)]


def test_notes_stand_beside_the_slide_and_are_never_cut(pdf_of):
    long = "\n\n".join(f"Remark{n} is here." for n in range(70))
    pdf = pdf_of(f"# A\n\nNote: Remark one\n\n---\n\n# B\n\nNote: {long}\n\n---\n\n# C", "--notes")
    assert [page.mediabox.height > 541 for page in pdf.pages] == [False, True, False]
    for page, count in zip(pdf.pages, (1, 70, 0), strict=True):
        remarks = [(x, y) for text, x, y in placed(page) if "Remark" in text]
        assert len(remarks) == count
        assert all(
            960 < x < page.mediabox.width and 0 < y < page.mediabox.height for x, y in remarks
        )


def test_links(workspace, needs_browser, contents):
    workspace.write("slides/other.md", "# Other")
    for name in ("t.csv", "clip.mp4", "demo.js"):
        workspace.write(f"slides/{name}", "x")
    workspace.write("slides/demo.html", "<script src='demo.js'></script>")
    workspace.write(
        "slides/part/a.md",
        "[end](#end) [out](https://example.invalid/a?b) [other](../other.md) [data](../t.csv)\n\n"
        '<video src="../clip.mp4"></video>\n\n<iframe src="../demo.html"></iframe>\n\n'
        "---\n\nMiddle\n\n---\n\n## End {#end}",
    )
    workspace.run("export", "pdf")
    public = workspace.root / "public"
    pdf = pypdf.PdfReader(public / "part/a.pdf")
    local = {"../other.pdf", *(f"../assets/slides/{n}" for n in ("t.csv", "clip.mp4", "demo.html"))}
    assert urls(pdf.pages[0]) == {"https://example.invalid/a?b", *local}
    assert all((public / "part" / url).is_file() for url in (*local, "../assets/slides/demo.js"))
    (name,) = [link["/Dest"] for link in links(pdf.pages[0]) if "/Dest" in link]
    assert pdf.get_destination_page_number(pdf.named_destinations[name]) == 2
    assert b"file:" not in contents(public)

    workspace.run("export", "pdf", "slides/part/a.md", "-o", "alone.pdf")
    alone = pypdf.PdfReader(workspace.root / "alone.pdf").pages[0]
    assert urls(alone) == {"https://example.invalid/a?b"}
    assert "clip.mp4" in words(alone)


@pytest.fixture
def server(png):
    asked, release = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            if "hang" in self.path:
                release.wait()
                return
            self.send_response(404 if "gone" in self.path else 200)
            self.end_headers()
            self.wfile.write(b"" if "gone" in self.path else png())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}", asked
        release.set()
        running.shutdown()


def test_remote_frames_are_not_loaded_and_a_hanging_picture_is_left_out(
    workspace, needs_browser, server, monkeypatch, capsys
):
    host, asked = server
    workspace.write(
        "deck.md",
        f'<iframe src="{host}/frame" loading="eager"></iframe>\n\n![fine]({host}/fine.png)'
        "\n\n---\n\n"
        f'<!-- .slide: data-background-iframe="{host}/behind" -->\n'
        f"![slow]({host}/hang.png) ![lost]({host}/gone.png)",
    )
    monkeypatch.setattr(handout, "REMOTE_SECONDS", 2)
    monkeypatch.chdir(workspace.root)
    assert main(["export", "pdf", "deck.md"]) == 0
    first, second = pypdf.PdfReader("public/deck.pdf").pages
    assert set(asked) == {"/fine.png", "/hang.png", "/gone.png"}
    assert (len(first.images), urls(first)) == (1, {f"{host}/frame"})
    assert urls(second) == {f"{host}/behind"}
    warnings = [line for line in capsys.readouterr().err.splitlines() if ": warning: " in line]
    assert [line.split()[2] for line in warnings] == [f"{host}/gone.png", f"{host}/hang.png"]


@pytest.mark.parametrize("suffix", ["", "?print-pdf"])
def test_the_browsers_own_print(workspace, figures, tab, suffix):
    path = workspace.build(
        "![](figure:climb)\n\nTotal `value:.total`\n\nNote: hush\n\n---\n\nA\n\n. . .\n\nLater"
    )
    page = tab.page
    if suffix:
        page.goto(path.as_uri() + suffix)
        page.evaluate("chalkdeck.handout")
    else:
        tab.open(path)
        tab.press("PageDown")
    first, second = pypdf.PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert (first.mediabox.width, first.mediabox.height) == (960, 540)
    assert "Total 202" in words(first) and "hush" not in words(first) and "Later" in words(second)
    if not suffix:  # the talk goes on where it was
        assert "Total 201" in tab.text()
        tab.press("PageDown")
        assert "Total 202" in tab.text()
    assert tab.errors == []


def test_backgrounds_reach_the_edges(workspace, tab, png):
    workspace.write("back.png", png((0, 150, 0)))
    slides = [f'<!-- .slide: data-background="{each}" -->\n# A' for each in ("#003355", "back.png")]
    path = workspace.build("---\ntheme: white\n---\n" + "\n\n---\n\n".join(slides))
    tab.page.goto(path.as_uri() + "?view=handout")
    tab.page.evaluate("chalkdeck.handout")
    for sheet, colour in zip(
        tab.page.locator(".cd-sheet").all(), [(0, 51, 85), (0, 150, 0)], strict=True
    ):
        picture = Image.open(BytesIO(sheet.screenshot())).convert("RGB")
        corners = [(x, y) for x in (0, picture.width - 1) for y in (0, picture.height - 1)]
        assert set(map(picture.getpixel, corners)) == {colour}


def test_a_diagram_is_drawn_with_its_labels(pdf_of):
    (page,) = pdf_of("```mermaid\ngraph LR\n  Data --> Model\n```").pages
    assert words(page).startswith("Data Model")
