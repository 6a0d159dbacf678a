"""A headless browser's one tab, over the DevTools protocol.

Playwright takes as long to start as a whole PDF takes to print, and printing needs little of it.
"""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

lazy from websockets.exceptions import ConnectionClosed
lazy from websockets.sync.client import ClientConnection, connect

from chalkdeck.browser import find_browser
from chalkdeck.diagnostics import UserError

Message = dict[str, Any]

PATIENCE = 300  # seconds for any one answer
_UNUSED = (
    "Translate,MediaRouter,OptimizationHints,PaintHolding,SpareRendererForSitePerProcess,"
    # Even a headless window would load web pages for its toolbar, at the cost of a small deck.
    "InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton"
)
_FLAGS = [
    "--headless",
    "--remote-debugging-port=0",
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--disable-extensions",
    "--disable-default-apps",
    "--disable-component-update",
    "--disable-component-extensions-with-background-pages",
    "--disable-background-networking",
    "--disable-background-timer-throttling",
    "--disable-renderer-backgrounding",
    "--disable-field-trial-config",
    "--disable-breakpad",
    f"--disable-features={_UNUSED}",
    "--password-store=basic",
    "--use-mock-keychain",
    "--hide-scrollbars",
    "--mute-audio",
    "--force-color-profile=srgb",
    "--font-render-hinting=none",
]
# No name or address resolves, so nothing that a page asks for leaves the machine.
_OFFLINE = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
]


class Tab:
    def __init__(self, process: subprocess.Popen[bytes], log: Path, exits: ExitStack) -> None:
        self._process, self._log, self._exits = process, log, exits
        self._count = 0
        self._answers: dict[int, Message] = {}
        self.listener: Callable[[str, Message], None] = lambda method, parameters: None

    def call(self, method: str, **parameters: Any) -> Message:
        return self.answer(self.send(method, **parameters))

    def send(self, method: str, **parameters: Any) -> int:
        """Start a call, and give the number by which to ask for its answer."""
        return self._send({"method": method, "params": parameters, "sessionId": self._session})

    def answer(self, number: int) -> Message:
        if not self.wait(lambda: self.has_answer(number), PATIENCE):
            raise UserError("the browser failed: it gave no answer")
        message = self._answers.pop(number)
        if "error" in message:
            raise UserError(f"the browser failed: {message['error']['message']}")
        return dict(message["result"])

    def has_answer(self, number: int) -> bool:
        return number in self._answers

    def wait(self, condition: Callable[[], bool], seconds: float) -> bool:
        """Hear the browser until `condition` holds or the time is up."""
        deadline = time.monotonic() + seconds
        while not condition():
            try:
                message = json.loads(self._socket.recv(max(0, deadline - time.monotonic())))
            except TimeoutError:
                return False
            except ConnectionClosed:
                raise UserError("the browser failed: it closed") from None
            if "id" in message:
                self._answers[message["id"]] = message
            elif message["method"] == "Inspector.targetCrashed":
                raise UserError("the browser failed: its page crashed")
            else:
                self.listener(message["method"], message["params"])
        return True

    def _send(self, message: Message) -> int:
        self._count += 1
        with suppress(ConnectionClosed):  # waiting for the answer reports it
            self._socket.send(json.dumps({"id": self._count, **message}))
        return self._count

    @cached_property
    def _session(self) -> str:
        def call(method: str, **parameters: Any) -> Message:
            return self.answer(self._send({"method": method, "params": parameters}))

        # The tab that the browser opens by itself has had the whole build in which to start.
        tabs = [each for each in call("Target.getTargets")["targetInfos"] if each["type"] == "page"]
        target = (tabs[0] if tabs else call("Target.createTarget", url="about:blank"))["targetId"]
        call("Target.activateTarget", targetId=target)
        return str(call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"])

    @cached_property
    def _socket(self) -> ClientConnection:
        deadline = time.monotonic() + 60
        while True:
            said = self._log.read_text("utf-8", errors="replace")
            url, ended, _ = said.partition("DevTools listening on ")[2].partition("\n")
            if ended:
                break
            if self._process.poll() is not None or time.monotonic() > deadline:
                words = "".join(f"\n  {line[:300]}" for line in said.strip().splitlines()[:4])
                raise UserError(f"the browser failed: it did not start{words}")
            time.sleep(0.005)
        options: Message = {"max_size": None, "compression": None, "ping_interval": None}
        return self._exits.enter_context(connect(url.strip(), proxy=None, **options))


@contextmanager
def start_browser(offline: bool = False) -> Iterator[Tab]:
    """Returns at once: the browser starts while the caller does other work."""
    is_root = sys.platform == "linux" and os.geteuid() == 0
    flags = [*_FLAGS, "--no-sandbox"] if is_root else _FLAGS  # root cannot have the sandbox
    program = find_browser()
    with ExitStack() as exits:
        folder = Path(exits.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        process = subprocess.Popen(
            [
                program,
                *flags,
                *_OFFLINE * offline,
                f"--user-data-dir={folder / 'profile'}",
                "about:blank",
            ],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=exits.enter_context((folder / "log").open("wb")),
            start_new_session=True,
        )
        exits.callback(_end, process)
        # The browser would outlive us, so being ended must unwind as Ctrl-C does.
        with suppress(ValueError):  # only the main thread may ask for that
            before = signal.signal(signal.SIGTERM, signal.default_int_handler)
            exits.callback(signal.signal, signal.SIGTERM, before)
        yield Tab(process, folder / "log", exits)


def _end(process: subprocess.Popen[bytes]) -> None:
    """Its profile is thrown away, so there is nothing to wait for."""
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
