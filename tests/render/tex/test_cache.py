import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from chalkdeck.render.tex import Formula, Typesetter, engine, store

SOURCES = [r"\def\q{1}", r"x_\q \label{a}", r"\eqref{a}", r"\frca", r"a \pause b", r"\ce{H2O}"]
DECK = [Formula((source,)) for source in SOURCES]


def build(cache, deck=DECK, **options):
    typesetter = Typesetter(cache, **options)
    typesetter.warm()
    results = typesetter.typeset(deck)
    typesetter.close()
    return results


@pytest.fixture(scope="module")
def clean():
    return build(None)


@pytest.fixture
def typeset_jobs(monkeypatch):
    """The jobs that reach KaTeX."""
    jobs = []
    run = engine.Engine.run
    monkeypatch.setattr(engine.Engine, "run", lambda self, new: jobs.extend(new) or run(self, new))
    return jobs


def test_a_cached_build_is_the_same_and_loads_no_javascript(tmp_path, clean):
    assert build(tmp_path) == clean
    script = f"""
import sys, pathlib
from chalkdeck.render.tex import Formula, Typesetter
typesetter = Typesetter(pathlib.Path(sys.argv[1]))
typesetter.warm()
print(ascii(typesetter.typeset([Formula((source,)) for source in {SOURCES!r}])))
typesetter.close()
assert "quickjs" not in sys.modules
"""
    output = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True)
    assert output.strip() == ascii(clean)


def test_fresh_and_a_new_version_ignore_the_cache(tmp_path, typeset_jobs, monkeypatch):
    build(tmp_path)
    once = len(typeset_jobs)
    build(tmp_path, fresh=True)
    monkeypatch.setattr(store, "_version", lambda: b"another")
    build(tmp_path)
    assert len(typeset_jobs) == 3 * once


def test_an_edit_typesets_only_what_it_touches(typeset_jobs):
    typesetter = Typesetter(None)
    deck = [r"\def\p{1}\def\q{2}", r"\p", r"\q", r"x\label{a}"]
    typesetter.typeset([Formula((source,)) for source in deck])
    typeset_jobs.clear()
    deck[:1] = [r"\def\p{1}\def\q{3}", r"y\label{b}"]
    typesetter.typeset([Formula((source,)) for source in deck])
    typesetter.close()
    assert [job.readings[0] for job in typeset_jobs] == [*deck[:2], r"\q"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"mathnormal", b"mathnorma1"),
    ],
)
def test_a_damaged_cache_changes_nothing_and_heals(tmp_path, clean, typeset_jobs, damage):
    build(tmp_path)
    (path,) = tmp_path.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert build(tmp_path) == clean
    typeset_jobs.clear()
    assert build(tmp_path) == clean
    assert typeset_jobs == []


def test_a_cache_that_cannot_be_written_changes_nothing(tmp_path, clean):
    (tmp_path / "file").touch()
    assert build(tmp_path / "file" / "cache") == clean


def test_builds_can_share_a_cache(tmp_path, clean):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(build, [tmp_path] * 6)) == [clean] * 6


def test_the_cache_drops_its_oldest_answers(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "MAX_BYTES", 100_000)
    build(tmp_path, [Formula((f"x^{{{i}}}",)) for i in range(300)])
    (path,) = tmp_path.iterdir()
    with closing(sqlite3.connect(path)) as database:
        answers = [answer for (answer,) in database.execute("SELECT answer FROM answers")]
    assert sum(map(len, answers)) <= 100_000
    assert b"x^{299}" in answers[-1]


def test_results_do_not_depend_on_order_or_company():
    deck = [Formula((rf"\frac{{x_{i % 7}}}{{\mathbf{{x_{i % 5}}}}}^{{{i}}}",)) for i in range(80)]
    assert build(None, deck) == build(None, deck[::-1])[::-1]
    assert build(None, deck[-1:]) == build(None, deck)[-1:]
