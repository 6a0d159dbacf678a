"""What a deck's text asks of the network. A browser would ask for much of it only when near."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from chalkdeck.check.findings import Findings, Place
from chalkdeck.check.places import Places
from chalkdeck.model import Attributes, Element, walk

REMOTE = re.compile(r"(?:https?:|wss?:)?//[^/]", re.IGNORECASE)
_ONE_URL = {"src", "poster", "background", "data-src", "data-background"} | {
    f"data-{kind}"
    for kind in ("background-image", "background-iframe", "preview-image", "preview-video")
}
_BY_TAG = {"link": "href", "image": "href", "use": "href", "object": "data"}
_CSS_URL = re.compile(r"""url\(\s*["']?([^"')]+)""", re.IGNORECASE)


def check_written_urls(places: Places, findings: Findings) -> set[str]:
    """Report each remote file that a setting or a slide names, and give their `identity`s."""
    written = [((each.path, each.line), each.target) for each in places.references()]
    for number, slide in enumerate(places.slides):
        written += [(places.on_slide(number), url) for url in _loaded("section", slide.attrs)]
        for node in walk(slide.body + slide.notes):
            if isinstance(node, Element) and node.attrs:
                place = places.on_slide(number, node.line)
                written += [(place, url) for url in _loaded(node.tag, node.attrs)]
    remote = [(place, url.strip()) for place, url in written if REMOTE.match(url.strip())]
    for place, url in remote:
        report_request(place, url, findings)
    return {identity(url) for _, url in remote}


def report_request(place: Place, url: str, findings: Findings) -> None:
    hint = "a hall may have no network: copy the file into the project, or link to it instead"
    findings.add(place, f"needs the network for {url}", hint)


def identity(url: str) -> str:
    """The same for a URL as it was written and as a browser sends it."""
    return unquote(url.partition("#")[0]).partition("//")[2].removesuffix("/").lower()


def _loaded(tag: str, attrs: Attributes) -> Iterator[str]:
    for name, value in attrs.items():
        if name in ("style", "data-background"):
            yield from _CSS_URL.findall(value)
        if name in ("srcset", "data-background-video"):
            yield from (part.split()[0] for part in value.split(",") if part.strip())
        elif name in _ONE_URL or name.removeprefix("xlink:") == _BY_TAG.get(tag):
            yield value
