"""TeX to HTML and MathML, by KaTeX in QuickJS.

A formula goes through `escapes` and `comments` (its source), `macros` (the definitions it needs),
`engine` (KaTeX, extended by the scripts in `js/`) and `numbering`. `typesetter` orders them.
"""

from chalkdeck.render.tex.formula import Formula, Typeset
from chalkdeck.render.tex.typesetter import Typesetter

__all__ = ["Formula", "Typeset", "Typesetter"]
