"""The JavaScript that typesets, and what can be learnt from it without running it."""

import json
import re
from functools import cache
from pathlib import Path

from chalkdeck.palette import LIGHT
from chalkdeck.resources import VENDOR

_OURS = (
    "internals",
    "limits",
    "definitions",
    "commands",
    "colours",
    "environments",
    "numbering",
    "pauses",
    "markup",
    "shortcuts",
    "main",
)


@cache
def katex() -> str:
    return (VENDOR / "katex" / "katex.min.js").read_text(encoding="utf-8")


@cache
def mhchem() -> str:
    return (VENDOR / "katex" / "contrib" / "mhchem.min.js").read_text(encoding="utf-8")


@cache
def extensions() -> str:
    """Our scripts as one expression, whose value is the function that answers a batch of jobs."""
    folder = Path(__file__).with_name("js")
    body = "\n".join((folder / f"{name}.js").read_text(encoding="utf-8") for name in _OURS)
    return f'(PALETTE => {{"use strict";\n{body}\nreturn answerAll;}})({json.dumps(list(LIGHT))})'


@cache
def commands() -> frozenset[str]:
    """The names of the built-in commands, such as `\\frac`, which the scripts hold as strings."""
    names = re.findall(r'"\\(\\[a-zA-Z]+)"', katex() + extensions())
    return frozenset([*names, r"\ce", r"\pu"])
