"""Tells words in angle brackets, as in `List<int>` or `a<b and c>d`, from HTML."""

import re

_NAMES = """
    a abbr address area article aside audio b base bdi bdo big blink blockquote body br button
    canvas caption center cite code col colgroup data datalist dd del details dfn dialog div dl dt
    em embed fieldset figcaption figure font footer form h1 h2 h3 h4 h5 h6 head header hgroup hr
    html i iframe img input ins kbd label legend li link main map mark marquee math menu meta meter
    nav nobr noscript object ol optgroup option output p param picture pre progress q rp rt ruby s
    samp script section select slot small source span strike strong style sub summary sup svg table
    tbody td template textarea tfoot th thead time title tr track tt u ul var video wbr
"""
_ELEMENTS = frozenset(_NAMES.split())
_ONLY_WORDS = re.compile(r"<([^\s=/>]++)([^=/]*)>")


def closed_tags(html: str) -> set[str]:
    return {name.lower() for name in re.findall(r"</([\w:-]+)", html)}


def is_prose(tag: str, closed: set[str]) -> bool:
    """Whether this opening tag, which a browser would swallow, cannot have been meant as one."""
    found = _ONLY_WORDS.fullmatch(tag)
    if not found or (name := found[1].lower()) in closed:
        return False
    # The one-letter elements take no attribute without a value, and few write them in capitals.
    is_symbol = len(name) == 1 and (bool(found[2].strip()) or found[1] not in (name, "P"))
    return is_symbol or name not in _ELEMENTS
