"""Draws frames as lists of chunks, drawing what they have in common only once."""

from typing import Any

import numpy as np
from matplotlib.axis import Axis
from matplotlib.collections import Collection, QuadMesh
from matplotlib.contour import ContourSet
from matplotlib.figure import FigureBase
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.spines import Spine

from chalkdeck.worker import internals, raster
from chalkdeck.worker.scenes import Scene, geometry
from chalkdeck.worker.sheet import Chunk
from chalkdeck.worker.svg import Renderer


class Painter:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._painted: dict[Any, dict[Any, Chunk]] = {}  # by circumstances, then by artist
        self._chunks: list[Chunk] = []

    def paint(self, scene: Scene) -> list[Chunk]:
        self._scene = scene
        self._chunks = []
        self._renderer.painter = self
        try:
            scene.figure.draw(self._renderer)
        finally:
            self._renderer.painter = None
        self._chunks.append(self._renderer.sheet.take())
        return [chunk for chunk in self._chunks if chunk.markup]

    def paint_children(self, parent: Any, artists: list[Any]) -> None:
        """matplotlib calls this with the children of a figure or of axes, in drawing order."""
        renderer, scene = self._renderer, self._scene
        self._chunks.append(renderer.sheet.take())
        everything = (scene.content, scene.scaffold, *map(geometry, scene.axes.values()))
        anywhere = scaffold = content = self._painted.setdefault(everything, {})
        titles: tuple[Any, ...] = tuple(internals.figure_labels(scene.figure).values())
        if not isinstance(parent, FigureBase):
            titles, own = internals.titles(parent), geometry(parent)
            scaffold = self._painted.setdefault((None, scene.scaffold, own), {})
            if parent.name == "rectilinear":
                content = self._painted.setdefault((scene.content, None, own), {})
        pictures: list[Any] = []
        key: Any
        for artist in artists:
            if isinstance(artist, FigureBase) or hasattr(artist, "get_subplotspec"):
                artist.draw(renderer)
                self._chunks.append(renderer.sheet.take())
                continue
            if artist in titles and not artist.get_text():
                continue
            if isinstance(artist, Axis | Spine):
                memo, key = scaffold, artist
            elif isinstance(artist, Line2D | Collection | AxesImage):
                memo, key = content, (artist, bool(pictures))
            else:  # it may hang on other axes, as an annotation can
                memo, key = anywhere, (artist, bool(pictures))
            chunk = memo.get(key)
            if chunk is None or artist in titles or internals.roams(artist):
                renderer.pictures = [] if isinstance(artist, Axis | Spine) else pictures
                renderer.scribe.may_slide = artist in titles or isinstance(artist, Axis)
                chunk = memo[key] = self._paint(artist)
            self._chunks.append(chunk)
            if _is_picture(artist):
                pictures.append(parent.bbox)
        renderer.pictures = []

    def _paint(self, artist: Any) -> Chunk:
        if raster.is_wanted(artist):
            raster.draw(artist, self._renderer)
        else:
            artist.draw(self._renderer)
        return self._renderer.sheet.take()


def _is_picture(artist: Any) -> bool:
    """Whether it covers the axes in colours that do not follow the theme."""
    if not isinstance(artist, AxesImage | QuadMesh | ContourSet) or not artist.get_visible():
        return False
    if isinstance(artist, ContourSet) and not (artist.filled and artist.colors is None):
        return False
    alpha = artist.get_alpha()
    solid = alpha is None or np.mean(alpha) >= 0.6
    return bool(
        solid
        and not internals.is_colorbar(artist.axes)
        and artist.get_cmap()([0, 1.0])[:, 3].min() > 0.5
    )
