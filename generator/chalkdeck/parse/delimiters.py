"""Decides whether a delimiter opens a formula, or is a price, a variable or an escaped bracket."""

import re

ENVIRONMENTS = (
    r"(?:equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math|aligned|alignedat"
    r"|gathered|split|array|[dr]?cases|[pbBvV]?matrix|smallmatrix|subequations|CD)\*?"
)
CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]", r"\\(": r"\\)", r"\\[": r"\\]"}

_COMMAND = re.compile(r"\\[A-Za-z]")
_TEX = re.compile(r"\\[A-Za-z]|[\^=+<>{]|(?<=[^\s\\])_")
_WORD = re.compile(r"[^\W\d_]{3}|[^\x00-\u2e7f]")
_PROSE = re.compile(r"[^\W\d_]{2} +[^\W\d_]{2}|[^\W\d_]{4}|[^\x00-\u2e7f]")
_MARKUP = re.compile(r"`|</[A-Za-z]+>|<aside |<br ?/?>|\]\((?:http|\S{1,200}\.\w\w\w\))")
_EMPHASIS = re.compile(r"\*\w+\*")
_WRAPPED = re.compile(
    rf"\$\$(?P<display>.+)\$\$|\$(?P<inline>(?:[^$]|(?<=\\)\$)+)\$|\\\((?P<round>.+)\\\)"
    rf"|\\\[(?P<square>.+)\\\]|(?P<bare>\\begin\{{{ENVIRONMENTS}\}}.*\\end\{{{ENVIRONMENTS}\}})",
    re.DOTALL,
)


def is_formula(opener: str, tex: str, before: str, after: str) -> bool:
    """`before` and `after` are the characters just outside the delimiters."""
    if not tex.strip():
        return False
    if opener == "$":
        return _is_between_dollars(tex, before, after)
    if opener == r"\[":  # Markdown's own way to write a bracket, too
        if _MARKUP.search(tex) or (_EMPHASIS.search(tex) and not _COMMAND.search(tex)):
            return False
        alone = before in "\n" and after in "\n"
        return bool(_TEX.search(tex)) or tex[0].isspace() or (alone and tex[0].isalpha())
    if opener == r"\(":
        return bool(_TEX.search(tex)) or not _WORD.search(tex)
    if "`" in tex or (_MARKUP.search(tex) and not _COMMAND.search(tex)):
        return False
    return bool(_TEX.search(tex)) or tex.isascii() or not _PROSE.search(tex)


def unwrap(code: str) -> tuple[str, bool] | None:
    """The TeX in a code span that only wraps a formula, and whether it is displayed."""
    found = _WRAPPED.fullmatch(code.strip())
    if not found or not found.lastgroup:
        return None
    tex = found[found.lastgroup]
    if found.lastgroup == "inline" and not _is_between_dollars(tex, "", ""):
        return None
    return (tex, found.lastgroup not in ("inline", "round")) if tex.strip("$ .…") else None


def _is_between_dollars(tex: str, before: str, after: str) -> bool:
    if _MARKUP.search(tex) or tex.strip() == "|":
        return False
    opens_loosely, closes_loosely = tex[0].isspace(), tex[-1].isspace()
    if _COMMAND.search(tex):
        return not (tex[0].isdigit() and closes_loosely and after.isalnum())
    if after.isdigit() and (tex[0].isdigit() or closes_loosely or tex[-1] in "-–/("):
        return False  # $3 and $5
    if before.isdigit() and (opens_loosely or tex[0] in ",.;/-"):
        return False  # 3$ and 5$
    if tex[0] in ')"”' and len(tex) > 1:
        return False  # in dollars ($) or cents ($)
    next_is_name = after != "" and after.isascii() and (after.isalpha() or after in "_{(")
    if next_is_name and (tex[-1] in "/:,.;\"'(=" or (closes_loosely and not opens_loosely)):
        return False  # $HOME/$USER
    if _TEX.search(tex):
        return True
    if opens_loosely or closes_loosely or "\n" in tex:
        return not (tex[0].isdigit() or _PROSE.search(tex))
    return not (tex[0].isdigit() and " " in tex and _PROSE.search(tex))  # US$5 or CA$ 7
