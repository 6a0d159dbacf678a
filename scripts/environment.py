"""Give a checkout its own virtual environment, so that one command works on a fresh machine."""

import hashlib
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECIPE = ["pyproject.toml", "templates/package-lock.json", "scripts/hatch_build.py"]


def enter(extra: str, needs: str) -> None:
    """Return if this Python has the checkout and the module `needs`; else rerun inside .venv."""
    spec = find_spec("chalkdeck")
    installed = spec and spec.origin and Path(spec.origin).resolve().is_relative_to(ROOT)
    if installed and find_spec(needs):
        return
    if Path(sys.prefix).resolve() == VENV.resolve():
        sys.exit(f"{VENV} is incomplete: delete it and run this command again")
    prepare(extra)
    command = [str(PYTHON), *sys.orig_argv[1:]]
    if os.name == "nt":  # exec would hand the console back while the child still runs
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def prepare(extra: str) -> None:
    needed = (ROOT / ".python-version").read_text("utf-8").strip()
    if sys.version_info < tuple(map(int, needed.split("."))):  # before it makes a useless .venv
        sys.exit(f"chalkdeck needs Python {needed} or later. Use that, or `uv run`.")
    digest = hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in RECIPE)).hexdigest()
    stamp = VENV / f"installed-{extra}-{digest[:16]}"
    if stamp.exists() and (ROOT / "templates/vendor").exists():
        return
    print(f"Setting up {VENV.name} (needs the network once)...", file=sys.stderr)
    steps = [] if PYTHON.exists() else [[sys.executable, "-m", "venv", str(VENV)]]
    steps += [
        [str(PYTHON), "-m", "ensurepip"],  # an environment made by uv has no pip
        [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".[{extra}]"],
    ]
    for step in steps:
        if subprocess.call(step, cwd=ROOT, stdout=subprocess.DEVNULL):
            sys.exit(f"Set-up failed at: {' '.join(step)}")
    stamp.touch()
