"""One pass over raw text that finds the stretches which are not ordinary Markdown."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from chalkdeck.parse.delimiters import CLOSERS, ENVIRONMENTS, is_formula

Kind = Literal[
    "fence", "code", "math", "comment", "raw", "tag", "url", "target", "rule", "colons", "heading"
]


class Span(NamedTuple):
    start: int
    end: int
    kind: Kind
    opener: str = ""
    closed: bool = True


_WRAP = r"\n(?!\n|[ \t>]*+:::)"  # a line end that a tag may run across
_QUOTED = rf"""=\s*+(?:"(?:[^"<\n]++|<(?!!--)|{_WRAP})*+"|'(?:[^'<\n]++|<(?!!--)|{_WRAP})*+')"""
TAG = rf"</?(?P<name>[A-Za-z][\w:-]*+)(?:(?=\s)(?:{_QUOTED}|[^<>$`\n=]++|=|{_WRAP})*+)?/?>"
_LEAD = r"(?:[ \t>]|[-+*•][ \t]|\d{1,9}[.)][ \t])*+"
# Every branch starts with a literal, which lets the engine skip plain text quickly.
_START = re.compile(
    rf"\n(?:{_LEAD}(?:(?P<fence>`{{3,}}+(?![^\n]*`)|~{{3,}}+(?![^\n]*~~~))|(?P<colons>:{{3,}}+))"
    r"| ?(?P<heading>##?)(?=[ \t\n])"
    r"|(?P<rule>(?=[^\n|]*+\|)(?=[^\n-]*+-)[-|: \t]++(?![^\n]))"
    r"|(?P<macro>\\(?:(?:re)?newcommand|DeclareMathOperator)\*?[{\\][^\n]*\}(?![^\n])))"
    r"|`(?P<code>`*+)"
    r"|\$(?P<dollar>\$?)"
    rf"|\\(?:(?P<bracket>\\?[(\[])|begin\{{(?P<environment>{ENVIRONMENTS})\}}"
    r"|(?P<reference>(?:eq)?ref\{[\w:.+/-]{1,200}\})|[\\`$<])"
    r"|<(?:(?P<comment>!--)|(?P<autolink>[A-Za-z][\w+.-]{1,31}:[^\s<>]*+>)"
    rf"|(?P<tag>{TAG[1:]}))"
    r"|\](?P<target>\((?:[^()\n`<]|<(?!!--)|\([^()\n`<]*+\))*+\))"
    r"|h(?P<url>ttps?://[^\s<>`\"\]|\u3000-\u303f\uff00-\uffef]++)"
    r"|w(?<![\w./@]w)(?P<www>ww\.\w[^\s<>`\"\]|\u3000-\u303f\uff00-\uffef]++)"
)
_RAW = {"script", "style", "pre", "textarea", "code"}
# What a formula or a code span cannot run across, so that a stray delimiter stays harmless.
_HARD_STOP = r"\n(?:[ \t]*+(?:-{3,}\n|#{1,6} |```|~~~|(?i:notes?:))|[ \t>]*+:::)"
_BLOCK_END = re.compile(rf"{_HARD_STOP}|<!--")
_PARAGRAPH_END = re.compile(rf"{_HARD_STOP}|\n[ \t]*+(?:\n|[-+*•|] |\d+[.)] |<!--|</?div)")
_BLANK_LINE = re.compile(r"\n\n")
_DOLLAR_OR_BRACE = re.compile(r"\\.|[${}]", re.DOTALL)
_TARGET = re.compile(r"""figure:.*|(?:\S++|[^<"'$][^"$]*\.\w{2,5})(?: +"[^"]*")?""")


def scan(text: str, *, within_slide: bool = False) -> list[Span]:
    """The spans of `text`, in order and without overlap.

    A fence that was left open runs to the end `within_slide`. Elsewhere it covers only its first
    line, so that it cannot swallow other slides or publish the notes.
    """
    return list(_Scanner(text, within_slide).spans())


class _Scanner:
    def __init__(self, text: str, within_slide: bool) -> None:
        self.text = "\n" + text  # so that the first line starts like any other
        self.within_slide = within_slide
        self.found: dict[str | re.Pattern[str], tuple[int, int, int]] = {}

    def spans(self) -> Iterator[Span]:
        position = 0
        while match := _START.search(self.text, position):
            position = match.end()
            if match.lastgroup and (span := self._span(match, match.lastgroup)):
                position = span[1]
                yield Span(span[0] - 1, position - 1, *span[2:])
            elif match.lastgroup == "target":
                position = match.start() + 1

    def _next(self, pattern: str | re.Pattern[str], position: int) -> tuple[int, int]:
        """The next match, or the text's end. It is remembered, so no stretch is searched twice."""
        since, start, end = self.found.get(pattern, (0, -1, -1))
        if not since <= position <= start:
            compiled = re.compile(pattern) if isinstance(pattern, str) else pattern
            match = compiled.search(self.text, position)
            start, end = match.span() if match else (len(self.text), len(self.text))
            self.found[pattern] = (position, start, end)
        return start, end

    def _span(self, match: re.Match[str], group: str) -> Span | None:
        start, end = match.span()
        match group:
            case "dollar" | "bracket":
                return self._formula(start, match[0])
            case "code":
                return self._code(start, match[0])
            case "heading":
                return Span(match.start(group), end, "heading", match[group])
            case "colons":
                return Span(match.start(group), end, "colons")
            case "rule":
                return Span(start + 1, end, "rule")
            case "fence":
                return self._fence(match)
            case "comment":
                close, after = self._next("--!?>", start + 2)
                return Span(start, after, "comment", closed=close < after)
            case "tag":
                return self._tag(match)
            case "autolink":
                return Span(start, end, "tag")
            case "environment":
                close, after = self._next(re.escape(rf"\end{{{match[group]}}}"), end)
                fits = close < self._next(_BLOCK_END, end)[0]
                return Span(start, after, "math", r"\begin") if fits else None
            case "reference" | "macro":
                return Span(start + (group == "macro"), end, "math")
            case "target":
                is_target = _TARGET.fullmatch(match[group][1:-1].strip())
                return Span(start + 2, end - 1, "target") if is_target else None
        return Span(start, start + _url_length(match[0]), "url")

    def _fence(self, match: re.Match[str]) -> Span:
        marks, start = match["fence"], match.start("fence")
        line_end = self._next("\n", start)[0]
        indent = len(match[0].expandtabs(4)) - len(marks) + 3
        # Longer fences and deeper indents than these share a pattern, which bounds the searches.
        run = f"{marks[0]}{{{min(len(marks), 12)},}}+"
        lead = rf"\n[ \t>]{{0,{min(indent, 40)}}}" if ">" in match[0] else ""
        lead = lead or rf"\n[ \t]{{0,{min(indent - 1, 40)}}}"
        close, after = self._next(rf"{lead}{run}[ \t]*(?![^\n])", line_end)
        if self.within_slide:
            return Span(start, after, "fence", marks, closed=close < after)
        reopened = self._next(rf"{lead}{run} ?[\w{{][^\n`]*(?![^\n])", line_end)[0] < close
        if close == after or reopened:
            return Span(start, line_end, "fence", marks, closed=False)
        return Span(start, after, "fence", marks)

    def _code(self, start: int, ticks: str) -> Span | None:
        if len(ticks) > 12:
            return None
        inside = start + len(ticks)
        close, after = self._next(f"`(?<!``){ticks[1:]}(?!`)", inside)
        wraps_display = self.text.startswith(("$$", "\\[", "\\begin"), inside)
        stop = self._next(_BLOCK_END if wraps_display else _PARAGRAPH_END, inside)[0]
        return Span(start, after, "code", ticks) if close < stop else None

    def _tag(self, match: re.Match[str]) -> Span:
        name, (start, end) = match["name"].lower(), match.span()
        if name in _RAW and not match[0].startswith("</"):
            close, after = self._next(rf"(?i)</{name}\s*>", end)
            stop = self._next(rf"(?i)<{name}[\s>]" if name != "script" else r"\Z", end)[0]
            if name == "code":
                stop = min(stop, self._next(_BLANK_LINE, end)[0])
            elif name == "script":  # a script may write a tag in a string, but not on a new line
                stop = self._next(r"(?i)\n[ \t]*<script[\s>]", end)[0]
            if close < stop:
                return Span(start, after, "raw", name)
        return Span(start, end, "tag", name)

    def _formula(self, start: int, opener: str) -> Span | None:
        text, inside = self.text, start + len(opener)
        displayed = opener[-1] == "[" or opener == "$$" or text.startswith("\\begin", inside)
        stop = self._next(_BLOCK_END, inside)[0]
        if not displayed:
            stop = min(stop, self._next(_PARAGRAPH_END, inside)[0])
        if opener == "$":
            close = self._closing_dollar(inside, stop)
        else:
            close = self._next(re.escape(CLOSERS[opener]), inside)[0]
            if opener != "$$":
                stop = min(stop, self._next(r"(?<!\\)" + re.escape(opener), inside)[0])
        if close >= stop:
            return None
        end = close + len(CLOSERS[opener])
        if not is_formula(opener, text[inside:close], text[start - 1], text[end : end + 1]):
            return None
        return Span(start, end, "math", opener)

    def _closing_dollar(self, inside: int, stop: int) -> int:
        r"""The next dollar that is not escaped, or inside a group as in `$\text{if $x$}$`."""
        first = self._next(r"\$(?<![^\\]\\\$)", inside)[0]
        if first >= stop:
            return stop
        tex = self.text[inside:first]
        if tex.count("{") > tex.count("}") and ("\\text" in tex or "box" in tex):
            depth = 0
            for mark in _DOLLAR_OR_BRACE.finditer(self.text, inside, min(stop, first + 300)):
                depth += (mark[0] == "{") - (mark[0] == "}")
                if mark[0] == "$" and depth <= 0:
                    return mark.start()
        return first


def _url_length(url: str) -> int:
    """Without the sentence's own punctuation and brackets."""
    end, surplus = len(url), url.count(")") - url.count("(")
    while url[end - 1] in ".,:;!?*_~'$\\" or (url[end - 1] == ")" and surplus > 0):
        surplus -= url[end - 1] == ")"
        end -= 1
    return end
