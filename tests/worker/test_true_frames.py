"""Each frame has the pixels of the same code run for that pass alone, in an ordinary loop."""

import textwrap
from typing import NamedTuple

import numpy as np
import pytest
from compute.workbench import Workbench

from chalkdeck.results import Box

BOX = Box(width=320, height=240, font=11, control=0)
PASSES = 3
FIXED = "ax.set(xlim=(-1, 5), ylim=(-3, 5))"


class Kind(NamedTuple):
    inside: str
    before: str = ""
    after: str = FIXED  # automatic limits would cover all frames, and so differ from one alone
    options: str = ""
    keep: bool = False


KINDS = {
    "line": Kind("ax.plot(x, np.sin(x + i))", "ax.plot(x, x)", "ax.plot(x, -x); " + FIXED),
    "lines_in_cycle": Kind("for k in range(i + 1): ax.plot(x, x + k)"),
    "trail": Kind("ax.plot(x, x / (i + 1), 'o-')", keep=True),
    "scatter": Kind("ax.scatter(x, np.cos(x * i), c=x * (i + 1), s=20 + 9 * x)"),
    "bars": Kind("ax.bar([0, 1, 2], [i, 2, 1 - i], hatch='/')"),
    "categories": Kind("ax.bar([f'a{i}', 'b'], [i, 2])"),
    "later_categories": Kind("ax.bar([f'a{i}', 'b'], [i, 2])", "ax.bar(['c'], [1])"),
    "histogram": Kind("ax.hist(x ** (1 / (i + 1)), bins=8)"),
    "error_bars": Kind("ax.errorbar(x[::4], x[::4] - i, yerr=0.5, capsize=3)"),
    "fill": Kind("ax.fill_between(x, -i, np.sin(x), alpha=0.4); ax.axhline(i); ax.axvspan(0, i)"),
    "boxplot": Kind("ax.boxplot([x / (i + 1)] * (i + 1))"),
    "pie": Kind("ax.pie([1, i + 1], labels=['a', 'b'])", after=""),
    "contours": Kind("ax.contourf(x, x, z(i)); ax.clabel(ax.contour(x, x, z(i), 3))", FIXED),
    "image": Kind("ax.imshow(z(i)[:6, :6])", after=""),
    "two_images": Kind("ax.imshow(z(i), alpha=0.5)", "ax.imshow(z(0).T, cmap='gray')", ""),
    "mesh": Kind("ax.pcolormesh(x, x, z(i))", after=""),
    "uneven_mesh": Kind("ax.pcolormesh(x**2 / 4, x, z(i), shading='gouraud')"),
    "arrows": Kind("ax.quiver(x, x, np.cos(x + i), np.sin(x)); ax.arrow(0, 0, i, 2, width=0.1)"),
    "annotation": Kind("ax.annotate(f'$x_{i}$', (i, 1), (3, 3), arrowprops={'width': 2})"),
    "patch": Kind("ax.add_patch(Circle((i, 1), 1))"),
    "title": Kind("ax.plot(x, x); ax.set_title(f'pass {i}', color=f'C{i}')"),
    "title_in_one": Kind("ax.plot(x, x + i)\nif i == 1: ax.set_title('one')"),
    "labels": Kind("ax.set_xlabel(f'x{i}'); ax.figure.suptitle(f'pass {i}')"),
    "ticks": Kind("ax.set_xticks(range(i + 2), list('abcd')[: i + 2], rotation=30 * i)"),
    "ticks_after": Kind("ax.set_xticks([0, i + 1])", after="ax.tick_params(colors='r'); " + FIXED),
    "grid": Kind("ax.grid(i == 1); ax.spines['top'].set_visible(i == 0); ax.plot(x, x)"),
    "axis_off": Kind("ax.plot(x, x + i)\nif i == 1: ax.axis('off')"),
    "legend_inside": Kind("ax.plot(x, x - i, label=f'p{i}'); ax.legend()", "ax.plot(x, label='s')"),
    "legend_after": Kind(
        "ax.plot(x, 4 - i * x, label=f'p{i}')",
        "ax.plot(x, label='s')",
        "ax.legend(title='key'); ax.plot(x, -x, label='too late'); " + FIXED,
    ),
    "legend_of_some": Kind(
        "ax.bar([1], [i], label='one' if i == 1 else None)",
        "ax.plot(x, label='s')",
        "ax.legend(loc='upper left'); " + FIXED,
    ),
    "legend_of_trail": Kind("ax.plot(x - i, label=f'p{i}')", FIXED, "ax.legend()", keep=True),
    "legend_of_handles": Kind("[line] = ax.plot(x, c=f'C{i}')", FIXED, "ax.legend([line], ['a'])"),
    "legend_changed": Kind("ax.plot(x, label=f'p{i}')", FIXED, "ax.legend().set_title('key')"),
    "legend_of_figure": Kind("ax.plot(x, label=f'p{i}')", FIXED, "ax.figure.legend()"),
    "legend_avoids": Kind(
        "ax.scatter([4.6 - 2.6 * i], [4.5])", "ax.plot(0, label='s')", "ax.legend(); " + FIXED
    ),
    "colorbar_inside": Kind("ax.figure.colorbar(ax.imshow(z(i) * (i + 1)))", after=""),
    "colorbar_after": Kind("m = ax.imshow(z(i) * (i + 1))", after="ax.figure.colorbar(m)"),
    "colorbar_of_contours": Kind("m = ax.contourf(z(i) + i)", after="ax.figure.colorbar(m)"),
    "colorbar_changed": Kind("m = ax.imshow(z(i) + i)", "", "ax.figure.colorbar(m).set_label('z')"),
    "colorbar_before": Kind(
        "m.set_data(z(i)); m.set_clim(-1, i + 1)", "m = ax.imshow(z(0)); ax.figure.colorbar(m)", ""
    ),
    "bar_labels_after": Kind("bars = ax.bar([0, 1], [i, 2])", FIXED, "ax.bar_label(bars)"),
    "changed_after": Kind("[line] = ax.plot(x, x - i)", FIXED, "line.set_color('C3')"),
    "twin_before": Kind("ax.plot(x - i); t.plot(x, i * x)", "t = ax.twinx(); t.set_ylim(0, 9)"),
    "twin_inside": Kind("t = ax.twinx(); t.plot(x, x * i); t.set_ylim(0, 9 + i)"),
    "inset": Kind("ax.inset_axes([0.5, 0.5, 0.4, 0.4], xlim=(0, 4), ylim=(0, 9)).plot(x, x * i)"),
    "several_axes": Kind(
        "a.plot(x, x - i); b.bar([0], [i + 1]); b.set_title(str(i))",
        "a, b = ax; ax = a",
        options="ncols=2, sharex=True, sharey=True",
    ),
    "polar": Kind("ax.plot(x, x + i)", "", "ax.set_ylim(0, 7)", "projection='polar'"),
    "three_d": Kind(
        "ax.plot_surface(*np.meshgrid(x, x), z(i)); ax.scatter(x, x, i - 1); ax.plot(x, x, x / 4)",
        after="ax.set(xlim=(0, 4), ylim=(0, 4), zlim=(-1, 1))",
        options="projection='3d'",
    ),
    "three_d_turning": Kind(
        "ax.view_init(20, 30 * i)", "ax.scatter(x, x, x); ax.plot(x, -x, x)", "", "projection='3d'"
    ),
    "set_data": Kind("line.set_data(x, np.sin(x + i))", "[line] = ax.plot([], [])"),
    "set_offsets": Kind("s.set_offsets([[i, 1]]); s.set_sizes([99])", "s = ax.scatter(x, x)"),
    "set_color": Kind("bars[i].set_color('C1')", "bars = ax.bar([0, 1, 2], [1, 2, 3])"),
    "set_text": Kind("t.set_text(str(i)); t.set_fontsize(20 + i)", "t = ax.text(1, 1, '')"),
    "set_xlim": Kind("ax.set_xlim(0, i + 1)", "ax.plot(x, np.sin(x))", ""),
    "set_xlim_in_one": Kind("ax.plot(x, x, c=f'C{i}')\nif i == 2: ax.set_xlim(0, 1)", after=""),
    "limits_that_are_the_default": Kind(
        "ax.plot(x, x * i); i or ax.axhline(1)", "", "ax.axis([0, 1, 0, 1])"
    ),
    "scale": Kind("ax.set_yscale(['linear', 'log', 'symlog'][i])", "ax.plot(x, np.exp(x))", ""),
    "scale_after": Kind("ax.plot(x, np.exp(x + i))", "", "ax.set(yscale='log', ylim=(1, 999))"),
    "inverted": Kind("ax.plot(x, x, c=f'C{i}')\nif i == 1: ax.invert_yaxis()", after=""),
    "inverted_after": Kind("ax.plot(x, x, c=f'C{i}')", after="ax.invert_yaxis()"),
    "aspect": Kind("ax.plot(x, x); ax.set_aspect(i + 1)"),
    "clear": Kind("ax.clear(); ax.plot(x, x - i); " + FIXED, "ax.plot(x, -x)", ""),
    "clear_then_label": Kind("ax.clear(); ax.plot(x, x - i)", after="ax.set_title('t'); " + FIXED),
    "remove": Kind(
        "old.remove(); [old] = ax.plot(x, x - i)",
        "old = Circle((0, 0)); ax.add_patch(old); old.set_visible(False)",
    ),
    "fading_trail": Kind(
        "for old in ax.lines: old.set_alpha(old.get_alpha() / 2)\nax.plot(x - i, alpha=1)",
        keep=True,
    ),
    "array_changed_in_place": Kind(
        "w[:] = p[0] = p[3] = i; ax.annotate('w', w)\n"
        "ax.add_patch(Circle(w, 0.5)); ax.add_patch(Polygon(p))",
        "w = np.zeros(2); p = np.array([[0.0, 0], [0, 3], [3, 1], [0, 0]])",
    ),
    "image_changed_in_place": Kind("m.get_array()[:] = z(i)", "m = ax.imshow(z(0))", ""),
    "pyplot": Kind("plt.plot(x, x - i); plt.title(str(i))", "import matplotlib.pyplot as plt"),
}


def source(name, kind, alone):
    first = "0" if kind.keep else "only"
    loop = f"range({first}, only + 1)" if alone else f"steps(range({PASSES}), keep={kind.keep})"
    body = "\n".join(
        [
            "figure_ = np.ravel(ax)[0].figure",
            "figure_.subplots_adjust(0.2, 0.2, 0.8, 0.8)",  # the same layout, whatever is drawn
            kind.before,
            f"for i in {loop}:",
            textwrap.indent(kind.inside, "    "),
            kind.after,
        ]
    )
    head = f"@figure({kind.options})\ndef {name}{'_alone' * alone}(ax, only=0):\n"
    return head + textwrap.indent(body, "    ") + "\n"


@pytest.fixture(scope="module")
def pictures(tmp_path_factory, rasterise):
    """For each kind, the pixels of its frames, and of each pass drawn alone."""
    code = (
        "from matplotlib.patches import Circle, Polygon\n"
        "x = np.linspace(0.1, 4, 12)\n"
        "def z(i): return np.sin(x * (i + 1))[:, None] * np.cos(x)\n"
    )
    code += "".join(source(*item, alone) for item in KINDS.items() for alone in (False, True))
    specs = [
        f"figure:{name}{ending}"
        for name in KINDS
        for ending in ("", *(f"_alone?only={i}" for i in range(PASSES)))
    ]
    with Workbench(tmp_path_factory.mktemp("kinds")) as bench:
        bench.module(code)
        outcomes = bench.run(*specs, box=BOX)
    assert not (findings := [f.message for outcome in outcomes for f in outcome.findings]), findings
    drawings = [outcome.result for outcome in outcomes]
    pixels = iter(rasterise([(d, frame) for d in drawings for frame in d.runs[0]]))
    return {name: [[next(pixels) for _ in range(PASSES)] for _ in "ab"] for name in KINDS}


def differing(one, other):
    return int((np.abs(one - other).max(axis=2) > 40).sum())


@pytest.mark.parametrize("name", KINDS)
def test_a_frame_looks_as_if_drawn_alone(pictures, name):
    frames, alone = pictures[name]
    assert differing(alone[0], alone[1]) > 5, "the passes must differ for this to show anything"
    assert list(map(differing, frames, alone, strict=False)) == [0] * PASSES
