import functools
import http.server
import threading

import pytest
from playwright.sync_api import expect


def open_speaker(page):
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    opened.value.wait_for_selector(".cd-notes")
    return opened.value


def showing(page):
    return page.locator(".slides section.present:not(.stack)").last


def wait_for_slide(page, name):
    page.wait_for_function("name => window.Reveal?.getCurrentSlide?.()?.id === name", arg=name)


def check_sliders_and_notes(page):
    speaker = open_speaker(page)
    notes = speaker.locator(".cd-notes")
    expect(notes).to_contain_text("a slope of 1")
    expect(notes.locator("annotation")).to_have_text(r"\omega^2")
    expect(notes.locator(".katex-html")).to_be_visible()
    assert "Whisper" not in showing(page).inner_text()

    page.locator("#slope input").press("ArrowRight")
    expect(notes).to_contain_text("a slope of 2")
    speaker.locator("#slope input").press("ArrowRight")
    expect(page.locator("#slope")).to_contain_text("The slope is 3")
    expect(speaker.frame_locator("iframe").locator("#walk")).to_be_visible()


def test_notes_show_math_and_follow_sliders_both_ways(tab, sample):
    check_sliders_and_notes(tab.open(sample, "#/slope"))


def test_it_works_in_a_single_file(tab, sample_project, tmp_path):
    sample_project.run("export", "html", "slides/deck.md", "--notes", "-o", tmp_path / "one.html")
    check_sliders_and_notes(tab.open(tmp_path / "one.html", "#/slope"))


@pytest.fixture
def served(sample):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=sample.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{sample.name}"
        server.shutdown()


def test_it_works_from_a_web_server(tab, served):
    check_sliders_and_notes(tab.open(served, "#/slope"))


def test_the_preview_is_one_press_ahead(tab, sample):
    page = tab.open(sample, "#/walk")
    speaker = open_speaker(page)
    preview, caption = speaker.frame_locator("iframe"), speaker.locator(".cd-next-pane header")
    expect(preview.locator("#walk")).to_contain_text("at step 1")
    expect(caption).to_have_text("Next pressThen: A long run")
    speaker.keyboard.press("PageDown")
    expect(page.locator("#walk")).to_contain_text("at step 1")
    expect(preview.locator("#walk")).to_contain_text("at step 2")
    page.keyboard.press("PageDown")
    expect(speaker.locator("#walk .highlight-line")).to_have_text("end = 2")
    expect(caption).to_have_text("Next slide")
    page.evaluate("Reveal.slide(99, 99, 99)")
    expect(caption).to_have_text("End of the deck")


def test_a_run_that_plays_ends_alike_in_both(tab, sample):
    page = tab.open(sample, "#/run")
    speaker = open_speaker(page)
    speaker.keyboard.press("PageDown")
    speaker.keyboard.press("PageDown")
    expect(page.locator("#run")).to_contain_text("Lap 11.", timeout=20_000)
    assert page.evaluate("chalkdeck.state()") == speaker.evaluate("chalkdeck.state()")


def test_presses_that_cross_leave_the_windows_agreeing(tab, sample):
    page = tab.open(sample, "#/slope")
    speaker = open_speaker(page)
    expect(speaker.locator(".cd-next-pane h2")).to_have_text("Next slide")
    for window, column in ((page, 1), (speaker, 2)):
        window.evaluate(
            """h => addEventListener("storage", () => Reveal.slide(h, 0), {once: true})""", column
        )
    speaker.frames[1].evaluate("localStorage.go = 1")  # a signal that both get at once
    page.wait_for_function("Reveal.getIndices().v === 0")
    page.wait_for_timeout(600)
    assert page.evaluate("chalkdeck.state()") == speaker.evaluate("chalkdeck.state()")


def test_blank_screen_scheme_zoom_and_ink_reach_the_audience(tab, sample, drag):
    page = tab.open(sample, "#/pauses")
    speaker = open_speaker(page)
    speaker.keyboard.press("b")
    expect(page.locator(".pause-overlay")).to_be_visible()
    page.keyboard.press("b")
    expect(speaker.locator(".pause-overlay")).to_be_hidden()
    speaker.keyboard.press("t")
    expect(page.locator("html")).to_have_attribute("data-scheme", "dark")
    expect(speaker.frame_locator("iframe").locator("html")).to_have_attribute("data-scheme", "dark")
    speaker.keyboard.press("z")
    expect(page.locator("html.zoomed")).to_have_count(1)
    expect(speaker.locator(".cd-zoom-frame > div")).to_be_visible()
    speaker.keyboard.press("z")
    speaker.keyboard.press("w")
    expect(page.locator(".slides")).to_have_css("opacity", "0")
    drag(speaker, (200, 200), (300, 250))
    outline = speaker.locator(".cd-pen").get_attribute("d")
    expect(page.locator(".cd-ink g:first-child .cd-pen")).to_have_attribute("d", outline)


def test_it_recovers_when_either_window_reloads(tab, sample):
    page = tab.open(sample, "#/pauses")
    speaker = open_speaker(page)
    page.reload()
    page.wait_for_selector(".reveal.ready")
    page.evaluate("location.hash = '#/quiz'")
    wait_for_slide(speaker, "quiz")
    speaker.reload()
    speaker.wait_for_selector(".cd-notes")
    page.evaluate("location.hash = '#/wide'")
    wait_for_slide(speaker, "wide")
    speaker.keyboard.press("PageDown")
    wait_for_slide(page, "diagram")


def test_it_follows_to_the_next_lecture_and_says_when_it_is_alone(tab, sample, stock):
    page = tab.open(sample)
    speaker = open_speaker(page)
    page.evaluate("url => { location.href = url }", stock.as_uri() + "#/quiz")
    speaker.wait_for_url(lambda url: stock.name in url)
    wait_for_slide(speaker, "quiz")
    page.close()
    expect(speaker.get_by_text("Not connected")).to_be_visible(timeout=20_000)


def test_the_timer_pauses_resets_and_outlasts_a_reload(tab, sample):
    tab.page.context.clock.install()
    speaker = open_speaker(tab.open(sample))
    timer = speaker.get_by_role("timer")
    speaker.get_by_label("Pause the timer").press("Enter")
    speaker.get_by_label("Reset the timer").press("Space")
    speaker.clock.fast_forward("05:00")
    expect(timer).to_have_text("00:00")
    speaker.get_by_label("Start the timer").press("Enter")
    speaker.clock.fast_forward("01:10:00")
    expect(timer).to_contain_text("1:10:")
    speaker.reload()
    expect(timer).to_contain_text("1:10:")
    assert tab.page.evaluate("Reveal.isFirstSlide()")


def test_a_window_that_the_deck_did_not_open_is_not_heard(tab, workspace):
    workspace.write("embedded.html", "<!doctype html><title>Embedded</title>")
    page = tab.open(workspace.build('## One\n\n<iframe src="embedded.html"></iframe>\n\n## Two'))
    frame = page.locator("iframe").element_handle().content_frame()
    replies = frame.evaluate(
        """async ([deck, state]) => {
          const replies = [];
          addEventListener("message", ({data}) => data.chalkdeck && replies.push(data));
          parent.postMessage({chalkdeck: "hello", data: {deck}}, "*");
          parent.postMessage({chalkdeck: "state", data: {turn: 9, state}}, "*");
          await new Promise((done) => setTimeout(done, 500));
          return replies;
        }""",
        page.evaluate("[location.pathname, {...chalkdeck.tools.link.snapshot(), paused: true}]"),
    )
    assert replies == []
    assert not page.evaluate("Reveal.isPaused()")
