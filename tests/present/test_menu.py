from playwright.sync_api import expect


def slide_id(page):
    return page.evaluate("Reveal.getCurrentSlide().id")


def search(tab, query):
    tab.page.get_by_role("searchbox").fill(query)
    return tab.page.locator(".cd-menu .cd-title").all_inner_texts()


def test_the_menu_lists_sections_and_goes_to_a_slide(tab, sample):
    page = tab.open(sample, "#/slope")
    tab.press("m")
    sections = page.locator(".cd-menu .cd-section .cd-title").all_inner_texts()
    assert sections[:3] == ["Every kind of slide", "Figures", "Words"]
    expect(page.locator(".cd-menu [aria-current=true]")).to_contain_text("A slope")
    expect(page.locator(".cd-menu .katex")).to_have_count(1)
    tab.press("ArrowDown", 3)
    assert slide_id(page) == "slope"
    tab.press("Enter")
    assert slide_id(page) == "run"
    tab.press("m")
    tab.press("Escape")
    expect(page.locator(".cd-menu")).to_be_hidden()
    tab.press("PageUp")
    assert (slide_id(page), page.evaluate("Reveal.isOverview()")) == ("walk", False)


def test_a_pointer_reaches_the_tools(tab, sample):
    page = tab.open(sample)
    expect(page.locator(".cd-opener")).to_have_css("opacity", "0")
    page.mouse.move(400, 400)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Pen", exact=True).click()
    page.get_by_role("button", name="Green").click()
    tab.press("Space")
    assert tab.text().startswith("Figures")


def test_search_shows_what_it_found_and_keeps_secrets(tab, sample):
    page = tab.open(sample)
    tab.press("Control+f")
    assert search(tab, "whisper") == search(tab, r"\omega") == []
    assert search(tab, "remainder") == ["A quiz"]
    assert "zero" not in page.locator(".cd-menu").inner_text()
    assert search(tab, "stride length") == ["A listing"]
    assert search(tab, "<img src=x> (") == []
    search(tab, "")
    page.keyboard.type("CAFE")
    expect(page.locator(".cd-menu mark")).to_have_text("café")
    tab.press("Enter")
    expect(page.locator("#pauses").get_by_text("café")).to_be_visible()


def test_search_finds_tex_on_slides_that_are_not_attached(tab, workspace):
    filler = "".join(f"## Slide {n}\n\n$x_{{{n}}}$\n\n" for n in range(40))
    far = "## Far $\\beta$\n\n$\\nabla f < \\zeta$\n\nNote: $\\aleph$"
    page = tab.open(workspace.build(filler + far))
    tab.press("m")
    assert len(search(tab, r"\nabla f < \zeta")) == 1
    assert search(tab, "katex") == search(tab, "aleph") == []
    assert page.locator(".slides section section:last-child [data-inert]").count() == 3
    search(tab, r"\beta")
    tab.press("Enter")
    assert tab.text().startswith("Far")


def test_overview_blank_screen_and_list_of_keys(tab, sample):
    page = tab.open(sample, "#/slope")
    tab.press("o")
    expect(page.locator("#walk .cd-figure > svg path").first).to_be_attached()
    tab.press("ArrowDown")
    tab.press("Enter")
    assert (slide_id(page), page.evaluate("Reveal.isOverview()")) == ("walk", False)
    tab.press("b")
    expect(page.locator(".pause-overlay")).to_be_visible()
    tab.press("b")
    tab.press("Shift+?")
    keys = page.locator(".r-overlay-help")
    for tool in ("Speaker view", "Pen", "Search", "Zoom", "Light or dark", "Next slide"):
        expect(keys).to_contain_text(tool)
    tab.press("Escape")
    expect(keys).to_have_count(0)


def test_zoom_enlarges_moves_and_ends(tab, sample):
    page = tab.open(sample, "#/boxes")

    def wait_for(left, width):
        page.wait_for_function(
            """([left, width]) => { const box = Reveal.getSlidesElement().getBoundingClientRect();
              return Math.abs(box.left - left) + Math.abs(box.width - width) < 2; }""",
            arg=[left, width],
        )

    tab.press("z")
    wait_for(-640, 2560)
    tab.press("ArrowLeft", 5)
    wait_for(0, 2560)
    tab.press("Escape")
    wait_for(0, 1280)
    assert (slide_id(page), page.evaluate("Reveal.isOverview()")) == ("boxes", False)
    tab.press("z")
    tab.press("PageDown")
    wait_for(0, 1280)


def test_a_decks_own_keys_win(tab, workspace):
    workspace.write("keys.js", "options.keyboard = {84: () => (document.title = 'mine')};")
    page = tab.open(workspace.build("---\nscripts: keys.js\n---\n## One"))
    tab.press("t")
    assert (page.title(), page.get_attribute("html", "data-scheme")) == ("mine", "light")
