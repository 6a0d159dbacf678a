"""How a figure looks unless its author says otherwise. A point is one pixel of the slide."""

from functools import cache
from typing import Any

import matplotlib
from cycler import cycler

from chalkdeck.worker import colours, internals
from chalkdeck.worker.lettering import FAMILIES


def install() -> None:
    colours.register()


def apply(font: int) -> None:
    """Reset every setting, so that neither an earlier job nor a matplotlibrc has a say."""
    settings = _validated(font)
    internals.reset_rc({k: list(v) if type(v) is list else v for k, v in settings.items()})


@cache
def _validated(font: int) -> dict[str, Any]:
    internals.reset_rc({k: v for k, v in matplotlib.rcParamsDefault.items() if k != "backend"})
    matplotlib.rcParams.update(_settings(font))  # type: ignore[arg-type]
    return internals.raw_rc()


def _settings(font: int) -> dict[str, Any]:
    unit = font / 22
    small = round(font * 0.85)
    settings: dict[str, Any] = {
        "backend": "agg",
        "font.family": FAMILIES,
        "font.size": font,
        "text.color": "ink",
        "mathtext.fontset": "cm",
        "figure.dpi": 72,
        "figure.facecolor": "none",
        "figure.edgecolor": "none",
        "figure.titlesize": "medium",
        "figure.titleweight": "bold",
        "figure.labelsize": "medium",
        "axes.facecolor": "none",
        "axes.edgecolor": "muted",
        "axes.labelcolor": "ink",
        "axes.linewidth": 1.3 * unit,
        "axes.labelpad": 7 * unit,
        "axes.titlesize": "medium",
        "axes.titlepad": 12 * unit,
        "axes.titley": 1.0,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "axes.prop_cycle": cycler(color=colours.CYCLE),
        "axes.formatter.useoffset": False,
        "axes.formatter.limits": (-4, 6),
        "grid.color": "faint",
        "grid.linewidth": unit,
        "lines.linewidth": 3 * unit,
        "lines.markersize": 8 * unit,
        "lines.markeredgewidth": 1.5 * unit,
        "lines.solid_capstyle": "round",
        "lines.dashed_pattern": (3, 2),
        "patch.linewidth": 1.5 * unit,
        "patch.edgecolor": "ink",
        "hatch.linewidth": 1.5 * unit,
        "contour.linewidth": 1.8 * unit,
        "legend.frameon": False,
        "legend.fontsize": small,
        "legend.title_fontsize": small,
        "legend.facecolor": "paper",
        "legend.edgecolor": "faint",
        "legend.handlelength": 1.4,
        "legend.handletextpad": 0.5,
        "legend.labelspacing": 0.35,
        "legend.columnspacing": 1.2,
        "legend.borderaxespad": 0.3,
        "image.composite_image": False,
    }
    for axis in "xy":
        settings |= {
            f"{axis}tick.color": "muted",
            f"{axis}tick.labelsize": small,
            f"{axis}tick.major.size": 5 * unit,
            f"{axis}tick.major.width": 1.3 * unit,
            f"{axis}tick.major.pad": 5 * unit,
            f"{axis}tick.minor.size": 3 * unit,
            f"{axis}tick.minor.width": 0.8 * unit,
            f"axes3d.{axis}axis.panecolor": "none",
        }
    for part in ("box", "whisker", "cap", "median"):
        settings[f"boxplot.{part}props.linewidth"] = 2 * unit
    return settings | {"axes3d.zaxis.panecolor": "none"}
