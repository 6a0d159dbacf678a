"""Splits TeX into tokens, and says what surrounds each. Nothing is expanded."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

Mode = Literal["math", "name", "text", "raw"]

_TOKEN = re.compile(
    r"(?P<verb>\\verb\*?(?P<mark>[^a-zA-Z*\s]).{0,500}?(?P=mark))"
    r"|(?P<slashes>\\+)(?P<name>[a-zA-Z]+|[^{}$%])?"
    r"|[{}$%]"
)
_ARGUMENT_MODES: dict[str, Mode] = {
    **dict.fromkeys(["operatorname", "mathtt"], "name"),
    **dict.fromkeys(["mbox", "hbox", "fbox", "emph", "tag", "intertext"], "text"),
    **{f"text{font}": "text" for font in ["", "rm", "it", "bf", "sf", "tt", "up", "md", "normal"]},
    **dict.fromkeys(["href", "url", "style", "htmlStyle", "label", "ref", "eqref"], "raw"),
}
_ROW_COMMANDS = {"substack", "displaylines", "matrix", "pmatrix", "cases", "eqalign", "atop"}
_OPENING = re.compile(r"\s*\*?\s*\{")


class Token(NamedTuple):
    """A run of backslashes with the word or sign after it, or a bare `%`."""

    start: int
    end: int
    slashes: int
    name: str
    mode: Mode
    in_rows: bool  # where `\\` ends a row


def scan(tex: str) -> Iterator[Token]:
    mode: Mode = "math"
    environments = 0
    in_rows = False
    outer: list[tuple[Mode, bool]] = []
    argument: tuple[int, Mode, bool] = (-1, mode, False)  # a coming group: its end of `{`, and kind
    dollar: list[int] = []  # the depths at which `$` left text for math
    position = 0
    while match := _TOKEN.search(tex, position):
        position = match.end()
        if match["verb"]:
            continue
        if match["slashes"]:
            slashes, name = len(match["slashes"]), match["name"] or tex[position : position + 1]
            end = match.end("slashes") + len(name)
            yield Token(match.start(), end, slashes, name, mode, in_rows or environments > 0)
            if slashes % 2:
                position = end
            environments += (name == "begin") - (name == "end")
            if (name in _ARGUMENT_MODES or name in _ROW_COMMANDS) and (
                opening := _OPENING.match(tex, end)
            ):
                argument = (opening.end(), _ARGUMENT_MODES.get(name, mode), name in _ROW_COMMANDS)
        elif match[0] == "{":
            outer.append((mode, in_rows))
            if argument[0] == position:
                mode, in_rows = argument[1:]
        elif match[0] == "}":
            if outer:
                mode, in_rows = outer.pop()
        elif match[0] == "%":
            yield Token(match.start(), position, 0, "%", mode, in_rows or environments > 0)
        elif mode == "text":
            mode = "math"
            dollar.append(len(outer))
        elif dollar and dollar[-1] == len(outer):
            mode = "text"
            dollar.pop()
