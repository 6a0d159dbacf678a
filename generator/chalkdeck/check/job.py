"""Builds a source in memory, and runs every check on it."""

from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from chalkdeck.browser.devtools import start_browser
from chalkdeck.check.descriptions import check_descriptions
from chalkdeck.check.findings import Findings
from chalkdeck.check.network import check_written_urls
from chalkdeck.check.places import Places
from chalkdeck.check.repeat import check_repeatability
from chalkdeck.check.sheet import FORMATS, contact_sheet
from chalkdeck.check.visit import Visitor
from chalkdeck.diagnostics import Diagnostic, UserError
from chalkdeck.pipeline import Options, Pipeline
from chalkdeck.project import Project
from chalkdeck.write import write_file


@dataclass(frozen=True)
class Report:
    diagnostics: list[Diagnostic]
    decks: int
    slides: int
    unfinished: str  # why the browser's part was not done, if it was not


def check(source: Path, options: Options, sheet: Path | None) -> Report:
    if sheet and sheet.suffix.lower() not in FORMATS:
        raise UserError(f"--sheet takes a .png or .html file, not {sheet.name!r}")
    findings, unfinished, tab, drawn = Findings(), "", None, b""
    with ExitStack() as exits:
        try:  # it starts while the decks are built
            tab = exits.enter_context(start_browser(offline=True))
        except UserError as error:
            unfinished = str(error)
        with Pipeline(source, replace(options, traced=True)) as pipeline:
            site, root = pipeline.build(), pipeline.root
        check_repeatability(site, root, options, findings)

        # A browser that is a snap cannot see the system's folder for temporary files.
        parent = cache if (cache := Project(root).cache).is_dir() else None
        scratch = TemporaryDirectory(prefix="check-", dir=parent, ignore_cleanup_errors=True)
        folder = Path(exits.enter_context(scratch)).resolve()
        decks = []
        for page in site.pages:
            check_descriptions(page, findings)
            places = Places(page, root, folder)
            decks.append((places, check_written_urls(places, findings)))

        try:
            if tab:
                visitor = Visitor(tab, folder, findings)
                shown = [(places.page, visitor.visit(places, urls)) for places, urls in decks]
                if sheet:
                    found = site.diagnostics + findings.diagnostics()
                    shown = [(page, numbers) for page, numbers in shown if numbers]
                    drawn = contact_sheet(shown, found, root, sheet.suffix.lower(), tab, folder)
        except UserError as error:
            unfinished = str(error)
    if sheet and drawn:
        write_file(sheet, drawn)
    slides = sum(len(page.deck.slides) for page in site.pages)
    diagnostics = sorted(site.diagnostics + findings.diagnostics())
    return Report(diagnostics, len(site.pages), slides, unfinished)
