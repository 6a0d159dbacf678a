import pytest
from playwright.sync_api import expect

LINE = (300, 300), (500, 400)


def strokes(page):
    return page.locator(".cd-ink path")


def test_pen_highlighter_colours_undo_eraser_and_clear(tab, sample, drag):
    page = tab.open(sample, "#/boxes")
    assert page.locator(".cd-ink, .cd-toolbar, .cd-menu").count() == 0
    tab.press("d")
    drag(page, *LINE)
    tab.press("c")
    drag(page, (700, 200), (700, 500))
    tab.press("i")
    drag(page, (100, 100), (400, 100))
    looks = strokes(page).evaluate_all(
        "all => all.map(getComputedStyle).map(s => [s.stroke, parseFloat(s.strokeWidth)])"
    )
    assert len({colour for colour, _ in looks}) == 3
    assert looks[2][1] > 4 * looks[0][1]

    tab.press("e")
    drag(page, (600, 333), (900, 333))  # crosses the second stroke between two samples
    expect(strokes(page)).to_have_count(2)
    for key, count in [("u", 3), ("x", 0), ("Control+z", 3), ("u", 2)]:
        tab.press(key)
        expect(strokes(page)).to_have_count(count)

    tab.press("Escape")
    assert not page.evaluate("Reveal.isOverview()")
    drag(page, *LINE)
    expect(strokes(page)).to_have_count(2)


def test_a_drawing_stays_over_the_same_spot_on_another_screen(tab, sample, drag):
    page = tab.open(sample, "#/boxes")
    heading = page.locator("#boxes h2")
    corner = heading.bounding_box()
    tab.press("d")
    drag(page, (corner["x"], corner["y"]), (500, 400))
    page.set_viewport_size({"width": 800, "height": 600})
    page = tab.open(sample, "#/boxes")
    start = strokes(page).evaluate(
        """path => { const {x, y} = path.getPointAtLength(0);
          return new DOMPoint(x, y).matrixTransform(path.getScreenCTM()).toJSON(); }"""
    )
    corner = heading.bounding_box()
    assert (start["x"], start["y"]) == pytest.approx((corner["x"], corner["y"]), abs=1.5)
    tab.press("PageDown")
    expect(strokes(page)).to_have_count(0)


def test_drawings_stay_with_their_slides_when_the_deck_is_edited(tab, workspace, drag):
    slides = ["## Same\n\nOne $x$", "## Same\n\nTwo $y$", "No title", "## Alone\n\nOld words"]
    page = tab.open(workspace.build("\n\n---\n\n".join(slides)))
    tab.press("d")
    for count in range(1, 5):
        for _ in range(count):
            drag(page, *LINE)
        tab.press("PageDown")

    added = ["## Same\n\nNew", "Also no title", *(f"## Filler {n}" for n in range(30))]
    edited = "\n\n---\n\n".join(added + slides).replace("Old words", "New words")
    page = tab.open(workspace.build(edited))
    counts = page.evaluate(
        """[0, 1, 32, 33, 34, 35].map((h) => {
          Reveal.slide(h); return document.querySelectorAll(".cd-ink path").length; })"""
    )
    assert counts == [0, 0, 1, 2, 3, 4]


def test_decks_do_not_share_drawings(tab, sample, stock, drag):
    page = tab.open(sample, "#/boxes")
    tab.press("d")
    drag(page, *LINE)
    expect(strokes(tab.open(stock, "#/boxes"))).to_have_count(0)


def test_the_board_hides_the_slide_and_keeps_its_own_drawing(tab, sample, drag):
    page = tab.open(sample, "#/slope")
    tab.press("w")
    expect(page.locator(".slides")).to_have_css("opacity", "0")
    drag(page, *LINE)
    tab.press("w")
    expect(strokes(page)).to_have_count(0)
    expect(page.locator(".cd-toolbar")).to_be_hidden()
    tab.press("w")
    expect(strokes(page)).to_have_count(1)
    tab.press("PageDown")
    expect(page.locator(".slides")).to_have_css("opacity", "1")


def test_the_laser_follows_the_pointer_and_leaves_no_mark(tab, sample, drag):
    page = tab.open(sample)
    tab.press("r")
    drag(page, *LINE)
    dot = page.locator(".cd-laser").bounding_box()
    centre = dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2
    assert centre == pytest.approx(LINE[1], abs=1)
    assert strokes(page).count() == 0
    tab.press("r")
    expect(page.locator(".cd-laser")).to_be_hidden()


def test_sliders_work_with_the_pen_in_hand(tab, sample):
    page = tab.open(sample, "#/slope")
    tab.press("d")
    page.locator("#slope input").click()
    assert "The slope is 2" in tab.text()
    assert strokes(page).count() == 0


def test_a_finger_draws_and_does_not_swipe(tab, sample):
    page = tab.open(sample, "#/boxes")
    tab.press("d")
    session = page.context.new_cdp_session(page)
    for kind, xs in [("Start", [600]), ("Move", [500]), ("Move", [300]), ("End", [])]:
        points = [{"x": x, "y": 300} for x in xs]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(page.locator(".cd-ink g:first-child path")).to_have_count(1)
    assert page.evaluate("Reveal.getCurrentSlide().id") == "boxes"


def load(tab, file):
    with tab.page.expect_file_chooser() as chooser:
        tab.press("Shift+O")
    chooser.value.set_files(file)
    expect(tab.page.locator(".cd-toast")).to_contain_text(file.name)


def test_drawings_are_saved_and_loaded_even_if_storage_is_refused(tab, sample, drag, tmp_path):
    tab.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('refused'); }})"
    )
    tab.page.on("filechooser", lambda chooser: None)  # a key can outrun a later subscription
    page = tab.open(sample, "#/boxes")
    tab.press("t")
    tab.press("d")
    drag(page, *LINE)
    outline = strokes(page).get_attribute("d")
    expect(page.locator(".cd-toast")).to_contain_text("will not keep drawings")
    with page.expect_download() as download:
        tab.press("Shift+S")
    download.value.save_as(tmp_path / "saved.json")

    page = tab.open(sample, "#/boxes")
    assert strokes(page).count() == 0
    load(tab, tmp_path / "saved.json")
    expect(strokes(page)).to_have_attribute("d", outline)

    broken = '{"format": "chalkdeck drawings 1", "sheets": [["slide #boxes", [{"points": 3}]]]}'
    for number, text in enumerate(["not JSON", "null", broken]):
        (file := tmp_path / f"{number}.json").write_text(text, "utf-8")
        load(tab, file)
        expect(page.locator(".cd-toast")).to_contain_text("is not a file of chalkdeck drawings")
    expect(strokes(page)).to_have_attribute("d", outline)
