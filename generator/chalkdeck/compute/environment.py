"""A fingerprint of all that a result depends on outside the project."""

import contextlib
import os
import site
import sys
from functools import cache

from chalkdeck.resources import PACKAGE
from chalkdeck.worker.evidence import digest


def fingerprint() -> str:
    """The names of installed packages' records hold their versions, so listing them is enough."""
    folders = {*site.getsitepackages(), *(p for p in sys.path if p.endswith("-packages"))}
    installed: list[str] = []
    for folder in folders:
        with contextlib.suppress(OSError):
            names = os.listdir(folder)  # noqa: PTH208
            installed += [name for name in names if name.endswith((".dist-info", ".egg-info"))]
    return digest(repr((sys.version, sys.platform, _engine(), sorted(installed))).encode())


@cache
def _engine() -> str:
    """Our own code holds the style, and in a checkout it changes without a new version."""
    files = [PACKAGE / f"{name}.py" for name in ("authoring", "palette", "results")]
    files += [PACKAGE / "compute" / "outline.py", *sorted((PACKAGE / "worker").glob("*.py"))]
    return digest(b"".join(file.read_bytes() for file in files))
