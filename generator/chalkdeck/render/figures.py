"""A computed figure on the page: its frames as inert data, its controls and its presses."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from html import escape

from chalkdeck.model import Figure
from chalkdeck.render import markup
from chalkdeck.results import ID_PREFIX, Drawing, Frame, Slider, has_scrubber

Later = Callable[[], str]
Label = Callable[[str], Later]  # text with $math$, as HTML once the deck's math is typeset


def pinned(drawing: Drawing, step: int) -> Drawing | None:
    """The one frame that `#step=` names, or None if the run has no such frame."""
    run = drawing.run(drawing.start)
    if not 0 < abs(step) <= len(run):
        return None
    frame = run[step - 1 if step > 0 else step]
    alone = replace(frame, spans=(0, 1))
    return Drawing(drawing.width, drawing.height, (drawing.markup(frame),), (), ((alone,),))


def frames(drawing: Drawing) -> list[Frame]:
    return [frame for run in drawing.runs for frame in run]


def first_frame(drawing: Drawing) -> int:
    """Where in `frames` the figure opens."""
    opening = drawing.run(drawing.start)[0]
    return next(index for index, frame in enumerate(frames(drawing)) if frame is opening)


def still(drawing: Drawing, prefix: str) -> str:
    """The last step at `start`, as a picture that needs no script."""
    inner = drawing.markup(drawing.run(drawing.start)[-1]).replace(ID_PREFIX, prefix)
    return f'<svg viewBox="0 0 {drawing.width} {drawing.height}" aria-hidden="true">{inner}</svg>'


def placed(figure: Figure, drawing: Drawing, number: int, label: Label) -> Iterator[str | Later]:
    data = {
        "pieces": drawing.pieces,
        "runs": [[[frame.spans, frame.alt] for frame in run] for run in drawing.runs],
        "sliders": [[len(slider.texts), slider.start] for slider in drawing.sliders],
    }
    size = f"--cd-w:{drawing.width};--cd-h:{drawing.height};{figure.attrs.get('style', '')}"
    attrs = markup.with_class(figure.attrs, "cd-figure") | {
        "style": size,
        "data-figure": str(number),
        "data-name": figure.name,
        "data-alt": figure.alt,
    }
    alt = escape(drawing.run(drawing.start)[0].alt or figure.alt)
    yield f"<figure{markup.attributes(attrs)}{markup.inert_json('data-frames', data)}>"
    yield f'<svg viewBox="0 0 {drawing.width} {drawing.height}" role="img" aria-label="{alt}">'
    yield "</svg>"
    for index, slider in enumerate(drawing.sliders):
        yield from (_buttons if slider.buttons else _range)(slider, index, label)
    if has_scrubber(drawing.longest_run, drawing.clicks):
        yield (
            '<div class="cd-control cd-scrubber" data-prevent-swipe>'
            '<button type="button" class="cd-play" aria-label="Play"></button>'
            f'<input type="range" min="0" max="{drawing.longest_run - 1}" value="0"'
            ' aria-label="Step"><span class="cd-reading"></span></div>'
        )
    yield from _cues(drawing)
    yield "</figure>"


def _range(slider: Slider, index: int, label: Label) -> Iterator[str | Later]:
    yield f'<div class="cd-control" data-slider="{index}" data-prevent-swipe>'
    yield '<span class="cd-label">'
    yield label(slider.label)
    yield (
        f'</span><input type="range" min="0" max="{len(slider.texts) - 1}" value="{slider.start}"'
        f' aria-label="{_spoken(slider.label)}"'
        f' aria-valuetext="{_spoken(slider.texts[slider.start])}"><span class="cd-reading">'
    )
    # All readings share one cell, so the slider keeps its length as it moves.
    for shown in slider.texts:
        yield f'<span data-spoken="{_spoken(shown)}">'
        yield label(shown)
        yield "</span>"
    yield "</span></div>"


def _buttons(slider: Slider, index: int, label: Label) -> Iterator[str | Later]:
    yield (
        f'<div class="cd-control cd-choices" data-slider="{index}" data-prevent-swipe role="group"'
        f' aria-label="{_spoken(slider.label)}"><span class="cd-label">'
    )
    yield label(slider.label)
    yield "</span>"
    for position, shown in enumerate(slider.texts):
        pressed = str(position == slider.start).lower()
        yield f'<button type="button" aria-pressed="{pressed}" aria-label="{_spoken(shown)}">'
        yield label(shown)
        yield "</button>"
    yield "</div>"


def _spoken(text: str) -> str:
    return escape(re.sub(r"\$([^$]+)\$", lambda math: re.sub(r"[\\{}]", "", math[1]), text))


def _cues(drawing: Drawing) -> Iterator[str]:
    presses = drawing.longest_run - 1
    single = presses if drawing.clicks is None else min(drawing.clicks, presses)
    for step in range(1, single + 1):
        yield markup.cue(step=step)
    if single < presses:
        yield markup.cue(step=single + 1, play="")
    for index, slider in enumerate(drawing.sliders):
        for before, stop in zip((slider.start, *slider.tour), slider.tour, strict=False):
            if stop != before:
                yield markup.cue(tour=index, to=stop)
