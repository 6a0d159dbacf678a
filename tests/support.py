"""What the tests share: a project on disk, the command line, and a deck in a browser."""

import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
COMMAND = [sys.executable, "-m", "chalkdeck"]

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the sample decks are not here")


class Workspace:
    def __init__(self, root):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)
        self.write("pyproject.toml", "")

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode()
        )
        return path

    def read(self, name):
        return (self.root / name).read_text("utf-8")

    def run(self, *arguments, status=0, env=None):
        """Run chalkdeck in the project, and expect this exit status (None accepts any)."""
        done = subprocess.run(
            [*COMMAND, *map(str, arguments)],
            cwd=self.root,
            env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
        assert status in (None, done.returncode), done.stderr
        return done

    def build(self, markdown, figures=None):
        """Build one deck with no warnings, and give its page's path."""
        self.write("deck.md", markdown)
        if figures:
            self.write("figures.py", figures)
        self.run("build", "deck.md", "--strict")
        return self.root / "site/index.html"


class Tab:
    """A browser page that records errors, and records and refuses requests to other hosts."""

    def __init__(self, context):
        self.errors, self.remote = [], []
        context.route(lambda url: url.startswith("http") and "//127.0.0.1" not in url, self._refuse)
        self.page = context.new_page()
        self.page.set_default_timeout(30_000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))

    def _refuse(self, route):
        self.remote.append(route.request.url)
        route.abort()

    def open(self, target, suffix=""):
        self.page.goto("about:blank")
        self.page.goto((target.as_uri() if isinstance(target, Path) else target) + suffix)
        self.page.wait_for_selector(".reveal.ready", state="attached")
        self.page.evaluate("chalkdeck.settle([Reveal.getCurrentSlide()])")
        return self.page

    def press(self, key, times=1):
        for _ in range(times):
            self.page.keyboard.press(key)

    def text(self):
        """What can be read on the slide that is showing."""
        return " ".join(self.page.evaluate("Reveal.getCurrentSlide().innerText").split())
