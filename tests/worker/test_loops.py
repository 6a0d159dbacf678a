"""Which passes make up each frame, and the mistakes that loops refuse."""

import pytest
from compute.workbench import texts

from chalkdeck import figure, show, slider, steps, value
from chalkdeck.results import Slider

SETUP = "ax.axis('off'); say = lambda *words: ax.text(0.5, 0.5, ''.join(map(str, words)))\n"


def script(studio, body):
    """What each frame of each run says."""
    drawing = studio.draw(SETUP + body)
    return [[" ".join(texts(drawing, frame)) for frame in run] for run in drawing.runs]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("say('a')", [["a"]]),
        ("say('<')\nfor i in steps('ab'): say(i)\nsay('!')", [["&lt; a !", "&lt; b !"]]),
        ("for i in steps('abc', keep=True): say(i)", [["a", "a b", "a b c"]]),
        ("for n, i in enumerate(steps('ab')): say(n, i)", [["0a", "1b"]]),
        ("for i in steps('abc'):\n say(i)\n if i == 'b': break\nsay('!')", [["a !", "b !"]]),
        ("for i in steps('abc'):\n if i == 'c': break\n say(i)\nsay('!')", [["a !", "b !"]]),
        ("for i in steps('abc'):\n say(i)\n if i == 'b': return", [["a", "b"]]),
        ("for i in steps('abc'):\n if i == 'b': continue\n say(i)", [["a", "", "c"]]),
        ("for i in steps('ab'): say(i)\nfor i in steps('xy'): say(i)", [["a", "b", "x", "y"]]),
        (
            "for i in steps('ab', keep=True): say(i)\nfor i in steps('xy'): say(i)",
            [["a", "a b", "a b x", "a b y"]],
        ),
        (
            "for i in steps('ab'):\n say(i)\n for j in steps('xy'): say(j)",
            [["a x", "a y", "b x", "b y"]],
        ),
        (
            "for i in steps('ab', keep=True):\n say(i)\n for j in steps('xy'): say(j)",
            [["a x", "a y", "a b x", "a b y"]],
        ),
        (
            "for i in steps('ab'):\n for j in steps('xy', keep=True): say(i, j)",
            [["ax", "ax ay", "bx", "bx by"]],
        ),
        (
            "for k in slider('k', [1, 2]):\n for i in steps(range(k)): say(k, i)",
            [["10"], ["20", "21"]],
        ),
        (
            "for i in steps('ab'):\n for k in slider('k', [1, 2]): say(k, i)",
            [["1a", "1b"], ["2a", "2b"]],
        ),
        (
            "for i in steps('ab', keep=True):\n for k in slider('k', [1, 2]): say(k, i)",
            [["1a", "1a 1b"], ["2a", "2a 2b"]],
        ),
        (
            "for j in slider('j', 'ab'):\n for k in slider('k', [1, 2]): say(j, k)",
            [["a1"], ["a2"], ["b1"], ["b2"]],
        ),
        (
            "for j in slider('j', 'ab'): say(j)\nfor k in slider('k', [1, 2]): say(k)",
            [["a 1"], ["a 2"], ["b 1"], ["b 2"]],
        ),
        (
            "for k in slider('k', 'ab'): say(k)\nfor k in slider('k', 'ab'): say(k, k)",
            [["a aa"], ["b bb"]],
        ),
        (
            "for i in steps('ab'): say(i)\nfor k in slider('k', [1, 2]): say(k)",
            [["a 1", "b 1"], ["a 2", "b 2"]],
        ),
        ("for k in slider('k', 'abc'):\n say(k)\n if k == 'b': break", [["a"], ["b"]]),
        ("n = 0\nfor i in steps('ab'): n += 1; say(i)\nsay(n)", [["a 2", "b 2"]]),
        (
            "n = 0\nfor i in steps('ab'): n += 1; ax.plot([], label=i)\nsay(n); ax.legend()",
            [["2 a", "2 b"]],
        ),
        (
            "old = None\nfor i in steps('ab'):\n if old: old.remove()\n old = say(i)",
            [["a", "b"]],
        ),
    ],
)
def test_frames_hold_the_right_passes(studio, body, expected):
    assert script(studio, body) == expected


def test_shown_values_come_from_every_visible_scope(studio):
    drawing = studio.draw("""
        show(n=9, cost=-1, alt="outside")
        for k in slider("k", [2, 3]):
            show(k=k)
            w = np.zeros(2)
            for i in steps(range(2)):
                w += k
                show(cost=i, w=w)
                if i:
                    show(alt=f"{k} at the end")
        show(last=True)
    """)
    first, second = drawing.run((1,))
    assert first.shown == {"n": 9, "cost": 0, "k": 3, "w": (3.0, 3.0), "last": True}
    assert (second.shown["cost"], second.shown["w"]) == (1, (6.0, 6.0))
    assert (first.alt, second.alt) == ("outside", "3 at the end")


def test_the_authors_arrays_are_never_rewound(studio):
    drawing = studio.draw("""
        w, xy = np.zeros(2), [0, 0]
        ax.annotate("array", w)
        ax.annotate("list", xy)
        for i in steps(range(3)):
            w += 0.25
            xy[0] += 1
            ax.annotate("now", w)
            show(w=w[0], x=xy[0])
    """)
    assert [tuple(frame.shown.values()) for frame in drawing.runs[0]] == [
        (0.25, 1),
        (0.5, 2),
        (0.75, 3),
    ]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("[2, 3, 4], start=3, tour=[4, 2]", Slider("$k$", ("2", "3", "4"), 1, (2, 0))),
        ("np.logspace(-5, 1, 3), start=1e-5", Slider("$k$", ("1e-05", "0.01", "10"))),
        ("np.arange(-0.3, 0.1, 0.1), start=0", Slider("$k$", ("−0.3", "−0.2", "−0.1", "0"), 3)),
        ("[1.0001, 1.0002]", Slider("$k$", ("1.0001", "1.0002"))),
        ("['l1', 'l2'], start='l2'", Slider("$k$", ("l1", "l2"), 1, buttons=True)),
        ("[False, True], start=True", Slider("$k$", ("False", "True"), 1, buttons=True)),
        ("[np.sin, np.cos]", Slider("$k$", ("sin", "cos"), buttons=True)),
        ("[0.5, 1], format='.0%'", Slider("$k$", ("50%", "100%"))),
        ("[0.5, 1], format='{:.1f} m'", Slider("$k$", ("0.5 m", "1.0 m"))),
        ("[1, 2], format=lambda k: f'$2^{k}$'", Slider("$k$", ("$2^1$", "$2^2$"))),
    ],
)
def test_slider_arguments(studio, arguments, expected):
    assert studio.draw(f"for k in slider('$k$', {arguments}): show(k=1)").sliders == (expected,)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("for i in steps([]): ax.plot([i])", "nothing to loop over"),
        ("for i in slider('k', []): ax.plot([i])", "has no values"),
        ("for i in steps(3): ax.plot([i])", "something to loop over"),
        ("for i in list(steps([1, 2])): ax.plot([i])", "cannot be made into a list"),
        ("for i in [j for j in steps([1, 2])]: ax.plot([i])", "nothing is drawn or shown"),
        ("for i, j in zip(steps('ab'), steps('xy')): ax.plot([1])", "advanced together"),
        ("for i, j in zip(slider('k', 'a'), steps('xy')): ax.plot([1])", "advanced together"),
        ("for k in slider('k', [1, 2], start=3): show(k=k)", "not a value of the slider"),
        ("for k in slider('k', [1, 2], tour=[1, 7]): show(k=k)", "not a value of the slider"),
        ("for k in slider('k', ['a'], format='.2f'): show(k=k)", "does not work"),
        ("for k in steps('ab', clicks=-1): show(k=k)", "number of presses"),
        ("[show(j=j) for n in slider('n', [1, 2]) for j in slider('j', range(n))]", "but had 0"),
        ("for i in steps(range(10**9)): ax.plot([i])", "more than 1,000 frames"),
        ("for i in steps(iter(int, 1)): show(i=i)", "more than 1,000 frames"),
        ("[show(i=i) for k in slider('k', range(40)) for i in steps(range(40))]", "1,000 frames"),
        ("for i in steps(range(99)): ax.imshow(np.random.rand(200, 200, 3))", "20 MB"),
        ("for i in steps(range(999)): ax.plot(np.zeros(10**6))", "500 MB of data"),
        ("show(model=object())", "show(model=...): a object cannot be shown"),
    ],
)
def test_mistakes_are_refused_at_their_line(studio, body, message):
    studio.define(body)
    finding = studio.error("figure:f")
    assert message in finding.message
    assert f"figures.py:{4 if message == '20 MB' else 5}" in finding.message


def test_outside_a_build_everything_is_plain():
    @figure(ncols=2)
    def drawn(ax, n=2):
        show(n=n)
        return [(k, i) for k in slider("k", [1, 2], start=2) for i in steps(range(n), keep=True)]

    assert drawn(None, n=1) == [(1, 0), (2, 0)]
    assert (drawn.__name__, value(abs)(-3)) == ("drawn", 3)


def test_a_slider_shows_typed_values_whole(studio):
    drawing = studio.draw("for c in slider('c', [0.9, 0.9999, 273.15, 1 / 3]): ax.plot([c])")
    assert drawing.sliders[0].texts == ("0.9", "0.9999", "273.15", "0.333")
