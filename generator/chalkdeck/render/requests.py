"""What a deck needs computed, and how much room each figure has."""

from collections.abc import Iterator
from pathlib import Path

from chalkdeck.model import Deck, Figure, Math, Settings, Value, walk
from chalkdeck.results import Box, Request


def requests(deck: Deck) -> Iterator[Request]:
    for slide in deck.slides:
        for node in walk(slide.body + slide.notes):
            if isinstance(node, Figure):
                yield figure_request(node, slide.path.parent, deck.settings)
            elif isinstance(node, Value | Math):
                values = [node] if isinstance(node, Value) else [value for _, value in node.values]
                for value in values:
                    if not value.name.startswith("."):
                        yield value_request(value, slide.path.parent, deck.settings)


def figure_request(figure: Figure, folder: Path, settings: Settings) -> Request:
    # The box depends on the column alone, never on the text around it, so that editing text
    # redraws nothing. The page lets a figure give way a little where text needs the room.
    unit = settings.height / 720
    gaps = 0 if figure.share >= 1 else 40 * unit
    box = Box(
        width=round((settings.width * 0.9 - gaps) * figure.share),
        height=figure.height or round(500 * unit),
        font=round(22 * unit),
        control=round(48 * unit),
    )
    still = figure.pin is not None
    return Request("figure", figure.name, figure.args, folder, box, settings.figure_timeout, still)


def value_request(value: Value, folder: Path, settings: Settings) -> Request:
    return Request("value", value.name, value.args, folder, None, settings.figure_timeout)
