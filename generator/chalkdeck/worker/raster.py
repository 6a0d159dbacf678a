"""Meshes and huge collections as pixels: as shapes they would be megabytes a frame."""

import base64
import io
from typing import Any

import numpy as np
from matplotlib.collections import Collection, PathCollection, QuadMesh
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D
from PIL import Image
lazy from matplotlib.backends.backend_agg import RendererAgg

from chalkdeck.worker import colours, internals

SCALE = 2  # pixels to one of the slide's
_MAX_CELLS = 400
_MAX_SHAPES = 1500
_MAX_POINTS = 5000


def is_wanted(artist: Any) -> bool:
    if isinstance(artist, QuadMesh):
        rows, columns = np.shape(artist.get_coordinates())[:2]
        outlined = len(artist.get_edgecolor()) and (rows - 1) * (columns - 1) <= _MAX_CELLS
        return not outlined or internals.is_gouraud(artist)
    if artist.get_rasterized() or artist.get_agg_filter() or internals.is_gouraud(artist):
        return True
    if isinstance(artist, PathCollection):
        return len(np.asarray(artist.get_offsets())) > _MAX_POINTS
    if isinstance(artist, Collection):
        return max(len(artist.get_paths()), len(np.asarray(artist.get_offsets()))) > _MAX_SHAPES
    marked = isinstance(artist, Line2D) and artist.get_marker() not in ("None", "none", "", " ")
    return marked and np.size(artist.get_xdata()) > _MAX_POINTS and artist.get_markevery() is None


def draw(artist: Any, renderer: Any) -> None:
    if not artist.get_visible() or (isinstance(artist, QuadMesh) and _draw_grid(artist, renderer)):
        return
    figure = artist.get_figure(root=True)
    dpi = figure.dpi
    width, height = renderer.get_canvas_width_height()
    size = int(width * SCALE), int(height * SCALE)
    agg: Any = RendererAgg(*size, dpi * SCALE)  # type: ignore[no-untyped-call]
    figure.dpi = dpi * SCALE
    try:
        artist.draw(agg)
    finally:
        figure.dpi = dpi
    pixels = np.asarray(agg.buffer_rgba())[::-1]
    rows, columns = (np.flatnonzero(pixels[..., 3].any(axis=axis)) for axis in (1, 0))
    if not len(rows):
        return
    pixels = pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    x, y = columns[0] / SCALE, rows[0] / SCALE
    if (colour := _only_colour(artist)).startswith("var("):
        renderer.draw_stencil(x, y, pixels, colour)
    else:
        renderer.draw_image(renderer.new_gc(), x, y, pixels)


def data_url(pixels: Any) -> str:
    picture = Image.fromarray(np.ascontiguousarray(pixels))
    if pixels[..., 3].min() == 255:
        picture = picture.convert("RGB")
    picture.save(buffer := io.BytesIO(), format="png", compress_level=4)
    return "data:image/png;base64," + base64.b64encode(buffer.getvalue()).decode()


def _draw_grid(mesh: Any, renderer: Any) -> bool:
    """An even mesh is a picture with a pixel for each cell, which the browser enlarges."""
    if internals.is_gouraud(mesh) or len(mesh.get_edgecolor()):
        return False
    grid = np.asarray(mesh.get_coordinates())
    corners = mesh.get_transform().transform(grid.reshape(-1, 2)).reshape(grid.shape)
    rows, columns = grid.shape[0] - 1, grid.shape[1] - 1
    start, end = corners[0, 0], corners[-1, -1]
    xs, ys = np.linspace(start[0], end[0], columns + 1), np.linspace(start[1], end[1], rows + 1)
    mesh.update_scalarmappable()
    faces = mesh.get_facecolor().reshape(-1, 4)
    even = abs(corners - np.stack(np.meshgrid(xs, ys), axis=-1)).max() < 0.25
    if not even or len(faces) != rows * columns or (start == end).any():
        return False
    gc = renderer.new_gc()
    if mesh.get_clip_on():
        gc.set_clip_rectangle(mesh.get_clip_box())
        gc.set_clip_path(mesh.get_clip_path())
    pixels = np.round(faces * 255).astype(np.uint8).reshape(rows, columns, 4)
    renderer.draw_image(gc, *start, pixels, Affine2D().scale(*(end - start)))
    return True


def _only_colour(artist: Any) -> str:
    if isinstance(artist, Line2D):
        used: Any = [artist.get_color(), artist.get_markerfacecolor(), artist.get_markeredgecolor()]
    elif isinstance(artist, Collection):
        used = np.vstack([np.reshape(c, (-1, 4)) for c in (artist.get_fc(), artist.get_ec())])  # type: ignore[attr-defined]
    else:
        return ""
    rgba = to_rgba_array(used)
    rgb = rgba[rgba[:, 3] > 0, :3]
    return colours.css(tuple(rgb[0].tolist())) if len(rgb) and (rgb == rgb[0]).all() else ""
