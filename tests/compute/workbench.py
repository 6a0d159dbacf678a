"""A small project on disk, with a Computer that counts the jobs it really runs."""

import os
import re
import textwrap

from chalkdeck.compute import Computer
from chalkdeck.results import Box, Request

BOX = Box(width=800, height=450, font=22, control=48)
HEAD = "import numpy as np\nfrom chalkdeck import figure, show, slider, steps, value\n"


class Workbench:
    def __init__(self, root, **options):
        self.root = root.resolve()
        self.ran = 0
        self.computer = Computer(self.root, progress=self._count, **options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.computer.close()

    def _count(self, done, total):
        self.ran = total

    def write(self, name, text):
        """An edit keeps the file's time, so that only its content can give it away."""
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        os.utime(path, (1_700_000_000, 1_700_000_000))

    def edit(self, name, old, new):
        text = (self.root / name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def module(self, code, name="figures.py"):
        """`code` starts on line 3."""
        self.write(name, HEAD + textwrap.dedent(code).lstrip("\n"))

    def request(self, spec, folder=".", box=BOX, timeout=60, still=False):
        kind, name, query = re.fullmatch(r"(figure|value):([^?]*)\??(.*)", spec).groups()
        args = tuple(tuple(pair.split("=", 1)) for pair in query.split("&") if pair)
        box = box if kind == "figure" else None
        return Request(kind, name, args, self.root / folder, box, timeout, still)

    def run(self, *specs, **options):
        requests = [self.request(spec, **options) for spec in specs]
        self.ran = 0
        outcomes = self.computer.run(requests)
        return [outcomes[request] for request in requests]

    def result(self, spec, **options):
        [outcome] = self.run(spec, **options)
        assert outcome.findings == ()
        return outcome.result

    def error(self, spec, **options):
        [outcome] = self.run(spec, **options)
        [finding] = outcome.findings
        assert outcome.failed and outcome.result is None
        return finding

    def define(self, body, decorator="@figure", argument="ax"):
        """Make `body`, which starts on line 5, the function `f`."""
        body = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
        self.module(f"{decorator}\ndef f({argument}):\n{body}\n")

    def draw(self, body, decorator="@figure", **options):
        self.define(body, decorator)
        return self.result("figure:f", **options)


def texts(drawing, frame=None):
    """The plain text of a frame, in drawing order."""
    return re.findall(r"<text[^>]*>(.*?)</text>", drawing.markup(frame or drawing.runs[0][0]))
