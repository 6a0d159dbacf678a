"""Finds the function that a request names, and describes the job that would compute it."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path

from chalkdeck.compute import outline
from chalkdeck.compute.arguments import Refusal, bind
from chalkdeck.compute.outline import Function
from chalkdeck.compute.store import Key, Shelf
from chalkdeck.diagnostics import suggest
from chalkdeck.results import Request
from chalkdeck.worker.evidence import digest
from chalkdeck.worker.wire import Job


@dataclass(frozen=True)
class _Module:
    path: str  # from the root
    source: str
    functions: dict[str, Function]


class Catalogue:
    """One look at a project's figure modules: each is read once."""

    def __init__(self, root: Path, shelf: Shelf, environment: str) -> None:
        self._root, self._shelf, self._environment = root, shelf, environment
        self._modules: dict[tuple[Path, str], _Module | Refusal | None] = {}
        self._folders: dict[Path, list[Path]] = {}

    def resolve(self, request: Request) -> tuple[Key, Job]:
        """Raises Refusal."""
        module, name = self._find(request)
        function = module.functions[name]
        title = f"{request.kind} {request.name!r}"
        if function.fault:
            raise Refusal(f"{title} at {module.path}:{function.line}: {function.fault}")
        args = bind(title, function, request.args)
        box, still = (request.box, request.still) if request.kind == "figure" else (None, False)
        key = Key.of((module.path, name, args, box, still), function.fingerprint, self._environment)
        return key, Job(
            request.kind,
            str(self._root),
            module.path,
            module.source,
            name,
            function.line,
            tuple(function.keyed),
            args,
            box,
            still,
            request.timeout,
        )

    def _find(self, request: Request) -> tuple[_Module, str]:
        prefix, _, name = request.name.rpartition(".")
        hint = ""
        for folder in self._upward(request.folder):
            module = self._module(folder, prefix)
            if isinstance(module, Refusal):
                raise module
            if module and (function := module.functions.get(name)):
                if function.kind == request.kind:
                    return module, name
                hint = hint or (
                    f"it is a {function.kind}: write {function.kind}:{request.name}"
                    if function.kind
                    else f"put @{request.kind} above it, at {module.path}:{function.line}"
                )
        raise Refusal(f"no {request.kind} named {request.name!r}", hint or self._nearest(request))

    def _nearest(self, request: Request) -> str:
        known = set(self._names(request))
        last = request.name.rpartition(".")[2]
        if elsewhere := sorted(name for name in known if name.rpartition(".")[2] == last):
            return f"did you mean {elsewhere[0]!r}?"
        if not known:
            where = "figures.py or figures/MODULE.py, beside the deck or above it"
            return f"a {request.kind} is a function marked @{request.kind} in {where}"
        return suggest(request.name, known, f"{request.kind}s")

    def _names(self, request: Request) -> Iterator[str]:
        for folder in self._upward(request.folder):
            files = (folder / "figures").rglob("*.py")
            paths = [file.relative_to(folder / "figures").with_suffix("") for file in files]
            for prefix in ("", *(".".join(path.parts) for path in paths)):
                if isinstance(module := self._module(folder, prefix), _Module):
                    for name, function in module.functions.items():
                        if function.kind == request.kind:
                            yield f"{prefix}.{name}" if prefix else name

    def _upward(self, start: Path) -> list[Path]:
        if start not in self._folders:
            real = start.resolve()
            inside = [f for f in (real, *real.parents) if f.is_relative_to(self._root)]
            self._folders[start] = inside or [self._root]
        return self._folders[start]

    def _module(self, folder: Path, prefix: str) -> _Module | Refusal | None:
        if (folder, prefix) not in self._modules:
            self._modules[folder, prefix] = self._read(folder, prefix)
        return self._modules[folder, prefix]

    def _read(self, folder: Path, prefix: str) -> _Module | Refusal | None:
        parts = prefix.split(".") if prefix else []
        if not all(part.replace("-", "").replace("_", "").isalnum() for part in parts):
            return None
        if any(part.startswith("_") for part in parts):
            return None
        file = folder.joinpath("figures", *parts).with_suffix(".py")
        path = file.relative_to(self._root).as_posix()
        try:
            if file.name not in os.listdir(file.parent) or not file.is_file():  # noqa: PTH208
                return None  # the listing tells letter case apart on every system
        except OSError:
            return None
        if not file.resolve().is_relative_to(self._root):
            return Refusal(f"{path} is outside the project", "copy it into the project")
        try:
            data = file.read_bytes()
            source = decode_source(data)
            return _Module(path, source, self._outline(path, digest(data), source))
        except OSError as error:
            return Refusal(f"cannot read {path}: {error.strerror}")
        except SyntaxError as error:
            message = f"{path}:{error.lineno or 1}: {type(error).__name__}: {error.msg}"
            return Refusal(message, (error.text or "").strip())
        except (ValueError, RecursionError, MemoryError) as error:
            return Refusal(f"{path}:1: cannot be read as Python: {error}")

    def _outline(self, path: str, content: str, source: str) -> dict[str, Function]:
        key = Key.of(path, content, self._environment)
        for functions in self._shelf.get(key, lambda data: outline.from_data(json.loads(data))):
            return functions
        functions = outline.outline(source)
        self._shelf.put(key, "outline", json.dumps(outline.to_data(functions)).encode(), functions)
        return functions
