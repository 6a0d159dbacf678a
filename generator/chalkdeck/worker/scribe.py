"""Writes a line of text as SVG: words as <text> in the page's font, and mathtext as outlines."""

import html
import math
import re
from typing import Any

from matplotlib import font_manager
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from chalkdeck.worker import colours, lettering
from chalkdeck.worker.sheet import Sheet, number, opacity, path_data, rgba_of

_ANCHORS = {"left": (0.0, ""), "center": (0.5, "middle"), "right": (1.0, "end")}
_GENERIC = {"serif": "serif", "monospace": "var(--cd-mono,monospace)", "cursive": "cursive"}
_CONTROLS = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ue000]")
_FINE = 10  # outlines are in thousandths of an em, where whole numbers are exact enough
_TOLERANCE = 4  # pixels


class Scribe:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._outlines: dict[Path, str] = {}
        self.may_slide = False  # the text is a title or a label, so it can move to stay in view
        self.cut_off: dict[str, None] = {}  # texts that cross the figure's edge

    def write(
        self,
        gc: Any,
        start: tuple[float, float],
        text: str,
        font: Any,
        angle: float,
        is_math: bool,
        artist: Any,
        pictures: list[Any],
        halo: Any,  # the graphics context of an outline, if there is one
    ) -> None:
        sheet, (x, y) = self._sheet, start
        width = lettering.extent(text, font, is_math)[0]
        dx, dy = width * math.cos(math.radians(angle)), -width * math.sin(math.radians(angle))
        if self.may_slide:
            x += _slide(x, x + dx, sheet.width)
            y += _slide(y, y + dy, sheet.height)
        if not text.strip() or max(abs(x), abs(y)) > 10 * (sheet.width + sheet.height):
            return
        inside = [self._is_inside(x + share * dx, y + share * dy) for share in (0, 0.5, 1)]
        if any(inside) and not all(inside) and gc.get_clip_rectangle() is None:
            self.cut_off[text] = None
        # An image keeps its colours in a dark theme, so text on it must too.
        middle = x + dx / 2, sheet.height - y - dy / 2 + font.get_size_in_points() / 3
        boxed = artist is not None and artist.get_bbox_patch() is not None
        themed = boxed or not any(picture.contains(*middle) for picture in pictures)
        rgba = rgba_of(gc, gc.get_rgb())
        style = f"fill:{colours.css(rgba, themed)}" + opacity("fill-opacity", rgba)
        outline = halo.get_linewidth() if halo else 0
        if outline:
            edge = rgba_of(halo, halo.get_rgb())
            style += f";stroke:{colours.css(edge, themed)}" + opacity("stroke-opacity", edge)
            style += f";stroke-width:{number(outline)};paint-order:stroke"
        turn = f" rotate({number(-angle)})" if angle else ""
        if is_math:
            place = f'transform="translate({number(x)} {number(y)}){turn}"'
            sheet.add(gc, f'<g {place} style="{style}">{self._mixed(text, font, outline)}</g>')
            return
        # Anchored as the author aligned it, it stays in place in a theme with another font.
        aligned = artist is not None and (not angle or artist.get_rotation_mode() == "anchor")
        share, anchor = _ANCHORS[artist.get_horizontalalignment() if aligned else "center"]
        at = number(x + share * dx), number(y + share * dy)
        place = (
            f'transform="translate({at[0]} {at[1]}){turn}"' if turn else f'x="{at[0]}" y="{at[1]}"'
        )
        style += f";text-anchor:{anchor}" if anchor else ""
        sheet.add(gc, _element(text, place, font, f"{style};"))

    def _is_inside(self, x: float, y: float) -> bool:
        width, height = self._sheet.width + _TOLERANCE, self._sheet.height + _TOLERANCE
        return -_TOLERANCE < x < width and -_TOLERANCE < y < height

    def _mixed(self, text: str, font: Any, outline: float) -> str:
        parts = []
        for run in lettering.runs(text, font):
            if run.formula is not None:
                scale = number(run.size / lettering.EM / _FINE, 5)
                place = f'transform="translate({number(run.x)}) scale({scale})"'
                if outline:  # the group's scale would shrink it
                    place += f' stroke-width="{number(outline / float(scale), 0)}"'
                size = number(font.get_size_in_points())
                parts.append(f'<g data-size="{size}" {place}>{self._formula(run.formula)}</g>')
            else:  # a theme's wider font must not run into the formula
                fit = f'textLength="{number(run.width)}" lengthAdjust="spacingAndGlyphs"'
                place = f'x="{number(run.x)}" {fit if len(run.text) > 2 else ""}'
                parts.append(_element(run.text, place.strip(), font, ""))
        return "".join(parts)

    def _formula(self, formula: lettering.Formula) -> str:
        enlarged = Affine2D().scale(_FINE, -_FINE)
        parts = []
        for path, x, y, scale in formula.glyphs:
            if path not in self._outlines:
                self._outlines[path] = f' d="{path_data(path, enlarged, 0)}"/>'
            left, top = number(x * _FINE, 0), number(-y * _FINE, 0)
            place = f'x="{left}"' + (f' y="{top}"' if y else "")
            if scale != 1:
                place = f'transform="matrix({scale:.3g} 0 0 {scale:.3g} {left} {top})"'
            parts.append(
                f'<use href="#{self._sheet.define("<path", self._outlines[path])}" {place}/>'
            )
        parts += [f'<path d="{path_data(rule, enlarged, 0)}"/>' for rule in formula.rules]
        return "".join(parts)


def _slide(start: float, end: float, room: float) -> float:
    low, high = sorted((start, end))
    return max(-low, 0) - max(high - room, 0) if 1 < high - low <= room else 0


def _element(text: str, place: str, font: Any, style: str) -> str:
    style += f"font-size:{number(font.get_size_in_points())}px"
    if (weight := font_manager.weight_dict.get(font.get_weight(), font.get_weight())) != 400:
        style += f";font-weight:{weight}"
    if font.get_style() != "normal":
        style += ";font-style:italic"
    family = font.get_family()[0]
    if family not in (*lettering.FAMILIES, "sans-serif", "sans", "sans serif"):
        name = re.sub(r"[^\w -]", "", family)
        style += ";font-family:" + _GENERIC.get(family, f"'{name}',sans-serif")
    if text != text.strip() or "  " in text:
        style += ";white-space:pre"
    return f'<text {place} style="{style}">{html.escape(_CONTROLS.sub(" ", text), False)}</text>'
