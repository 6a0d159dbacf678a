"""`chalkdeck diff`"""

import sys
from argparse import Namespace
from collections import Counter
from pathlib import Path

from chalkdeck.cli.output import print_diagnostics, progress_bar
from chalkdeck.diagnostics import UserError
from chalkdeck.diff.changes import Change
from chalkdeck.diff.job import diff

_MOST_VALUES = 8


def run(arguments: Namespace) -> int:
    revision = arguments.revision
    with progress_bar() as progress:
        found = diff(revision, arguments.source, arguments.out, arguments.jobs, progress)
    print_diagnostics(found.diagnostics)
    if found.written is None:
        raise UserError("nothing was compared, as the project has errors")
    if found.old_errors:
        print(f"{revision} has errors, so what they hid counts as new:", file=sys.stderr)
        print("\n".join(f"  {revision}:{error}" for error in found.old_errors), file=sys.stderr)
    if found.is_new:
        print(f"{revision} has no decks at {arguments.source}, so every slide is new.")

    for change in found.changes:
        print(_line(change, found.root, change.summary))
        if len(change.shifts) > 1:
            for shift in change.shifts[:_MOST_VALUES]:
                print(f"    {shift.name}: {shift}")
            if (more := len(change.shifts) - _MOST_VALUES) > 0:
                print(f"    and {more} more, on the page")
    for change in found.private:
        print(_line(change, found.root, "in a solution or a draft, which the page leaves out"))
    kinds = Counter(change.kind for change in (*found.changes, *found.private))
    tally = ", ".join(f"{number} {kind}" for kind, number in kinds.items())
    print(f"Since {revision}: {tally}." if kinds else f"No slide looks different from {revision}.")
    if found.changes:
        print(f"Before and after: open {_near(found.written)}")
    return 0


def _line(change: Change, root: Path, summary: str) -> str:
    file, line = change.position
    parts = (f"{_near(root / file)}:{line}", change.kind, change.title, summary)
    return ": ".join(filter(None, parts))


def _near(path: Path) -> str:
    here = Path.cwd().resolve()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()
