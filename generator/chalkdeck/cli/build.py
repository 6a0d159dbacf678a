"""`chalkdeck build`"""

import sys
from argparse import Namespace
from pathlib import Path

from chalkdeck import receipt
from chalkdeck.cli.output import count, print_diagnostics, progress_bar
from chalkdeck.diagnostics import UserError
from chalkdeck.pipeline import Options, Pipeline
from chalkdeck.write import write_site


def run(arguments: Namespace) -> int:
    out = arguments.out
    if arguments.source.resolve().is_relative_to(out.resolve()):
        raise UserError(
            f"{out} holds the slides themselves, and a build would hide them from git. "
            "Choose another folder with -o."
        )
    with progress_bar() as progress:
        options = Options(fresh=arguments.fresh, jobs=arguments.jobs, progress=progress)
        with Pipeline(arguments.source, options) as pipeline:
            if not arguments.fresh and (summary := receipt.unchanged(pipeline, out)):
                _print_summary(summary, out)
                return 0
            site = pipeline.build()
    print_diagnostics(site.diagnostics)

    written = [p for p in site.pages if arguments.keep_going or p.deck.path not in site.failed]
    left = {path: name for path, name in site.failed.items() if name}
    for page in written:
        left.pop(page.deck.path, None)
    if written:
        write_site(out, site.files(arguments.keep_going), private=True, keep_others=bool(left))
        slides = count(sum(len(page.deck.slides) for page in written), "slide")
        summary = f"{count(len(written), 'deck')} ({slides})"
        if not site.diagnostics:
            receipt.record(pipeline, out, site, summary)
        _print_summary(summary, out)
    for path, name in left.items():
        kept = f"{out / name} keeps its last good output" if (out / name).exists() else ""
        print(f"{path.name} has errors, so {kept or 'it was not written'}.", file=sys.stderr)

    severities = {diagnostic.severity for diagnostic in site.diagnostics}
    return int("error" in severities or (arguments.strict and bool(severities)))


def _print_summary(summary: str, out: Path) -> None:
    print(f"Built {summary}: open {out / 'index.html'}")
    print("This output holds speaker notes. To hand out or publish, use `export`.")
