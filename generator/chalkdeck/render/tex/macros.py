"""Macros that hold for a whole file.

KaTeX does the defining and expanding. This module only finds the definitions, and picks for each
formula those that it needs, so that formulas can be typeset and cached independently.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from chalkdeck.render.tex.job import MAX_LENGTH

# What follows each defining command: n the name, N a name in braces that is not a command,
# o an optional argument, a an argument, p \def's parameter text, = an optional equals sign.
_SIGNATURES = {
    **dict.fromkeys([r"\newcommand", r"\renewcommand", r"\providecommand"], "nooa"),
    **dict.fromkeys([r"\def", r"\gdef", r"\edef", r"\xdef"], "npa"),
    **dict.fromkeys([r"\newenvironment", r"\renewenvironment"], "Nooaa"),
    r"\let": "n=a",
    r"\DeclareMathOperator": "na",
    r"\DeclarePairedDelimiter": "naa",
    r"\definecolor": "Naa",
}
_BOUND_AT_ONCE = (r"\let", r"\edef", r"\xdef")
# LaTeX and MathJax leave these free, so an author's own definition wins even before it is made.
_KATEX_ONLY = re.compile(
    r"\\([RNZ]|[rR]eals|Complex|argm(ax|in)|plim|bm|[bB]ra(ket)?|[kK]et|[sS]et|real|image|empty"
    r"|sub|red|green|blue|orange|gray|purple)"
)
_DEFINING = re.compile("|".join(map(re.escape, _SIGNATURES)))
_TOKEN = re.compile(r"\\[a-zA-Z@]+|\\.|%.*|\S", re.ASCII)
_NAME = re.compile(r"(\\[a-zA-Z@]+|\\[^\\\s])|\{(?=([a-zA-Z][\w* -]{0,40})\})")


class Definition(NamedTuple):
    command: str
    name: str  # `\R`, or a bare word for an environment or a colour
    source: str


def names_in(tex: str) -> frozenset[str]:
    """Everything in `tex` that a definition could have given a meaning."""
    return frozenset(command or word for command, word in _NAME.findall(tex))


def defines(tex: str) -> bool:
    return bool(_DEFINING.search(tex))


@lru_cache(maxsize=1024)
def definitions_in(tex: str) -> tuple[Definition, ...]:
    """The complete definitions, in order. KaTeX reports any that is broken."""
    reader = _Reader(tex)
    found = []
    while command := reader.take():
        if command in _SIGNATURES:
            start = reader.last.start()
            if name := reader.definition(_SIGNATURES[command]):
                found.append(Definition(command, name, tex[start : reader.last.end()]))
    return tuple(found)


class _Reader:
    def __init__(self, tex: str) -> None:
        self._tokens = [match for match in _TOKEN.finditer(tex) if match[0][0] != "%"][::-1]
        self.last: re.Match[str]

    def peek(self) -> str:
        return self._tokens[-1][0] if self._tokens else ""

    def take(self) -> str:
        if not self._tokens:
            return ""
        self.last = self._tokens.pop()
        return self.last[0]

    def argument(self, opening: str = "{", closing: str = "}") -> str | None:
        first = self.take()
        if first != opening:
            return first or None
        depth = 0
        inside: list[str] = []
        while token := self.take():
            if token == closing and depth == 0:
                return "".join(inside)
            depth += (token == "{") - (token == "}")
            inside.append(token)
        return None

    def definition(self, signature: str) -> str | None:
        """Read one to its end and give its name."""
        if self.peek() == "*":
            self.take()
        name = self.argument()
        for part in signature[1:]:
            if part == "a" and self.argument() is None:
                return None
            if part == "o" and self.peek() == "[":
                self.argument("[", "]")
            elif part == "=" and self.peek() == "=":
                self.take()
            elif part == "p":
                while self.peek() not in ("{", ""):
                    self.take()
        return name


class Needs(NamedTuple):
    macros: tuple[tuple[str, str], ...] = ()
    definitions: tuple[tuple[str, str], ...] = ()


class Scope:
    """The definitions of one file, passed in order.

    A name means its latest definition, as in MathJax. Before the first, it means what the settings
    or KaTeX say, and failing that the first definition to come.
    """

    def __init__(self, definitions: Iterable[Definition]) -> None:
        self._all = list(definitions)
        self._mentions = [names_in(definition.source) for definition in self._all]
        self._passed = 0
        self._meaning: dict[str, int] = {}  # a name's definition, as an index
        self._captured: dict[int, list[int]] = {}  # what a \let or \edef saw when it ran
        for index, definition in enumerate(self._all):
            self._meaning.setdefault(definition.name, index)
        self.names = frozenset(self._meaning)

    def advance(self, count: int) -> None:
        for index in range(self._passed, self._passed + count):
            definition = self._all[index]
            if definition.command in _BOUND_AT_ONCE:
                seen = (self._meaning[name] for name in self._mentions[index] & self.names)
                self._captured[index] = [other for other in seen if other < index]
            if definition.command != r"\providecommand":
                self._meaning[definition.name] = index
        self._passed += count

    def needs(self, names: frozenset[str], settings: Mapping[str, str], own: int) -> Needs | None:
        """What a formula with these names and `own` definitions uses; None if that is too much."""
        macros: dict[str, str] = {}
        chosen: set[int] = set()
        seen: set[str] = set()
        waiting = list(names)
        size = 0
        while waiting:
            if (name := waiting.pop()) in seen:
                continue
            seen.add(name)
            if name in settings:
                macros[name] = settings[name]
                size += len(settings[name])
                waiting += names_in(settings[name])
            for index in self._with_captured(name, chosen):
                size += len(self._all[index].source)
                waiting += self._mentions[index]
                if size > MAX_LENGTH:
                    return None
            if size > MAX_LENGTH:
                return None
        definitions = (self._guarded(index, settings, own) for index in sorted(chosen))
        return Needs(tuple(sorted(macros.items())), tuple(definitions))

    def _with_captured(self, name: str, chosen: set[int]) -> Iterator[int]:
        waiting = [self._meaning[name]] if name in self._meaning else []
        while waiting:
            if (index := waiting.pop()) not in chosen:
                chosen.add(index)
                waiting += self._captured.get(index, ())
                yield index

    def _guarded(self, index: int, settings: Mapping[str, str], own: int) -> tuple[str, str]:
        """A definition's source, and the name whose being defined already would cancel it."""
        _, name, source = self._all[index]
        claimed = _KATEX_ONLY.fullmatch(name) and name not in settings
        applies = index < self._passed or (claimed and index >= self._passed + own)
        return source, "" if applies else name
