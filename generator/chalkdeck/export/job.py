"""One export, from its source to its files on disk."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from chalkdeck.browser.devtools import Tab
from chalkdeck.diagnostics import Diagnostic, UserError
from chalkdeck.export.folder import Entry, write_export
from chalkdeck.model import Audience
from chalkdeck.pipeline import Options, Pipeline, Site
from chalkdeck.project import Project
from chalkdeck.render.assets import Files
from chalkdeck.write import refuse_private, write_file
lazy from chalkdeck.export.paper import Paper, printed


@dataclass(frozen=True)
class Job:
    format: str
    source: Path
    out: Path | None
    notes: bool = False
    solutions: bool = False
    steps: bool = False
    jobs: int | None = None


@dataclass(frozen=True)
class Report:
    diagnostics: list[Diagnostic]
    written: Path | None = None  # None if an error stopped the export
    decks: int = 0
    removed: list[Entry] = field(default_factory=list)
    folder: Path = Path()


def export(job: Job, tab: Tab | None, progress: Callable[[int, int], None] | None) -> Report:
    """`tab` is needed for the formats that a browser draws."""
    project = Project.around(job.source)
    is_one_file = job.format != "site" and not job.source.is_dir()
    out = job.out or Path("public")
    is_chosen_file = is_one_file and job.out is not None and not out.is_dir()
    refuse_private(out.parent if is_chosen_file else out)
    if is_chosen_file and (out.suffix.lower() == ".md" or out.resolve() == job.source.resolve()):
        raise UserError(f"{out} is the name of a deck. Choose one that ends in .{job.format}.")

    audience = Audience(job.notes, job.solutions, drafts=False, hidden=False)
    options = Options(audience, jobs=job.jobs, inline=job.format == "html", progress=progress)
    with Pipeline(job.source, options) as pipeline:
        site = pipeline.build()
    found = list(site.diagnostics)
    if any(diagnostic.severity == "error" for diagnostic in found):
        return Report(found)
    if not site.pages:
        what = "every deck of {} is a draft" if job.source.is_dir() else "{} is a draft"
        raise UserError(f"{what.format(job.source)}. To hand it out, remove `draft: true`.")

    only = f"{job.source.stem}.{job.format}" if is_one_file else ""
    if tab:
        paper = Paper(job.format, job.steps, job.notes, alone=is_chosen_file, only=only)
        files = printed(site, paper, tab, project, found)
    else:
        files = _pages(site, only)

    if is_chosen_file:
        write_file(out, files[only])
        return Report(found, out, 1)
    private = ["notes"] * job.notes + ["solutions"] * job.solutions
    removed = write_export(out, Entry(job.format, only, private, sorted(files)), files)
    return Report(found, out / only, len(site.pages), removed, out)


def _pages(site: Site, only: str) -> Files:
    files = site.files()
    return {only: files[site.pages[0].name]} if only else files
