"""The cache on disk: damaged, shared, bounded, and cheap to hit."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from compute.workbench import Workbench

from chalkdeck.compute import store

SPECS = ("figure:line", "value:number")


@pytest.fixture
def built(bench):
    bench.write("algorithm.py", "N = 1")
    bench.module("""
        from algorithm import N
        @figure
        def line(ax):
            for i in steps(range(2)):
                ax.plot([N, i])
                show(z=1j, rows=[{"a": np.inf}])
        @value
        def number(n=0): return N + n
    """)
    return bench.run(*SPECS)


def entries(bench):
    return sorted((bench.root / ".chalkdeck/figures").iterdir())


def test_hits_need_no_heavy_import_and_no_worker(bench, built):
    script = """if True:
        import pathlib, sys
        import chalkdeck.compute
        from chalkdeck.results import Box, Request
        here = pathlib.Path.cwd()
        request = Request("figure", "line", (), here, Box(800, 450, 22, 48), 60)
        assert chalkdeck.compute.Computer(here).run([request])[request].result.longest_run == 2
        print(sorted({"numpy", "matplotlib", "multiprocessing", "subprocess"} & set(sys.modules)))
    """
    done = subprocess.run([sys.executable, "-c", script], cwd=bench.root, capture_output=True)
    assert done.stdout.strip() == b"[]", done.stderr
    assert (bench.root / ".chalkdeck/.gitignore").read_text(encoding="utf-8") == "*\n"


def test_a_damaged_cache_is_mended(bench, built):
    sound = {path: path.read_bytes() for path in entries(bench)}
    others = list(sound.values())
    for damage in (
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"1", b"2"),
        lambda data: others[others.index(data) - 1],
    ):
        for path, data in sound.items():
            path.write_bytes(damage(data))
        with Workbench(bench.root) as again:
            assert again.run(*SPECS) == built and again.ran == 2
        assert {path: path.read_bytes() for path in entries(bench)} == sound


def test_a_cache_that_cannot_be_written_is_no_error(bench, built):
    shutil.rmtree(bench.root / ".chalkdeck")
    bench.write(".chalkdeck", "a file is in the way")
    with Workbench(bench.root) as again:
        assert again.run(*SPECS) == built


def test_fresh_ignores_the_cache(bench, built):
    with Workbench(bench.root, fresh=True) as again:
        assert again.computer.cached(map(again.request, SPECS)) == {}
        assert again.run(*SPECS) == built and again.ran == 2


def test_a_copy_of_the_project_shares_the_cache_without_displacing_it(
    bench, built, tmp_path_factory
):
    root = tmp_path_factory.mktemp("copy") / "project"
    shutil.copytree(bench.root, root, ignore=shutil.ignore_patterns(".chalkdeck"))
    with Workbench(root, cache=bench.root / ".chalkdeck") as copy:
        drawing, _ = copy.run(*SPECS)
        assert (copy.ran, drawing.result) == (0, built[0].result)
        assert drawing.inputs == (copy.root / "figures.py", copy.root / "algorithm.py")
        copy.edit("algorithm.py", "1", "2")
        assert copy.result("value:number") == 2
    with Workbench(bench.root) as again:
        assert again.run(*SPECS) == built and again.ran == 0
    assert not any(bench.root.name.encode() in path.read_bytes() for path in entries(bench))


def test_builds_at_the_same_time_agree(bench, built):
    specs = [f"value:number?n={n}" for n in range(30)]

    def build(_):
        with Workbench(bench.root, jobs=1) as own:
            return [outcome.result for outcome in own.run(*specs)]

    with ThreadPoolExecutor() as threads:
        assert list(threads.map(build, range(3))) == [list(range(1, 31))] * 3
    with Workbench(bench.root) as again:
        again.run(*specs)
        assert again.ran == 0


def test_edits_do_not_grow_the_cache(bench, built):
    for n in range(2, 12):
        bench.write("algorithm.py", f"N = {n}")
        assert bench.result("value:number") == n
    assert len(entries(bench)) == store.MAX_PER_SUBJECT + 2  # the figure, and the module's outline


def test_past_its_bound_the_cache_drops_what_is_not_in_use(bench, built, monkeypatch):
    monkeypatch.setattr(store, "MAX_BYTES", 2000)
    for n in range(1, 30):
        bench.run(f"value:number?n={n}")
    assert sum(path.stat().st_size for path in entries(bench)) <= 2000
    with Workbench(bench.root) as again:
        assert again.result("value:number?n=29") == 30 and again.ran == 0
