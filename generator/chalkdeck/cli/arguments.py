"""The commands and their options."""

import argparse
from collections.abc import Sequence
from pathlib import Path


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="chalkdeck",
        description="Markdown to offline reveal.js decks, with figures computed by your code.",
        epilog="With no command, `build` is run.",
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    build = command("build", "Build decks for presenting, with speaker notes")
    _source(build)
    build.add_argument("-o", "--out", type=Path, default=Path("site"), help="default: site")
    build.add_argument("--strict", action="store_true", help="exit 1 on a warning")
    build.add_argument("--fresh", action="store_true", help="ignore the cache")
    build.add_argument(
        "--keep-going", action="store_true", help="write decks that have errors, marked in place"
    )

    serve = command("serve", "Preview on 127.0.0.1, updating on each save")
    _source(serve)
    serve.add_argument("--port", type=_port, help="default: 8000, or a free one if that is taken")
    serve.add_argument("--no-open", action="store_true", help="do not open a browser")

    check = command("check", "Report all that the audience would find wrong")
    _source(check)
    check.add_argument(
        "--sheet", type=Path, metavar="FILE", help="write a contact sheet (.png or .html)"
    )

    diff = command("diff", "List the slides that look different than at a git revision")
    diff.add_argument("revision", metavar="REV")
    _source(diff)
    diff.add_argument("-o", "--out", type=Path, help="where to write the before-and-after page")

    export = command("export", "Write a hand-out, without private content")
    export.add_argument("format", choices=["site", "html", "pdf", "pptx"])
    _source(export)
    export.add_argument(
        "-o", "--out", type=Path, help="a folder (default: public), or for one deck its file"
    )
    export.add_argument("--notes", action="store_true", help="include speaker notes")
    export.add_argument("--solutions", action="store_true", help="include solutions")
    export.add_argument("--steps", action="store_true", help="a page for each press (pdf, pptx)")

    new = command("new", "Start a project")
    new.add_argument("folder", metavar="DIR", type=Path)
    new.add_argument("--course", action="store_true", help="copy the machine-learning course")

    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help")):
        argv = ["build", *argv]
    if argv[0] not in commands.choices:
        return parser.parse_args(argv)
    # Plain parsing would refuse `export pdf --notes deck.md`.
    chosen = argparse.Namespace(command=argv[0])
    return commands.choices[argv[0]].parse_intermixed_args(argv[1:], chosen)


def _source(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="SOURCE",
        nargs="?",
        type=Path,
        default=Path("slides"),
        help="a Markdown file or a folder of them (default: slides)",
    )
    parser.add_argument(
        "-j", "--jobs", type=_positive, metavar="N", help="figure workers (default: one a core)"
    )


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)
