"""The output folder. Only files that a build wrote are ever replaced or deleted."""

import filecmp
import os
import shutil
from collections.abc import Mapping, Set
from contextlib import suppress
from pathlib import Path

from chalkdeck.diagnostics import UserError
from chalkdeck.project import MANIFEST, PRIVATE_MARK


def write_site(
    out: Path,
    files: Mapping[str, bytes | Path],
    *,
    private: bool,
    keep_others: bool = False,
    spared: Set[str] = frozenset(),
) -> None:
    """Make `out` hold `files`. A `private` folder has speaker notes, so git is kept out of it.

    `keep_others` spares what earlier builds wrote, for a deck that keeps its last good output.
    `spared` names some of those files.
    """
    if private:
        files = {**files, PRIVATE_MARK: b"# This folder holds speaker notes.\n*\n"}
    if out.exists() and not out.is_dir():
        raise UserError(f"{out} is a file, not a folder")
    # In this order, a file that another build has just written is already on its list.
    present = [name for name in files if os.path.lexists(out / name)]
    listed = _listed(out)
    if not private:
        refuse_private(out)
    _check_way(out, files, [name for name in present if name not in listed], listed)

    if not listed >= files.keys():
        _write_manifest(out, listed | files.keys())  # first, so that Ctrl-C leaves none unlisted
    stale = set() if keep_others else listed - files.keys() - spared
    for name in stale:
        _delete(out, name)
    # Pages last: one that is opened meanwhile finds all that it names.
    for name in sorted(files, key=lambda name: name.endswith(".html")):
        write_file(out / name, files[name])
    if stale:
        _write_manifest(out, (listed - stale) | files.keys())


def refuse_private(folder: Path) -> None:
    for each in (folder.resolve(), *folder.resolve().parents):
        if PRIVATE_MARK in _listed(each):
            raise UserError(
                f"{each} holds a build with speaker notes, so a hand-out cannot go there. "
                "Choose another folder with -o."
            )


def write_file(path: Path, content: bytes | Path) -> None:
    """Replace one file in a single step, unless it already has this content."""
    if holds(path, content):
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".chalkdeck-{os.getpid()}.partial")
    try:
        if isinstance(content, bytes):
            partial.write_bytes(content)
        else:
            shutil.copyfile(content, partial)
        partial.replace(path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise


def holds(path: Path, content: bytes | Path) -> bool:
    try:
        if isinstance(content, bytes):
            return path.stat().st_size == len(content) and path.read_bytes() == content
        filecmp.clear_cache()  # it would trust an unchanged size and time
        return filecmp.cmp(path, content, shallow=False)
    except OSError:
        return False


def _check_way(
    out: Path, files: Mapping[str, object], unlisted: list[str], listed: set[str]
) -> None:
    # A file system that ignores case shows a renamed file of ours under its new name too.
    folded = {name.casefold(): name for name in listed}
    for name in unlisted:
        twin = out / folded.get(name.casefold(), MANIFEST)
        if not (twin.exists() and (out / name).exists() and twin.samefile(out / name)):
            raise UserError(
                f"{out / name} is in the way, and chalkdeck did not write it. "
                "Move it, or choose another folder with -o."
            )
    for folder in {(out / name).parent for name in files}:
        if not folder.resolve().is_relative_to(out.resolve()):
            raise UserError(f"{folder} is a link that leads out of {out}")


def _listed(out: Path) -> set[str]:
    try:
        lines = (out / MANIFEST).read_text("utf-8", errors="replace").split("\n")
    except FileNotFoundError, NotADirectoryError:
        return set()
    return {line for line in lines if line and "\0" not in line}


def _write_manifest(out: Path, names: set[str]) -> None:
    write_file(out / MANIFEST, "".join(f"{name}\n" for name in sorted(names)).encode())


def _delete(out: Path, name: str) -> None:
    root = out.resolve()
    path = (out / name).parent.resolve() / Path(name).name
    if root not in path.parents or path.is_dir():  # the list is only a file, and can be edited
        return
    path.unlink(missing_ok=True)
    with suppress(OSError):  # ends at the first folder that still holds something
        for folder in path.parents[: path.parents.index(root)]:
            folder.rmdir()
