"""Listings, coloured by Pygments at build time."""

import re
from functools import lru_cache

lazy from pygments.lexers import find_lexer_class_by_name
lazy from pygments.lexers._mapping import LEXERS
lazy from pygments.styles import STYLE_MAP, get_style_by_name
lazy from pygments.token import STANDARD_TYPES, Token

from chalkdeck.model import Code
from chalkdeck.render import markup

_LEXER_ALIASES = {"yml": "yaml", "jsonc": "json", "vue": "html", "svg": "xml", "cmd": "batch"}
# highlight.js names with no namesake in Pygments, each with the style that looks most like it
_STYLE_ALIASES = {
    "ir-black": "github-dark",
    "github": "default",
    "atom-one-dark": "one-dark",
    "night-owl": "material",
    "vs2015": "github-dark",
    "idea": "xcode",
    "googlecode": "xcode",
    "docco": "friendly",
    "darcula": "native",
    "androidstudio": "native",
    "agate": "native",
    "obsidian": "native",
    "hybrid": "native",
    "railscasts": "native",
    "sunburst": "github-dark",
    "tomorrow": "default",
    "ocean": "nord",
    "rainbow": "material",
    "far": "fruity",
    "magula": "friendly",
    "ascetic": "bw",
    "grayscale": "bw",
    "foundation": "friendly",
    "mono-blue": "friendly",
    "shades-of-purple": "dracula",
}


def listing(code: Code) -> str:
    attrs = {"class": f"{code.language} language-{code.language}"} if code.language else {}
    cues = ""
    if code.highlights is not None:
        attrs["data-line-numbers"] = code.highlights
        cues = markup.cue() * code.highlights.count("|")
    if code.first_line is not None:
        attrs["data-ln-start-from"] = str(code.first_line)
        attrs["style"] = f"counter-reset: line {code.first_line - 1}"
    if code.repeats:
        attrs["data-repeats"] = ""
    return (
        f"<pre{markup.attributes(markup.with_class(code.attrs, 'cd-code code-wrapper'))}>"
        f"<code{markup.attributes(attrs)}>{_lines(code.text, code.language)}</code>{cues}</pre>"
    )


@lru_cache(maxsize=4096)
def _lines(source: str, language: str) -> str:
    lines = [""]
    for css_class, token in _tokens(source.removesuffix("\n") + "\n", language):
        for index, part in enumerate(token.split("\n")):
            if index:
                lines.append("")
            shown = markup.text(part)
            lines[-1] += (
                f'<span class="{css_class}">{shown}</span>' if css_class and part else shown
            )
    return "".join(f'<span class="cd-line">{line}\n</span>' for line in lines[:-1])


def _tokens(source: str, language: str) -> list[tuple[str, str]]:
    name = _LEXER_ALIASES.get(language.lower(), language.lower())
    # Asking for an unknown name would scan every installed package for plugins.
    if not any(name in aliases for _, _, aliases, _, _ in LEXERS.values()):
        return [("", source)]
    tokens = []
    for kind, token in find_lexer_class_by_name(name)(stripnl=False).get_tokens(source):
        while kind not in STANDARD_TYPES:
            kind = kind.parent or Token
        short = STANDARD_TYPES[kind]
        # Slides show fragments of programs, so what a lexer calls an error seldom is one.
        tokens.append(("" if short in ("", "w", "err") else f"t-{short}", token))
    return tokens


def style_names() -> set[str]:
    return {*STYLE_MAP, *_STYLE_ALIASES}


@lru_cache
def stylesheet(theme: str) -> str | None:
    """CSS for a highlight.js or Pygments theme name, or None if nothing is like it."""
    name = re.sub(r"^.*/|(\.min)?\.css$", "", theme.lower()).replace("_", "-")
    known = style_names()
    if name not in known:
        if re.search("dark|night|black", name):
            name = "github-dark"
        elif re.search("light|day", name):
            name = "default"
        elif not (name := next((s for s in sorted(known) if name.startswith(f"{s}-")), "")):
            return None
    style = get_style_by_name(_STYLE_ALIASES.get(name, name))
    paper = style.background_color
    dark = int(paper[1:3], 16) < 128
    ink = style.style_for_token(Token.Text)["color"] or ("f8f8f2" if dark else "1c2330")
    scope = ".reveal pre.cd-code"
    rules = [f"{scope}{{background:{paper};color:#{ink}}}", f"{scope} code span{{color:inherit}}"]
    for kind, short in STANDARD_TYPES.items():
        look = style.style_for_token(kind)
        if short and look["color"]:
            weight = ";font-weight:700" * bool(look["bold"])
            rules.append(f"{scope} code .t-{short}{{color:#{look['color']}{weight}}}")
    return "".join(rules)
