"""`%` starts a comment in TeX, which swallows the line of an author who meant a percent sign."""

from typing import NamedTuple

from chalkdeck.diagnostics import Finding
from chalkdeck.render.tex.scan import scan


class Checked(NamedTuple):
    tex: str
    finding: Finding | None = None


def check_comments(tex: str) -> Checked:
    """Empty each comment, keep what is plainly a percent sign, and warn of a doubtful `%`."""
    if "%" not in tex:
        return Checked(tex)
    pieces = []
    problems = []
    position = comment_end = 0
    one_line = "\n" not in tex
    for token in scan(tex):
        start = token.start
        if token.slashes or token.mode == "raw" or start < comment_end:
            continue
        line_end = len(tex) if (found := tex.find("\n", start)) < 0 else found
        comment = tex[start:line_end]
        before = tex[max(0, start - 3) : start]
        after_number = before[-1:].isdigit() and before[-2:-1] not in ("^", "_")
        in_text = token.mode == "text" and comment.count("}") > comment.count("{")  # as in MathJax
        if in_text or (one_line and after_number):
            pieces += [tex[position:start], "\\"]
            position = start
            if not in_text:
                problems.append("% starts a comment in TeX, but is shown here as a percent sign")
            continue
        pieces.append(tex[position : start + 1])  # its words are private
        position = comment_end = line_end
        hides_break = before.rstrip(" ")[-1:].isdigit() and comment.rstrip().endswith("\\\\")
        if one_line or after_number or hides_break:
            problems.append(f"% starts a comment in TeX, which hides {comment[:40]!r}")
    finding = Finding("warning", problems[0], r"write \% for a percent sign") if problems else None
    return Checked("".join(pieces) + tex[position:], finding)
