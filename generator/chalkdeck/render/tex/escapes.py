r"""Undoes the escapes that reveal-md's Markdown forced on authors, and leaves correct TeX alone.

Markdown ate one backslash before any punctuation, so authors wrote `\_`, `\*`, `\\{` and `\\\\`.
Most of these mean something else in TeX, so each is judged by what surrounds it.
"""

import re
from collections.abc import Collection

from chalkdeck.render.tex import scripts
from chalkdeck.render.tex.scan import Token, scan

_SUSPECT = re.compile(r"\\[\\_*+\-<\[\]()^=']")
_MARKDOWN_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_WORD_BEFORE = re.compile(r"(\\?)([^\W_]*)\Z")
_LETTERS = re.compile(r"[^\W\d_]*")
_NO_SUBSCRIPT = re.compile(r"\s*(?:\Z|[})\]=&]|\\[_\\]|\\right)|\s+[-+,]|[,.;](?!\w)")
_WANTS_DELIMITER = re.compile(r"\\(?:left|right|middle|[bB]igg?[lrm]?)\s*\Z")
_HTML = re.compile(r"(?<!\\)&(?:lt|gt|amp|nbsp);|(?<=\\\\)&(?:lt|gt|amp);|<br ?/?>")
_HTML_MEANS = {"&lt;": "<", "&gt;": ">", "&amp;": "&", "&nbsp;": "~"}
_ACCENT = re.compile(r"\\(?:['=][a-zA-Z{\\]|\^(?:[aeou]|\{[aeou]\})[a-z])")  # as in Fr\'echet
_NEARBY = 40  # how far back to look, which keeps the whole pass linear


def readings(tex: str, verbatim: bool, macros: Collection[str] = ()) -> tuple[str, ...]:
    """What the author may have meant, the likeliest first. Later ones serve if it is bad TeX."""
    tex = _HTML.sub(lambda match: _HTML_MEANS.get(match[0], " "), tex)
    if not _SUSPECT.search(tex):
        return (tex,)
    undone = _undo(tex, macros)
    as_markdown = _MARKDOWN_ESCAPE.sub(r"\1", tex)
    # Markdown's own reading drops `\{` and `\,`, so it is only for TeX that was written for it.
    written_for_markdown = "\\\\\\" in tex and not any(
        token.slashes == 1 and token.name in "{},;:!|%#&$" for token in scan(tex)
    )
    choices = [tex, undone] if verbatim else [undone]
    if "\\\\" not in tex:  # `a\_b\_c` is a name; but a mistyped `\\frca` is no line break
        choices.append(tex)
    return tuple(dict.fromkeys(choices + [as_markdown] * written_for_markdown))


def _undo(tex: str, macros: Collection[str]) -> str:
    tokens = [token for token in scan(tex) if token.slashes]
    pairs = _Pairs(tex, tokens, macros)
    pieces = []
    position = 0
    for token in tokens:
        pieces += [tex[position : token.start], "\\" * _slashes_meant(tex, token, pairs)]
        position = token.start + token.slashes
    return "".join(pieces) + tex[position:]


def _slashes_meant(tex: str, token: Token, pairs: _Pairs) -> int:
    if token.slashes == 1:
        return 0 if _is_markdown_escape(tex, token) else 1
    if token.slashes == 2:
        return 1 if pairs.is_one_backslash(token) else 2
    if token.slashes == 3:
        if token.name in ("{", "}", "|", ",", ";", "!", "%", "_", "#", "&", "$"):
            escaped = pairs.doubled or _WANTS_DELIMITER.search(_before(tex, token))
            return 1 if escaped or token.name in "%#" else 3
        return 3 if token.name.isalpha() else 2  # `\\\hline` is a break and a command
    if token.slashes % 2:
        return token.slashes // 2 + (token.name.isalpha() or not _is_punctuation(token.name))
    return token.slashes // 2


def _is_punctuation(name: str) -> bool:
    return bool(_MARKDOWN_ESCAPE.fullmatch("\\" + name))


def _before(tex: str, token: Token) -> str:
    return tex[max(0, token.start - _NEARBY) : token.start]


def _is_markdown_escape(tex: str, token: Token) -> bool:
    if token.name == "_":
        return token.mode in ("math", "name") and _is_subscript(tex, token)
    if token.name in ("(", ")", "^", "=", "'"):  # in text, these switch to math or are accents
        return token.mode == "math" and not _ACCENT.match(tex, token.start)
    return token.name in ("*", "+", "-", "<", "[", "]") and token.mode != "raw"


def _is_subscript(tex: str, token: Token) -> bool:
    r"""True for `x\_i` and `}\_{`; false for `n\_samples` and for a blank to fill in."""
    before = _before(tex, token)
    if before.endswith("\\_") or _NO_SUBSCRIPT.match(tex, token.end):
        return False
    word = _WORD_BEFORE.search(before)
    letters = _LETTERS.match(tex, token.end)
    assert word and letters  # both patterns match the empty string
    left, right = (0 if word[1] else len(word[2])), len(letters[0])
    if token.mode == "name":
        return not (left and right)
    return not ((left and right >= 3) or (left >= 3 and right == 2))


class _Pairs:
    r"""Decides whether each `\\` of a formula is a line break or a doubled backslash."""

    def __init__(self, tex: str, tokens: list[Token], macros: Collection[str]) -> None:
        self._tex = tex
        self._macros = macros
        pairs = [token for token in tokens if token.slashes == 2]
        self._has_commands = any(token.slashes == 1 and token.name.isalpha() for token in tokens)
        self._has_plain_breaks = any(token.name.isspace() for token in pairs)
        braces = {token.name for token in tokens if token.slashes in (2, 3)}
        self._has_set = {"{", "}"} <= braces and any(
            token.name == "}" and token.slashes in (2, 3) and not _ends_rows(tex, token)
            for token in tokens
        )
        self.doubled = (
            self._has_set
            or any(token.slashes >= 4 for token in tokens)
            or any(map(self._cannot_be_break, pairs))
        )

    def is_one_backslash(self, token: Token) -> bool:
        name = token.name
        if self._cannot_be_break(token):
            return True
        if name in ("{", "}"):
            return self._has_set
        if name in (",", ";", ":", "!"):
            return self.doubled or not self._has_plain_breaks
        if not self.doubled:
            return False
        if name.isalpha():
            return not self._has_commands or (len(name) > 1 and self._is_command(name))
        if name in (" ", "&"):
            return token.mode == "text" or not token.in_rows
        return name in ("|", "%", "#", "$", "_")

    def _is_command(self, name: str) -> bool:
        return f"\\{name}" in self._macros or f"\\{name}" in scripts.commands()

    def _cannot_be_break(self, token: Token) -> bool:
        name, before = token.name, _before(self._tex, token)
        if name.isalpha():
            has_argument = self._tex.startswith("{", token.end)
            if token.in_rows:
                return has_argument and len(name) > 2 and self._is_command(name)
            if token.start == 0 or before.endswith(("{", "^", "_")):
                return len(name) > 1 or self._is_command(name)
            if len(name) == 1:
                return f"\\{name}" in self._macros
            return self._is_command(name) or (has_argument and len(name) > 2)
        if _WANTS_DELIMITER.search(before):
            return True
        if name == "%":
            return not token.in_rows or token.mode == "text" or before[-1:].isdigit()
        if name == "|":
            return not token.in_rows and self._tex.count("\\\\|") > 1
        if name in ("&", "_"):
            return token.mode == "text" or not token.in_rows
        return name in ("#", "$") or (name in (",", ";", ":", "!") and not token.in_rows)


def _ends_rows(tex: str, token: Token) -> bool:
    r"""Whether this `\\}` closes a group, as in `\substack{a\\{b}\\}`, leaving braces balanced."""
    return token.in_rows and "\\begin" not in tex
