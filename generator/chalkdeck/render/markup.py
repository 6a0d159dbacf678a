"""Writing HTML, so that users' text stays text."""

import json
from collections.abc import Mapping
from html import escape


def text(content: str) -> str:
    return escape(content, quote=False)


def attributes(attrs: Mapping[str, str]) -> str:
    return "".join(f' {name}="{escape(value)}"' for name, value in attrs.items())


def with_class(attrs: Mapping[str, str], name: str) -> dict[str, str]:
    return {**attrs, "class": f"{name} {attrs.get('class', '')}".strip()}


def inert(name: str, content: str) -> str:
    """An attribute for markup that the page attaches later; it is full of double quotes."""
    return f" {name}='{content.replace('&', '&amp;').replace(chr(39), '&#39;')}'"


def inert_json(name: str, data: object) -> str:
    return inert(name, json.dumps(data, ensure_ascii=False, separators=(",", ":")))


def problem(shown: str, message: str = "") -> str:
    return f'<span class="cd-problem" title="{escape(message or shown)}">{text(shown)}</span>'


def cue(**data: object) -> str:
    """An empty fragment: reveal.js counts the press, and our script gives it its meaning."""
    attrs = attributes({f"data-{name}": str(value) for name, value in data.items()})
    return f'<span class="fragment cd-cue"{attrs}></span>'
