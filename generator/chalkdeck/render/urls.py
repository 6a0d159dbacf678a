"""Every attribute that can name a file or a slide, turned into its URL in the output."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from chalkdeck.diagnostics import Finding
from chalkdeck.project import Unreadable
from chalkdeck.render.assets import Assets, Report, split_url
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
_WORTH_SHARING = 20_000  # a page holds a longer data: URL only once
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
        if self.assets.inline:
            kept = self._embedded(tag, attrs, kept)
        return kept, lost

    def _embedded(
        self, tag: str, written: Mapping[str, str], attrs: dict[str, str]
    ) -> dict[str, str]:
        """The attributes, made to work with data: URLs. The page's script does the rest."""
        if attrs.get("data-background", "").startswith("data:"):
            attrs["data-background-image"] = attrs.pop("data-background")
        # Browsers refuse to go to a data: URL, but they save it.
        if tag == "a" and attrs.get("href", "").startswith("data:") and not attrs.get("download"):
            name = "" if written["href"] == attrs["href"] else split_url(written["href"])[0]
            attrs["download"] = name.rpartition("/")[2]
        holds, borrows = [], []
        for name, url in list(attrs.items()):
            if name in _NAMING and url.startswith("data:") and len(url) > _WORTH_SHARING:
                if url in self.assets.held:
                    del attrs[name]
                    borrows.append(f"{name}={self.assets.held[url]}")
                else:
                    holds.append(
                        f"{name}={self.assets.held.setdefault(url, len(self.assets.held))}"
                    )
        shared = {"data-holds": " ".join(holds), "data-borrows": " ".join(borrows)}
        return attrs | {name: pairs for name, pairs in shared.items() if pairs}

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
