"""Words for what went wrong in a formula, and its mark on the slide."""

from collections.abc import Collection
from functools import lru_cache
from html import escape
lazy from difflib import get_close_matches

from chalkdeck.diagnostics import Finding
from chalkdeck.render.tex import scripts
from chalkdeck.render.tex.job import Answer

_SHOWN = 2000  # characters of bad TeX that are put on the slide


def findings_of(answer: Answer, macros: Collection[str]) -> list[Finding]:
    return [
        Finding("warning", message, _hint_for(unknown, frozenset(macros)) if unknown else hint)
        for message, hint, unknown in answer.problems
    ]


@lru_cache(maxsize=1024)
def _hint_for(command: str, macros: frozenset[str]) -> str:
    names = [name for name in scripts.commands() | macros if abs(len(name) - len(command)) <= 2]
    # Swapped or wrongly cased letters are the commonest slips, and difflib ranks them low.
    letters = sorted(command.lower())
    slips = [name for name in names if len(name) > 3 and sorted(name.lower()) == letters]
    if close := get_close_matches(command, slips, 1, 0.6) or get_close_matches(
        command, names, 1, 0.75
    ):
        return f"did you mean {close[0]}?"
    return rf"define it with \newcommand{{{command}}}{{...}}, or under `macros` in the settings"


def marked_source(tex: str, finding: Finding) -> str:
    """What stands in for a formula that could not be typeset."""
    shown = tex if len(tex) <= _SHOWN else tex[:_SHOWN] + "…"
    return marked(escape(shown, quote=False), finding)


def marked(html: str, finding: Finding) -> str:
    return f'<span class="cd-problem" title="{escape(finding.message)}">{html}</span>'
