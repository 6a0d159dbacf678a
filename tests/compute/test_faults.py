"""A job that goes wrong fails alone, and no process outlives the build."""

import os
import signal
import subprocess
import sys
import threading
import time

import pytest
from compute.workbench import Workbench

from chalkdeck.compute import launch

FAULTY = """
    import ctypes, os, sys
    from algorithms.bad import divide
    @value
    def raises(): return divide(0)
    @value
    def exits(): sys.exit(3)
    @value
    def dies(): os._exit(0)
    @value
    def crashes(): os.abort()
    @value
    def hangs(): return sum(range(10**15))
    @value
    def leaks(): open(os.path.abspath("absent.csv"))
    @figure
    def noisy(ax):
        print("report 3 1"); os.write(1, b"\\xff\\n"); ax.plot([len(sys.stdin.read())])
    @value
    def fine(): return 1
"""
# Says that it has started, and then spins in C, where no Python thread can stop it.
ENDLESS = """
    import os, pathlib
    @value
    def endless():
        pathlib.Path("pid.new").write_text(str(os.getpid()))
        os.rename("pid.new", "pid")
        return sum(range(10**15))
"""
posix = pytest.mark.skipif(os.name != "posix", reason="it uses signals")


@pytest.fixture(params=["fork", "spawn"])
def method(request, monkeypatch):
    if request.param == "fork" and not launch.FORK:
        pytest.skip("workers are not forked here")
    monkeypatch.setattr(launch, "FORK", request.param == "fork")
    return request.param


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def started(root):
    wait_until((root / "pid").exists)
    return int((root / "pid").read_text(encoding="utf-8"))


def is_gone(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] in ("", "Z")


def test_each_fault_fails_alone_at_its_line(bench, method):
    bench.write("algorithms/bad.py", "def divide(n):\n    return 1 / n\n")
    bench.module(FAULTY)
    requests = [bench.request(f"value:{name}") for name in ("raises", "exits", "dies", "crashes")]
    requests += [bench.request("value:hangs", timeout=1), bench.request("value:leaks")]
    requests += [bench.request("figure:noisy"), bench.request("value:fine")]
    *failures, noisy, fine = bench.computer.run(requests).values()
    assert (noisy.findings, noisy.result.longest_run, fine.result) == ((), 1, 1)
    assert all(outcome.failed and outcome.result is None for outcome in failures)
    raises, exits, dies, crashes, hangs, leaks = (outcome.findings[0] for outcome in failures)
    assert "figures.py:6: ZeroDivisionError" in raises.message
    assert raises.hint.splitlines() == [
        "figures.py:6, in raises",
        "  def raises(): return divide(0)",
        "algorithms/bad.py:2, in divide",
        "  return 1 / n",
    ]
    assert "figures.py:8: SystemExit: 3" in exits.message
    assert "figures.py:10 ended its process" in dies.message
    assert "crashed at figures.py:12" in crashes.message
    assert "figures.py:14: it passed the time limit of 1 s" in hangs.message
    assert "figureTimeout" in hangs.hint
    assert "absent.csv" in leaks.message
    assert bench.root.name not in repr([outcome.findings for outcome in failures])
    assert list(bench.computer.cached(requests)) == requests[-2:]


@posix
def test_a_segmentation_fault_names_its_line(bench):
    bench.define("import ctypes\nreturn ctypes.string_at(0)", "@value", "")
    assert "figures.py:6: Segmentation fault" in bench.error("value:f").message


def test_forked_and_spawned_workers_agree(bench, monkeypatch):
    forked = bench.draw("for i in steps(range(2)): ax.plot(np.random.rand(5)); ax.set_title('$x$')")
    monkeypatch.setattr(launch, "FORK", False)
    with Workbench(bench.root, fresh=True) as spawning:
        spawning.computer.warm()
        assert spawning.result("figure:f") == forked and spawning.ran == 1


@pytest.mark.parametrize(
    ("decorator", "body", "advice"),
    [
        ("@figure", "import matplotlib.pyplot as plt; plt.subplots()[1].plot([1])", "is given"),
        ("@figure", "yield", "steps"),
        ("@figure(ncol=2)", "pass", "did you mean 'ncols'?"),
    ],
)
def test_a_figure_that_would_be_blank_gets_advice(bench, decorator, body, advice):
    bench.define(body, decorator)
    assert advice in bench.error("figure:f").hint


@posix
def test_hits_are_served_during_a_job_and_close_ends_it(bench, method):
    bench.module(ENDLESS + "    @value\n    def quick(): return 1\n")
    [quick] = bench.run("value:quick")
    outcomes = []
    thread = threading.Thread(target=lambda: outcomes.extend(bench.run("value:endless")))
    thread.start()
    pid = started(bench.root)
    hits = bench.computer.cached(map(bench.request, ["value:quick", "value:endless"]))
    assert list(hits.values()) == [quick]
    bench.computer.close()
    thread.join()
    assert "was stopped" in outcomes[0].findings[0].message
    wait_until(lambda: is_gone(pid))


@posix
def test_a_worker_that_died_while_idle_is_replaced(bench, method):
    bench.define("import os; return os.getpid()", "@value", "n=0")
    os.kill(pid := bench.result("value:f"), signal.SIGKILL)
    wait_until(lambda: is_gone(pid))
    time.sleep(0.2)  # its last thread may be a moment behind
    assert bench.result("value:f?n=1") != pid


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_worker_outlives_an_interrupted_build(bench, method, name):
    # A spawned worker is ended by a thread of its own, which a loop in C would hold up.
    spins = method == "fork" or name == "SIGINT"
    bench.module(ENDLESS if spins else ENDLESS.replace("return sum(range(10**15))", "while 1: 0"))
    script = f"""if True:
        import pathlib, signal
        from chalkdeck.compute import Computer, launch
        from chalkdeck.results import Request
        signal.signal(signal.SIGINT, signal.default_int_handler)
        launch.FORK = {method == "fork"}
        here = pathlib.Path.cwd()
        Computer(here).run([Request("value", "endless", (), here, None, 600)])
    """
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, cwd=bench.root, stderr=subprocess.DEVNULL) as build:
        pid = started(bench.root)
        build.send_signal(getattr(signal, name))
    wait_until(lambda: is_gone(pid))
    assert not list(bench.root.rglob("*.part"))
