"""What a value function returns, as the slide receives it."""

import math
from decimal import Decimal

import pytest

from chalkdeck.results import Table

HEAD = "import collections, dataclasses, decimal, fractions\n"
HEAD += "Row = collections.namedtuple('Row', 'a b')\n"
ROWS = Table(("a", "b"), ((1, "x"), (2, "y")))


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("np.int64(3)", 3),
        ("np.float32(0.1)", 0.1),
        ("np.array(2.5)", 2.5),
        ("np.True_", True),
        ("2**70", 2**70),
        ("1j", 1j),
        ("fractions.Fraction(1, 4)", 0.25),
        ("decimal.Decimal('2.675')", Decimal("2.675")),
        ("'a\\n<b>'", "a\n<b>"),
        ("[-np.inf, np.nan, None]", (-math.inf, math.nan, None)),
        ("range(2)", (0, 1)),
        ("[]", ()),
        ("np.ma.array([1, 2], mask=[0, 1])", (1, None)),
        ("np.eye(2)", ((1.0, 0.0), (0.0, 1.0))),
        ("[(1, 'x'), (2, 'y')]", ROWS.rows),
        ("[{'a': 1, 'b': 'x'}, {'b': 'y', 'a': 2}]", ROWS),
        ("[Row(1, 'x'), Row(2, 'y')]", ROWS),
        ("map(dataclasses.make_dataclass('R', 'ab'), [1, 2], 'xy')", ROWS),
        ("{'a': np.array([1, 2]), 'b': ['x', 'y']}", ROWS),
        ("np.array([(1, 'x'), (2, 'y')], dtype=[('a', int), ('b', 'U1')])", ROWS),
        ("{'a': 1, 'b': 'x'}", Table(("a", "b"), ((1, "x"),))),
        ("{'p': {'a': 1}, 'q': {'a': 2}}", Table(("", "a"), (("p", 1), ("q", 2)))),
    ],
)
def test_conversion(studio, expression, expected):
    studio.define(f"{HEAD}return {expression}", "@value", "")
    assert repr(studio.result("value:f")) == repr(expected)


def test_a_data_frame_keeps_its_types_and_row_labels(studio):
    pytest.importorskip("pandas")
    made = "import pandas\nreturn pandas.DataFrame({'a': [1, 2], 'b': ['x', 'y']})"
    studio.define(made, "@value", "")
    assert repr(studio.result("value:f")) == repr(ROWS)
    studio.define(made + ".set_index('b')", "@value", "")
    assert studio.result("value:f") == Table(("b", "a"), (("x", 1), ("y", 2)))
    studio.define(made + ".set_axis([2019, 2020])", "@value", "")
    assert studio.result("value:f").rows == ((2019, 1, "x"), (2020, 2, "y"))
    studio.define("import pandas\nreturn pandas.Series([1, 2, 3], list('aba'))", "@value", "")
    assert studio.result("value:f") == Table(("a", "b", "a"), ((1, 2, 3),))


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("None", "returned nothing"),
        ("print", "cannot be shown"),
        ("np.zeros((2, 2, 2))", "more than two dimensions"),
        ("[[1], [1, 2]]", "lengths differ"),
        ("np.zeros((999, 999))", "more than 10,000 entries"),
        ("iter(int, 1)", "more than 10,000 entries"),
    ],
)
def test_what_a_slide_cannot_show_is_an_error(studio, expression, message):
    studio.define(f"return {expression}", "@value", "")
    assert message in studio.error("value:f").message
