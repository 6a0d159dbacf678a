"""A record of what a clean build read and wrote, so that the next can see that nothing changed.

The project's files and the output are compared by content, never by time.
"""

import json
import os
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from typing import Any

from chalkdeck.compute import environment
from chalkdeck.pipeline import Pipeline, Site
from chalkdeck.project import MANIFEST, PRIVATE_MARK, Project
from chalkdeck.resources import PACKAGE, TEMPLATES
from chalkdeck.results import Box, Request
from chalkdeck.worker.evidence import answer, digest
from chalkdeck.write import holds, write_file


def unchanged(pipeline: Pipeline, out: Path) -> str | None:
    """The last build's summary, if building again would write what `out` already holds."""
    try:
        receipt = json.loads(_path(pipeline).read_bytes())
        project = Project(pipeline.root)
        if not all(project.observe(*question) == seen for question, seen in receipt["seen"]):
            return None
        if receipt["job"] != _job(pipeline, out):
            return None
        stamps = {_request(*fields): stamp for fields, stamp in receipt["computed"]}
        if {r: o.stamp for r, o in pipeline.computer.cached(stamps).items()} != stamps:
            pipeline.computer.warm()  # there is work for it, so it starts while decks are read
            return None
        written = all(answer("content", str(out / n)) == d for n, d in receipt["written"].items())
        copied = all(holds(out / name, Path(source)) for name, source in receipt["copied"].items())
        return str(receipt["summary"]) if written and copied else None
    except OSError, ValueError, LookupError, TypeError:  # missing or damaged
        return None


def record(pipeline: Pipeline, out: Path, site: Site, summary: str) -> None:
    files = site.files()
    outcomes = {r: o for page in site.pages for used in page.computed for r, o in used.items()}
    written = {name: digest(data) for name, data in files.items() if isinstance(data, bytes)}
    receipt = {
        "job": _job(pipeline, out),
        "seen": list(site.seen.items()),
        "computed": [(astuple(request), outcome.stamp) for request, outcome in outcomes.items()],
        "written": written | {n: answer("content", str(out / n)) for n in (MANIFEST, PRIVATE_MARK)},
        "copied": {name: path for name, path in files.items() if isinstance(path, Path)},
        "summary": summary,
    }
    with suppress(OSError):  # a cache that cannot be written only makes the next build slower
        write_file(_path(pipeline), json.dumps(receipt, default=str).encode())
        write_file(_path(pipeline).with_name(".gitignore"), b"*\n")


def _path(pipeline: Pipeline) -> Path:
    return Project(pipeline.root).cache / "last-build.json"


def _job(pipeline: Pipeline, out: Path) -> list[str]:
    return [str(pipeline.source), str(out.resolve()), environment.fingerprint(), _program()]


def _program() -> str:
    """Our own code and templates, which in a checkout change without a new version."""
    stamps = []
    for top in (PACKAGE, TEMPLATES):
        for folder, inner, names in os.walk(top):
            inner[:] = sorted(set(inner) - {"__pycache__", "node_modules", "fonts", "course"})
            for name in sorted(names):
                status = os.stat(f"{folder}/{name}")  # noqa: PTH116 (paths are slow to make)
                stamps.append((name, status.st_size, status.st_mtime_ns))
    return digest(ascii(stamps).encode())


def _request(*fields: Any) -> Request:
    kind, name, args, folder, box, *rest = fields
    return Request(kind, name, tuple(map(tuple, args)), Path(folder), box and Box(*box), *rest)
