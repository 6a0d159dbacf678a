"""The command line: arguments, printing and the exit status."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from chalkdeck.cli.arguments import parse_arguments
from chalkdeck.diagnostics import UserError


def main(argv: Sequence[str]) -> int:
    arguments = parse_arguments(argv)
    try:
        # Each command imports only what it uses.
        return int(import_module(f"chalkdeck.cli.{arguments.command}").run(arguments))
    except UserError as error:
        print(f"error: {error}", file=sys.stderr)
    except BrokenPipeError:  # its reader, such as `head`, has seen enough
        pass
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"error: {where}{error.strerror or error}", file=sys.stderr)
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
    return 1


def run() -> NoReturn:
    # A build makes many small objects and almost no cycles.
    gc.set_threshold(200_000, 20, 100)
    sys.setswitchinterval(0.0005)  # threads that run KaTeX need the GIL only for moments
    # Output that goes to a file on Windows cannot encode every title.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    status = main(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        with suppress(BrokenPipeError):
            stream.flush()
    os._exit(status)  # all is closed by now, and freeing each object would take a tenth longer
