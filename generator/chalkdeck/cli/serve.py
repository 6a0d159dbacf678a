"""`chalkdeck serve`"""

import gc
import signal
import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import suppress

from chalkdeck.cli.output import print_diagnostics
from chalkdeck.diagnostics import Diagnostic
from chalkdeck.pipeline import Options
from chalkdeck.serve.server import HOST, listen, serve


def run(arguments: Namespace) -> int:
    gc.freeze()  # what has been imported
    gc.set_threshold(5_000, 5, 10)  # unlike a build, this lives long enough for cycles to pile up
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with listen(arguments.port) as listener, suppress(KeyboardInterrupt):
        url = f"http://{HOST}:{listener.getsockname()[1]}/"

        def started() -> None:
            print(f"Previewing {arguments.source} at {url} (Ctrl-C stops it)", flush=True)
            if not arguments.no_open:
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

        serve(arguments.source, Options(jobs=arguments.jobs), listener, started, _report)
    return 0


def _report(diagnostics: list[Diagnostic]) -> None:
    print_diagnostics(diagnostics)
    if not diagnostics:
        print("No problems now.", file=sys.stderr)
