"""The life of a worker: a greeting, then a report for each job, until its parent goes away.

A job is a line of JSON. A report is `report LENGTH KEEP`, and then that many bytes. Any other
line is the traceback that faulthandler writes as the process dies.
"""

import contextlib
import faulthandler
import gc
import os
import signal
import socket
import sys
import threading
from queue import SimpleQueue
from typing import BinaryIO, NoReturn


def main() -> NoReturn:
    """Be a worker on standard input and output, or, given `fork`, the source of workers."""
    incoming, outgoing = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # authors' prints go to the terminal, and never into a report
    gc.disable()  # imports make little garbage, and looking for it is a tenth of their time
    from chalkdeck.worker import job

    job.prepare()
    gc.freeze()
    gc.set_threshold(50_000, 5, 5)
    gc.enable()
    if sys.platform != "win32" and "fork" in sys.argv:
        _fork_on_request(socket.socket(fileno=incoming))
    _work(os.fdopen(incoming, "rb"), os.fdopen(outgoing, "wb"))


if sys.platform != "win32":

    def _fork_on_request(parent: socket.socket) -> NoReturn:
        """Fork a worker for each socket that arrives. This process has no threads, so it may."""
        workers = []  # never reaped, so that no other process can come by one of these ids
        with contextlib.suppress(OSError):
            while descriptors := socket.recv_fds(parent, 1, 1)[1]:
                if not (pid := os.fork()):
                    parent.close()
                    os.setpgid(0, 0)
                    os.set_inheritable(descriptors[0], False)
                    _work(os.fdopen(descriptors[0], "rb"), os.fdopen(os.dup(descriptors[0]), "wb"))
                os.close(descriptors[0])
                workers.append(pid)
        for pid in workers:
            for kill in (os.kill, os.killpg):
                with contextlib.suppress(OSError):
                    kill(pid, signal.SIGKILL)
        for pid in workers:
            os.waitpid(pid, 0)
        os._exit(0)


def _work(incoming: BinaryIO, outgoing: BinaryIO) -> NoReturn:
    from chalkdeck.worker import job
    from chalkdeck.worker.wire import Job

    lines: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, lines), daemon=True).start()
    faulthandler.enable(outgoing, all_threads=False)
    try:
        outgoing.write(b"%d\n" % os.getpid())
        outgoing.flush()
        while True:
            if (line := lines.get()) == b"warm\n":
                job.rehearse()
                continue
            wanted = Job.decode(line)
            # This watchdog needs no lock of the interpreter, so it also ends a loop in C.
            faulthandler.dump_traceback_later(min(wanted.timeout, 1e6), exit=True, file=outgoing)
            report, reusable = job.run(wanted)
            faulthandler.cancel_dump_traceback_later()
            data = report.encode()
            outgoing.write(b"report %d %d\n%b" % (len(data), reusable, data))
            outgoing.flush()
    except BrokenPipeError:
        pass
    except BaseException:
        sys.excepthook(*sys.exc_info())
    _die()


def _listen(incoming: BinaryIO, lines: SimpleQueue[bytes]) -> None:
    with contextlib.suppress(OSError):
        for line in incoming:
            lines.put(line)
    _die()


def _die() -> NoReturn:
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)  # with whatever a figure started
    os._exit(1)
