"""A copy of the repository as it was at a commit. The repository itself is only read."""

import os
import shutil
import subprocess
from collections.abc import Set
from contextlib import suppress
from pathlib import Path

from chalkdeck.diagnostics import UserError
from chalkdeck.project import MANIFEST

# Each of these would write inside .git, run a program, or leave files out.
_PLAIN = ["splitIndex=false", "sparseCheckout=false", "fsmonitor=false", f"hooksPath={os.devnull}"]
_FROM_A_HOOK = {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}  # wrong in any other folder
_NO_DATA = {".git", ".chalkdeck", "__pycache__", "node_modules", ".tox", ".nox"}
_LARGEST_COPY = 50_000_000


class Revision:
    def __init__(self, source: Path, name: str) -> None:
        folder = source if source.is_dir() else source.parent
        if not shutil.which("git"):
            raise UserError("diff needs git, which is not on the PATH")
        try:
            self.top = _path(_git(folder, "rev-parse", "--show-toplevel")).resolve()
        except UserError as error:
            raise UserError(f"diff needs a git repository around {source.name}. {error}") from None
        if _succeeds(folder, "check-ignore", "--quiet", "--", str(source)):
            raise UserError(f"git ignores {source.name}, so it has no earlier revision")
        try:
            # In two steps, as a suffix would become a part of a search such as `:/fix`.
            self.commit = self._verified(self._verified(name) + "^{commit}")
        except UserError:
            hint = "Name one commit, branch or tag, such as HEAD, HEAD~1 or main."
            raise UserError(f"{name!r} is not a commit of this repository. {hint}") from None

    def _verified(self, name: str) -> str:
        if name.startswith(("-", "^")):
            raise UserError(name)
        return _git(self.top, "rev-parse", "--verify", "--quiet", name).decode().strip()

    def extract(self, scratch: Path, root: Path, assets: Set[Path]) -> Path:
        """The copy of `root`, below `scratch`. Ignored files have no history: they are today's."""
        tree = scratch / "tree" / self.top.name
        if not root.is_relative_to(self.top):
            raise UserError(f"the project at {root} reaches beyond the repository at {self.top}")
        _check_out(self.top, self.commit, tree, scratch / "index")
        listing = _git(self.top, "ls-files", "-z", "-oi", "--exclude-standard", "--directory")
        for name in filter(None, listing.split(b"\0")):
            path, copy = self.top / os.fsdecode(name), tree / os.fsdecode(name)
            if not copy.parent.resolve().is_relative_to(tree):  # the commit has a link there
                continue
            with suppress(OSError):  # a figure that misses the file will say so
                if path.is_relative_to(root):
                    _borrow(path, copy, assets)
                elif not root.is_relative_to(path):
                    copy.symlink_to(path, path.is_dir())
        return tree / root.relative_to(self.top)


def _check_out(repository: Path, commit: str, tree: Path, index: Path) -> None:
    """Git does it, with an index of our own, so line ends and filters are as in a checkout."""
    tree.mkdir(parents=True, exist_ok=True)
    own = _path(_git(repository, "rev-parse", "--absolute-git-dir"))
    apart = {"GIT_DIR": str(own), "GIT_WORK_TREE": str(tree), "GIT_INDEX_FILE": str(index)}
    _git(tree, "read-tree", "--no-recurse-submodules", commit, **apart)
    _git(tree, "checkout-index", "--all", "--force", **apart)
    entries = _git(tree, "ls-files", "-z", "--stage", **apart).split(b"\0")
    index.unlink(missing_ok=True)
    for entry in entries:
        if entry.startswith(b"160000"):
            facts, _, name = os.fsdecode(entry).partition("\t")
            if (repository / name / ".git").exists():
                _check_out(repository / name, facts.split()[1], tree / name, index)


def _borrow(path: Path, copy: Path, assets: Set[Path]) -> None:
    """A copy, so that old code cannot write to today's file. Only a large data file is linked."""
    if path.name in _NO_DATA or copy.is_symlink() or copy.is_file():
        return
    copy.parent.mkdir(parents=True, exist_ok=True)
    if path.is_symlink():
        copy.symlink_to(path.resolve(), path.is_dir())
    elif path.is_dir():
        is_cache = path.name.startswith(".") and path.name.endswith("_cache")
        marks = (MANIFEST, "pyvenv.cfg", "conda-meta")
        if not is_cache and not any((path / mark).exists() for mark in marks):
            copy.mkdir(exist_ok=True)
            for inner in path.iterdir():
                _borrow(inner, copy / inner.name, assets)
    elif path.is_file():
        if path.stat().st_size > _LARGEST_COPY and path not in assets:
            with suppress(OSError):  # Windows may not allow it
                return copy.symlink_to(path)
        shutil.copyfile(path, copy)


def _git(folder: Path, *arguments: str, **environment: str) -> bytes:
    settings = [part for setting in _PLAIN for part in ("-c", f"core.{setting}")]
    done = subprocess.run(
        ["git", "--no-optional-locks", *settings, *arguments],
        cwd=folder,
        env={k: v for k, v in os.environ.items() if k not in _FROM_A_HOOK} | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    if done.returncode:
        raise UserError(f"Git says: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def _succeeds(folder: Path, *arguments: str) -> bool:
    try:
        _git(folder, *arguments)
    except UserError:
        return False
    return True


def _path(line: bytes) -> Path:
    return Path(os.fsdecode(line.removesuffix(b"\n")))
