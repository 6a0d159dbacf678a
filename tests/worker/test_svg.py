"""The markup: its form, its size, its colours, and its likeness to matplotlib's own pixels."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from compute.workbench import texts
from PIL import Image

from chalkdeck import palette
from chalkdeck.results import ID_PREFIX, Box

SMALL = Box(width=300, height=240, font=22, control=0)
SHAPES = [
    "ax.plot(x, np.sin(x), 's--', x, np.cos(x), 'k:', ms=9, alpha=0.7)",
    "ax.plot([0, 1, np.nan, 2, 1e9], [0, 1, 1, 0, 1e9]); ax.axis([0, 3, 0, 1])",
    "ax.scatter(x, np.sin(x), c=x, s=200, marker='^', ec='k')",
    "ax.scatter(x, np.sin(x), s=40 * x, alpha=0.5); ax.scatter(x, x / 9, s=99, fc='none', ec='r')",
    "ax.scatter(*np.random.rand(2, 6000), s=2, c='k')",
    "ax.bar([0, 1], [1, 2], color=['C1', '#00ff00'], ec='k', lw=4); ax.fill([0, 1, 1], [0, 0, 2])",
    "ax.contourf(z); ax.contour(z, colors='r')",
    "ax.imshow(z[:5], alpha=0.6)",
    "ax.imshow(z[:5], origin='lower', interpolation='bilinear', extent=(3, 0, 0, 2))",
    "ax.imshow(z).set_clip_path(ax.add_patch(Circle((4, 4), 4, fill=False)))",
    "ax.pcolormesh(z[:5]); ax.invert_xaxis()",
    "ax.pcolormesh(x**2, x, z)",
    "ax.pcolormesh(z[:3, :4], ec='w', lw=5)",
    "ax.tripcolor([0, 1, 0, 1], [0, 0, 1, 1], [0, 1, 2, 3], shading='gouraud')",
    "ax.quiver(x, x, np.cos(x), np.sin(x), width=0.02)",
    "ax.hexbin(x, x, gridsize=4)",
    "ax.semilogy(x, np.exp(x), path_effects=[withStroke(linewidth=9, foreground='r')])",
    r"ax.text(0.2, 0.3, r'$\frac{\alpha^2}{\sqrt{x}}$', size=70, rotation=20)",
]


def test_a_browser_shows_what_matplotlib_would_draw(studio, rasterise):
    drawings, references = [], []
    for shape in SHAPES:
        # Formulas are enlarged a little, to match the text around them. The effect makes Agg
        # draw their outlines, and not hinted bitmaps.
        enlarge = (
            "ax.texts[0].set(size=70 * 1.15, path_effects=[Normal()]); " if "frac" in shape else ""
        )
        restore = "; ax.texts[0].set(size=70, path_effects=[])" if enlarge else ""
        lines = [
            "from matplotlib.patches import Circle",
            "from matplotlib.patheffects import Normal, withStroke",
            "x = np.linspace(0.1, 5, 10); z = np.sin(x)[:, None] * x",
            "ax.axis('off'); ax.figure.subplots_adjust(0.1, 0.1, 0.9, 0.9)",
            shape,
            "ax.figure.patch.set_visible(True)",
            enlarge + "ax.figure.savefig('agg.png', dpi=72, facecolor='paper')" + restore,
        ]
        drawings.append(studio.draw("\n".join(lines), box=SMALL))
        references.append(np.asarray(Image.open(studio.root / "agg.png").convert("RGB")))
    shown = rasterise([(drawing, drawing.runs[0][0]) for drawing in drawings])

    def coarse(pixels):  # the two differ in how they smooth and snap edges
        return pixels.reshape(20, 12, 25, 12, 3).mean(axis=(1, 3))

    for shape, ours, theirs in zip(SHAPES, shown, references, strict=True):
        ink = np.abs(coarse(theirs) - theirs[0, 0]).sum()
        assert np.abs(coarse(ours) - coarse(theirs)).sum() < 0.2 * ink, shape


def test_markup_is_well_formed_and_its_references_resolve_in_every_frame(studio):
    drawing = studio.draw(r"""
        for i in steps(range(3)):
            ax.bar([0], [i + 1], hatch="/x+"[i], label="<b>&\ue000")
            ax.scatter(range(9), range(9), marker="os^"[i], gid="mine")
            ax.set_title(rf"cost ≤ $\alpha_{i} \le \mathbb{{E}} \lVert w \rVert$ in \$")
        ax.legend()
    """)
    for frame in drawing.runs[0]:
        markup = drawing.markup(frame)
        tags = {node.tag for node in ElementTree.fromstring(f"<svg>{markup}</svg>").iter()}
        assert tags.isdisjoint({"style", "metadata", "b"}) and "<!" not in markup
        ids = re.findall(r' id="(.*?)"', markup)
        assert len(ids) == len(set(ids)) and all(name.startswith(ID_PREFIX) for name in ids)
        assert set(re.findall(r'(?:url\(|href=")#(.*?)[)"]', markup)) == set(ids)
        assert {"cost ≤", "in $"} <= set(texts(drawing, frame))
        assert 'data-size="22"' in markup


@pytest.mark.parametrize("font", [16, 22])
def test_text_sizes_follow_the_box(studio, font):
    drawing = studio.draw(
        "ax.plot([1], label='a'); ax.legend(); ax.set_xlabel('x'); ax.text(0, 1, 1, size='small')",
        box=Box(800, 450, font, 48),
    )
    sizes = list(map(float, re.findall(r"font-size:([\d.]+)px", "".join(drawing.pieces))))
    assert max(sizes) == font and min(sizes) >= 0.8 * font


@pytest.mark.parametrize(
    ("body", "paint"),
    [
        ("ax.plot([0, 1])", "stroke:var(--cd-C0)"),
        ("ax.plot([0, 1], color='C3', alpha=0.5)", "stroke:var(--cd-C3);stroke-opacity:0.5"),
        ("ax.plot([0, 1], color='faint')", "stroke:var(--cd-faint)"),
        ("ax.plot([0, 1], 'k')", "stroke:var(--cd-ink)"),
        ("ax.bar([0], [1], ec='white')", "stroke:var(--cd-paper)"),
        ("ax.plot([0, 1], color='#000000')", "stroke:#000000"),
        (f"ax.plot([0, 1], color='{palette.LIGHT['C0']}')", f"stroke:{palette.LIGHT['C0']}"),
        ("ax.scatter([0, 1], [0, 1], c=[0, 1], cmap='gray')", "fill:#000000"),
        ("ax.scatter([0, 1], [0, 1], c=[0, 1], cmap=Listed(['black', 'w']))", "fill:#ffffff"),
        ("ax.scatter([0, 1], [0, 1], c=[0, 1], cmap=Listed(['C0', 'C1']))", "fill:var(--cd-C1)"),
        ("ax.imshow([[0, 1]]); ax.text(1, 0, 'on a picture', color='k')", "fill:#000000"),
    ],
)
def test_named_colours_follow_the_theme_and_others_do_not(studio, body, paint):
    head = "from matplotlib.colors import ListedColormap as Listed; ax.axis('off')\n"
    assert paint in "".join(studio.draw(head + body).pieces)


def test_a_huge_black_scatter_is_small_and_shows_on_a_dark_deck(studio, rasterise):
    drawing = studio.draw("ax.axis('off'); ax.scatter(*np.random.rand(2, 10**5), c='k')", box=SMALL)
    assert sum(map(len, drawing.pieces)) < 60_000
    [pixels] = rasterise([(drawing, drawing.runs[0][0])], palette.DARK)
    assert pixels[120, 150].min() > 200 > 50 > pixels[1, 1].max()


def test_frames_share_what_they_have_in_common(studio):
    body = "x = np.linspace(0, 6, 100)\nax.pcolormesh(x, x, np.outer(x, x))\n"
    body += "for i in steps(range({})): ax.plot(x, 3 + np.sin(x + i))"
    few, many = (sum(map(len, studio.draw(body.format(n)).pieces)) for n in (10, 40))
    assert few < 40_000 and many - few < 30 * 1500


def test_outlined_text_stays_text(studio):
    drawing = studio.draw("""
        from matplotlib.patheffects import withStroke
        ax.text(0, 0.5, "日本語 $x$", path_effects=[withStroke(linewidth=4, foreground="paper")])
    """)
    assert "日本語" in texts(drawing)
    assert "stroke:var(--cd-paper);stroke-width:4;paint-order:stroke" in "".join(drawing.pieces)


def test_bad_mathtext_says_what_is_wrong(studio):
    studio.define(r"ax.set_xlabel(r'$\norm{w}$')")
    finding = studio.error("figure:f")
    assert r"Unknown symbol: \norm" in finding.message and "mathtext" in finding.hint
