"""`new`: a starter project, or a copy of the course."""

import shutil
from pathlib import Path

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
