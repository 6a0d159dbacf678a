"""Imports the project's code afresh for each job, from source, noting every place it looked."""

import importlib
import os
import sys
import warnings
from functools import lru_cache
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    ExtensionFileLoader,
    FileFinder,
    ModuleSpec,
    SourceFileLoader,
)
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path, PurePosixPath
from types import CodeType, ModuleType

from chalkdeck.worker.evidence import digest
from chalkdeck.worker.inputs import is_library, note, unwatched

_found: set[str] = set()  # the names of modules that may be the project's
extensions: set[str] = set()  # compiled modules of the project, which cannot be unloaded


def install() -> None:
    sys.dont_write_bytecode = True
    sys.path_hooks.insert(0, _Finder)
    for folder in list(sys.path_importer_cache):
        if not is_library(folder):
            del sys.path_importer_cache[folder]
    # Editable installs may bring finders of their own, which make the standard loader.
    SourceFileLoader.get_code = _get_code  # type: ignore[method-assign, assignment]


def load(root: Path, path: str, source: str) -> ModuleType:
    """Run `source` as the module at `path`, with none of the project's modules loaded before."""
    forget()
    file = root / path
    # Siblings come last, so that a figure module named after a library does not hide it.
    sys.path[:] = [str(root), *sys.path, str(file.parent)]
    name = ".".join(PurePosixPath(path).with_suffix("").parts)
    package = name.rpartition(".")[0]
    if (file.parent / "__init__.py").is_file() and package and "." not in path.removesuffix(".py"):
        importlib.import_module(package)
        if name in sys.modules:
            return sys.modules[name]
    spec = spec_from_file_location(name, file)
    assert spec is not None
    sys.modules[name] = module = module_from_spec(spec)
    _found.add(name)
    exec(_compiled(source, str(file)), vars(module))
    return module


def forget() -> None:
    """Unload the project's modules. Libraries stay, since importing them is slow."""
    with unwatched():
        for name in sorted(_found, reverse=True):  # a namespace package looks at its parent
            members = getattr(sys.modules.get(name), "__dict__", {})
            places = [members.get("__file__"), *members.get("__path__", ())]
            if not any(place and is_library(place) for place in places):
                sys.modules.pop(name, None)
    _found.clear()
    for folder, finder in list(sys.path_importer_cache.items()):
        if finder is None or isinstance(finder, _Finder):
            del sys.path_importer_cache[folder]


class _Finder(FileFinder):
    """Relies on the few names that could be a module, and not on the whole of its folder."""

    def __init__(self, folder: str) -> None:
        folder = os.path.abspath(folder)  # noqa: PTH100
        with unwatched():
            if is_library(folder) or Path(folder).is_file():
                raise ImportError("not a folder of the project")
        loaders = (ExtensionFileLoader, EXTENSION_SUFFIXES), (SourceFileLoader, [".py"])
        super().__init__(folder, *loaders)

    def find_spec(self, fullname: str, target: ModuleType | None = None) -> ModuleSpec | None:
        if fullname in sys.stdlib_module_names:
            return None  # which of these are already loaded depends on earlier jobs
        stem = os.path.join(self.path, fullname.rpartition(".")[2])  # noqa: PTH118
        with unwatched():
            spec = super().find_spec(fullname, target)
        origin = spec.origin if spec else None
        for candidate in (stem + ".py", stem + os.sep + "__init__.py"):
            if candidate != origin:
                note("presence", candidate)
        if origin is None:
            note("presence", stem)
        elif not origin.endswith(".py"):
            note("content", origin)
            extensions.add(fullname)
        if spec:
            _found.add(fullname)
        return spec


_library_code = SourceFileLoader.get_code


def _get_code(self: SourceFileLoader, fullname: str) -> CodeType | None:
    """Python trusts a stale .pyc of the same size and time, so the project's are never read."""
    if is_library(self.path):
        return _library_code(self, fullname)
    _found.add(fullname)
    with unwatched():
        source = Path(self.path).read_bytes()
    note("content", self.path, digest(source))
    return _compiled(source, self.path)


def _compiled(source: str | bytes, path: str) -> CodeType:
    code, caught = _compile(source, path)
    for warning in caught:  # every job gets them, and not only the first in this process
        warnings.warn_explicit(warning.message, warning.category, path, warning.lineno)
    return code


@lru_cache(maxsize=256)
def _compile(source: str | bytes, path: str) -> tuple[CodeType, list[warnings.WarningMessage]]:
    with warnings.catch_warnings(record=True) as caught:
        return compile(source, path, "exec", dont_inherit=True), caught
