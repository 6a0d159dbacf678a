"""The web server: this machine only, and nothing but the files that a build would write."""

import asyncio
import json
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from chalkdeck.diagnostics import Diagnostic, UserError
from chalkdeck.pipeline import Options
from chalkdeck.render.assets import media_type
from chalkdeck.resources import TEMPLATES
from chalkdeck.serve.live import Live, Snapshot
from chalkdeck.serve.updates import update

HOST = "127.0.0.1"
DEFAULT_PORT = 8000
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_WAITING = b'<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body></body>'


def listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return socket.create_server((HOST, 0))
        raise UserError(f"cannot use port {port}: {error.strerror}") from None


def serve(
    source: Path,
    options: Options,
    listener: socket.socket,
    started: Callable[[], None],
    report: Callable[[list[Diagnostic]], None],
) -> None:
    """Serve until interrupted. `report` hears of the diagnostics whenever they change."""

    async def run() -> None:
        app = Preview(source, options, listener.getsockname()[1], report)
        config = uvicorn.Config(
            app,
            interface="asgi3",
            lifespan="off",
            log_level="error",
            ws="websockets-sansio",
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=1,
        )
        try:
            app.live.start()
            started()
            await uvicorn.Server(config).serve([listener])
        finally:
            app.live.close()

    asyncio.run(run())


class Preview:
    def __init__(
        self, source: Path, options: Options, port: int, report: Callable[[list[Diagnostic]], None]
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}
        self._report = report
        self._reported: list[Diagnostic] = []
        self._latest: Snapshot | None = None
        self._viewers: dict[asyncio.Event, str] = {}
        self.live = Live(source, options, self._publish, lambda: set(self._viewers.copy().values()))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        # Another site's page can reach this port, under its own name or with its own origin.
        host, origin = request.headers.get("host"), request.headers.get("origin")
        allowed = host in self._hosts and origin in (None, f"http://{host}")
        name = scope["path"].removeprefix("/") or "index.html"
        if scope["type"] == "websocket":
            viewer = WebSocket(scope, receive, send)
            await (self._keep_current(viewer, name) if allowed else viewer.close(1008))
        elif not allowed:
            await PlainTextResponse("Only for this machine.", 403)(scope, receive, send)
        elif scope["method"] not in ("GET", "HEAD"):
            await PlainTextResponse("Read only.", 405)(scope, receive, send)
        else:
            await (await run_in_threadpool(self._respond, name))(scope, receive, send)

    def _publish(self, snapshot: Snapshot) -> None:
        self._latest = snapshot
        for changed in self._viewers.copy():
            self._loop.call_soon_threadsafe(changed.set)
        if snapshot.whole and snapshot.site.diagnostics != self._reported:
            self._reported = snapshot.site.diagnostics
            self._report(self._reported)

    def _respond(self, name: str) -> Response:
        snapshot = self._latest
        if not snapshot or name not in snapshot.files:
            snapshot = self.live.whole()
        content = snapshot.files.get(name)
        pages = {"index.html", *snapshot.site.failed.values()}
        if name in pages or any(page.name == name for page in snapshot.site.pages):
            page = content if isinstance(content, bytes) else _WAITING
            return Response(page + self._client(snapshot, name), 200, _HEADERS, "text/html")
        if isinstance(content, bytes):
            return Response(content, 200, _HEADERS, media_type(name))
        if content and content.is_file():
            return FileResponse(content, 200, _HEADERS, media_type(name))
        return PlainTextResponse("Not part of the deck.", 404, _HEADERS)

    def _client(self, snapshot: Snapshot, name: str) -> bytes:
        shown = update(snapshot, name, self.live.root, ())
        shown["slides"] = {}
        data = json.dumps(shown).replace("<", "\\u003c")
        script = (TEMPLATES / "preview.js").read_text("utf-8")
        return f"<script>({script})({data})</script>".encode()

    async def _keep_current(self, viewer: WebSocket, name: str) -> None:
        await viewer.accept()
        changed = asyncio.Event()

        async def push() -> None:
            held: set[str] = set()
            snapshot = await run_in_threadpool(self.live.whole)
            while True:
                if (
                    snapshot.whole
                    or name in snapshot.files
                    or name in snapshot.site.failed.values()
                ):
                    message = update(snapshot, name, self.live.root, held)
                    if "columns" in message:
                        held = {key for column in message["columns"] for key in column}
                    with suppress(WebSocketDisconnect, RuntimeError):  # it has just closed
                        await viewer.send_json(message)
                await changed.wait()
                changed.clear()
                snapshot = self._latest or snapshot

        self._viewers[changed] = name
        pusher = asyncio.create_task(push())
        try:
            while (await viewer.receive())["type"] != "websocket.disconnect":
                pass
        finally:
            pusher.cancel()
            del self._viewers[changed]
