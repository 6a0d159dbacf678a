from io import BytesIO

import pytest
from PIL import Image
from pptx import Presentation

DECK = """
---
title: A talk
---
<!-- .slide: data-background="#003355" -->
## First & foremost

[on](#last) and [out](https://example.invalid/)

Note: Say $x^2$.

- then this

---

<!-- .slide: data-background="#550000" -->
## Last {#last}

![](figure:climb)
"""


@pytest.fixture
def exported(workspace, figures, needs_browser):
    def export(*options):
        workspace.write("deck.md", DECK)
        workspace.run("export", "pptx", "deck.md", *options)
        return Presentation(workspace.root / "public/deck.pptx")

    return export


def alt(slide):
    return slide.shapes[1].element.nvPicPr.cNvPr.get("descr")


def test_pictures_titles_alt_text_links_and_notes(exported):
    document = exported("--notes")
    first, last = document.slides
    assert document.core_properties.title == "A talk"
    assert [slide.shapes.title.text for slide in document.slides] == ["First & foremost", "Last"]
    for slide, colour in (first, (0, 51, 85)), (last, (85, 0, 0)):
        shape = slide.shapes[1]
        assert (shape.width, shape.height) == (document.slide_width, document.slide_height)
        picture = Image.open(BytesIO(shape.image.blob)).convert("RGB")
        assert picture.size == (2560, 1440)
        assert {picture.getpixel((0, 0)), picture.getpixel((2559, 1439))} == {colour}
    assert alt(first) == "First & foremost\non and out"
    assert first.notes_slide.notes_text_frame.text == "Say $x^2$.\n• then this"
    assert not last.has_notes_slide
    assert first.shapes[2].click_action.target_slide == last
    assert first.shapes[3].click_action.hyperlink.address == "https://example.invalid/"


def test_a_slide_for_each_press(exported):
    slides = list(exported("--steps").slides)[1:]
    assert list(map(alt, slides)) == [f"Last\nrate 2 at step {n}\nrate = 2" for n in range(3)]
    assert len({slide.shapes[1].image.sha1 for slide in slides}) == 3
