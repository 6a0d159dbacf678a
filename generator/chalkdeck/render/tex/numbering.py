"""Equation numbers and labels, which run through a deck.

KaTeX's answers hold a placeholder for each number, so adding an equation typesets no other again.
"""

import re
from collections.abc import Hashable, Iterable

from chalkdeck.diagnostics import Finding, suggest
from chalkdeck.render.tex.job import Answer

_PLACEHOLDER = re.compile(r"<cd-number (\d+)>")


class Numbering:
    def __init__(self) -> None:
        self.count = 0
        self._in_scope: dict[tuple[Hashable, str], str] = {}
        self._anywhere: dict[str, str] = {}
        self._hints_left = 50  # each compares a name with every label

    def add(self, answer: Answer, scope: Hashable) -> list[Finding]:
        """Count a formula's equations and note their labels."""
        findings = []
        for tag, labels in answer.tags:
            if tag is None:
                self.count += 1
            for label in labels:
                if (scope, label) in self._in_scope:
                    message = f"the label {label!r} is already on an earlier equation"
                    findings.append(Finding("warning", message, "references lead to the first"))
                text = str(self.count) if tag is None else tag
                self._in_scope.setdefault((scope, label), text)
                self._anywhere.setdefault(label, text)
        return findings

    def resolve(
        self, labels: Iterable[str], scope: Hashable
    ) -> tuple[tuple[tuple[str, str], ...], list[Finding]]:
        """The TeX for each known label, and a warning for each other."""
        known, findings = [], []
        for label in labels:
            text = self._in_scope.get((scope, label), self._anywhere.get(label))
            if text is not None:
                known.append((label, text))
                continue
            self._hints_left -= 1
            hint = suggest(label, self._anywhere, "labels") if self._hints_left > 0 else ""
            findings.append(Finding("warning", f"no equation has the label {label!r}", hint))
        return tuple(known), findings


def fill_numbers(html: str, earlier: int) -> str:
    """Number a formula's equations, when the deck has had `earlier` before it."""
    return _PLACEHOLDER.sub(lambda match: str(earlier + int(match[1])), html)
