"""Follows a file's includes, and assembles the Deck."""

import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from chalkdeck.diagnostics import Diagnostic, suggest
from chalkdeck.model import Audience, Deck, Mark, Math, Slide, walk
from chalkdeck.parse.nodes import has_tag, solid
from chalkdeck.parse.slide import Include
from chalkdeck.parse.source import MAX_SLIDES, Entry, Source, read_source
from chalkdeck.parse.titles import title_slide
from chalkdeck.project import Project, Unreadable
lazy from chalkdeck.parse.citations import Citations

MAX_INCLUDE_DEPTH = 16
_DEFINES = re.compile(r"\\(?:\w+command|[gex]?def|let|Declare\w+|definecolor|label)\b")


def parse_deck(
    project: Project, path: Path, audience: Audience
) -> tuple[Deck | None, list[Diagnostic]]:
    """The deck, with marks where it has faults, or None if nothing of it can be shown."""
    assembler = _Assembler(project, audience)
    source = assembler.expand(path, ())
    diagnostics = source.diagnostics + [d for entry in source.entries for d in entry.diagnostics]
    if not source.entries:
        return None, list(dict.fromkeys(diagnostics))
    if not audience.hidden and not source.settings.reveal_options.get("showHiddenSlides"):
        source.entries = list(map(_emptied_if_hidden, source.entries))
    columns: list[list[Slide]] = []
    for slide, starts_column in _with_citations(project, path, source.entries, diagnostics):
        if starts_column or not columns:
            columns.append([])
        columns[-1].append(slide)
    deck = Deck(path, source.settings, tuple(map(tuple, columns)))
    return deck, list(dict.fromkeys(diagnostics + _repeated_ids(deck)))


class _Assembler:
    def __init__(self, project: Project, audience: Audience) -> None:
        self.project, self.audience = project, audience
        self.expanded: dict[Path, Source] = {}

    def expand(self, path: Path, chain: tuple[Path, ...]) -> Source:
        """The file with its title slide and all that it includes. `chain` led to it."""
        if path in self.expanded:
            return self.expanded[path]
        source = read_source(self.project, path, self.audience)
        own, settings = source.entries, source.settings
        source.entries = []
        titled = bool(own and settings.title_slide and settings.title)
        if titled:
            source.entries.append(Entry(title_slide(path, settings), True, settings))
            first = own[0].slide
            shares_column = source.by_headings and not _opens_section(first)
            own[0] = replace(own[0], starts_column=not shares_column)
            if len(own) == 1 and _is_empty(first) and not own[0].includes:
                own = []
        after_file = False
        for entry in own:
            after_file = self._place(entry, source, (*chain, path), after_file)
        if own and not source.entries:  # all that it includes is private
            source.entries = [own[0]]
        self.expanded[path] = source
        return source

    def _place(self, entry: Entry, host: Source, chain: tuple[Path, ...], fresh: bool) -> bool:
        """Adds a slide and its includes. A whole file keeps its columns, so the next is `fresh`."""
        fresh = fresh or entry.starts_column
        steps: list[Include | None] = [include for include in entry.includes if include.leading]
        if not entry.includes or not _is_empty(entry.slide):
            steps.append(None)
        else:
            host.diagnostics += entry.diagnostics
        steps += [include for include in entry.includes if not include.leading]
        for include in steps:
            entries = self._included(include, entry, host, chain) if include else [entry]
            if entries:
                whole = include is not None and "#" not in include.target
                first = entries[0]
                if first.starts_column != (fresh or whole):
                    first = replace(first, starts_column=fresh or whole)
                host.entries += [first, *entries[1:]]
                fresh = whole
        return fresh

    def _included(
        self, include: Include, entry: Entry, host: Source, chain: tuple[Path, ...]
    ) -> list[Entry]:
        line = entry.slide.line + include.line
        try:
            return self._follow(include, line, host, chain)
        except Unreadable as problem:
            error = Diagnostic(chain[-1], line, "error", problem.message, problem.hint)
            host.diagnostics.append(error)
            marked = Entry(Slide(chain[-1], line, (Mark(problem.message),)), False, host.settings)
            return [marked] if len(host.entries) <= MAX_SLIDES else []

    def _follow(
        self, include: Include, line: int, host: Source, chain: tuple[Path, ...]
    ) -> list[Entry]:
        name, _, wanted = unquote(include.target.strip("\"'")).partition("#")
        if not name.lower().endswith((".md", ".markdown")):
            raise Unreadable(f"cannot include {name!r}", "name a Markdown file: FILE.md[#id]")
        located = self.project.locate(name, chain[-1].parent, self.project.root)
        if located.finding:
            host.diagnostics.append(located.finding.at(chain[-1], line))
        if located.path in chain:
            names = " > ".join(path.name for path in (*chain, located.path))
            raise Unreadable(f"the includes form a cycle: {names}")
        if len(chain) > MAX_INCLUDE_DEPTH:
            raise Unreadable(f"includes nest more than {MAX_INCLUDE_DEPTH} files deep")
        source = self.expand(located.path, chain)
        if source.settings.draft and not self.audience.drafts:
            return []
        host.diagnostics = list(dict.fromkeys(host.diagnostics + source.diagnostics))
        if not source.entries:
            raise Unreadable(f"{name!r} cannot be included, as it cannot be read")
        entries = [_with_id(source, wanted.lstrip("/"), name)] if wanted else source.entries
        if len(host.entries) + len(entries) > MAX_SLIDES:
            raise Unreadable(f"with this include there are more than {MAX_SLIDES:,} slides")
        return entries


def _with_id(source: Source, wanted: str, name: str) -> Entry:
    for entry in source.entries:
        if entry.slide.attrs.get("id") == wanted:
            return entry
    ids = {entry.slide.attrs["id"] for entry in source.entries if "id" in entry.slide.attrs}
    raise Unreadable(f"{name} has no slide with the id {wanted!r}", suggest(wanted, ids, "ids"))


def _emptied_if_hidden(entry: Entry) -> Entry:
    """A hidden slide keeps only the formulas that others may rely on, for a macro or a label."""
    slide = entry.slide
    if slide.attrs.get("data-visibility") != "hidden":
        return entry
    needed = (n for n in walk(slide.body) if isinstance(n, Math) and _DEFINES.search(n.tex))
    body = tuple(math for math in needed if not math.values)
    attrs = {name: slide.attrs[name] for name in ("id", "data-visibility") if name in slide.attrs}
    slide = replace(slide, body=body, notes=(), attrs=attrs, title="")
    return replace(entry, slide=slide, cites=False)


def _is_empty(slide: Slide) -> bool:
    return not solid(slide.body) and not solid(slide.notes)


def _opens_section(slide: Slide) -> bool:
    return any(has_tag(node, "h1") for node in solid(slide.body)[:1])


def _with_citations(
    project: Project, path: Path, entries: list[Entry], diagnostics: list[Diagnostic]
) -> list[tuple[Slide, bool]]:
    """Each slide and whether it starts a column, with the references at the end."""
    if not any(entry.cites for entry in entries):
        return [(entry.slide, entry.starts_column) for entry in entries]
    citations = Citations(project, diagnostics)
    for entry in entries:
        if entry.cites:
            citations.gather(entry.slide, entry.settings.bibliography)
    slides = [
        (
            citations.resolve(e.slide, e.settings.bibliography) if e.cites else e.slide,
            e.starts_column,
        )
        for e in entries
    ]
    taken = any(entry.slide.attrs.get("id") == "references" for entry in entries)
    line = max((entry.slide.line for entry in entries if entry.slide.path == path), default=1)
    closing = citations.closing_slides(path, line, with_id=not taken)
    return slides + [(slide, number == 0) for number, slide in enumerate(closing)]


def _repeated_ids(deck: Deck) -> list[Diagnostic]:
    first: dict[str, Slide] = {}
    found = []
    for slide in deck.slides:
        if not (name := slide.attrs.get("id")):
            continue
        if name in first:
            hint = f"links lead to the first, at {first[name].path.name}:{first[name].line}"
            message = f"the id {name!r} is used by an earlier slide"
            found.append(Diagnostic(slide.path, slide.line, "warning", message, hint))
        first.setdefault(name, slide)
    return found
