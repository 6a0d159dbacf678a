"""The project's root, its decks, and guarded access to its files."""

import hashlib
import os
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from chalkdeck.diagnostics import Finding, UserError

MANIFEST = ".chalkdeck-files"
PRIVATE_MARK = ".gitignore"  # in an output folder that holds speaker notes
MAX_TEXT_BYTES = 5_000_000
PICTURES = {".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp", ".ico"}
_ROOT_MARKERS = [
    ("pyproject.toml", ".git"),
    ("course.yml", "reveal-md.json", "reveal-md.json5", "mkslides.yml"),
]


class Unreadable(Exception):
    """A file cannot be used. `line` is set if the fault is inside that file."""

    def __init__(self, message: str, hint: str = "", line: int | None = None) -> None:
        super().__init__(message)
        self.message, self.hint, self.line = message, hint, line


@dataclass(frozen=True)
class Located:
    path: Path  # symlinks are resolved
    finding: Finding | None = None  # the name's letter case differs from the file's


@dataclass(frozen=True)
class Project:
    """One build's view of a project: it lists each folder once, so make a new one to look again."""

    root: Path
    # Each question asked of the disk, and a digest of its answer: all that a build depends on.
    seen: dict[tuple[str, ...], str] = field(default_factory=dict, compare=False, repr=False)
    _listings: dict[Path, dict[str, list[str]]] = field(
        default_factory=dict, compare=False, repr=False
    )

    @classmethod
    def around(cls, source: Path) -> Project:
        if not source.exists():
            raise UserError(f"{source} does not exist. `chalkdeck new DIR` starts a project.")
        source = source.resolve()
        start = source if source.is_dir() else source.parent
        home = Path.home().resolve()
        folders = [folder for folder in (start, *start.parents) if not home.is_relative_to(folder)]
        for markers in _ROOT_MARKERS:
            for folder in folders:
                if any((folder / marker).exists() for marker in markers):
                    return cls(folder)
        here = Path.cwd().resolve()
        return cls(here if here in folders else start)

    @property
    def cache(self) -> Path:
        return self.root / ".chalkdeck"

    def decks(self, source: Path) -> list[Path]:
        """The Markdown files that a build of `source` turns into pages."""
        return self._ask(self._decks, source)

    def locate(self, name: str, *folders: Path) -> Located:
        """The file `name` in the first of `folders` that has it, if a deck may use it.

        A leading slash means the root, as on a web server. Raises Unreadable.
        """
        return self._ask(self._locate, name, *folders)

    def read_text(self, path: Path) -> str:
        """A text file with no BOM and with "\\n" line ends. Raises Unreadable."""
        return self._ask(self._read_text, path)

    def read_bytes(self, path: Path) -> bytes:
        return self._ask(self._read_bytes, path)

    def is_file(self, path: Path) -> bool:
        return self._ask(self._is_file, path)

    def observe(self, question: str, *subjects: str) -> str:
        """Ask a question of another build's `seen` again, and give the digest of its answer."""
        with suppress(Unreadable):
            if question == self._locate.__name__:
                self.locate(subjects[0], *map(Path, subjects[1:]))
            else:
                asked = (self._decks, self._read_text, self._read_bytes, self._is_file)
                self._ask({ask.__name__: ask for ask in asked}[question], Path(subjects[0]))
        return self.seen[question, *subjects]

    def _ask[T](self, ask: Callable[..., T], *subjects: str | Path) -> T:
        question, digest = (ask.__name__, *map(str, subjects)), "refused"
        try:
            answer = ask(*subjects)
            data = answer if isinstance(answer, bytes) else ascii(answer).encode()
            digest = hashlib.sha256(data).hexdigest()[:24]
            return answer
        finally:
            if self.seen.setdefault(question, digest) != digest:
                self.seen[question] = "changed during the build"

    def _read_bytes(self, path: Path) -> bytes:
        return self.admit(path).read_bytes()

    def _is_file(self, path: Path) -> bool:
        return os.path.isfile(path)  # noqa: PTH113 (never raises)

    def _decks(self, source: Path) -> list[Path]:
        source = source.resolve()
        if not source.is_dir():
            return [source]
        found = []
        for folder, folders, names in os.walk(source):
            folders[:] = [
                name
                for name in folders
                if not name.startswith(("_", "."))
                and name != "node_modules"
                and not any(Path(folder, name, own).exists() for own in (MANIFEST, "pyvenv.cfg"))
            ]
            found += [
                Path(folder, name)
                for name in names
                if name.lower().endswith(".md")
                and not name.startswith(("_", "."))
                and name.lower() != "readme.md"
            ]
        return sorted(found, key=lambda path: path.as_posix())

    def _locate(self, name: str, *folders: Path) -> Located:
        wanted = Path(name.replace("\\", "/"))
        if wanted.anchor:
            inside = wanted.is_relative_to(self.root)
            wanted = wanted.relative_to(self.root if inside else wanted.anchor)
            folders = (self.root,)
        for folder in folders:
            path = Path(os.path.normpath(folder / wanted))
            if not path.is_relative_to(self.root):
                if folder == folders[0]:
                    raise _outside(name)
                continue
            if (actual := self._spelling(path)) is None:
                continue
            finding = None
            if _composed(actual.as_posix()) != _composed(path.as_posix()):
                spelled = actual.relative_to(self.root).as_posix()
                message = f"{name!r} differs in letter case from the file {spelled!r}"
                finding = Finding("warning", message, "web servers and Linux tell the two apart")
            return Located(self.admit(actual, name), finding)
        if Path(name).is_absolute() and self._is_file(Path(name)):
            raise _outside(name)
        raise Unreadable(f"{name!r} was not found")

    def admit(self, path: Path, name: str = "") -> Path:
        """`path` with symlinks resolved, if it may be published. Raises Unreadable."""
        name = name or path.name
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(self.root):
            raise _outside(name)
        hidden = any(part.startswith(".") for part in real.relative_to(self.root).parts)
        if hidden and real.suffix.lower() not in PICTURES:
            raise Unreadable(f"{name!r} is hidden", "only pictures may come from a dot-path")
        if not real.is_file():
            raise Unreadable(f"{name!r} is not a file")
        return real

    def _read_text(self, path: Path) -> str:
        real = self.admit(path)
        try:
            if real.stat().st_size > MAX_TEXT_BYTES:
                limit = f"{MAX_TEXT_BYTES // 1_000_000} MB"
                raise Unreadable(f"{path.name} is larger than {limit}", "split it up", line=1)
            text = real.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            raise _not_utf8(path, error.object.count(b"\n", 0, error.start) + 1) from None
        except OSError as error:
            raise Unreadable(f"cannot read {path.name}: {error.strerror}") from None
        if "\0" in text:
            raise _not_utf8(path, text.count("\n", 0, text.index("\0")) + 1)
        return text

    def _spelling(self, path: Path) -> Path | None:
        """`path` as the disk spells it, so that every system finds the same file."""
        found = self.root
        for part in path.relative_to(self.root).parts:
            try:
                names = self._listing(found)
            except OSError:
                return None
            spellings = names.get(_composed(part).casefold())
            if not spellings:
                return None
            found /= next((s for s in spellings if _composed(s) == _composed(part)), spellings[0])
        return found

    def _listing(self, folder: Path) -> dict[str, list[str]]:
        if folder not in self._listings:
            names: dict[str, list[str]] = {}
            for path in sorted(folder.iterdir()):
                names.setdefault(_composed(path.name).casefold(), []).append(path.name)
            self._listings[folder] = names
        return self._listings[folder]


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)  # macOS may store accents decomposed


def _outside(name: str) -> Unreadable:
    return Unreadable(f"{name!r} is outside the project", "copy it into the project")


def _not_utf8(path: Path, line: int) -> Unreadable:
    return Unreadable(f"{path.name} is not UTF-8 text", "save it again as UTF-8", line)
