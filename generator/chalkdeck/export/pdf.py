"""What a browser's PDF lacks: an outline of slides, an author, and links that can travel."""

from collections.abc import Callable
from io import BytesIO

from pikepdf import Array, Name, ObjectStreamMode, OutlineItem, Pdf, StreamDecodeLevel

from chalkdeck.browser.handout import Sheet
from chalkdeck.model import Deck


def finished(raw: bytes, deck: Deck, sheets: list[Sheet], relink: Callable[[str], str]) -> bytes:
    with Pdf.open(BytesIO(raw)) as pdf:
        pdf.docinfo.Title = deck.title
        pdf.docinfo.Creator = "chalkdeck"  # the browser puts its name and system here
        for key, text in ("/Author", deck.settings.author), ("/Subject", deck.settings.description):
            if text:
                pdf.docinfo[key] = text
        pdf.Root.Lang = deck.settings.lang
        _mend_links(pdf, relink)
        _add_outline(pdf, sheets)
        result = BytesIO()
        pdf.save(
            result,
            object_stream_mode=ObjectStreamMode.generate,  # tags are many small objects
            stream_decode_level=StreamDecodeLevel.none,
        )
    return result.getvalue()


def _mend_links(pdf: Pdf, relink: Callable[[str], str]) -> None:
    """The browser writes a relative link as a path on this machine."""
    for page in pdf.pages:
        for link in page.obj.get(Name.Annots, Array()).as_list():
            if Name.A not in link or Name.URI not in link.A:
                continue
            if url := relink(str(link.A.URI)):
                link.A.URI = url
            else:
                del link.A


def _add_outline(pdf: Pdf, sheets: list[Sheet]) -> None:
    """An entry for each slide. Those after a first-level heading go below it."""
    with pdf.open_outline() as outline:
        level, previous = outline.root, None
        for number, sheet in enumerate(sheets[: len(pdf.pages)]):
            if sheet.slide == previous:
                continue
            previous = sheet.slide
            item = OutlineItem(sheet.name, number)
            (outline.root if sheet.is_section else level).append(item)
            if sheet.is_section:
                level = item.children
