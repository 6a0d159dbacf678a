"""An edit reruns exactly what depends on it, though the file keeps its size and time."""

import py_compile
import sqlite3

import pytest
from compute.workbench import Workbench

FIGURES = """
    from pathlib import Path
    HERE = Path(__file__).resolve().parent
    SCALE = 100
    def helper(): return 200
    @value
    def constant(): return SCALE + helper()
    @value
    def algorithm():
        from algorithms.outer import f
        return f()
    @value
    def data(): return np.loadtxt(HERE / "data.txt")
    @value
    def optional(): return Path("extra.txt").exists()
    @value
    def missing():
        try:
            return open("absent.txt").read()
        except OSError:
            return "none"
    @value
    def plugin():
        try:
            import addon
        except ImportError:
            return 0
        return addon.N
    @value
    def listing(): return sorted(path.name for path in Path("tables").glob("*"))
    @value(depends=["native/*.bin"])
    def native(): return 1
    @value
    def base(): return 300
    @value
    def caller(): return base() + 1
    @value
    def hidden(): return globals()["ba" + "se"]() + 2
    @value
    def alone(n=400): return n + 500
"""
NAMES = ["constant", "algorithm", "data", "optional", "missing", "plugin", "listing", "native"]
NAMES += ["base", "caller", "hidden", "alone"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    with Workbench(tmp_path_factory.mktemp("stale")) as bench:
        bench.module(FIGURES)
        bench.write(
            "algorithms/outer.py", "def f():\n    from . import inner\n    return inner.N + 1"
        )
        bench.write("algorithms/inner.py", "N = 10")
        bench.write("data.txt", "1.5")
        bench.write("tables/a.csv", "")
        bench.write("native/a.bin", "1")
        py_compile.compile(bench.root / "algorithms/inner.py")  # a trap: it will look up to date
        yield bench


def outcomes(bench):
    return dict(zip(NAMES, bench.run(*(f"value:{name}" for name in NAMES)), strict=True))


@pytest.mark.parametrize(
    ("change", "rerun"),
    [
        (("algorithms/inner.py", "10", "20"), {"algorithm": 21}),
        (("algorithms/outer.py", "N + 1", "N * 0"), {"algorithm": 0}),
        (("algorithms/unused.py", "N = 1"), {}),
        (("data.txt", "1.5", "2.5"), {"data": 2.5}),
        (("extra.txt", "x"), {"optional": True}),
        (("absent.txt", "here"), {"missing": "here"}),
        (("addon.py", "N = 7"), {"plugin": 7}),
        (("tables/b.csv", ""), {"listing": ("a.csv", "b.csv")}),
        (("native/a.bin", "1", "2"), {"native": 1}),
        (("native/b.bin", "1"), {"native": 1}),
        (("slides.md", "# Text"), {}),
        # A call that cannot be seen in the source ties its maker to the whole file.
        (("figures.py", "n + 500", "n + 5000"), {"alone": 5400, "hidden": None}),
        (("figures.py", "300", "310"), {"base": 310, "caller": 311, "hidden": 312}),
        (
            (
                "figures.py",
                "@value\ndef base",
                "@value\ndef new(n: int): return n\n\n@value\ndef base",
            ),
            {"hidden": None},
        ),
        (("figures.py", "SCALE = 100", "SCALE = 110"), dict.fromkeys(NAMES)),
        (("figures.py", "return 200", "return 220"), dict.fromkeys(NAMES)),
    ],
    ids=str,
)
def test_an_edit_reruns_exactly_what_depends_on_it(project, change, rerun):
    before = outcomes(project)
    (project.edit if len(change) == 3 else project.write)(*change)
    after = outcomes(project)
    assert {name for name in NAMES if after[name] is not before[name]} == set(rerun)
    assert project.ran == len(rerun)
    assert not any(outcome.failed for outcome in after.values())
    assert all(result in (None, after[name].result) for name, result in rerun.items())


def test_inputs_name_the_files_that_were_read(project):
    inputs = outcomes(project)["algorithm"].inputs
    names = [path.relative_to(project.root).as_posix() for path in inputs]
    assert names == ["figures.py", "algorithms/inner.py", "algorithms/outer.py"]


def test_a_database_counts_as_a_file(bench):
    bench.define(
        "import sqlite3\nreturn sqlite3.connect('db').execute('pragma user_version').fetchone()",
        "@value",
        "",
    )
    for version in (1, 2):
        database = sqlite3.connect(bench.root / "db")
        database.execute(f"pragma user_version = {version}")
        database.close()
        assert bench.result("value:f") == (version,)


def test_a_file_that_changes_while_it_is_used_is_read_again(bench):
    bench.write("n.txt", "1")
    bench.define("n = open('n.txt').read()\nopen('n.txt', 'w').write('2')\nreturn n", "@value", "")
    assert [bench.result("value:f") for _ in range(2)] == ["1", "2"]


@pytest.mark.parametrize("broken", ["def g(n=UNDEFINED): pass", "def g(): break"])
def test_a_neighbour_that_breaks_the_module_fails_a_cached_function_too(bench, broken):
    bench.module("@value\ndef f(): return 1\n@value\ndef g(): pass")
    assert bench.result("value:f") == 1
    bench.edit("figures.py", "def g(): pass", broken)
    assert "figures.py:6" in bench.error("value:f").message


def test_a_hit_repeats_its_warnings_at_their_present_line(bench):
    bench.module("@value\ndef g():\n    return 1\n@value\ndef f():\n    return np.log(0)")
    [first] = bench.run("value:f")
    assert "figures.py:8: RuntimeWarning: divide by zero" in first.findings[0].message
    with Workbench(bench.root) as later:
        assert later.run("value:f") == [first] and later.ran == 0
    bench.edit("figures.py", "return 1", "pass\n    return 1")
    assert "figures.py:9" in bench.run("value:f")[0].findings[0].message


def test_installing_a_library_reruns_everything(bench, tmp_path_factory, monkeypatch):
    packages = tmp_path_factory.mktemp("site") / "site-packages"
    (packages / "lib-1.0.dist-info").mkdir(parents=True)
    monkeypatch.syspath_prepend(packages)
    bench.define("return 1", "@value", "")
    bench.run("value:f")
    (packages / "lib-1.0.dist-info").rename(packages / "lib-2.0.dist-info")
    assert bench.result("value:f") == 1 and bench.ran == 1


def test_results_do_not_depend_on_order_or_on_the_number_of_workers(bench):
    bench.write("state.py", "calls = []")
    bench.module("""
        import builtins, os, random, sys, matplotlib as mpl, state
        @figure
        def untidy(ax):
            import matplotlib.pyplot as plt
            state.calls.append(np.random.rand() + random.random())
            plt.rcParams["lines.linewidth"] = 9
            plt.rcParams["font.family"].insert(0, "monospace")
            mpl.colormaps.register(mpl.colormaps["gray"], name="mine")
            mpl.colors.get_named_colors_mapping()["ink"] = "#ff0000"
            np.set_printoptions(precision=1)
            os.environ["LEFT"] = "behind"
            os.chdir("..")
            plt.figure()
        @value
        def patcher():
            np.pi = builtins.leak = 3
            return 0
        @figure
        def observer(ax):
            ax.plot(np.random.rand(3), np.random.default_rng().random(3))
            ax.set_xlabel(" ".join({"some", "set", "of", "words"}) + r" $\\alpha$")
            show(seen=str([state.calls, random.random(), np.array([np.pi]), os.getenv("LEFT")]))
            show(also=str(["mine" in mpl.colormaps, hasattr(builtins, "leak")]))
            show(home=os.path.exists("state.py"))
    """)
    specs = ["figure:observer", "figure:untidy", "value:patcher"]
    expected = bench.run(*specs)
    assert not any(outcome.findings for outcome in expected)
    with Workbench(bench.root, jobs=1, fresh=True) as serial:
        for spec, outcome in zip(specs[1:], expected[1:], strict=True):
            assert serial.run(spec) == [outcome]
            bench.edit("state.py", "calls", "pass; calls")
            assert serial.run(specs[0]) == expected[:1] and serial.ran == 1


def test_a_lazy_import_counts_once_it_is_used(tmp_path):
    with Workbench(tmp_path, jobs=1) as bench:
        bench.module("lazy from algorithm import N\n@value\ndef f(): return N")
        for number in (1, 5):
            bench.write("algorithm.py", f"N = {number}")
            assert bench.result("value:f") == number


@pytest.mark.parametrize(
    "read",
    [
        "with multiprocessing.Pool(1) as pool: return pool.apply(np.loadtxt, ['a.txt'])",
        "return int(subprocess.check_output([sys.executable, '-c', 'print(*open(\"a.txt\"))']))",
    ],
)
def test_what_another_process_reads_is_never_stale(tmp_path, read):
    body = f"import multiprocessing, subprocess, sys\n{read}"
    with Workbench(tmp_path, jobs=1) as bench:
        bench.define(body, "@value", "")
        for number in (1, 5):
            bench.write("a.txt", str(number))
            assert bench.result("value:f") == number
        bench.define(body, "@value(depends=['a.txt'])", "")
        assert bench.result("value:f") == bench.result("value:f") == 5
        assert bench.ran == 0
