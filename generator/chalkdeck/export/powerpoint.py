"""A deck as a PowerPoint file: a picture for each slide, with its title, words, links and notes."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from io import BytesIO
from itertools import count
from typing import Any

from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE
from pptx.opc.packuri import PackURI
from pptx.oxml.ns import qn
from pptx.parts.image import Image, ImagePart
from pptx.util import Emu

from chalkdeck.browser.handout import SLIDE_LINK, Link, Sheet
from chalkdeck.model import Deck

_LONG_SIDE = 12_192_000  # 13⅓ inches, as in PowerPoint's own wide slides
_TITLE_ONLY = 5  # a layout of python-pptx's template
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def presentation(
    pictures: Iterable[bytes], deck: Deck, sheets: list[Sheet], relink: Callable[[str], str]
) -> bytes:
    settings = deck.settings
    unit = _LONG_SIDE / max(settings.width, settings.height)
    size = Emu(round(settings.width * unit)), Emu(round(settings.height * unit))
    document = Presentation()
    document.slide_width, document.slide_height = size
    _describe(document.core_properties, deck)
    _number_parts(document.part.package)
    layout = document.slide_layouts[_TITLE_ONLY]
    slides = [document.slides.add_slide(layout) for _ in sheets]
    first: dict[str, Any] = {}
    for slide, sheet in zip(slides, sheets, strict=True):
        first.setdefault(f"{SLIDE_LINK}{sheet.slide}", slide)

    for slide, sheet, picture in zip(slides, sheets, pictures, strict=True):
        _fill(slide, sheet, picture, size)
        for link in sheet.links:
            if link.url in first:
                _hotspot(slide, link, size).target_slide = first[link.url]
            elif url := relink(link.url):
                _hotspot(slide, link, size).hyperlink.address = _clean(url)
    result = BytesIO()
    document.save(result)
    return result.getvalue()


def _number_parts(package: Any) -> None:
    """python-pptx reads every part to name a new one, which is quadratic in the slides."""
    numbers = count(2)  # the template has a first theme

    def name(pattern: str) -> PackURI:
        return PackURI(pattern % next(numbers))

    def add_image(file: BytesIO) -> ImagePart:
        image = Image.from_blob(file.getvalue())
        uri = name(f"/ppt/media/image%d.{image.ext}")
        return ImagePart(uri, image.content_type, package, image.blob)

    package.next_partname, package.get_or_add_image_part = name, add_image


def _describe(properties: Any, deck: Deck) -> None:
    texts = {
        "title": deck.title,
        "author": deck.settings.author,
        "subject": deck.settings.description,
        "language": deck.settings.lang,
        "last_modified_by": "",  # these two name the template's maker
        "comments": "",
    }
    for name, text in texts.items():
        setattr(properties, name, _clean(text)[:255])
    properties.created = properties.modified = datetime.now(UTC)


def _fill(slide: Any, sheet: Sheet, picture: bytes, size: tuple[Emu, Emu]) -> None:
    # The title lies behind the picture, for the outline, links and screen readers.
    title = slide.shapes.title
    title.text = _clean(sheet.name)
    title.left, title.top, title.width, title.height = 0, 0, *size
    shape = slide.shapes.add_picture(BytesIO(picture), 0, 0, *size)
    shape.element.nvPicPr.cNvPr.set("descr", _clean(sheet.text or sheet.name))
    if sheet.notes:
        slide.notes_slide.notes_text_frame.text = _clean(sheet.notes)


def _hotspot(slide: Any, link: Link, size: tuple[Emu, Emu]) -> Any:
    """The click action of a clear box over a link in the picture."""
    box = (Emu(round(part * side)) for part, side in zip(link.box, size * 2, strict=True))
    shape = slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, *box)
    shape.name = "Link"
    shape.element.remove(shape.element.find(qn("p:style")))  # its outline and shadow
    # Only the edge of a box with no fill can be clicked.
    shape.fill.solid()
    colour = shape.element.spPr.find(qn("a:solidFill"))
    colour.append(colour.makeelement(qn("a:srgbClr"), val="FFFFFF"))
    colour[0].append(colour.makeelement(qn("a:alpha"), val="0"))
    return shape.click_action


def _clean(text: str) -> str:
    return _NOT_XML.sub("", text)
