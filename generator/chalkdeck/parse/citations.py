"""`[@key]` becomes (Author Year), and the works that a deck cites close it."""

import re
from collections import Counter
from dataclasses import replace
from math import ceil
from pathlib import Path

from chalkdeck.diagnostics import Diagnostic, suggest
from chalkdeck.model import Element, Node, Reference, Slide, plain_text
from chalkdeck.parse.bibliography import Work, read_bibliography
from chalkdeck.parse.nodes import CITATION, rewrite
from chalkdeck.parse.pasted import LINE_LENGTH, PAGE_LINES
from chalkdeck.parse.problems import Problems, excerpt
from chalkdeck.project import Project, Unreadable

_CITE = re.compile(r"(?<![^\s;,])(-?)@(\w(?:[\w:./+-]*\w)?)")


class Citations:
    """One deck's citations. Every slide is `gather`ed before any is `resolve`d."""

    def __init__(self, project: Project, diagnostics: list[Diagnostic]) -> None:
        self.project, self.diagnostics = project, diagnostics
        self.libraries: dict[Reference, dict[str, Work] | None] = {}
        self.cited: dict[tuple[str, ...], Work] = {}
        self.years: dict[tuple[str, ...], str] = {}

    def gather(self, slide: Slide, bibliography: Reference | None) -> None:
        def note(mark: Element) -> list[Node]:
            library = self._library(bibliography) or {}
            for _, key in _CITE.findall(mark.attrs["text"]):
                if work := library.get(key.lower()):
                    self.cited[_identity(work)] = work
            return []

        rewrite(slide.body + slide.notes, CITATION, note)

    def resolve(self, slide: Slide, bibliography: Reference | None) -> Slide:
        problems = Problems()

        def cite(mark: Element) -> list[Node]:
            text = mark.attrs["text"]
            if bibliography is None:
                hint = r"name a BibTeX file under `bibliography`, or write \[ for a plain bracket"
                problems.warn(mark.line, f"[{excerpt(text)}] has no bibliography to cite", hint)
            if (library := self._library(bibliography)) is None:
                return [f"[{text}]"]
            if missing := [key for _, key in _CITE.findall(text) if key.lower() not in library]:
                hint = suggest(missing[0].lower(), library, "keys")
                return [problems.warn(mark.line, f"the bibliography has no @{missing[0]}", hint)]
            text = re.sub(r"[,;](?=-?@)", "; ", text)
            words = _CITE.sub(lambda found: self._label(library[found[2].lower()], found[1]), text)
            attrs = {"class": "citation", "href": "#/references"}
            return [Element("a", attrs, (f"({words})",), mark.line)]

        body, notes = (rewrite(nodes, CITATION, cite) for nodes in (slide.body, slide.notes))
        self.diagnostics += [slide.report(finding, line) for line, finding in problems]
        return replace(slide, body=body, notes=notes)

    def closing_slides(self, path: Path, line: int, *, with_id: bool) -> list[Slide]:
        pages: list[list[Node]] = []
        room = 0.0
        for _, work in sorted(self.cited.items()):
            words = (f"{work.full_authors} ({self._year(work)}). ", *work.details)
            height = ceil(len(plain_text(words)) / (0.9 * LINE_LENGTH)) + 0.4
            if height > room:
                pages.append([])
                room = PAGE_LINES
            pages[-1].append(Element("li", {}, words))
            room -= height
        slides = []
        for number, page in enumerate(pages, 1):
            attrs = {"class": "references"}
            if with_id:
                attrs["id"] = "references" if number == 1 else f"references-{number}"
            body = (Element("h2", {}, ("References",)), Element("ul", {}, tuple(page)))
            slides.append(Slide(path, line, body, attrs=attrs, title="References"))
        return slides

    def _label(self, work: Work, without_author: str) -> str:
        return self._year(work) if without_author else f"{work.authors} {self._year(work)}"

    def _year(self, work: Work) -> str:
        """With a letter, where the same authors are cited twice for one year."""
        if not self.years:
            totals = Counter(identity[:2] for identity in self.cited)
            seen: Counter[tuple[str, ...]] = Counter()
            for identity in sorted(self.cited):
                letter = chr(ord("a") + seen[identity[:2]] % 26) if totals[identity[:2]] > 1 else ""
                self.years[identity] = identity[1] + letter
                seen[identity[:2]] += 1
        return self.years[_identity(work)]

    def _library(self, name: Reference | None) -> dict[str, Work] | None:
        if name is None:
            return None
        if name in self.libraries:
            return self.libraries[name]
        self.libraries[name] = None
        path = name.path
        try:
            located = self.project.locate(name.target, name.path.parent, self.project.root)
            path = located.path
            self.libraries[name] = read_bibliography(self.project.read_text(path))
            if located.finding:
                self.diagnostics.append(located.finding.at(name.path, name.line))
        except Unreadable as problem:
            where = (path, problem.line) if problem.line else (name.path, name.line)
            self.diagnostics.append(Diagnostic(*where, "warning", problem.message, problem.hint))
        return self.libraries[name]


def _identity(work: Work) -> tuple[str, ...]:
    """Also the order of the list. Two files may hold the same work under different keys."""
    return work.authors.casefold(), work.year, plain_text(work.details)
