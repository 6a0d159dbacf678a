"""The files that a page names: the project's own, and those that ship with chalkdeck."""

import base64
import posixpath
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from urllib.parse import quote, unquote
lazy import mimetypes

from chalkdeck.diagnostics import Diagnostic, Finding
from chalkdeck.project import MANIFEST, PRIVATE_MARK, Project, Unreadable
from chalkdeck.render.fonts import Lettering
from chalkdeck.resources import TEMPLATES

Files = dict[str, bytes | Path]  # a Path is copied, so that a video is never held in memory
Report = Callable[[Finding], None]

_REMOTE = re.compile(r"\s*(?:(?!file:)[a-z][a-z0-9+.-]+:|//|[#?]|$)", re.IGNORECASE)
_CSS_URL = re.compile(
    r"""/\*.*?(?:\*/|\Z)
      | @import\s*(?P<iq>["'])(?P<import>[^\n]*?)(?P=iq)
      | url\(\s*(?:(?P<q>["'])(?P<quoted>[^\n]*?)(?P=q)|(?P<bare>[^()"'\n]*?))\s*\)""",
    re.DOTALL | re.VERBOSE | re.IGNORECASE,
)
_PLAIN = " !$()*+,/:;=?@[]^`{|}"  # these mean nothing in a data: URL, an attribute or a CSS string
_HTML_URL = re.compile(
    rb"""<!--.*?(?:-->|\Z)
      | \b(?:src|href|poster)=(?:["']([^"'<>]+)["']|([\w./%-]+\.\w+)(?=[\s>]))
      | \burl\(["']?([^"'()<>\n]+)["']?\)""",
    re.DOTALL | re.VERBOSE,
)
_PAGES = (".html", ".htm")
_MAX_NESTING = 20  # of pages inside a one-file export


def is_local(url: str) -> bool:
    return not _REMOTE.match(url)


def split_url(url: str) -> tuple[str, str]:
    """The file's name, decoded, and the query or fragment after it."""
    name = re.split("[?#]", url.strip(), maxsplit=1)[0]
    return unquote(name.removeprefix("file://")), url.strip()[len(name) :]


def relative_url(target: str, origin: str) -> str:
    """The URL of one output file as seen from another."""
    return quote(posixpath.relpath(f"/{target}", posixpath.dirname(f"/{origin}")))


class Assets:
    """Collects one page's files, and gives the URL of each. With `inline`, a URL holds its file."""

    def __init__(self, project: Project, page: str, inline: bool) -> None:
        self.project, self.page, self.inline = project, page, inline
        self.files: Files = {}
        self.diagnostics: list[Diagnostic] = []  # those inside stylesheets
        self.lettering: Lettering | None = None  # if set, fonts that it does not need are left out
        self.held: dict[str, int] = {}  # the long data: URLs that an element has, numbered
        self._open_pages: list[tuple[Path, Report, str]] = []  # embedded, and not yet gone through

    def url(self, url: str, folders: tuple[Path, ...], report: Report, origin: str = "") -> str:
        """Where the output has the file that an author named. Raises Unreadable."""
        if not is_local(url):
            return url
        name, suffix = split_url(url)
        try:
            located = self.project.locate(name, *folders)
        except Unreadable as error:
            try:  # a name may really hold "#", "?" or "%20"
                located, suffix = self.project.locate(url.strip(), *folders), ""
            except Unreadable:
                raise error from None
        if located.finding:
            report(located.finding)
        if self.inline:  # a data: URL can take a fragment, but no query
            suffix = "".join(suffix.partition("#")[1:])
        return self._url_of(self._add_own(located.path), origin or self.page) + suffix

    def css(self, source: str, folder: Path, report: Callable[[Finding, int], None]) -> str:
        """CSS that stands in the page itself, with its files collected."""
        return self._own_css(source, folder, report, self.page)

    def bundled(self, name: str) -> str:
        """The URL of a file below templates/."""
        return self._url_of(self._add_bundled(name), self.page)

    def generated(self, name: str, content: bytes) -> str:
        self.files[f"chalkdeck/{name}"] = content
        return self._url_of(f"chalkdeck/{name}", self.page)

    def _url_of(self, name: str, origin: str) -> str:
        if not self.inline:
            return relative_url(name, origin)
        content = self.files[name]
        data = content if isinstance(content, bytes) else content.read_bytes()
        if name.endswith(".css") or (name.startswith("chalkdeck/") and name.endswith(".js")):
            # Base64 would add a third, and to the fonts in a stylesheet a second time.
            return f"data:{media_type(name)};charset=utf-8,{quote(data, safe=_PLAIN)}"
        return f"data:{media_type(name)};base64,{base64.b64encode(data).decode()}"

    def _add_own(self, path: Path) -> str:
        kind = path.suffix.lower()
        if kind == ".md":
            raise Unreadable(f"{path.name!r} is Markdown, whose source is never published")
        if kind in _PAGES and self._is_private(path):
            hint = "link to the deck's Markdown file"
            raise Unreadable(f"{path.name!r} is from a build, which holds speaker notes", hint)
        # Web hosts leave out dot-paths.
        parts = (re.sub(r"^\.", "dot.", part) for part in path.relative_to(self.project.root).parts)
        name = "/".join(("assets", *parts))
        if name in self.files:
            return name
        self.files[name] = b""  # ends a cycle of imports

        def report(finding: Finding, offset: int = 0) -> None:
            self.diagnostics.append(finding.at(path, 1 + offset))

        try:
            if kind == ".css":
                source = self.project.read_text(path)
                self.files[name] = self._own_css(source, path.parent, report, name).encode()
            elif kind in _PAGES:
                self._add_page(path, report, name)
            else:
                self.files[name] = path
        except Unreadable:
            del self.files[name]
            raise
        return name

    def _is_private(self, path: Path) -> bool:
        folders = path.parents[: path.parents.index(self.project.root)]
        return any(
            self.project.is_file(folder / MANIFEST) and self.project.is_file(folder / PRIVATE_MARK)
            for folder in folders
        )

    def _add_page(self, path: Path, report: Report, name: str) -> None:
        """A manual's pages link on by the hundred, so they queue unless one must hold the next."""
        if self.inline and len(self._open_pages) >= _MAX_NESTING:
            message = f"pages link on from here more than {_MAX_NESTING} deep"
            report(Finding("warning", message, "one file cannot hold them: export a site"))
            return
        self._open_pages.append((path, report, name))
        if self.inline:
            self.files[name] = self._own_html(path, report, name)
            self._open_pages.pop()
        elif len(self._open_pages) == 1:
            for page in self._open_pages:  # which grows meanwhile
                self.files[page[2]] = self._own_html(*page)
            self._open_pages.clear()

    def _own_css(
        self, source: str, folder: Path, report: Callable[[Finding, int], None], origin: str
    ) -> str:
        def resolve(url: str, position: int) -> str:
            def here(finding: Finding) -> None:
                report(finding, source.count("\n", 0, position))

            try:
                return self.url(url, (folder,), here, origin)
            except Unreadable as error:
                here(Finding("warning", error.message, error.hint))
                return "data:,"

        return _rewrite_css(source, resolve)

    def _own_html(self, path: Path, report: Report, origin: str) -> bytes:
        """An embedded page brings along the files that it names."""

        def resolve(match: re.Match[bytes]) -> bytes:
            written = match[1] or match[2] or match[3] or b""
            url = written.decode(errors="replace")
            if not is_local(url):
                return match[0]
            try:
                found = self.url(url, (path.parent,), report, origin)
            except Unreadable:
                return match[0]  # it may be text in a script, and the page is not ours to judge
            before, _, after = match[0].rpartition(written)
            return before + found.encode() + after

        return _HTML_URL.sub(resolve, self.project.read_bytes(path))

    def _add_bundled(self, name: str) -> str:
        target = f"chalkdeck/{name.removeprefix('vendor/')}"
        if target in self.files:
            return target
        self.files[target] = _template(name)
        if name.endswith(".css"):
            source, needs = _bundled_css(name)
            targets = {url: self._add_bundled(need) for url, need in needs.items()}
            if self.inline:
                source = self.lettering.prune(source) if self.lettering else source
                css = _rewrite_css(source, lambda url, _: self._url_of(targets[url], target))
                self.files[target] = css.encode()
        return target


def media_type(name: str) -> str:
    return _media_types().get(posixpath.splitext(name)[1].lower(), "application/octet-stream")


@cache
def _media_types() -> dict[str, str]:
    # A new table, as the shared one takes wrong types from the Windows registry.
    known = {".woff2": "font/woff2", ".woff": "font/woff", ".webp": "image/webp"}
    return mimetypes.MimeTypes().types_map[True] | known


@cache
def _template(name: str) -> Path:
    return TEMPLATES / name


@cache
def _bundled_css(name: str) -> tuple[str, dict[str, str]]:
    """A stylesheet of ours, and the file below templates/ for each URL in it."""
    source = _template(name).read_text("utf-8")
    urls = [_css_url(match) for match in _CSS_URL.finditer(source)]
    folder = posixpath.dirname(name)
    return source, {url: posixpath.normpath(f"{folder}/{url}") for url in urls if is_local(url)}


def _css_url(match: re.Match[str]) -> str:
    return match["import"] or match["quoted"] or match["bare"] or ""


def _rewrite_css(source: str, resolve: Callable[[str, int], str]) -> str:
    def replace(match: re.Match[str]) -> str:
        if not is_local(url := _css_url(match)):
            return match[0]
        found = resolve(re.sub(r"\\(\W)", r"\1", url), match.start())
        return f'{"@import " if match["import"] else ""}url("{found}")'

    return _CSS_URL.sub(replace, source)
