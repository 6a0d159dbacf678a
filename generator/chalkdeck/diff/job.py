"""One comparison, from a revision's name to the page on disk."""

import shutil
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from chalkdeck.diagnostics import Diagnostic
from chalkdeck.diff.changes import Change, compare
from chalkdeck.diff.looks import Looks
from chalkdeck.diff.matching import former_source
from chalkdeck.diff.report import destination, report
from chalkdeck.diff.revision import Revision
from chalkdeck.model import Audience
from chalkdeck.pipeline import Options, Pipeline, Site
from chalkdeck.project import Project
from chalkdeck.render.page import Page
from chalkdeck.resources import TEMPLATES
from chalkdeck.write import write_file

_PUBLIC = Audience(notes=False, solutions=False, drafts=False, hidden=False)
_IN_CLASS = replace(_PUBLIC, solutions=True, drafts=True)


@dataclass(frozen=True)
class Comparison:
    root: Path
    diagnostics: list[Diagnostic]
    written: Path | None = None  # None if the project has an error now
    changes: list[Change] = field(default_factory=list)
    private: list[Change] = field(default_factory=list)  # in solutions and drafts alone
    old_errors: list[str] = field(default_factory=list)
    is_new: bool = False  # the revision has no such source


def diff(
    name: str,
    source: Path,
    out: Path | None,
    jobs: int | None,
    progress: Callable[[int, int], None] | None,
) -> Comparison:
    project, source = Project.around(source), source.resolve()
    root, revision = project.root, Revision(source, name)
    path = destination(out, project.cache)
    options = Options(_PUBLIC, jobs=jobs, cache=project.cache, progress=progress)
    with ExitStack() as stack:
        scratch = stack.enter_context(TemporaryDirectory(None, "chalkdeck-", None, True))
        new = stack.enter_context(_Version(source, options, root))
        if any(found.severity == "error" for found in new.site.diagnostics):
            return Comparison(root, new.site.diagnostics)
        assets = {file for file in new.site.files().values() if isinstance(file, Path)}
        old_root = revision.extract(Path(scratch).resolve(), root, assets)
        if root / "templates" == TEMPLATES:  # chalkdeck's own checkout: both use today's engine
            (old_root / "templates").mkdir(parents=True, exist_ok=True)
            shutil.copyfile(TEMPLATES / "deck.html", old_root / "templates/deck.html")
        former = former_source(source, root, old_root)
        old = stack.enter_context(_Version(former, options, old_root)) if former else None

        changes = compare(old.public if old else [], new.public, old_root, root)
        told = {(change.kind, change.position) for change in changes}
        in_class = compare(old.in_class if old else [], new.in_class, old_root, root)
        # A deck that has become a draft is kept off the page in its old form too.
        drafts = {looks.page.name for looks in new.in_class if looks.page.deck.settings.draft}
        private = [change for change in changes if change.seen.deck.page.name in drafts]
        changes = [change for change in changes if change.seen.deck.page.name not in drafts]
        private += [change for change in in_class if (change.kind, change.position) not in told]
        shown = {seen.deck for change in changes for seen in (change.old, change.new) if seen}
        whole = new.whole(shown) | (old.whole(shown) if old else {})
        html = report(changes, whole, f"{name} ({revision.commit[:7]})")
    if out is None and not (project.cache / ".gitignore").exists():
        write_file(project.cache / ".gitignore", b"*\n")
    write_file(path, html)
    errors = [d for d in old.site.diagnostics if d.severity == "error"] if old else []
    old_errors = [replace(error, hint="").format(old_root) for error in errors]
    return Comparison(root, new.site.diagnostics, path, changes, private, old_errors, not old)


class _Version(Pipeline):
    """One state of the project, built for the public and as it is shown in class."""

    def __enter__(self) -> _Version:
        try:
            self.site = self.build()
            self.public = [Looks(page, self.root) for page in self.site.pages]
            twins = {looks.page.name: looks for looks in self.public}
            self.in_class = [
                twin
                if (twin := twins.get(page.name)) and twin.page.deck == page.deck
                else Looks(page, self.root)
                for page in self._build(replace(self.options, audience=_IN_CLASS)).pages
            ]
        except BaseException:
            self.__exit__(None, None, None)
            raise
        return self

    def whole(self, wanted: set[Looks]) -> dict[Looks, Page]:
        """Those of its decks that are wanted, as pages that hold their files."""
        decks = {looks.page.name: looks for looks in self.public if looks in wanted}
        if not decks:
            return {}
        pages = self._build(replace(self.options, inline=True), set(decks)).pages
        return {decks[page.name]: page for page in pages}

    def _build(self, options: Options, only: set[str] | None = None) -> Site:
        usual, self.options = self.options, options
        try:
            return self.build(only=only)
        finally:
            self.options = usual
