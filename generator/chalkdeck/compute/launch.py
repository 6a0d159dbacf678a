"""Starts worker processes, and talks to one.

This process may have threads, so it never forks. On Linux it starts one helper, which imports
matplotlib and forks the workers. Elsewhere, each worker is a new Python.
"""

import contextlib
import os
import select
import signal
import socket
import subprocess
import sys
import threading
from dataclasses import dataclass
from typing import IO, Any

from chalkdeck.resources import PACKAGE

FORK = sys.platform == "linux"  # macOS's system libraries do not survive a fork
_GRACE = 3  # seconds that a worker's own watchdog has to act first
_MAIN = (
    "import sys, importlib.util as u; u.find_spec('chalkdeck') or sys.path.append(sys.argv[1]);"
    "from chalkdeck.worker.process import main; main()"
)
_THREADS = ("OMP", "OPENBLAS", "MKL", "BLIS", "NUMEXPR")
_SETTINGS = {
    "PYTHONHASHSEED": "0",  # the order of a set of strings must not change a figure
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
    # Jobs are the parallel part, and a sum's last digit must not depend on the machine's cores.
    "VECLIB_MAXIMUM_THREADS": "1",
    **{f"{library}_NUM_THREADS": "1" for library in _THREADS},
}


@dataclass(frozen=True)
class Reply:
    report: bytes | None  # None if the worker died
    reusable: bool = False
    last_words: str = ""


class Worker:
    def __init__(self, reader: IO[bytes], writer: IO[bytes], process: Any = None) -> None:
        self._reader, self._writer, self._process = reader, writer, process
        self._unwanted = self._killed = False
        self.pid = 0  # known once it has greeted us

    @property
    def alive(self) -> bool:
        """For a worker that is between jobs, and so has nothing to say."""
        if self._process:
            return self._process.poll() is None
        if not self.pid:
            return True
        watch = select.poll()
        watch.register(self._reader, select.POLLIN)
        return not watch.poll(0)

    def send(self, line: bytes) -> None:
        self._writer.write(line + b"\n")
        self._writer.flush()

    def ask(self, job: bytes, timeout: float) -> Reply:
        words: list[bytes] = []

        def give_up() -> None:
            words.append(b"Timeout")
            self.kill()

        backstop = threading.Timer(min(timeout, 1e6) + _GRACE, give_up)
        backstop.daemon = True
        try:
            # Whatever Python's own start-up printed comes before the greeting.
            self.pid = self.pid or next(int(x) for x in self._reader if x.strip().isdigit())
            if self._unwanted:
                return Reply(None)
            backstop.start()
            self.send(job)
            for line in self._reader:
                if line.startswith(b"report "):
                    length, reusable = map(int, line.split()[1:])
                    if len(report := self._reader.read(length)) == length:
                        return Reply(report, bool(reusable))
                words.append(line)
        except OSError, ValueError, StopIteration:
            pass
        finally:
            backstop.cancel()
        return Reply(None, last_words=b"".join(words).decode(errors="replace"))

    def kill(self) -> None:
        """End it, and whatever it started. May be called while another thread is in `ask`."""
        self._unwanted = True
        pid = self.pid or (self._process.pid if self._process else 0)
        if pid and not self._killed:
            self._killed = True  # only once, since the id may then be given to another process
            with contextlib.suppress(OSError):
                if sys.platform == "win32":
                    os.kill(pid, signal.SIGTERM)
                else:
                    os.killpg(pid, signal.SIGKILL)

    def release(self) -> None:
        for stream in (self._writer, self._reader):
            with contextlib.suppress(OSError):
                stream.close()
        if self._process:
            self._process.wait()


class Launcher:
    def __init__(self) -> None:
        self._helper: tuple[subprocess.Popen[bytes], socket.socket] | None = None
        self._workers: list[Worker] = []

    def start(self) -> Worker:
        """Returns at once: the worker greets when it is ready."""
        if sys.platform == "win32" or not FORK:
            process = _python("spawn", subprocess.PIPE, subprocess.PIPE)
            assert process.stdout and process.stdin
            return Worker(process.stdout, process.stdin, process)
        if self._helper and self._helper[0].poll() is not None:
            self.stop()
        if self._helper is None:
            ours, theirs = socket.socketpair()
            with theirs:
                self._helper = _python("fork", theirs.fileno(), subprocess.DEVNULL), ours
        ours, theirs = socket.socketpair()
        with ours, theirs:
            socket.send_fds(self._helper[1], [b"+"], [theirs.fileno()])
            self._workers.append(Worker(ours.makefile("rb"), ours.makefile("wb")))
        return self._workers[-1]

    def stop(self) -> None:
        if self._helper:
            process, channel = self._helper
            channel.close()  # at which it ends its workers, as it would if we died
            if not any(worker.pid for worker in self._workers):
                process.kill()  # it is still importing; a worker would see its own socket close
            process.wait()
            self._helper = None
            self._workers.clear()


def _python(mode: str, stdin: int, stdout: int) -> subprocess.Popen[bytes]:
    """In a group of its own: Ctrl-C is for us, and we end the workers."""
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _MAIN, str(PACKAGE.parent), mode],
        stdin=stdin,
        stdout=stdout,
        cwd=PACKAGE,
        env=os.environ | _SETTINGS,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
