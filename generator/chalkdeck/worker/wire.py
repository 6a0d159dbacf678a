"""Jobs and their reports as bytes, for the pipe to a worker and for the cache. Only data."""

import json
from dataclasses import asdict, astuple, dataclass
from decimal import Decimal
from typing import Any, Literal

from chalkdeck.diagnostics import Finding
from chalkdeck.results import Box, Datum, Drawing, Frame, Slider, Table
from chalkdeck.worker.evidence import Fact


@dataclass(frozen=True)
class Job:
    kind: Literal["figure", "value"]
    root: str
    path: str  # of the defining file, from the root
    source: str  # sent along, so that the code that runs is the code that was keyed
    function: str
    line: int
    keyed: tuple[str, ...]  # the decorated functions whose bodies the key covers
    args: tuple[tuple[str, str], ...]  # Python literals
    box: Box | None
    still: bool
    timeout: float
    entropy: int = 0  # seeds the generators that the author made without a seed

    def encode(self) -> bytes:
        return json.dumps(asdict(self)).encode()

    @classmethod
    def decode(cls, data: bytes) -> Job:
        fields = json.loads(data)
        return cls(**{**fields, "box": fields["box"] and Box(**fields["box"])})


@dataclass(frozen=True)
class Report:
    result: Drawing | Datum
    findings: tuple[Finding, ...] = ()
    facts: tuple[Fact, ...] = ()  # paths are from the root, if they are inside it

    def encode(self) -> bytes:
        """A line of JSON, then the pieces of a drawing, a line each: that reads back fastest."""
        findings = [astuple(finding) for finding in self.findings]
        head: dict[str, Any] = {"findings": findings, "facts": self.facts}
        pieces: tuple[str, ...] = ()
        if isinstance(drawing := self.result, Drawing):
            pieces = drawing.pieces
            runs = [[(f.spans, dict(f.shown), f.alt) for f in run] for run in drawing.runs]
            sliders = [astuple(slider) for slider in drawing.sliders]
            head["drawing"] = (drawing.width, drawing.height, sliders, runs, drawing.clicks)
        else:
            head["value"] = self.result
        line = json.dumps(head, separators=(",", ":"), default=_tagged)
        return "\n".join((line, *pieces)).encode()

    @classmethod
    def decode(cls, data: bytes) -> Report:
        line, *pieces = data.split(b"\n")
        head = json.loads(line)
        findings = tuple(Finding(*finding) for finding in head["findings"])
        facts = tuple(map(tuple, head["facts"]))
        if "value" in head:
            return cls(_datum(head["value"]), findings, facts)
        width, height, sliders, runs, clicks = head["drawing"]
        drawing = Drawing(
            width,
            height,
            tuple(map(bytes.decode, pieces)),
            tuple(Slider(*_datum(slider)) for slider in sliders),
            tuple(tuple(_frame(*frame) for frame in run) for run in runs),
            clicks,
        )
        return cls(drawing, findings, facts)


def _tagged(datum: Table | Decimal | complex) -> dict[str, Any]:
    if isinstance(datum, Decimal):
        return {"decimal": str(datum)}
    if isinstance(datum, Table):
        return {"table": (datum.header, datum.rows)}
    return {"complex": (datum.real, datum.imag)}


def _datum(data: Any) -> Any:
    if isinstance(data, list):
        return tuple(map(_datum, data))
    if isinstance(data, dict) and "decimal" in data:
        return Decimal(data["decimal"])
    if isinstance(data, dict):
        return Table(*_datum(data["table"])) if "table" in data else complex(*data["complex"])
    return data


def _frame(spans: list[int], shown: dict[str, Any], alt: str) -> Frame:
    return Frame(tuple(spans), {name: _datum(data) for name, data in shown.items()}, alt)
