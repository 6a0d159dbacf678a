import pytest
from playwright.sync_api import expect


def read(tab, path, fragment=""):
    tab.page.set_viewport_size({"width": 360, "height": 640})
    tab.page.goto(f"{path.as_uri()}?view=read{fragment}")
    return tab.page


def test_all_is_shown_but_notes_solutions_and_answers(tab, sample):
    page = read(tab, sample, "#/pauses")
    expect(page.get_by_text("Then comes the café")).to_be_visible()
    assert page.locator("#pauses [data-pause]").count() > page.locator(".cd-waiting").count() == 0
    expect(page.get_by_text("Whisper")).to_be_hidden()
    page.locator("#quiz").scroll_into_view_if_needed()
    for control, hidden in [("summary", "hidden remainder"), ("button", "Four is twice two")]:
        expect(page.get_by_text(hidden)).to_be_hidden()
        page.locator(f"#quiz {control}").press("Enter")
        expect(page.get_by_text(hidden)).to_be_visible()


def test_sliders_steps_and_highlights_work_by_keyboard(tab, sample):
    page = read(tab, sample, "#/slope")
    page.locator("#slope input").press("ArrowRight")
    expect(page.locator("#slope")).to_contain_text("The slope is 2")
    page.get_by_role("button", name="dashed").press("Space")
    expect(page.get_by_role("button", name="dashed")).to_have_attribute("aria-pressed", "true")

    walk = page.locator("#walk")
    for at, line in [(2, "end = 2"), (1, "middle = 1"), (0, "start = 0")]:
        expect(walk).to_contain_text(f"at step {at}")
        expect(walk.locator(".highlight-line")).to_have_text(line)
        walk.get_by_label("Step", exact=True).press("ArrowLeft")
    walk.get_by_label("Play").press("Enter")
    expect(walk).to_contain_text("at step 2")

    listing = page.locator("#listing")
    listing.scroll_into_view_if_needed()
    expect(listing.locator(".highlight-line")).to_have_count(1)
    listing.get_by_label("Next highlight").press("Enter")
    expect(listing.locator(".highlight-line")).to_have_count(2)


def test_links_the_menu_and_the_way_back_lead_to_their_slides(tab, sample):
    page = tab.open(sample, "#/boxes")
    tab.press("Shift+R")
    page.wait_for_url(lambda url: "view=read" in url)
    expect(page.locator("#boxes h2")).to_be_in_viewport()
    page.get_by_role("link", name="the slope").press("Enter")
    expect(page.locator("#slope h2")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#boxes h2")).to_be_in_viewport()
    page.get_by_label("Contents and search").press("Enter")
    page.keyboard.type("wednesday\n")
    expect(page.locator("#wide h2")).to_be_in_viewport()
    page.get_by_role("link", name="Slides").press("Enter")
    expect(page.locator("#wide.present")).to_be_visible()


@pytest.mark.parametrize("deck", ["sample", "stock"])
def test_nothing_is_wider_than_a_phone_unless_it_scrolls_by_itself(tab, request, deck):
    page = read(tab, request.getfixturevalue(deck))
    for slide in page.locator(".slides section:not(.stack)").all():
        slide.scroll_into_view_if_needed()
        expect(slide.locator("[data-inert], .fragment:not(.cd-cue)")).to_have_count(0)
        assert slide.evaluate("slide => slide.scrollWidth") <= 360
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("#wide .cd-scroller")).to_have_attribute("tabindex", "0")


def test_it_works_in_a_sandboxed_frame(tab, sample_project, tmp_path):
    sample_project.run("export", "html", "slides/deck.md", "-o", tmp_path / "one.html")
    (tmp_path / "host.html").write_text(
        '<iframe sandbox="allow-scripts" width="700" height="600" src="one.html?view=read">'
        "</iframe>",
        "utf-8",
    )
    tab.page.goto((tmp_path / "host.html").as_uri())
    frame = tab.page.frame_locator("iframe")
    frame.get_by_label("Light or dark").press("Enter")
    expect(frame.locator("html")).to_have_attribute("data-scheme", "dark")
    frame.get_by_role("link", name="the slope").press("Enter")
    expect(frame.locator("#slope h2")).to_be_in_viewport()
    frame.locator("#slope input").press("ArrowRight")
    expect(frame.locator("#slope")).to_contain_text("The slope is 2")


def test_a_long_deck_attaches_only_what_is_near(tab, workspace):
    deck = workspace.build("".join(f"## Slide {n}\n\n$x_{{{n}}}$\n\n" for n in range(400)))
    page = read(tab, deck, "#/0/350")
    slide = page.locator("section section").nth(350)
    expect(slide.locator(".katex")).to_be_in_viewport()
    assert page.locator("[data-inert]").count() > 300
    page.mouse.wheel(0, 100_000)
    expect(page.locator("section section").last.locator(".katex")).to_be_attached()
