"""Typesets a deck's formulas: prepares them, has KaTeX answer, then numbers and reports."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from chalkdeck.diagnostics import Finding
from chalkdeck.render.tex.answers import Answers
from chalkdeck.render.tex.formula import Formula, Typeset
from chalkdeck.render.tex.job import Answer, Job
from chalkdeck.render.tex.macros import Scope
from chalkdeck.render.tex.numbering import Numbering, fill_numbers
from chalkdeck.render.tex.prepare import Prepared, plain_job, prepare
from chalkdeck.render.tex.problems import findings_of, marked, marked_source


class Typesetter:
    """Lives across decks and builds, and remembers what it has typeset."""

    def __init__(self, cache: Path | None, *, fresh: bool = False) -> None:
        self._answers = Answers(cache, fresh)

    def warm(self, likely: Iterable[tuple[str, bool]] = ()) -> None:
        """Start on these formulas (TeX, display) in the background, unless there is a cache."""
        self._answers.warm(
            job for tex, display in likely if isinstance(job := plain_job(tex, display), Job)
        )

    def typeset(self, formulas: Sequence[Formula]) -> list[Typeset]:
        """The formulas of one deck, in order."""
        prepared, scopes = prepare(formulas)
        answers = self._answer(prepared)

        numbering = Numbering()
        earlier: list[int] = []
        findings: list[list[Finding]] = []
        for formula, variants in zip(formulas, answers, strict=True):
            earlier.append(numbering.count)
            numbered = next((answer for answer in variants if answer.tags), None)
            findings.append(numbering.add(numbered, formula.scope) if numbered else [])

        # Only now are the labels known, so formulas that refer to them are typeset again.
        referring = [i for i, each in enumerate(answers) if any(a.references for a in each)]
        for i in referring:
            for k, answer in enumerate(answers[i]):
                known, unknown = numbering.resolve(answer.references, formulas[i].scope)
                findings[i] += unknown
                if known and isinstance(job := prepared[i][k].job, Job):
                    prepared[i][k] = prepared[i][k]._replace(job=job._replace(references=known))
        for i, variants in zip(
            referring, self._answer([prepared[i] for i in referring]), strict=True
        ):
            answers[i] = variants

        return [
            _finish(*parts, scopes)
            for parts in zip(formulas, prepared, answers, earlier, findings, strict=True)
        ]

    def close(self) -> None:
        """Save the cache and let the threads go. The typesetter can still be used afterwards."""
        self._answers.close()

    def _answer(self, prepared: list[list[Prepared]]) -> list[list[Answer]]:
        found = self._answers.get(
            job for variants in prepared for job, _ in variants if isinstance(job, Job)
        )
        return [
            [found[job] if isinstance(job, Job) else job for job, _ in variants]
            for variants in prepared
        ]


def _finish(
    formula: Formula,
    prepared: list[Prepared],
    answers: list[Answer],
    earlier: int,
    shared: list[Finding],
    scopes: Mapping[object, Scope],
) -> Typeset:
    variants = []
    findings = list(shared)
    display, pauses = formula.display, 0
    for tex, (_, early), answer in zip(formula.variants, prepared, answers, strict=True):
        own = [early] if early else []
        if answer.problems:
            own += findings_of(answer, scopes[formula.scope].names.union(formula.macros))
        html = fill_numbers(answer.html, earlier) if answer.tags else answer.html
        if problems := own + shared:
            html = marked(html, problems[0]) if html else marked_source(tex, problems[0])
        variants.append(html)
        findings += own
        display, pauses = display or answer.display, max(pauses, answer.pauses)
    unique = tuple(dict.fromkeys(findings)) if findings else ()
    return Typeset(tuple(variants), display, pauses, unique)
