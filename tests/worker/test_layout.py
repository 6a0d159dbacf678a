"""Sizes, margins and automatic limits."""

import re

import pytest
from compute.workbench import BOX, texts

from chalkdeck.results import Box

WIDE = Box(width=1152, height=500, font=22, control=48)
LINE = "ax.plot([0, 1])"


def clips(drawing, frame):
    return re.findall(r'<clipPath[^>]*><path d="(.*?)"', drawing.markup(frame))


@pytest.mark.parametrize(
    ("body", "rows"),
    [
        (LINE, 0),
        (f"for i in steps(range(8)): {LINE}", 0),
        (f"for i in steps(range(9)): {LINE}", 1),
        (f"for i in steps(range(6), clicks=1): {LINE}", 1),
        (f"for j in slider('j', 'ab'):\n for k in slider('k', [1, 2]): {LINE}", 2),
    ],
)
def test_controls_take_their_rows_from_the_height(studio, body, rows):
    assert studio.draw(body).height == BOX.height - rows * BOX.control
    assert studio.draw(body, still=True).height == BOX.height


@pytest.mark.parametrize(
    ("decorator", "body", "widths"),
    [
        ("@figure", LINE, (800, 950)),
        ("@figure(ncols=2)", "ax[0].plot([0, 1])", (1152, 1152)),
        ("@figure", "ax.axis('off')", (1152, 1152)),
        ("@figure", LINE + "; ax.set_aspect('equal')", (480, 540)),
        ("@figure", "ax.imshow(np.eye(2, 20))", (1152, 1152)),
        ("@figure(figsize=(4, 5))", LINE, (400, 400)),
        ("@figure", "ax.figure.set_size_inches(3, 2)", (750, 750)),
    ],
)
def test_the_width_suits_what_is_drawn(studio, decorator, body, widths):
    drawing = studio.draw(body, decorator, box=WIDE)
    assert widths[0] <= drawing.width <= widths[1]
    assert drawing.height == WIDE.height


def test_one_layout_has_room_for_the_labels_of_every_frame(studio):
    drawing = studio.draw("""
        for i in steps(range(3)):
            ax.plot([0, 1])
            if i == 1:
                ax.set_title("three\\nlong\\nlines")
                ax.figure.colorbar(ax.scatter([0], [0], c=[0]))
                ax.set_yticks([0.5], ["a very long tick label"])
                ax.text(1.05, 0.5, "beside the axes", transform=ax.transAxes)
    """)
    first, middle, last = (clips(drawing, frame)[:1] for frame in drawing.runs[0])
    assert first == middle == last
    left, top, right = map(float, re.match(r"M(\S+) (\S+)H(\S+)V", first[0]).groups())
    assert left > 170 and top > 70 and right < drawing.width - 160


@pytest.mark.parametrize(
    ("each", "after"),
    [
        ("ax.plot([0, i], [i, 2 * i])", ""),
        ("ax.plot([0, i], [i, 2 * i]); ax.axhline(5)", ""),
        ("ax.bar([i], [i])", ""),
        ("ax.scatter([i], [10.0**-i])", "ax.set_yscale('log')"),
        ("ax.plot([0, i], [i, 2 * i])", "ax.set_ylim(bottom=-20)"),
        ("ax.plot([0, i], [i, 2 * i])", "ax.invert_yaxis()"),
        ("ax.plot([0, i], [i, 2 * i])", "ax.axis('equal')"),
        ("ax.imshow(np.eye(i))", ""),
    ],
)
def test_automatic_limits_are_those_of_all_passes_together(studio, each, after):
    together = studio.draw(f"for i in [3, 9, 5]: {each}\n{after}")
    stepped = studio.draw(f"for i in steps([3, 9, 5]): {each}\n{after}")
    ticks = [re.findall(r"<text.*?</text>", stepped.markup(frame)) for frame in stepped.runs[0]]
    assert ticks[0] == ticks[1] == ticks[2]
    if "imshow" not in each:  # which would set the limits to its last image
        assert ticks[0] == re.findall(r"<text.*?</text>", together.markup(together.runs[0][0]))


@pytest.mark.parametrize(
    "body",
    [
        "for i in steps([10, 80, 20]): ax.clear(); ax.plot([0, i])",
        "for i in steps([10, 80, 20]): ax.twinx().plot([0, i])",
        "[line] = ax.plot([], [])\nfor i in steps([10, 80, 20]): line.set_data([0, 1], [0, i])",
        "for i in steps([10, 80, 20]): ax.plot([0, i]); ax.set_ylim(bottom=0)",
        "for i in steps([10, 80, 20]): ax.clear(); ax.plot([i, 0], [0, 1]); ax.set_xlim(0)",
        "for k in slider('k', [8, 1]):\n for i in steps([10, 5]): ax.plot([0, i * k])",
    ],
)
def test_limits_cover_every_frame_however_it_is_drawn(studio, body):
    drawing = studio.draw(body)
    assert all("80" in texts(drawing, frame) for run in drawing.runs for frame in run)


def test_a_legend_beside_the_figure_has_room_for_its_longest_label(studio):
    body = "for n in steps({}): ax.plot([1], label='m' * n)\nax.figure.legend(loc='outside right')"
    growing, longest = (studio.draw(body.format(lengths)) for lengths in ([1, 12], [12]))
    assert clips(growing, growing.runs[0][0]) == clips(longest, longest.runs[0][0])


def test_a_frame_that_runs_away_is_a_warning_until_limits_are_set(studio):
    body = "for top in steps([1, 2, 1e6]): ax.plot([0, top])"
    studio.define(body)
    [outcome] = studio.run("figure:f")
    [finding] = outcome.findings
    assert finding.severity == "warning" and "runs away" in finding.message
    assert "set_ylim" in finding.hint
    assert studio.draw(body + "\nax.set_ylim(0, 3)").longest_run == 3


def test_text_that_cannot_fit_is_a_warning(studio):
    studio.define("ax.set_title('far too long ' * 9)")
    [outcome] = studio.run("figure:f")
    assert "is cut off" in outcome.findings[0].message


def test_a_box_with_no_room_is_an_error(studio):
    studio.define(f"for k in slider('k', [1, 2]): {LINE}")
    assert "more height" in studio.error("figure:f", box=Box(800, 60, 22, 48)).hint


@pytest.mark.parametrize("new", ["plt.subplot(1, 2, 1)", "plt.axes(projection='3d')"])
@pytest.mark.parametrize("loop", ["[1]", "steps([1, 1])"])
def test_given_axes_that_others_replace_leave_no_scale_behind(studio, new, loop):
    body = (
        f"import matplotlib.pyplot as plt\nnew = {new}\nfor _ in {loop}: new.plot([0, 90], [0, 90])"
    )
    drawing = studio.draw(body)
    assert all("80" in texts(drawing, f) or "50" in texts(drawing, f) for f in drawing.runs[0])
    assert all("1.0" not in texts(drawing, frame) for frame in drawing.runs[0])


def test_empty_given_axes_stay_under_their_twin(studio):
    assert "1.0" in texts(studio.draw("ax.twinx().plot([0, 90], [0, 90])"))
