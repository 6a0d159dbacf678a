"""Every attribute that can name a file or a slide, turned into its URL in the output."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from chalkdeck.diagnostics import Finding
from chalkdeck.project import Unreadable
from chalkdeck.render.assets import Assets, Report
from chalkdeck.render.links import Links

_ONE_FILE = {
    "src",
    "href",
    "xlink:href",
    "poster",
    "data",
    "background",
    "data-src",
    "data-background-image",
    "data-background-iframe",
    "data-preview-image",
    "data-preview-video",
}
_NAMING = _ONE_FILE | {"srcset", "style", "data-background", "data-background-video"}
# reveal.js reads data-background as a picture if it looks like this, and as CSS otherwise.
_PICTURE = re.compile(r"\.(svg|png|jpe?g|gif|bmp|webp)([?#\s]|$)", re.IGNORECASE)
_SRCSET_URL = re.compile(r"(^\s*|,\s*)(\S*[^\s,])([^,]*)")


class Urls:
    def __init__(self, assets: Assets, links: Links, folder: Path) -> None:
        self.assets, self.links, self.folder = assets, links, folder

    def resolve(
        self, tag: str, attrs: Mapping[str, str], report: Report
    ) -> tuple[Mapping[str, str], dict[str, str]]:
        """The attributes to write, and why each of the others had to be left out."""
        if _NAMING.isdisjoint(attrs):
            return attrs, {}
        kept, lost = {}, {}
        for name, value in attrs.items():
            try:
                found = self._value(tag, name, value, report) if name in _NAMING else value
            except Unreadable as error:
                report(Finding("warning", error.message, error.hint))
                lost[name] = error.message
            else:
                if found is not None:
                    kept[name] = found
        return kept, lost

    def css(self, source: str, report: Callable[[Finding, int], None]) -> str:
        return self.assets.css(source, self.folder, report)

    def _value(self, tag: str, name: str, value: str, report: Report) -> str | None:
        def file(url: str) -> str:
            # reveal-md serves from the root, so a name that is not beside the deck may be there.
            return self.assets.url(url, (self.folder, self.assets.project.root), report)

        is_css = name == "style" or (
            name == "data-background" and ("url(" in value or not _PICTURE.search(value))
        )
        if is_css:
            return self.css(value, lambda finding, _: report(finding))
        if tag == "a" and name == "href" and self.links.is_to_slides(value, self.folder):
            return self.links.resolve(value, self.folder, report)
        if name == "data" and tag != "object":
            return value
        if name == "srcset":
            return _SRCSET_URL.sub(lambda match: match[1] + file(match[2]) + match[3], value)
        if name == "data-background-video":
            return ",".join(map(file, value.split(",")))
        return file(value)
