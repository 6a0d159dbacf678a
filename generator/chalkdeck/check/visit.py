"""Opens each deck in a browser that has no network, and hears what the page finds."""

import json
import re
from pathlib import Path

from chalkdeck.browser.devtools import Message, Tab
from chalkdeck.check.findings import Findings, Place
from chalkdeck.check.network import REMOTE, identity, report_request
from chalkdeck.check.places import Places
from chalkdeck.check.wording import worded
from chalkdeck.model import Element, walk
from chalkdeck.render.page import Page
from chalkdeck.resources import TEMPLATES
from chalkdeck.write import write_file

_SCRIPT_HINT = "the browser's console shows it when the deck is open"
_THEME_COLOUR = re.compile(r"(?:color|background):\s*(#\w+|rgba?\([^)]*\))")


class Visitor:
    def __init__(self, tab: Tab, folder: Path, findings: Findings) -> None:
        self.tab, self.folder, self.findings = tab, folder, findings
        self._written: set[str] = set()
        self._events: list[tuple[str, Message]] = []
        parts = (TEMPLATES / "check" / f"{name}.js" for name in ("colour", "slide", "deck"))
        self._script = "\n".join(path.read_text("utf-8") for path in parts)

    def visit(self, places: Places, known_urls: set[str]) -> list[int]:
        """Check one deck. Gives the numbers of the slides that it shows."""
        page, tab = places.page, self.tab
        for name in page.files.keys() - self._written:
            write_file(self.folder / name, page.files[name])
        self._written.update(page.files)

        tab.listener = self._hear
        for domain in ("Page", "Network", "Runtime", "Log"):
            tab.send(f"{domain}.enable")
        size = {"width": page.deck.settings.width, "height": page.deck.settings.height}
        tab.call("Emulation.setDeviceMetricsOverride", deviceScaleFactor=1, mobile=False, **size)
        self._events.clear()
        tab.call("Page.navigate", url=(self.folder / page.name).as_uri() + "?view=slides")
        options = {"stockColours": _stock_colours(page), "hasScripts": _has_scripts(page)}
        expression = f"(() => {{{self._script}\nreturn checkDeck({json.dumps(options)});}})()"
        answer = tab.call(
            "Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True
        )
        events, self._events = self._events, []
        tab.call("Page.navigate", url="about:blank")  # so that its timers blame no other deck
        self._report_events(events, places, known_urls)
        if details := answer.get("exceptionDetails"):
            message = f"the deck could not be checked: {_thrown(details)}"
            self.findings.add(places.deck, message, _SCRIPT_HINT)
            return []
        result = answer["result"]["value"]
        for fault in result["faults"]:
            place = places.on_slide(fault["slide"], fault["line"])
            self.findings.add(place, *worded(fault), kind=fault["kind"])
        return list(result["slides"])

    def _hear(self, method: str, event: Message) -> None:
        if method == "Page.javascriptDialogOpening":
            self.tab.send("Page.handleJavaScriptDialog", accept=True)
        self._events.append((method, event))

    def _report_events(
        self, events: list[tuple[str, Message]], places: Places, known_urls: set[str]
    ) -> None:
        showing, requested = places.deck, {}

        def error(text: str, source: Message) -> None:
            place = _origin(places, source) or showing
            self.findings.add(place, f"console error: {text.strip()[:200]}", _SCRIPT_HINT)

        for method, event in events:
            if method in ("Network.requestWillBeSent", "Network.webSocketCreated"):
                url, asker = event.get("request", event)["url"], event.get("initiator", {})
                requested[event["requestId"]] = url, asker
                # On a page opened from a file, "//host/name" is asked for as a file of that host.
                written = url.removeprefix("file:")
                if REMOTE.match(written) and identity(url) not in known_urls:
                    is_script = asker.get("type") == "script"
                    place = (is_script and _origin(places, asker)) or places.of_url(url)
                    report_request(place or showing, written, self.findings)
            elif method == "Network.loadingFailed" and "FILE_NOT_FOUND" in event["errorText"]:
                url, asker = requested.get(event["requestId"], ("", {}))
                if url.startswith("file:///"):
                    error(f"{places.name(url)} was not found", asker)
            elif method == "Runtime.exceptionThrown":
                details = event["exceptionDetails"]
                error(_thrown(details), details)
            elif method == "Runtime.consoleAPICalled":
                text = " ".join(map(_text, event["args"]))
                if number := re.fullmatch(r"chalkdeck checks slide (\d+)", text):
                    showing = places.on_slide(int(number[1]))
                elif event["type"] in ("error", "assert") and not text.startswith("Mermaid: "):
                    error(text, event)
            elif method == "Log.entryAdded":
                entry = event["entry"]
                if entry["level"] == "error" and entry["source"] != "network":
                    error(entry["text"].replace(self.folder.as_uri() + "/", ""), entry)


def _origin(places: Places, source: Message) -> Place | None:
    """The innermost of the author's own lines that led to an event."""
    stack = source.get("stackTrace") or source.get("stack") or {}
    for frame in (*stack.get("callFrames", ()), source):
        if "url" in frame and "lineNumber" in frame:
            at = int(frame["lineNumber"]), int(frame.get("columnNumber", 0))
            if place := places.of_code(frame["url"], *at):
                return place
    return None


def _text(thing: Message) -> str:
    return str(thing.get("value", thing.get("description", ""))).partition("\n")[0]


def _thrown(details: Message) -> str:
    return _text(details.get("exception", {})) or str(details["text"])


def _has_scripts(page: Page) -> bool:
    nodes = (node for slide in page.deck.slides for node in walk(slide.body))
    inline = any(isinstance(node, Element) and node.tag == "script" for node in nodes)
    return inline or bool(page.shell.user_scripts)


def _stock_colours(page: Page) -> list[str]:
    """The colours of reveal.js's own theme, if the deck has one. They are not the author's."""
    sheets = (
        content.read_text("utf-8")
        for name, content in page.files.items()
        if name.startswith("chalkdeck/reveal/theme/") and name.endswith(".css")
        if isinstance(content, Path)
    )
    return sorted({colour for css in sheets for colour in _THEME_COLOUR.findall(css)})
