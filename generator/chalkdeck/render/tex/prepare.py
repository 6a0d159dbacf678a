"""Turns a deck's formulas into jobs that no longer depend on one another."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

from chalkdeck.diagnostics import Finding
from chalkdeck.render.tex.comments import check_comments
from chalkdeck.render.tex.escapes import readings
from chalkdeck.render.tex.formula import Formula
from chalkdeck.render.tex.job import MAX_LENGTH, Answer, Job, refusal
from chalkdeck.render.tex.macros import Definition, Scope, defines, definitions_in, names_in

_TOO_LONG = refusal(f"this formula is longer than {MAX_LENGTH:,} characters", "split it up")
_TOO_MANY_MACROS = refusal(f"the macros in this formula come to over {MAX_LENGTH:,} characters")


class Prepared(NamedTuple):
    """One variant of a formula."""

    job: Job | Answer  # the answer, if it is refused outright
    finding: Finding | None = None


class _Source(NamedTuple):
    plain: Prepared  # complete unless the formula uses macros
    names: frozenset[str] = frozenset()
    definitions: tuple[Definition, ...] = ()


def prepare(formulas: Sequence[Formula]) -> tuple[list[list[Prepared]], dict[Hashable, Scope]]:
    sources = [
        [_read(tex, formula.display, formula.verbatim) for tex in formula.variants]
        for formula in formulas
    ]
    found: defaultdict[Hashable, list[Definition]] = defaultdict(list)
    for formula, variants in zip(formulas, sources, strict=True):
        found[formula.scope] += variants[0].definitions
    scopes = {key: Scope(definitions) for key, definitions in found.items()}

    prepared = []
    for formula, variants in zip(formulas, sources, strict=True):
        scope = scopes[formula.scope]
        if scope.names or formula.macros:
            pairs = zip(formula.variants, variants, strict=True)
            prepared.append([_with_macros(tex, source, formula, scope) for tex, source in pairs])
            scope.advance(len(variants[0].definitions))
        else:
            prepared.append([source.plain for source in variants])
    return prepared, scopes


def plain_job(tex: str, display: bool) -> Job | Answer:
    """What `prepare` gives for a formula in plain Markdown that uses no macros."""
    return _read(tex, display, False).plain.job


def _with_macros(tex: str, source: _Source, formula: Formula, scope: Scope) -> Prepared:
    used = (source.names & scope.names).union(filter(formula.macros.__contains__, source.names))
    if not used:
        return source.plain
    if "\\\\" in tex:  # whether `\\R` is a doubled backslash depends on there being an `\R`
        source = _read(tex, formula.display, formula.verbatim, used)
    job, finding = source.plain
    assert isinstance(job, Job)  # a refused formula has no names
    needs = scope.needs(used, formula.macros, len(source.definitions))
    if needs is None:
        return Prepared(_TOO_MANY_MACROS)
    return Prepared(Job(job.readings, job.display, *needs), finding)


def _read(tex: str, display: bool, verbatim: bool, macros: frozenset[str] = frozenset()) -> _Source:
    if len(tex) > MAX_LENGTH:
        return _Source(Prepared(_TOO_LONG))
    return _read_short(tex, display, verbatim, macros)


@lru_cache(maxsize=16384)
def _read_short(tex: str, display: bool, verbatim: bool, macros: frozenset[str]) -> _Source:
    checked = [check_comments(reading) for reading in readings(tex, verbatim, macros)]
    likeliest, finding = checked[0]
    job = Job(tuple(reading.tex for reading in checked), display)
    definitions = definitions_in(likeliest) if defines(likeliest) else ()
    return _Source(Prepared(job, finding), names_in(tex), definitions)
