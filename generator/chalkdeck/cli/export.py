"""`chalkdeck export`"""

from argparse import Namespace
from contextlib import nullcontext

from chalkdeck.browser.devtools import start_browser
from chalkdeck.cli.output import count, print_diagnostics, progress_bar
from chalkdeck.diagnostics import UserError
lazy from chalkdeck.export.job import Job, export  # only now, as the browser starts meanwhile


def run(arguments: Namespace) -> int:
    is_drawn = arguments.format in ("pdf", "pptx")
    if arguments.steps and not is_drawn:
        raise UserError(f"--steps is for pdf and pptx: {arguments.format} has its steps anyway")
    with start_browser() if is_drawn else nullcontext() as tab, progress_bar() as progress:
        job = Job(
            arguments.format,
            arguments.source,
            arguments.out,
            arguments.notes,
            arguments.solutions,
            arguments.steps,
            arguments.jobs,
        )
        report = export(job, tab, progress)
    print_diagnostics(report.diagnostics)
    if report.written is None:
        raise UserError("nothing was exported, and an earlier export is as it was")

    private = " and ".join(["notes"] * job.notes + ["solutions"] * job.solutions)
    holds = f"with {private}" if private else "without notes or solutions"
    print(f"Exported {count(report.decks, 'deck')} to {report.written}, {holds}.")
    for earlier in report.removed:
        what = earlier.only or f"the earlier {earlier.format} export"
        print(f"Removed {what} from {report.folder}, as it held {' and '.join(earlier.private)}.")
    return 0
