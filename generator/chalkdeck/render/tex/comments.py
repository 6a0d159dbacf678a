"""`%` starts a comment in TeX, which swallows the line of an author who meant a percent sign."""

from typing import NamedTuple

from chalkdeck.render.tex.scan import scan


class Checked(NamedTuple):
    tex: str
    swallowed: str | None = None  # a comment that looks unintended, with its `%`


def check_comments(tex: str) -> Checked:
    r"""Keep the sign in `\text{50%}` as MathJax does, and find a comment that hides content."""
    if "%" not in tex:
        return Checked(tex)
    pieces = []
    position = comment_end = 0
    swallowed = None
    one_line = "\n" not in tex
    for token in scan(tex):
        start = token.start
        if token.slashes or token.mode == "raw" or start < comment_end:
            continue
        line_end = len(tex) if (found := tex.find("\n", start)) < 0 else found
        comment = tex[start:line_end]
        if token.mode == "text" and comment.count("}") > comment.count("{"):
            pieces += [tex[position:start], "\\"]
            position = start
            continue
        comment_end = line_end
        before = tex[max(0, start - 3) : start]
        after_number = before[-1:].isdigit() and before[-2:-1] not in ("^", "_")
        hides_break = before.rstrip(" ")[-1:].isdigit() and comment.rstrip().endswith("\\\\")
        if swallowed is None and (one_line or after_number or hides_break):
            swallowed = comment
    return Checked("".join(pieces) + tex[position:], swallowed)
