"""Figures and values that come out differently when they are computed again."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from chalkdeck.check.findings import Findings
from chalkdeck.compute import Computer
from chalkdeck.model import Deck, Figure, Math, Slide, Value, walk
from chalkdeck.pipeline import Options, Site
from chalkdeck.render.requests import requests
from chalkdeck.results import Drawing, Request

_HINT = "it may read the clock, or use a generator with no seed: give it a fixed date or seed"


def check_repeatability(site: Site, root: Path, options: Options, findings: Findings) -> None:
    first = {
        request: outcome
        for page in site.pages
        for outcomes in page.computed
        for request, outcome in outcomes.items()
        if not outcome.failed
    }
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as cache,
        Computer(
            root, jobs=options.jobs, progress=options.progress, cache=Path(cache), entropy=1
        ) as computer,
    ):
        second = computer.run(first)

    faults = {}
    for request, again in second.items():
        before = first[request].result
        if again.failed:
            error = next(each for each in again.findings if each.severity == "error")
            faults[request] = f"failed when it was run again: {error.message}"
        elif (old := repr(before)) != (new := repr(again.result)):  # NaN is not equal to itself
            is_short = not isinstance(before, Drawing) and len(old + new) < 80
            faults[request] = "differs between two runs" + f" ({old}, then {new})" * is_short
    for page in site.pages if faults else ():
        for slide, line, request in _uses(page.deck):
            if request in faults:
                message = f"{request.kind} {request.name!r} {faults[request]}"
                findings.add((slide.path, line), message, _HINT, f"repeat {request.name}")


def _uses(deck: Deck) -> Iterator[tuple[Slide, int, Request]]:
    for slide in deck.slides:
        for node in walk(slide.body + slide.notes):
            if isinstance(node, Figure | Value | Math):
                alone = replace(deck, columns=((replace(slide, body=(node,), notes=()),),))
                yield from ((slide, slide.line + node.line, each) for each in requests(alone))
