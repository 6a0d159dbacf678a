"""Finding the function that a slide names, and checking its arguments."""

import pytest

MODULE = """
    from typing import Literal
    @value
    def echo(n: int = 1, rate: float = 0.5, fit: bool = True, name: str = "", any=None,
             norm: Literal["l1", "l2"] = "l1"):
        return repr([n, rate, fit, name, any, norm])
    @value
    def needy(n): return n
    @figure
    def kmeans(ax): ax.plot([1])
    @figure
    def blind(): pass
    def plain(ax): pass
"""


def test_arguments_are_literals_and_a_bare_word_is_text(bench):
    bench.module(MODULE)
    assert bench.result("value:echo?n=-2&rate=1e-3&fit=false&name=007&any=[1,'a']&norm=l2") == repr(
        [-2, 0.001, False, "007", [1, "a"], "l2"]
    )
    assert "'print(1)'" in bench.result("value:echo?any=print(1)")


def test_requests_for_the_same_call_run_once(bench):
    bench.module(MODULE)
    same = bench.run("value:echo?rate=.25&name=a", "value:echo?name='a'&n=1&rate=0.25")
    assert same[0] is same[1] and bench.ran == 1


@pytest.mark.parametrize(
    ("spec", "message", "hint"),
    [
        ("figure:stats.kmaens", "no figure named", "did you mean 'stats.kmeans'?"),
        ("figure:stat.kmeans", "no figure named", "did you mean 'stats.kmeans'?"),
        ("figure:kmeans", "no figure named", "did you mean 'stats.kmeans'?"),
        ("figure:Stats.kmeans", "no figure named", "did you mean 'stats.kmeans'?"),
        ("figure:stats.echo", "no figure named", "write value:stats.echo"),
        ("figure:stats.plain", "no figure named", "put @figure above it, at figures/stats.py:14"),
        ("figure:_private.kmeans", "no figure named", "stats.kmeans"),
        ("figure:../outside.kmeans", "no figure named", "stats.kmeans"),
        ("figure:stats.blind", "figures/stats.py:13: it must take the axes", ""),
        ("figure:stats.kmeans?ax=1", "has no argument 'ax'", ""),
        ("value:stats.echo?rat=1", "has no argument 'rat'", "did you mean 'rate'?"),
        ("value:stats.echo?n=two", "n=two does not suit", "a whole number"),
        ("value:stats.echo?fit=no", "fit=no does not suit", "true or false"),
        ("value:stats.echo?norm=l22", "does not suit", "did you mean 'l2'?"),
        ("value:stats.echo?n=1&n=2", "twice", ""),
        ("value:stats.needy", "needs the argument 'n'", "?n="),
    ],
)
def test_a_wrong_request_is_refused_without_running_anything(bench, spec, message, hint):
    for name in ("figures/stats.py", "figures/_private.py", "outside.py"):
        bench.module(MODULE, name)
    finding = bench.error(spec)
    assert message in finding.message and hint in finding.hint
    assert bench.ran == 0


def test_the_nearest_module_that_has_the_name_wins(bench):
    bench.module("@value\ndef a(): return 'root'\n@value\ndef b(): return 'root'")
    bench.write(
        "week 1.5/figures.py",
        "from chalkdeck import value as number\n@number\ndef a(): return 'near'",
    )
    outcomes = bench.run("value:a", "value:b", folder="week 1.5")
    assert [outcome.result for outcome in outcomes] == ["near", "root"]


def test_a_module_imports_from_the_root_and_from_beside_itself(bench):
    bench.write("algorithms/one.py", "N = 1")
    for name in ("_dotted", "_relative", "_sibling"):
        bench.write(f"slides/figures/{name}.py", "N = 10")
    code = """
        import random, _sibling
        from algorithms import one
        from slides.figures import _dotted
        from . import _relative
        @value
        def total(): return one.N + _dotted.N + _relative.N + _sibling.N + random.randint(0, 0)
    """
    bench.module(code, "slides/figures/random.py")
    assert bench.result("value:random.total", folder="slides") == 31
    assert list(bench.root.rglob("__pycache__")) == []


def test_a_syntax_error_names_its_line(bench):
    bench.module("@value\ndef f():\n    return (1\n")
    assert bench.error("value:f").message.startswith("figures.py:5: SyntaxError")


def test_a_module_outside_the_project_is_not_run(bench, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "figures.py"
    outside.write_text("from chalkdeck import value\n@value\ndef f(): return 1", encoding="utf-8")
    try:
        (bench.root / "figures.py").symlink_to(outside)
    except OSError:
        pytest.skip("no symbolic links")
    assert "outside the project" in bench.error("value:f").message
