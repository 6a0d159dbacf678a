"""What a built deck looks like, as digests that are equal when the audience sees the same."""

import json
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from pathlib import Path
from urllib.parse import unquote

from chalkdeck.model import Slide
from chalkdeck.render.page import Page
from chalkdeck.results import Outcome, Request
from chalkdeck.worker.evidence import answer, digest

# These read our own markup, in which text has no "<" and attributes are always quoted.
_INERT = re.compile(r"<span data-inert='([^']*)'></span>")
_DECK_PROBLEMS = re.compile(r'<p class="cd-problems">.*?</p>', re.S)  # on whichever slide is first
_FRAMES = re.compile(r" data-frames='([^']*)'")
_TEX = re.compile(r"<annotation\b[^>]*>[^<]*</annotation>")
_TAG = re.compile(r"""<([\w-]+)((?: [^\s"'<>/=]+=(?:"[^"]*"|'[^']*'))+)>""")
_ATTRIBUTE = re.compile(r""" ([^=]+)=("[^"]*"|'[^']*')""")
_UNSEEN = {"alt", "title", "data-alt", "data-name", "data-spoken", "data-timing"}
_VERBATIM = re.compile(r'(<pre\b.*?</pre>|<textarea\b.*?</textarea>| data-source="[^"]*")', re.S)
_SPACE = re.compile(r"[ \t\n]+")
_BLOCK = re.compile(r" ?(</?(?:section|div|p|h\d|[uod]l|li|blockquote|figure|table|br)\b[^<>]*>) ?")
_URL = re.compile(r"""(?<=["'(; ,])[\w.%~-]+(?:/[\w.%~-]+)*\.\w+""")
_CSS_NOISE = re.compile(
    r"""("[^"\n]*"|'[^'\n]*')|/\*.*?\*/|;?\s*(})\s*|([{;,:])\s+|\s+(?={)""", re.S
)
_FOR_SOME_SLIDES = "katex/katex.css"


@dataclass(frozen=True, eq=False)
class Seen:
    """A slide that the audience gets to see."""

    deck: Looks
    index: int  # among the deck's slides
    slide: Slide
    look: str
    assets: Mapping[str, str]  # a digest for each of the project's files that it shows

    @property
    def computed(self) -> Mapping[Request, Outcome]:
        return self.deck.page.computed[self.index]

    @property
    def file(self) -> str:
        return self.deck.name(self.slide.path)


class Looks:
    def __init__(self, page: Page, root: Path) -> None:
        self.page, self.root = page, root
        self.file = self.name(page.deck.path)
        self._files: dict[str, tuple[str, dict[str, str]]] = {}

    def name(self, path: Path) -> str:
        return (path.relative_to(self.root) if path.is_relative_to(self.root) else path).as_posix()

    @cached_property
    def slides(self) -> list[Seen]:
        sections = [section for column in self.page.columns for section in column]
        shows_all = self.page.deck.settings.reveal_options.get("showHiddenSlides")
        seen = []
        for index, (slide, html) in enumerate(zip(self.page.deck.slides, sections, strict=True)):
            if shows_all or slide.attrs.get("data-visibility") != "hidden":
                look, assets = self._with_files(self._visible(html), self.page.name)
                seen.append(Seen(self, index, slide, look, assets))
        return seen

    @cached_property
    def surroundings(self) -> dict[str, tuple[str, dict[str, str]]]:
        """Each thing that all slides share: its digest, and those of its files."""
        shell, settings = self.page.shell, self.page.deck.settings
        parts = {
            "styles": [shell.scheme, [url for url in shell.styles if _FOR_SOME_SLIDES not in url]],
            "scripts": shell.user_scripts,
            "logo": shell.logo,
            "footer": settings.footer,
            "size": [settings.width, settings.height],
            "options": {
                name: value
                for name, value in shell.options.items()
                if name not in ("mermaid", "width", "height")
            },
            "diagram settings": settings.mermaid,
        }
        found = {
            name: self._with_files(json.dumps(part, sort_keys=True), self.page.name)
            for name, part in parts.items()
        }
        template = answer("content", str(self.root / "templates/deck.html"))
        return found | {"template": (template, {"templates/deck.html": template})}

    @cached_property
    def _styled_ids(self) -> set[str]:
        sheets = [
            content.decode(errors="replace")
            for name, content in self.page.files.items()
            if name.startswith("assets/") and name.endswith(".css") and isinstance(content, bytes)
        ]
        for column in self.page.columns:
            sheets += re.findall(r"<style\b.*?</style>", "".join(column), re.S)
        return set(re.findall(r"#([\w-]+)", "".join(sheets)))

    def _visible(self, html: str) -> str:
        html = _INERT.sub(lambda match: unescape(match[1]), _DECK_PROBLEMS.sub("", html))
        html = _TEX.sub("", _FRAMES.sub(_frames, html))
        parts = _VERBATIM.split(_TAG.sub(self._tag, html))
        parts[::2] = [_BLOCK.sub(r"\1", _SPACE.sub(" ", part)).strip(" ") for part in parts[::2]]
        return "".join(parts)

    def _tag(self, match: re.Match[str]) -> str:
        kept = [
            f" {name}={value}"
            for name, value in _ATTRIBUTE.findall(match[2])
            if name not in _UNSEEN
            and not name.startswith("aria-")
            and (name != "href" or match[1] != "a")
            and (name != "id" or value[1:-1] in self._styled_ids)
        ]
        return f"<{match[1]}{''.join(sorted(kept))}>"

    def _with_files(self, text: str, origin: str) -> tuple[str, dict[str, str]]:
        """A digest of `text` in which a file counts by its content, and not by its name."""
        assets: dict[str, str] = {}

        def content(url: re.Match[str]) -> str:
            name = posixpath.normpath(posixpath.join(posixpath.dirname(origin), unquote(url[0])))
            if name not in self.page.files or name == self.page.name:
                return url[0]
            if not name.startswith("assets/"):
                return name
            look, used = self._file(name)
            assets.update(used)
            return look

        return digest(_URL.sub(content, text).encode(errors="replace")), assets

    def _file(self, name: str) -> tuple[str, dict[str, str]]:
        if name not in self._files:
            self._files[name] = "", {}  # ends a cycle of imports
            content = self.page.files[name]
            if isinstance(content, Path):
                look = answer("content", str(content))
                self._files[name] = look, {self.name(content): look}
            else:
                text = content.decode(errors="replace")
                if name.endswith(".css"):
                    for _ in range(2):  # comments, and then the spaces that stood around them
                        text = _CSS_NOISE.sub(r"\1\2\3", _SPACE.sub(" ", text)).strip()
                look, assets = self._with_files(text, name)
                self._files[name] = look, {**assets, name.removeprefix("assets/"): look}
        return self._files[name]


def _frames(match: re.Match[str]) -> str:
    """A figure's frames count as they are drawn, however their pieces are shared."""
    data = json.loads(unescape(match[1]))
    drawn = [
        [
            digest("".join("".join(data["pieces"][a:b]) for a, b in _pairs(spans)).encode())
            for spans, _ in run
        ]
        for run in data["runs"]
    ]
    return f' data-frames="{digest(repr((drawn, data["sliders"])).encode())}"'


def _pairs(spans: list[int]) -> list[tuple[int, int]]:
    return list(zip(spans[::2], spans[1::2], strict=True))
