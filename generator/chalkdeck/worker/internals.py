"""Every use of matplotlib's private names, so that a new release has one file to answer to."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import Any
from weakref import WeakKeyDictionary

import matplotlib
import numpy as np
from matplotlib import _path, _pylab_helpers, category, colors, image, legend, patheffects, ticker
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XAxis, YAxis
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.figure import FigureBase
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, TransformWrapper
from mpl_toolkits.mplot3d import axis3d

from chalkdeck.worker import colours

# Attributes that list what is drawn, or hold what is worked out anew for each frame.
BOOKKEEPING = frozenset(
    {"_children", "containers", "legend_", "_current_image", "_mouseover_set", "_mouseover"}
    | {"_get_lines", "_get_patches_for_fill", "_stale_viewlims", "_autoscale_on", "_stale"}
    | {"ignore_existing_data_limits", "dataLim", "_viewLim", "_tight", "isDefault_label"}
    | {"xy_dataLim", "zz_dataLim", "xy_viewLim", "zz_viewLim", "titleOffsetTrans"}
    | {"title", "_left_title", "_right_title", "_autotitlepos", "_axstack", "_suptitle"}
    | {"artists", "lines", "patches", "texts", "images", "legends"}
)
# The attributes of axes that move what is drawn in them. The others only alter their frame.
PLACING = frozenset({"transScale", "_theta_offset", "_direction"})
# Caches and ties to the outside, which say nothing about how an artist looks.
UNTRACKED = frozenset(
    {"_renderer", "_transformed_path", "_clippath", "_sketch", "_align_label_groups"}
    | {"_cycler_items", "_layout_engine", "_mouse_key_ids", "_original_dpi", "_projection_init"}
)
_settled: dict[Any, Any] = {}  # the ticks of each axis that is being drawn or measured
_open_ended: WeakKeyDictionary[Any, tuple[int, tuple[float, float]]] = WeakKeyDictionary()


def install() -> None:
    # Nothing here is interactive, and telling every parent of every change is slow.
    Artist.stale = property(lambda _: True, lambda _, __: None)  # type: ignore[assignment, method-assign]
    _wrap(image, "_draw_list_compositing_images", _draw_children)
    _wrap(image.AxesImage, "_check_unsampled_image", _is_unsampled)
    _wrap(XAxis, "get_tick_space", lambda original, axis: min(original(axis), 7))
    _wrap(YAxis, "get_tick_space", lambda original, axis: min(original(axis), 6))
    _wrap(Axis, "_update_ticks", _ticks_once)
    _wrap(Axis, "_set_lim", _noting_open_end)
    for method in ("draw", "get_tightbbox"):
        _wrap(Axis, method, _with_settled_ticks)
    _wrap(patheffects.PathEffectRenderer, "draw_text", _with_halo)
    _wrap(ticker.AutoLocator, "__init__", _with_round_steps)
    _wrap(colors.LinearSegmentedColormap, "_init", _without_tags(palette_too=True))
    _wrap(colors.ListedColormap, "_init", _without_tags(palette_too=False))
    _wrap(Axes, "twinx", _with_spine("right"))
    _wrap(Axes, "twiny", _with_spine("top"))
    _wrap(axis3d.Axis, "__init__", _with_label_clear_of_ticks)
    for owner, name in (
        (Axes, "legend"),
        (Axes, "bar_label"),
        (FigureBase, "legend"),
        (FigureBase, "colorbar"),
    ):
        _wrap(owner, name, _told)


def _wrap(owner: Any, name: str, wrapper: Callable[..., Any]) -> None:
    original = getattr(owner, name)
    setattr(owner, name, wraps(original)(lambda *a, **k: wrapper(original, *a, **k)))


def _draw_children(original: Any, renderer: Any, parent: Any, artists: Any, *rest: Any) -> None:
    if painter := getattr(renderer, "painter", None):
        painter.paint_children(parent, artists)
    else:
        original(renderer, parent, artists, *rest)


def _is_unsampled(original: Any, picture: Any) -> bool:
    """Blocks of colour are smallest, and sharpest, if the browser enlarges them."""
    rows, columns = picture.get_array().shape[:2]
    room = picture.axes.bbox
    blocky = picture.get_interpolation() in ("auto", "antialiased", "nearest")
    return bool(
        original(picture) or (blocky and 3 * columns < room.width and 3 * rows < room.height)
    )


def _with_label_clear_of_ticks(original: Any, axis: Any, *args: Any, **kwargs: Any) -> None:
    original(axis, *args, **kwargs)
    axis.labelpad = 0.6 * matplotlib.rcParams["font.size"]


def _with_settled_ticks(original: Any, axis: Any, *args: Any, **kwargs: Any) -> Any:
    """Drawing or measuring an axis would work out the same ticks twice."""
    _settled[axis] = None
    try:
        return original(axis, *args, **kwargs)
    finally:
        _settled.pop(axis, None)


def _ticks_once(original: Any, axis: Any) -> Any:
    if axis not in _settled:
        return original(axis)
    _settled[axis] = _settled[axis] or original(axis)
    return _settled[axis]


def _noting_open_end(original: Any, axis: Any, start: Any, end: Any, **options: Any) -> Any:
    is_open = is_automatic(axis) and (start is None) != (end is None)
    limits = original(axis, start, end, **options)
    for each in axis._get_shared_axis():
        if is_open:
            _open_ended[each] = int(end is None), tuple(limits)
        elif options.get("auto") is False:
            _open_ended.pop(each, None)
    return limits


def open_end(axis: Any, limits: tuple[float, float]) -> int | None:
    """Which of these limits was left automatic, as the top is by `set_ylim(bottom=0)`."""
    end, set_to = _open_ended.get(axis, (None, None))
    return end if set_to == limits and not is_automatic(axis) else None


def _with_halo(original: Any, outer: Any, gc: Any, *args: Any, **kwargs: Any) -> None:
    """Text with a plain outline can stay text. Other effects turn it into shapes."""
    first, *rest = outer._path_effects
    plain = [type(first), *map(type, rest)] in (
        [patheffects.withStroke],
        [patheffects.Stroke, patheffects.Normal],
    )
    if plain and not any(first._offset) and hasattr(outer._renderer, "scribe"):
        halo = outer._renderer.new_gc()
        halo.copy_properties(gc)
        outer._renderer.draw_text(gc, *args, **kwargs, halo=first._update_gc(halo, first._gc))
    else:
        original(outer, gc, *args, **kwargs)


def _with_round_steps(original: Any, locator: Any) -> None:
    original(locator)
    locator.set_params(steps=[1, 2, 5, 10])


def _without_tags(palette_too: bool) -> Callable[..., None]:
    def init(original: Any, colormap: Any) -> None:
        original(colormap)
        colours.untag(colormap._lut, palette_too)

    return init


def _told(original: Any, owner: Any, *args: Any, **kwargs: Any) -> Any:
    if followers := getattr(owner.get_figure(root=True).canvas, "followers", None):
        return followers.call(original, owner, args, kwargs)
    return original(owner, *args, **kwargs)


def _with_spine(side: str) -> Callable[..., Any]:
    def twin(original: Any, *args: Any, **kwargs: Any) -> Any:
        ax = original(*args, **kwargs)
        for name, spine in ax.spines.items():
            spine.set_visible(name == side)
        return ax

    return twin


def reset_rc(settings: dict[str, Any]) -> None:
    """Replace all of rcParams with values that were validated before."""
    dict.update(matplotlib.rcParams, settings)  # type: ignore[misc]


def raw_rc() -> dict[str, Any]:
    return dict(dict.items(matplotlib.rcParams))


def make_current(canvas: Any) -> None:
    """Let `plt.plot` draw on this canvas, without importing pyplot."""
    _pylab_helpers.Gcf._set_new_active_manager(FigureManagerBase(canvas, 0))


def open_figures() -> list[Any]:
    return [manager.canvas.figure for manager in _pylab_helpers.Gcf.get_all_fig_managers()]


def close_figures() -> None:
    _pylab_helpers.Gcf.figs.clear()


def path_data(
    path: Any, transform: Any, clip: Any, simplify: bool, sketch: Any, digits: int
) -> str:
    convert: Any = _path.convert_to_string  # type: ignore[attr-defined]
    codes = [b"M", b"L", b"Q", b"C", b"z"]
    return str(convert(path, transform, clip, simplify, sketch, digits, codes, False), "ascii")


def children(ax: Any) -> list[Any]:
    return ax._children  # type: ignore[no-any-return]


def axis_map(ax: Any) -> dict[str, Any]:
    return ax._axis_map  # type: ignore[no-any-return]


def titles(ax: Any) -> tuple[Any, ...]:
    return ax.title, ax._left_title, ax._right_title


def figure_labels(figure: Any) -> dict[str, Any]:
    sides = {"top": figure._suptitle, "bottom": figure._supxlabel, "left": figure._supylabel}
    return {side: text for side, text in sides.items() if text and text._autopos}


def is_colorbar(ax: Any) -> bool:
    return hasattr(ax, "_colorbar")


def colorbar_parents(ax: Any) -> list[Any]:
    return list(getattr(ax, "_colorbar_info", {}).get("parents", ()))


def lift_title(ax: Any) -> None:
    """Keep the title clear of what is above the axes. That is slow, so it is off by default."""
    if ax._autotitlepos is False and ax.title.get_position()[1] == 1:
        ax._autotitlepos = True


def place_title(ax: Any, renderer: Any) -> None:
    ax._update_title_position(renderer)


def set_position(ax: Any, bounds: Any) -> None:
    if not np.array_equal(ax._originalPosition.get_points(), bounds):
        ax._set_position(Bbox(np.array(bounds)))


def roams(artist: Any) -> bool:
    """Whether this is a legend that looks for the emptiest corner."""
    return isinstance(artist, legend.Legend) and artist._loc == 0  # type: ignore[attr-defined]


def is_anchored(key: Any) -> bool:
    return key._bbox_to_anchor is not None or isinstance(key._loc, tuple)


def is_gouraud(artist: Any) -> bool:
    return getattr(artist, "_shading", "") == "gouraud" or type(artist).__name__ == "TriMesh"


def detach(artist: Any) -> None:
    """Let the author remove an artist of an earlier pass, which is gone already."""
    if artist._remove_method is not None:
        artist._remove_method = lambda _: None


def resume_categories(axis: Any) -> None:
    """Number new categories from where the axis now is, since a counter cannot be rewound."""
    if isinstance(units := axis.units, category.UnitData):
        vars(units)["_counter"] = itertools.count(len(vars(units)["_mapping"]))


def view(ax: Any, name: str) -> tuple[float, float]:
    """An axis' limits as last set, without the autoscaling that asking for them sets off."""
    if ax.name == "3d":
        low, high = ax._axis_map[name].get_view_interval()
    else:
        low, high = ax._viewLim.get_points()[:, "xy".index(name)].tolist()
    return low, high


def set_view(ax: Any, name: str, limits: tuple[float, float]) -> None:
    ax._stale_viewlims[name] = False
    if view(ax, name) != limits:
        if ax.name == "3d":
            ax._axis_map[name].set_view_interval(*limits, ignore=True)
        else:
            setattr(ax._viewLim, f"interval{name}", limits)


def is_automatic(axis: Any) -> bool:
    return bool(axis._get_autoscale_on())


def request_autoscale(ax: Any, name: str) -> None:
    ax._stale_viewlims[name] = True
    if ax.name == "3d":
        ax.autoscale_view(**{f"scale{other}": other == name for other in "xyz"})


def autoscale(ax: Any) -> None:
    ax._unstale_viewLim()


def data_box(ax: Any, name: str) -> tuple[Any, int]:
    """The box that holds the extent of an axis' data, and the column of it."""
    if ax.name == "3d":
        return (ax.zz_dataLim, 0) if name == "z" else (ax.xy_dataLim, "xy".index(name))
    return ax.dataLim, "xy".index(name)


def set_data_extent(ax: Any, name: str, low: float, high: float, positive: float) -> None:
    box, column = data_box(ax, name)
    box._points[:, column] = low, high
    box._minpos[column] = positive
    box.invalidate()
    ax.ignore_existing_data_limits = False


def cover_line(line: Any) -> None:
    line.axes._update_line_limits(line)


def sticky_edges(artists: Iterable[Any], name: str) -> Iterator[float]:
    for artist in artists:
        if edges := artist._sticky_edges:
            yield from getattr(edges, name, ())


def read_transform(node: Any) -> Any:
    """The state of a transform that can be changed in place, or None for any other."""
    if isinstance(node, Bbox):
        return node._points.tobytes() + node._minpos.tobytes()  # type: ignore[attr-defined]
    if isinstance(node, Affine2D):
        return node._mtx.tobytes()  # type: ignore[attr-defined]
    return [node._child] if isinstance(node, TransformWrapper) else None  # type: ignore[attr-defined]


def write_transform(node: Any, state: Any) -> None:
    if isinstance(node, TransformWrapper):
        node.set(state[0])
    elif isinstance(node, Affine2D):
        node.set_matrix(np.frombuffer(state).reshape(3, 3).copy())
    else:
        numbers = np.frombuffer(state).copy()
        node._points, node._minpos = numbers[:4].reshape(2, 2), numbers[4:]
        node.invalidate()


def is_title(artist: Any) -> bool:
    if not isinstance(artist, Text):
        return False
    if (ax := artist.axes) is not None:
        return any(artist is title for title in titles(ax))
    return artist is getattr(artist.get_figure(root=False), "_suptitle", None)


def has_no_data(ax: Any) -> bool:
    """Whether the data limits are still a default, or left over from before `clear`."""
    return not ax.has_data() if ax.name == "3d" else bool(ax.ignore_existing_data_limits)


def shows_3d_axes(ax: Any) -> bool:
    return bool(ax._axis3don)
