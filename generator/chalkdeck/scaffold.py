"""`new`: a starter project, or a copy of the course."""

import json
import re
import shutil
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit

from chalkdeck.diagnostics import UserError
from chalkdeck.resources import COURSE, PACKAGE

_STARTER = PACKAGE / "starter"
# Packaging tools treat dot-files specially, so these are stored under plain names.
_COMMON = {
    "README.md": "README.md",
    "gitignore": ".gitignore",
    "project.toml": "pyproject.toml",
    "pages.yml": ".github/workflows/pages.yml",
}


def scaffold(folder: Path, course: bool) -> None:
    if folder.exists() and (not folder.is_dir() or any(p.name != ".git" for p in folder.iterdir())):
        raise UserError(f"{folder} already exists and is not empty")
    origin = COURSE if course else _STARTER
    for name in ("slides", "algorithms"):
        shutil.copytree(
            origin / name,
            folder / name,
            ignore=shutil.ignore_patterns("__pycache__", ".*"),
            copy_function=shutil.copyfile,  # an installed package may be read-only
        )
    for name, target in _COMMON.items():
        (folder / target).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(_STARTER / name, folder / target)
    if source := installed_from():
        workflow = folder / _COMMON["pages.yml"]
        workflow.write_bytes(workflow.read_bytes().replace(b"|| ''", f"|| '{source}'".encode()))


def installed_from() -> str:
    """The remote git revision that this copy was installed from, as pip takes it; or else ""."""
    try:
        record = json.loads(metadata.distribution("chalkdeck").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return ""
    url, origin = urlsplit(record.get("url", "")), record.get("vcs_info", {})
    if origin.get("vcs") != "git" or url.scheme not in ("https", "ssh"):
        return ""
    # A workflow has no SSH key, and a password must not be committed.
    host = url.netloc.rpartition("@")[2] if url.scheme == "https" else url.hostname
    inside = f"#subdirectory={record['subdirectory']}" if "subdirectory" in record else ""
    source = f"git+https://{host}{url.path}@{origin['commit_id']}{inside}"
    return source if re.fullmatch(r"[\w+:/.@~%#=-]+", source) else ""
