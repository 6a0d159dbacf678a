"""Which of the bundled fonts a page can need, for a page that must carry them."""

import re
from functools import cached_property

_FACE = re.compile(r"@font-face\s*\{[^}]*\}")
_BOLD = r"\b(?:textbf|mathbf|boldsymbol)\b"
_ITALIC = r"\b(?:textit|mathit)\b"
# What the markup must hold, all of it, for a face to be used. KaTeX chooses faces by class.
_SIGNS = {
    "KaTeX_Main-Bold": [_BOLD],
    "KaTeX_Main-Italic": [_ITALIC],
    "KaTeX_Main-BoldItalic": [_BOLD, _ITALIC],
    "KaTeX_Math-Italic": ["mathnormal"],
    "KaTeX_Math-BoldItalic": ["boldsymbol"],
    "KaTeX_AMS-Regular": [r"amsrm|(?:math|text)bb"],
    "KaTeX_Caligraphic-Regular": ["mathcal"],
    "KaTeX_Caligraphic-Bold": ["mathcal", _BOLD],
    "KaTeX_Fraktur-Regular": [r"(?:math|text)frak"],
    "KaTeX_Fraktur-Bold": [r"(?:math|text)(?:bold)?frak", rf"boldfrak|{_BOLD}"],
    "KaTeX_SansSerif-Regular": [r"(?:math|text)sf"],
    "KaTeX_SansSerif-Bold": [r"(?:math|text)(?:bold)?sf", rf"boldsf|{_BOLD}"],
    "KaTeX_SansSerif-Italic": [r"(?:math|text)(?:it)?sf", rf"itsf|sfit|{_ITALIC}"],
    "KaTeX_Script-Regular": [r"(?:math|text)scr"],
    "KaTeX_Typewriter-Regular": [r"(?:math|text)tt"],
    "KaTeX_Size1-Regular": [r"(?:delimsizing |delim-)size1|small-op"],
    "KaTeX_Size2-Regular": [r"delimsizing size2|large-op"],
    "KaTeX_Size3-Regular": [r"delimsizing size3"],
    "KaTeX_Size4-Regular": [r"(?:delimsizing |delim-)size4"],
}
_CODE = r"<(?:code|pre|kbd|samp)\b|cd-problem|monospace|JetBrains"
_SLANTED = r"<(?:em|i|cite|var|dfn|address|blockquote|q)\b|font-style: ?(?:italic|oblique)"


class Lettering:
    """A page's markup. With `restyled`, the author's styles or scripts may ask for any face."""

    def __init__(self, markup: str, restyled: bool) -> None:
        self.markup, self.restyled = markup, restyled
        self._found: dict[str, bool] = {}

    def prune(self, css: str) -> str:
        return _FACE.sub(lambda face: face[0] if self._needs(face[0]) else "", css)

    def _needs(self, face: str) -> bool:
        if file := re.search(r"(KaTeX_\w+-\w+)\.woff2", face):
            return all(map(self._holds, _SIGNS.get(file[1], [])))
        signs = [_CODE] * ("JetBrains" in face)
        signs += [_SLANTED] * bool(re.search(r"font-style:\s*italic", face))
        if not self.restyled and not all(map(self._holds, signs)):
            return False
        spans = re.findall(r"U\+(\w+)(?:-(\w+))?", face.partition("unicode-range")[2])
        ranges = [range(int(low, 16), int(high or low, 16) + 1) for low, high in spans]
        return not ranges or any(code in span for span in ranges for code in self._codes)

    def _holds(self, sign: str) -> bool:
        if sign not in self._found:
            self._found[sign] = bool(re.search(sign, self.markup))
        return self._found[sign]

    @cached_property
    def _codes(self) -> set[int]:
        """The characters that are drawn: MathML is only for screen readers."""
        return set(map(ord, re.sub(r"<math\b.*?</math>", "", self.markup, flags=re.DOTALL)))
