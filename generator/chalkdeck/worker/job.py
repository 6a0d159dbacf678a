"""Runs one job: loads the author's function afresh, calls it, and reports."""

import ast
import contextlib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any
lazy from importlib.util import decode_source

import matplotlib

from chalkdeck import authoring
from chalkdeck.results import Box, Datum, Drawing
from chalkdeck.worker import imports, inputs, internals, lettering, style
from chalkdeck.worker.drawing import draw
from chalkdeck.worker.evidence import digest
from chalkdeck.worker.faults import Faults, Misuse
from chalkdeck.worker.isolation import Baseline
from chalkdeck.worker.values import to_datum
from chalkdeck.worker.wire import Job, Report

_ANY_BOX = Box(width=1152, height=500, font=22, control=48)
_baseline = cache(Baseline)


def prepare() -> None:
    """Everything that is done once in a process, and before it forks."""
    internals.install()
    lettering.install()
    style.install()
    inputs.install()
    imports.install()
    _baseline()


def rehearse() -> None:
    """Fill matplotlib's caches while nobody waits."""
    style.apply(_ANY_BOX.font)

    def sample(ax: Any) -> None:
        ax.plot([0, 1], label="line")
        ax.set(xlabel="x", ylabel=r"$\alpha^2$")
        ax.legend()

    draw(lambda: (sample, {}), _ANY_BOX, False, lambda *_: None)


def run(job: Job) -> tuple[Report, bool]:
    """The report, and whether this process is fit for another job."""
    faults = Faults(job)
    authoring.called = called = set[Callable[..., Any]]()
    own = (matplotlib.get_cachedir(), matplotlib.get_configdir())
    with inputs.Inputs(Path(job.root), ignored=own) as watched, faults.listening():
        try:
            result, findings = _compute(job, watched, faults), faults.warnings
        except BaseException as error:  # SystemExit too
            result, findings = None, (faults.error(error),)
        # The key leaves out the file's other figures, and with them its line numbers.
        file = str(Path(job.root, job.path))
        ran = {f.__name__ for f in called if getattr(f, "__globals__", {}).get("__file__") == file}
        if file in faults.files or not ran <= set(job.keyed):
            watched.note("content", file, _digest_if_unchanged(job))
    _baseline().leave()
    return Report(result, findings, watched.facts), _baseline().intact


def _compute(job: Job, watched: inputs.Inputs, faults: Faults) -> Drawing | Datum:
    root = Path(job.root)

    def load() -> tuple[Callable[..., Any], dict[str, Any]]:
        _baseline().enter(root, job.entropy)
        style.apply((job.box or _ANY_BOX).font)
        function = getattr(imports.load(root, job.path, job.source), job.function, None)
        if function is None or not hasattr(function, "chalkdeck_depends"):
            hint = f"put @{job.kind} above its other decorators, and use the name only once"
            raise Misuse(f"the name no longer means a {job.kind} when the file has run", hint)
        for pattern in function.chalkdeck_depends:
            if not watched.note_named(pattern, root, (root / job.path).parent):
                hint = "a path starts at the project's root, or beside the figure's file"
                faults.warn(f"`depends` names {str(pattern)!r}, which was not found", hint)
        arguments = {name: ast.literal_eval(text) for name, text in job.args}
        return partial(function, **arguments), function.chalkdeck_subplots

    if job.box is not None:
        return draw(load, job.box, job.still, faults.warn)
    if (result := load()[0]()) is None:
        raise Misuse("it returned nothing", "end it with `return`")
    return to_datum(result)


def _digest_if_unchanged(job: Job) -> str:
    with inputs.unwatched(), contextlib.suppress(OSError, SyntaxError, ValueError):
        if decode_source(data := Path(job.root, job.path).read_bytes()) == job.source:
            return digest(data)
    return "changed while it ran"
