"""A matplotlib renderer that writes small SVG, in chunks that frames can share."""

import itertools
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from chalkdeck.results import ID_PREFIX
from chalkdeck.worker import colours, internals, lettering, raster

_CAPS = {"projecting": "square", "round": "round"}
_ANCHORS = {"left": (0.0, ""), "center": (0.5, "middle"), "right": (1.0, "end")}
_FLIP = np.diag([1.0, -1.0, 1.0])
_DOT = np.asarray(Path.unit_circle().vertices) / 2  # scatter's default marker
_HATCH = 72


@dataclass(frozen=True)
class Chunk:
    markup: str
    needs: frozenset[int]  # indexes into the renderer's definitions


def _number(value: float, digits: int = 1) -> str:
    return f"{round(value, digits) + 0.0:.9g}"


class Renderer(RendererBase):
    def __init__(self) -> None:
        super().__init__()
        self.width = self.height = 0.0
        self.painter: Any = None  # takes over the drawing of each parent's children
        self.pictures: list[Any] = []  # where images lie under what is being drawn
        self.definitions: list[str] = []
        self.cut_off: dict[str, None] = {}  # texts that cross the figure's edge
        self._indexes: dict[tuple[str, str], int] = {}
        self._glyphs: dict[Path, int] = {}
        self._parts: list[tuple[str, str]] = []  # each with the attribute that clips it
        self._needs: set[int] = set()

    def take(self) -> Chunk:
        """What was drawn since the last call."""
        markup = ""
        for clip, parts in itertools.groupby(self._parts, key=lambda part: part[0]):
            inner = "".join(part[1] for part in parts)
            markup += f"<g{clip}>{inner}</g>" if clip else inner
        chunk = Chunk(markup, frozenset(self._needs))
        self._parts, self._needs = [], set()
        return chunk

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def get_image_magnification(self) -> float:
        return raster.SCALE

    def option_scale_image(self) -> bool:
        return True

    def option_image_nocomposite(self) -> bool:
        return True

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        return lettering.extent(s, prop, ismath)

    def _get_font_height_metrics(self, prop: Any) -> tuple[float, float, float]:
        size = prop.get_size_in_points()  # Inter's own ascent would set labels too low
        return 0.76 * size, 0.22 * size, 0.22 * size

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        bare = rgbFace is None and gc.get_hatch() is None
        if bare and not _is_stroked(gc):
            return
        margin = 20 if bare else 0
        clip = (-margin, -margin, self.width + margin, self.height + margin) if bare else None
        data = self._data(path, transform, clip, gc.get_sketch_params())
        if data and (style := self._style(gc, rgbFace)):
            self._add(gc, f'<path d="{data}" style="{style}"/>')

    def draw_markers(
        self,
        gc: Any,
        marker_path: Any,
        marker_trans: Any,
        path: Any,
        trans: Any,
        rgbFace: Any = None,
    ) -> None:
        points = self._on_canvas(trans.transform(path.vertices))
        points = points[self._near(points)]
        if len(points) and (style := self._style(gc, rgbFace)):
            self._add(gc, self._markers(_shape(marker_path, marker_trans), style, points))

    def draw_path_collection(self, gc: Any, *args: Any, **kwargs: Any) -> None:
        master, paths, sizes, offsets, placing, faces, edges, widths, dashes = args[:9]
        scattered = len(paths) == 1 and len(offsets) > 1 and len(sizes) in (0, 1, len(offsets))
        if not scattered or gc.get_hatch() or any(dash[1] is not None for dash in dashes):
            if len(paths):
                super().draw_path_collection(gc, *args, **kwargs)
            return
        points = self._on_canvas(np.asarray(placing.transform(offsets)))
        shapes = [_shape(paths[0], size, master) for size in sizes] or [_shape(paths[0], master)]
        columns = (shapes, _rgba_rows(faces), _rgba_rows(edges), np.ravel(widths).tolist() or [0])
        looks = zip(*map(itertools.cycle, columns), strict=False)
        shown = list(itertools.compress(zip(looks, points, strict=False), self._near(points)))
        styles = {look[1:]: "" for look, _ in shown}
        for face, edge, width in styles:
            styles[face, edge, width] = self._paint(face, edge, width) + _joins(gc, edge, width)
        few = len({look for look, _ in shown}) * 4 < len(shown)
        for look, run in itertools.groupby(shown, key=lambda item: item[0]):
            shape, style = look[0], styles[look[1:]]
            places = [point for _, point in run]
            if len(places) > 8:
                self._add(gc, self._markers(shape, style, np.array(places)))
            else:
                self._add(gc, "".join(self._stamp(shape, style, *at, few) for at in places))

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        rows, columns = im.shape[:2]
        if not rows or not columns:
            return
        style = ""
        if transform is None:
            placing = Affine2D().scale(1 / raster.SCALE)
        else:
            placing = Affine2D().scale(1 / columns, 1 / rows) + transform
            style = ' style="image-rendering:pixelated"'
            style += f' opacity="{_number(gc.get_alpha(), 3)}"' if gc.get_alpha() != 1 else ""
        matrix = self._matrix(placing + Affine2D().translate(x, y))
        numbers = " ".join(_number(value, 4) for value in matrix[:2].T.ravel())
        size = f'width="{columns}" height="{rows}" transform="matrix({numbers})"'
        self._add(gc, f'<image {size}{style} href="{raster.data_url(im)}"/>')

    def draw_stencil(self, x: float, y: float, im: Any, colour: str) -> None:
        """Paint `colour` wherever `im` is opaque, so that it can follow the theme."""
        white = im.copy()
        white[..., :3] = 255
        self.draw_image(self.new_gc(), x, y, white)
        mask = self._define("<mask", f">{self._parts.pop()[1]}</mask>")
        size = f'width="{self.width:g}" height="{self.height:g}"'
        self._parts.append(("", f'<rect {size} mask="url(#{mask})" style="fill:{colour}"/>'))

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if not s.strip():
            return
        size = prop.get_size_in_points()
        width = lettering.extent(s, prop, ismath)[0]
        along = width * math.cos(math.radians(angle)), -width * math.sin(math.radians(angle))
        if not self._is_seen(gc, s, (x, y), (x + along[0], y + along[1])):
            return
        middle = x + along[0] / 2, self.height - y - along[1] / 2 + size / 3
        boxed = mtext is not None and mtext.get_bbox_patch() is not None
        themed = boxed or not any(picture.contains(*middle) for picture in self.pictures)
        rgba = _rgba(gc, gc.get_rgb())
        style = f"fill:{colours.css(rgba, themed)}" + _opacity("fill-opacity", rgba)
        turn = f" rotate({_number(-angle)})" if angle else ""
        if ismath:
            scale = _number(size / lettering.EM / 10, 5)
            placing = f"translate({_number(x)} {_number(y)}){turn} scale({scale})"
            inner = self._outlines(lettering.formula(s, prop))
            head = f'data-size="{_number(size)}" transform="{placing}" style="{style}"'
            self._add(gc, f"<g {head}>{inner}</g>")
            return
        # Anchored as the author aligned it, it stays in place in a theme with another font.
        aligned = mtext is not None and (not angle or mtext.get_rotation_mode() == "anchor")
        share, anchor = _ANCHORS[mtext.get_horizontalalignment() if aligned else "center"]
        x, y = x + share * along[0], y + share * along[1]
        place = f'x="{_number(x)}" y="{_number(y)}"'
        if turn:
            place = f'transform="translate({_number(x)} {_number(y)}){turn}"'
        style += f";{lettering.font_style(prop)}" + (f";text-anchor:{anchor}" if anchor else "")
        style += ";white-space:pre" if s != s.strip() or "  " in s else ""
        self._add(gc, f'<text {place} style="{style}">{lettering.escape(s)}</text>')

    def _is_seen(self, gc: Any, text: str, *ends: tuple[float, float]) -> bool:
        inside = [-4 < x < self.width + 4 and -4 < y < self.height + 4 for x, y in ends]
        xs, ys = zip(*ends, strict=True)
        seen = max(xs) > -50 and min(xs) < self.width + 50 and -50 < max(ys) < 2 * self.height
        if seen and not all(inside) and gc.get_clip_rectangle() is None:
            middle = 0 < sum(xs) / 2 < self.width and 0 < sum(ys) / 2 < self.height
            if middle or any(inside):
                self.cut_off[text] = None
        return seen

    def _outlines(self, formula: lettering.Formula) -> str:
        """In thousandths of an em, where whole numbers are exact enough."""
        enlarged = Affine2D().scale(10, -10)
        parts = []
        for path, x, y, scale in formula.glyphs:
            if path not in self._glyphs:
                self._glyphs[path] = self._index("<path", f' d="{_data(path, enlarged, 0)}"/>')
            self._needs.add(index := self._glyphs[path])
            place = f'x="{x * 10:.0f}"' + (f' y="{-y * 10:.0f}"' if y else "")
            if scale != 1:
                place = (
                    f'transform="matrix({scale:.3g} 0 0 {scale:.3g} {x * 10:.0f} {-y * 10:.0f})"'
                )
            parts.append(f'<use href="#{ID_PREFIX}{index:x}" {place}/>')
        parts += [f'<path d="{_data(rule, enlarged, 0)}"/>' for rule in formula.rules]
        return "".join(parts)

    def _markers(self, shape: str, style: str, points: Any) -> str:
        if len(points) < 3:
            return "".join(self._stamp(shape, style, *point, True) for point in points.tolist())
        head = ' markerUnits="userSpaceOnUse" overflow="visible"'
        marker = self._define("<marker", f'{head}><{shape} style="{style}"/></marker>')
        data = " ".join(map("{:g}".format, points.ravel().tolist()))
        return f'<path d="M{data}" style="fill:none;marker:url(#{marker})"/>'

    def _stamp(self, shape: str, style: str, x: float, y: float, shared: bool) -> str:
        if not shared and shape.startswith("circle"):
            return f'<{shape} cx="{x:g}" cy="{y:g}" style="{style}"/>'
        tag, _, rest = shape.partition(" ")
        own, given = (f' style="{style}"', "") if shared else ("", f' style="{style}"')
        name = self._define(f"<{tag}", f" {rest}{own}/>")
        return f'<use href="#{name}" x="{x:g}" y="{y:g}"{given}/>'

    def _style(self, gc: Any, face: Any) -> str:
        """Empty if nothing would show."""
        face = None if face is None else _rgba(gc, face)
        edge = _rgba(gc, gc.get_rgb()) if _is_stroked(gc) else None
        hatch = self._hatch(gc, face) if gc.get_hatch() else ""
        style = self._paint(face, edge, gc.get_linewidth(), hatch)
        offset, dashes = gc.get_dashes()
        if edge and dashes is not None:
            style += ";stroke-dasharray:" + " ".join(map(_number, dashes))
            style += f";stroke-dashoffset:{_number(offset)}" if offset else ""
        return "" if style == "fill:none" else style + _joins(gc, edge, gc.get_linewidth())

    def _paint(self, face: Any, edge: Any, width: float, hatch: str = "") -> str:
        style = f"fill:url(#{hatch})" if hatch else "fill:none"
        if face and face[3] and not hatch:
            style = f"fill:{self._colour(face)}" + _opacity("fill-opacity", face)
        if edge and edge[3] and width:
            style += f";stroke:{self._colour(edge)}" + _opacity("stroke-opacity", edge)
            style += f";stroke-width:{_number(width, 2)}"
        return style

    def _colour(self, rgba: tuple[float, ...]) -> str:
        # An image keeps its colours in a dark theme, so black or white on it must too.
        return colours.css(rgba, not (self.pictures and colours.is_black_or_white(rgba)))

    def _hatch(self, gc: Any, face: Any) -> str:
        ink = _rgba(gc, gc.get_hatch_color())
        tile = Affine2D().scale(_HATCH, -_HATCH).translate(0, _HATCH)
        size = f'width="{_HATCH}" height="{_HATCH}"'
        lines = self._paint(ink, ink, gc.get_hatch_linewidth())
        inner = f'<rect {size} style="{self._paint(face, None, 0)}"/>'
        inner += f'<path d="{_data(gc.get_hatch_path(), tile, 1)}" style="{lines}"/>'
        return self._define("<pattern", f' patternUnits="userSpaceOnUse" {size}>{inner}</pattern>')

    def _add(self, gc: Any, markup: str) -> None:
        outline, placing = gc.get_clip_path()
        shape = ""
        if outline is not None:
            shape = f'<path d="{self._data(outline, placing)}"/>'
        elif (box := gc.get_clip_rectangle()) is not None:
            (x0, y0), (x1, y1) = box.get_points().tolist()
            top, bottom = self.height - y1, self.height - y0
            shape = f'<path d="M{x0:.1f} {top:.1f}H{x1:.1f}V{bottom:.1f}H{x0:.1f}z"/>'
        clip = shape and f' clip-path="url(#{self._define("<clipPath", f">{shape}</clipPath>")})"'
        self._parts.append((clip, markup))

    def _define(self, opening: str, rest: str) -> str:
        self._needs.add(index := self._index(opening, rest))
        return f"{ID_PREFIX}{index:x}"

    def _index(self, opening: str, rest: str) -> int:
        if (index := self._indexes.get((opening, rest))) is None:
            index = self._indexes[opening, rest] = len(self.definitions)
            self.definitions.append(f'{opening} id="{ID_PREFIX}{index:x}"{rest}')
        return index

    def _matrix(self, transform: Any) -> Any:
        matrix = _FLIP @ transform.get_matrix()
        matrix[1, 2] += self.height
        return matrix

    def _data(self, path: Any, transform: Any, clip: Any = None, sketch: Any = None) -> str:
        if not transform.is_affine:
            path, transform = transform.transform_path_non_affine(path), transform.get_affine()
        matrix = self._matrix(transform)
        simplify = clip is not None and path.should_simplify
        return _compact(internals.path_data(path, matrix, clip, simplify, sketch, 1))

    def _on_canvas(self, points: Any) -> Any:
        return np.round(np.ma.filled(points, np.nan) * (1, -1) + (0, self.height), 1)

    def _near(self, points: Any) -> Any:
        return (abs(points - (self.width / 2, self.height / 2)) < self.width + self.height).all(1)


def _shape(path: Any, *transforms: Any) -> str:
    """A marker about its own origin, as the start of an element."""
    matrix = np.eye(3)
    for transform in transforms:
        matrix = np.asarray(transform) @ matrix
    (a, b, x), (c, d, y) = matrix[:2].tolist()
    if len(path.vertices) == len(_DOT) and a == d and not (b or c or x or y):
        radius = -float(path.vertices[0, 1])
        if abs(path.vertices - _DOT * 2 * radius).max() < 1e-9:
            return f'circle r="{_number(abs(radius * a), 2)}"'
    return f'path d="{_data(path, _FLIP @ matrix, 2)}"'


def _data(path: Any, transform: Any, digits: int) -> str:
    return _compact(internals.path_data(path, transform, None, False, None, digits))


def _compact(data: str) -> str:
    if "C" not in data and "Q" not in data:
        data = data.replace(" \nL ", " ")  # more points after a move are lines
    data = data.replace(" \n", "").replace("\n", "").replace(" -", "-")
    for command in "MLQC":
        data = data.replace(f"{command} ", command)
    return data


def _is_stroked(gc: Any) -> bool:
    return bool(gc.get_linewidth() and gc.get_rgb()[3])


def _rgba(gc: Any, colour: Any) -> tuple[float, ...]:
    red, green, blue, *alpha = map(float, colour)
    return red, green, blue, gc.get_alpha() if gc.get_forced_alpha() or not alpha else alpha[0]


def _rgba_rows(rows: Any) -> list[Any]:
    return list(map(tuple, np.asarray(rows).tolist())) or [None]


def _opacity(name: str, rgba: tuple[float, ...]) -> str:
    return f";{name}:{_number(rgba[3], 3)}" if rgba[3] != 1 else ""


def _joins(gc: Any, edge: Any, width: float) -> str:
    if not (edge and edge[3] and width):
        return ""
    join, cap = gc.get_joinstyle(), _CAPS.get(gc.get_capstyle())
    return (f";stroke-linejoin:{join}" if join != "round" else "") + (
        f";stroke-linecap:{cap}" if cap else ""
    )
