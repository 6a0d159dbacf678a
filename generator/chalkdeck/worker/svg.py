"""A matplotlib renderer that writes small SVG, with colours that follow the deck's theme."""

import itertools
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from chalkdeck.worker import colours, lettering, raster
from chalkdeck.worker.scribe import Scribe
from chalkdeck.worker.sheet import FLIP, Sheet, number, opacity, path_data, rgba_of

_CAPS = {"projecting": "square", "round": "round"}
_CIRCLE = np.asarray(Path.unit_circle().vertices)
_HATCH = 72  # the size of a tile


class Renderer(RendererBase):
    def __init__(self) -> None:
        super().__init__()
        self.sheet = Sheet()
        self.scribe = Scribe(self.sheet)
        self.painter: Any = None  # takes over the drawing of each parent's children
        self.pictures: list[Any] = []  # the boxes of images that lie under what is being drawn

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.sheet.width, self.sheet.height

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
        halo: Any = None,
    ) -> None:
        self.scribe.write(gc, (x, y), s, prop, angle, ismath, mtext, self.pictures, halo)

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        is_line = rgbFace is None and gc.get_hatch() is None
        style = self._style(gc, rgbFace)
        if data := style and self.sheet.placed(path, transform, is_line, gc.get_sketch_params()):
            self.sheet.add(gc, f'<path d="{data}" style="{style}"/>')

    def draw_markers(
        self,
        gc: Any,
        marker_path: Any,
        marker_trans: Any,
        path: Any,
        trans: Any,
        rgbFace: Any = None,
    ) -> None:
        points, near = self._on_sheet(trans.transform(path.vertices))
        if near.any() and (style := self._style(gc, rgbFace)):
            shape = _shape(marker_path, marker_trans)
            self.sheet.add(gc, self._markers(shape, style, points[near].tolist(), True))

    def draw_path_collection(self, gc: Any, *args: Any, **kwargs: Any) -> None:
        master, paths, sizes, offsets, placing, faces, edges, widths, dashes = args[:9]
        scattered = len(paths) == 1 and len(offsets) > 1 and len(sizes) <= len(offsets)
        if not scattered or gc.get_hatch() or any(dash[1] is not None for dash in dashes):
            if len(paths):
                super().draw_path_collection(gc, *args, **kwargs)
            return
        points, near = self._on_sheet(placing.transform(offsets))
        shapes = [_shape(paths[0], size, master) for size in sizes] or [_shape(paths[0], master)]
        columns = (_rows(faces), _rows(edges), np.ravel(widths).tolist() or [gc.get_linewidth()])
        paints = zip(*map(itertools.cycle, columns), strict=False)
        marks = zip(itertools.cycle(shapes), paints, points.tolist(), strict=False)
        shown = list(itertools.compress(marks, near))
        styles = {
            paint: self._paint(*paint) + _joins(gc, *paint[1:])
            for paint in {mark[1] for mark in shown}
        }
        repeated = len({mark[:2] for mark in shown}) * 4 < len(shown)
        runs = [  # in their order, since marks overlap
            self._markers(shape, styles[paint], [mark[2] for mark in run], repeated)
            for (shape, paint), run in itertools.groupby(shown, key=lambda mark: mark[:2])
        ]
        self.sheet.add(gc, "".join(runs))

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        if im.size:
            self.sheet.add(gc, self._image(gc, x, y, im, transform))

    def draw_stencil(self, x: float, y: float, im: Any, colour: str) -> None:
        """Paint `colour` wherever `im` is opaque, so that it can follow the theme."""
        white, gc = im.copy(), self.new_gc()
        white[..., :3] = 255
        mask = self.sheet.define("<mask", f">{self._image(gc, x, y, white, None)}</mask>")
        size = f'width="{self.sheet.width:g}" height="{self.sheet.height:g}"'
        self.sheet.add(gc, f'<rect {size} mask="url(#{mask})" style="fill:{colour}"/>')

    def _image(self, gc: Any, x: float, y: float, im: Any, transform: Any) -> str:
        rows, columns = im.shape[:2]
        style = ""
        if transform is None:  # matplotlib has resampled it, with the bottom row first
            placing = Affine2D().scale(1 / raster.SCALE)
        else:
            placing = Affine2D().scale(1 / columns, 1 / rows) + transform
            style = f' style="image-rendering:pixelated{opacity("opacity", (gc.get_alpha(),) * 4)}"'
        matrix = self.sheet.matrix(placing + Affine2D().translate(x, y))
        numbers = " ".join(number(value, 4) for value in matrix[:2].T.ravel())
        size = f'width="{columns}" height="{rows}" transform="matrix({numbers})"'
        return f'<image {size}{style} href="{raster.data_url(im)}"/>'

    def _markers(self, shape: str, style: str, points: list[list[float]], repeated: bool) -> str:
        if len(points) > 4:  # one element for them all, and a dozen bytes for each
            head = ' markerUnits="userSpaceOnUse" overflow="visible"'
            marker = self.sheet.define("<marker", f'{head}><{shape} style="{style}"/></marker>')
            data = " ".join([f"{x:g} {y:g}" for x, y in points])
            return f'<path d="M{data}" style="fill:none;marker:url(#{marker})"/>'
        tag, _, rest = shape.partition(" ")
        if tag == "circle" and not repeated:
            return "".join(f'<{shape} cx="{x:g}" cy="{y:g}" style="{style}"/>' for x, y in points)
        shared, own = (f' style="{style}"', "") if repeated else ("", f' style="{style}"')
        name = self.sheet.define(f"<{tag}", f" {rest}{shared}/>")
        return "".join(f'<use href="#{name}" x="{x:g}" y="{y:g}"{own}/>' for x, y in points)

    def _style(self, gc: Any, face: Any) -> str:
        """Empty if nothing would show."""
        face = None if face is None else rgba_of(gc, face)
        edge, width = rgba_of(gc, gc.get_rgb()), gc.get_linewidth()
        style = self._paint(face, edge, width, self._hatch(gc, face) if gc.get_hatch() else "")
        offset, dashes = gc.get_dashes()
        if edge[3] and width and dashes is not None:
            style += ";stroke-dasharray:" + " ".join(map(number, dashes))
            style += f";stroke-dashoffset:{number(offset)}" if offset else ""
        return "" if style == "fill:none" else style + _joins(gc, edge, width)

    def _paint(self, face: Any, edge: Any, width: float, hatch: str = "") -> str:
        style = f"fill:url(#{hatch})" if hatch else "fill:none"
        if face and face[3] and not hatch:
            style = f"fill:{self._colour(face)}" + opacity("fill-opacity", face)
        if edge and edge[3] and width:
            style += f";stroke:{self._colour(edge)}" + opacity("stroke-opacity", edge)
            style += f";stroke-width:{number(width, 2)}"
        return style

    def _colour(self, rgba: tuple[float, ...]) -> str:
        # An image keeps its colours in a dark theme, so black or white on it must too.
        return colours.css(rgba, not (self.pictures and colours.is_black_or_white(rgba)))

    def _hatch(self, gc: Any, face: Any) -> str:
        ink = rgba_of(gc, gc.get_hatch_color())
        data = path_data(
            gc.get_hatch_path(), Affine2D().scale(_HATCH, -_HATCH).translate(0, _HATCH), 1
        )
        size = f'width="{_HATCH}" height="{_HATCH}"'
        inner = f'<rect {size} style="{self._paint(face, None, 0)}"/>'
        inner += f'<path d="{data}" style="{self._paint(ink, ink, gc.get_hatch_linewidth())}"/>'
        head = f' patternUnits="userSpaceOnUse" {size}'
        return self.sheet.define("<pattern", f"{head}>{inner}</pattern>")

    def _on_sheet(self, points: Any) -> tuple[Any, Any]:
        """The points, and which of them are near enough to matter."""
        width, height = self.sheet.width, self.sheet.height
        points = np.ma.filled(points, np.nan) * (1, -1) + (0, height)
        near = (abs(points - (width / 2, height / 2)) < width + height).all(axis=1)
        return np.where(near[:, None], points, 0).round(1), near


def _shape(path: Any, *transforms: Any) -> str:
    """A marker about its own origin, as the start of an element."""
    matrix = np.eye(3)
    for transform in transforms:
        matrix = np.asarray(transform) @ matrix
    (a, b, x), (c, d, y) = matrix[:2].tolist()
    if len(path.vertices) == len(_CIRCLE) and a == d and not (b or c or x or y):
        radius = -float(path.vertices[0, 1])
        if abs(path.vertices - _CIRCLE * radius).max() < 1e-9:
            return f'circle r="{number(abs(radius * a), 2)}"'
    return f'path d="{path_data(path, FLIP @ matrix, 2)}"'


def _rows(rgba: Any) -> list[Any]:
    return list(map(tuple, np.asarray(rgba).tolist())) or [None]


def _joins(gc: Any, edge: Any, width: float) -> str:
    if not (edge and edge[3] and width):
        return ""
    join, cap = gc.get_joinstyle(), _CAPS.get(gc.get_capstyle())
    style = f";stroke-linejoin:{join}" if join != "round" else ""
    return style + (f";stroke-linecap:{cap}" if cap else "")
