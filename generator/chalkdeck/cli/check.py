"""`chalkdeck check`"""

from argparse import Namespace

from chalkdeck.check.job import check
from chalkdeck.cli.output import count, print_diagnostics, progress_bar
from chalkdeck.diagnostics import UserError
from chalkdeck.pipeline import Options


def run(arguments: Namespace) -> int:
    with progress_bar() as progress:
        options = Options(jobs=arguments.jobs, progress=progress)
        report = check(arguments.source, options, arguments.sheet)
    print_diagnostics(report.diagnostics)
    if report.unfinished:
        raise UserError(f"the check is not complete: {report.unfinished}")
    problems = count(len(report.diagnostics), "problem") if report.diagnostics else "no problems"
    print(f"Checked {count(report.decks, 'deck')} ({count(report.slides, 'slide')}): {problems}.")
    if arguments.sheet:
        print(f"Wrote the contact sheet to {arguments.sheet}.")
    return int(bool(report.diagnostics))
