"""axe-core finds nothing serious or critical, on any slide, in either view and either scheme."""

import pytest

from chalkdeck.resources import VENDOR
from support import ROOT, Workspace

AUDIT = """
window.audit = async (context = document, only) => {
  await chalkdeck.diagramsDrawn();
  const options = { resultTypes: ["violations"], iframes: false, preload: false };
  const { violations } = await axe.run(context, only ? { ...options, runOnly: only } : options);
  return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) =>
      `${id}: ${html.slice(0, 100)}: ${failureSummary}`));
};
const inBothSchemes = async (context) => {
  const found = await audit(context);
  chalkdeck.tools.commands.scheme.run();
  found.push(...(await audit(context, ["color-contrast", "link-in-text-block"])));
  chalkdeck.tools.commands.scheme.run();
  return found;
};
window.auditSlides = async () => {
  // axe walks the whole page on each run, so each slide is audited with the others emptied.
  chalkdeck.slides().forEach(chalkdeck.attach);
  await chalkdeck.diagramsDrawn();
  const contents = new Map(chalkdeck.slides().map((slide) => [slide, [...slide.childNodes]]));
  contents.forEach((_, slide) => slide.replaceChildren());
  const found = [];
  for (const [at, [slide, children]] of [...contents].entries()) {
    slide.append(...children);
    const { h, v } = Reveal.getIndices(slide);
    Reveal.slide(h, v, 999);
    chalkdeck.resized(slide);
    await chalkdeck.settle([slide]);
    found.push(...(await inBothSchemes(slide)).map((finding) => `slide ${at + 1}: ${finding}`));
    slide.replaceChildren();
  }
  return found;
};
window.auditPage = async () => {
  for (const slide of chalkdeck.slides()) {
    slide.style.contentVisibility = "visible";
    chalkdeck.tools.scrollTo(slide);
    slide.querySelectorAll("summary, .quiz .cd-reader-button").forEach((each) => each.click());
  }
  scrollTo(0, 0);
  await document.fonts.ready;
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  return inBothSchemes(document);
};
undefined;
"""


def with_axe(page):
    page.wait_for_selector(".reveal.ready", state="attached")
    page.add_script_tag(path=VENDOR / "axe/axe.min.js")
    page.add_style_tag(content="* { transition: none !important }")
    page.evaluate(AUDIT)
    return page


def findings(tab, deck, view):
    if view == "read":
        tab.page.set_viewport_size({"width": 360, "height": 640})
    tab.page.goto(f"{deck.as_uri()}?view={view}")
    page = with_axe(tab.page)
    return page.evaluate("audit()") + page.evaluate(
        "auditPage()" if view == "read" else "auditSlides()"
    )


@pytest.mark.parametrize("view", ["slides", "read"])
def test_all_our_syntax(tab, sample, view):
    assert findings(tab, sample, view) == []


def test_the_audit_finds_a_fault(tab, workspace):
    deck = workspace.build('## One\n\n## Two\n\n<p style="color: #222">Lost in the dark</p>')
    assert [found[:23] for found in findings(tab, deck, "slides")] == ["slide 2: color-contrast"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_tools(tab, sample, scheme):
    page = with_axe(tab.open(sample, "#/slope"))
    tab.press("t", times=scheme == "dark")
    for keys in (["m"], ["m", "s", "t"], ["d"], ["Shift+?"]):
        for key in keys:
            tab.press(key)
        assert page.evaluate("audit()") == [], keys
        tab.press("Escape")
    with page.expect_popup() as opened:
        tab.press("s")
    assert with_axe(opened.value).evaluate("audit()") == []


@pytest.fixture(scope="module")
def lecture(tmp_path_factory, needs_browser):
    project = Workspace(tmp_path_factory.mktemp("lecture"))
    project.run("build", ROOT / "slides/01-learning.md", "-o", project.root / "site")
    return project.root / "site/index.html"


@pytest.mark.parametrize("view", ["slides", "read"])
def test_a_lecture_of_the_course(tab, lecture, view):
    assert findings(tab, lecture, view) == []
