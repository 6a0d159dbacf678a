"""Measures a figure's text in the page's own font, and lays out its mathtext."""

import dataclasses
import logging
import os
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path as File
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font
from matplotlib.path import Path
from matplotlib.textpath import TextToPath
lazy from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

from chalkdeck.resources import VENDOR
from chalkdeck.worker.evidence import digest
from chalkdeck.worker.faults import Misuse

FAMILIES = ["Chalkdeck Inter", "DejaVu Sans"]
EM = TextToPath.FONT_SCALE  # the size at which outlines are laid out
_MATH_SCALE = 1.15  # Computer Modern is small beside Inter, so KaTeX enlarges it too
_MATH = re.compile(r"((?<!\\)\$.*?(?<!\\)\$)")
# Common TeX that mathtext spells in another way.
_RESPELLED = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        (r"\\mathbb ?(\{\w+\}|\w)", r"\\mathrm{\\mathbb{\1}}"),  # else it is slanted
        (r"\\([lg]e)(?![a-zA-Z])", r"\\\1q"),
        (r"\\[lr]([vV]ert)(?![a-zA-Z])", r"\\\1"),
        (r"\\tfrac(?![a-zA-Z])", r"\\frac"),
    )
]
_MATH_SETTINGS = [key for key in matplotlib.rcParams if key.startswith("mathtext.")]
_outliner: Any = TextToPath()


@dataclass(frozen=True)
class Formula:
    """Laid out at the size EM, with y upward."""

    glyphs: list[tuple[Path, float, float, float]]  # each with its x, y and scale
    rules: list[Path]
    extent: tuple[float, float, float]  # width, height and descent


@dataclass(frozen=True)
class Run:
    """Words or a formula, as part of a line. In pixels."""

    text: str
    formula: Formula | None
    size: float
    x: float
    width: float
    ascent: float
    descent: float


def install() -> None:
    for packed in sorted((VENDOR / "metrics").glob("inter-*.woff")):
        entry = font_manager.ttfFontProperty(FT2Font(str(_unpacked(packed))))
        font_manager.fontManager.ttflist.append(dataclasses.replace(entry, name=FAMILIES[0]))


def _unpacked(packed: File) -> File:
    """matplotlib's FreeType cannot read WOFF, so a TrueType copy is kept beside its font list."""
    file = File(matplotlib.get_cachedir(), f"chalkdeck-{digest(packed.read_bytes())}.ttf")
    if not file.exists():
        font = TTFont(packed)
        font.flavor = None
        font.save(partial := file.with_suffix(f".{os.getpid()}"))
        try:
            partial.replace(file)
        except PermissionError:  # on Windows, if another worker was first and has it open
            partial.unlink()
    return file


def extent(text: str, font: Any, is_math: bool | str) -> tuple[float, float, float]:
    """Width, height and descent."""
    if is_math == "TeX":
        return _outliner.get_text_width_height_descent(text, font, is_math)  # type: ignore[no-any-return]
    if not is_math:
        scale = font.get_size_in_points() / EM
        width, height, descent = _plain(text, _Face(font))
        return width * scale, height * scale, descent * scale
    if not (parts := runs(text, font)):
        return 0, 0, 0
    descent = max(part.descent for part in parts)
    return parts[-1].x + parts[-1].width, max(part.ascent for part in parts) + descent, descent


def runs(text: str, font: Any) -> list[Run]:
    """A line's parts. Formulas are slow to parse, and apart from their words they recur."""
    face, size = _Face(font), font.get_size_in_points()
    settings = tuple(matplotlib.rcParams[key] for key in _MATH_SETTINGS)
    found, x = [], 0.0
    for index, part in enumerate(_MATH.split(text)):
        formula, own, before, after = None, size, 0, 0
        if index % 2:
            formula, problems = _formula(part, face, settings)
            for problem in problems:  # a cached layout must warn as a new one does
                logging.getLogger("matplotlib").warning(problem)
            own *= 1 if r"\mathdefault" in part else _MATH_SCALE  # tick labels are in Inter
        else:
            before = len(part) - len(part.lstrip(" "))
            after = len(part.lstrip(" ")) - len(part.strip(" "))
            part = part.strip(" ").replace(r"\$", "$")
        space = _plain(" ", face)[0] * size / EM
        x += before * space
        if part:
            extent = formula.extent if formula else _plain(part, face)
            width, height, descent = (length * own / EM for length in extent)
            found.append(Run(part, formula, own, x, width, height - descent, descent))
            x += width
        x += after * space
    return found


class _Face:
    """A font apart from its size, as a key."""

    def __init__(self, font: Any) -> None:
        self._font = font
        families = [(*matplotlib.rcParams.get(f"font.{n}", ()), n) for n in font.get_family()]  # type: ignore[call-overload]
        looks = font.get_style(), font.get_weight(), font.get_stretch(), font.get_variant()
        self._key = (*families, *looks, font.get_file(), font.get_math_fontfamily())

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Face) and self._key == other._key

    @property
    def font(self) -> Any:
        font = self._font.copy()
        font.set_size(EM)
        return font


@lru_cache(maxsize=4096)
def _plain(text: str, face: _Face) -> tuple[float, float, float]:
    """The width is the advance, as in a browser, and not that of the ink."""
    font = face.font
    _, height, descent = _outliner.get_text_width_height_descent(text, font, False)
    fenced = _outliner.get_text_width_height_descent(f"|{text}|", font, False)[0]
    return fenced - _fence(face), height, descent


@lru_cache(maxsize=64)
def _fence(face: _Face) -> float:
    return float(_outliner.get_text_width_height_descent("||", face.font, False)[0])


@lru_cache(maxsize=2048)
def _formula(text: str, face: _Face, _settings: object) -> tuple[Formula, list[str]]:
    outliner: Any = TextToPath()  # with a parser of its own, whose cache hides no warning
    problems: list[str] = []

    def collect(record: logging.LogRecord) -> bool:
        problems.append(record.getMessage())
        return False

    tex = text
    for pattern, spelling in _RESPELLED:
        tex = pattern.sub(spelling, tex)
    logger = logging.getLogger("matplotlib.mathtext")
    logger.addFilter(collect)
    try:
        placed, outlines, rules = outliner.get_glyphs_mathtext(face.font, tex)
    except ValueError as error:
        reason = re.sub(
            r"^\w+Exception: |,? +(found .*)?\(at char.*", "", str(error).split("\n")[-1]
        )
        hint = (
            "figures use matplotlib's mathtext, which has only part of TeX and none of the macros"
        )
        raise Misuse(f"cannot typeset {text!r}: {reason}", hint) from None
    finally:
        logger.removeFilter(collect)
    paths = {
        name: Path(np.reshape(points, (-1, 2)), codes) for name, (points, codes) in outlines.items()
    }
    glyphs = [(paths[name], x, y, scale) for name, x, y, scale in placed if len(paths[name])]
    size = outliner.get_text_width_height_descent(tex, face.font, True)
    return Formula(glyphs, [Path(*rule) for rule in rules], size), problems
