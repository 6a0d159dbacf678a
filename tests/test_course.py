import re

import pytest

from support import ROOT, SHARED, Workspace, needs_shared

LECTURES = sorted((ROOT / "slides").glob("[0-9]*.md"))


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    parent = Workspace(tmp_path_factory.mktemp("course"))
    parent.run("new", "copy", "--course")
    copy = Workspace(parent.root / "copy")
    copy.run("build", "--strict")
    return copy


def test_the_course_page_has_a_picture_for_each_deck(course):
    assert len(LECTURES) == 12
    assert course.read("site/index.html").count("<svg viewBox") == 13


def test_the_review_holds_every_slide_and_draws_nothing_more(course):
    def figures(name):
        return re.findall(r"data-frames='[^']*'", course.read(f"site/{name}.html"))

    assert figures("review") == [each for path in LECTURES for each in figures(path.stem)]
    cache = course.root / ".chalkdeck/figures"
    before = set(cache.iterdir())
    (course.root / "slides/review.md").rename(course.root / "slides/again.md")
    course.run("build", "slides/again.md", "-o", "again", "--strict")
    (course.root / "slides/again.md").rename(course.root / "slides/review.md")
    assert set(cache.iterdir()) == before


def test_check_finds_nothing(course, needs_browser):
    assert course.run("check").stderr == ""


@pytest.mark.parametrize("path", LECTURES, ids=lambda path: path.stem)
def test_each_lecture_has_its_parts(path):
    text = path.read_text("utf-8")
    titles = re.findall(r"^## (.*?)(?: \{.*\})?$", text, re.MULTILINE)
    assert (titles[0], titles[-1]) == ("What you will learn", "Summary")
    assert {"quiz", "solution", "pitfall"} <= set(re.findall(r"^:::+ (\w+)", text, re.MULTILINE))


@needs_shared
def test_each_topic_is_a_slide_with_notes(course):
    syllabus = (SHARED / "syllabus.md").read_text("utf-8").partition("## 2.")[0]
    topics = set(re.findall(r"^\|([a-z][a-z0-9-]+)\|", syllabus, re.MULTILINE)) - {"id"}
    slides = re.findall(
        r'<section id="([^"]+)"(.*?)</section>', course.read("site/review.html"), re.S
    )
    assert len(topics) == 93
    assert topics <= {name for name, html in slides if '<aside class="notes">' in html}
