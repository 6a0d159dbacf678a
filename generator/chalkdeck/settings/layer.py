"""Checks one file's keys, and turns them into fields of Settings."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from chalkdeck.diagnostics import Diagnostic
from chalkdeck.model import Reference
from chalkdeck.settings.documents import Document, Key
from chalkdeck.settings.spelling import one_slip_apart

_MACRO_OPTIONS = [
    (plugin, *rest)
    for plugin in ("math", "mathjax2", "mathjax3", "mathjax4", "katex")
    for rest in (("TeX", "Macros"), ("tex", "macros"), ("macros",))
]
_MKSLIDES_KEYS = {
    "theme": "theme",
    "title": "title",
    "favicon": "favicon",
    "highlight_theme": "highlightTheme",
    "separator": "separator",
    "separator_vertical": "verticalSeparator",
    "separator_notes": "notesSeparator",
    "template": "template",
    "preprocess_script": "preprocessor",
}
_IGNORED = {
    "preprocessor": "a build runs no JavaScript; `<!-- .include: FILE -->` pulls in other files",
    "template": "the project's own templates/ folder can override the page's Jinja blocks",
}


class _Wrong(Exception):
    """A value of the wrong kind. The argument says what was expected."""


class Layer:
    """The settings of one file."""

    def __init__(self, path: Path, document: Document) -> None:
        self.path, self.document = path, document
        self.fields: dict[str, Any] = {}
        self.diagnostics: list[Diagnostic] = []

    def read(self) -> Layer:
        for name, value in (self.document.data or {}).items():
            if name == "slides" and isinstance(value, dict):
                for inner in filter(_MKSLIDES_KEYS.__contains__, value):
                    self.set(_MKSLIDES_KEYS[inner], value[inner], (name, inner))
            elif name == "plugins" and isinstance(value, list):
                self._plugins(value)
            else:
                self.set(name, value, (name,))
        return self

    def set(self, name: str, value: Any, key: Key) -> None:
        if value is None:
            return
        if name in _IGNORED:
            self._warn(key, f"`{key[-1]}` is ignored", _IGNORED[name])
        elif name in _FIELDS:
            field, convert = _FIELDS[name]
            try:
                converted = convert(self, value, key)
            except _Wrong as wrong:
                self._warn(key, f"`{'.'.join(key) or self.path.name}` must be {wrong}")
                if field == "draft":  # whatever was meant, it was not "publish this"
                    self.fields[field] = True
            else:
                self.fields = merged(self.fields, {field: converted})
        elif (meant := _near_miss(name)) == "draft":  # ignoring it could publish the deck
            self._warn(key, f"unknown setting `{name}` is taken for `draft`", "write `draft`")
            self.set(meant, value, key)
        elif meant:
            self._warn(key, f"unknown setting `{name}` is ignored", f"did you mean `{meant}`?")

    def _warn(self, key: Key, message: str, hint: str = "") -> None:
        line = self.document.line(key)
        self.diagnostics.append(Diagnostic(self.path, line, "warning", message, hint))

    def _text(self, value: Any, key: Key) -> str:
        if isinstance(value, dict | list):
            raise _Wrong("text: put it in quotes")
        return value if isinstance(value, str) else self.document.spellings.get(key, str(value))

    def _names(self, value: Any, key: Key) -> str:
        people = value if isinstance(value, list) else [value]
        names = [person.get("name") if isinstance(person, dict) else person for person in people]
        return ", ".join(self._text(name, key) for name in names if name)

    def _flag(self, value: Any, key: Key) -> bool:
        if str(value).lower() not in ("true", "false"):
            raise _Wrong("true or false")
        return str(value).lower() == "true"

    def _reference(self, value: Any, key: Key) -> Reference | None:
        return self._pattern(value and self._text(value, key).strip(), key)

    def _pattern(self, value: Any, key: Key) -> Reference | None:
        if not value:
            return None
        return Reference(self._text(value, key), self.path, self.document.line(key))

    def _references(self, value: Any, key: Key) -> tuple[Reference, ...]:
        if isinstance(value, str):  # a font service's URL has commas of its own
            names = re.split(r",(?=\s|https?://)|(?<=\.css),|(?<=js),", value)
            found = [self._reference(name, key) for name in names]
        elif isinstance(value, list):
            found = [self._reference(name, (*key, str(i))) for i, name in enumerate(value)]
        else:
            raise _Wrong("a file name or a list of them")
        return tuple(filter(None, found))

    def _split(self, value: Any, key: Key) -> str:
        if value not in ("headings", "separators"):
            raise _Wrong("`headings` or `separators`")
        return str(value)

    def _seconds(self, value: Any, key: Key) -> float:
        if type(value) not in (int, float) or not 0 < value <= 86_400:
            raise _Wrong("a number of seconds, above 0 and at most 86400")
        return float(value)

    def _mapping(self, value: Any, key: Key) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise _Wrong("a set of `name: value` lines")
        return value

    def _mermaid(self, value: Any, key: Key) -> dict[str, Any] | None:
        return None if value is False else {} if value is True else self._mapping(value, key)

    def _reveal_options(self, value: Any, key: Key) -> dict[str, Any]:
        options = self._mapping(value, key)
        for route in _MACRO_OPTIONS:
            found: Any = options
            for name in route:
                found = found.get(name) if isinstance(found, dict) else None
            self.set("macros", found, (*key, *route))
        return options

    def _macros(self, value: Any, key: Key) -> dict[str, str]:
        macros = {}
        for name, body in self._mapping(value, key).items():
            if isinstance(body, list) and len(body) in (1, 2):  # MathJax's [body, arguments]
                body = body[0]
            if isinstance(body, dict | list):
                hint = r"put it in quotes; for an optional argument, use \newcommand on a slide"
                self._warn((*key, name), f"the macro `{name}` must be text", hint)
            else:
                text = "" if body is None else self._text(body, (*key, name))
                macros["\\" + name.removeprefix("\\")] = text
        return macros

    def _plugins(self, plugins: list[Any]) -> None:
        for index, plugin in enumerate(plugins):
            key = ("plugins", str(index))
            if not isinstance(plugin, dict) or plugin.get("name") == "RevealMermaid":
                continue
            earlier = self.fields.pop("css", ())
            self.set("css", plugin.get("extra_css"), (*key, "extra_css"))
            if sheets := earlier + self.fields.get("css", ()):
                self.fields["css"] = sheets
            if plugin.get("extra_javascript"):
                self._warn(key, "this plugin is not loaded", "name its files under `scripts`")


_FIELDS: dict[str, tuple[str, Callable[[Layer, Any, Key], Any]]] = {
    "title": ("title", Layer._text),
    "author": ("author", Layer._names),
    "date": ("date", Layer._text),
    "description": ("description", Layer._text),
    "subtitle": ("description", Layer._text),
    "lang": ("lang", Layer._text),
    "footer": ("footer", Layer._text),
    "logo": ("logo", Layer._reference),
    "cover": ("cover", Layer._reference),
    "favicon": ("favicon", Layer._reference),
    "theme": ("theme", Layer._reference),
    "highlightTheme": ("highlight_theme", Layer._reference),
    "css": ("css", Layer._references),
    "scripts": ("scripts", Layer._references),
    "bibliography": ("bibliography", Layer._reference),
    "revealOptions": ("reveal_options", Layer._reveal_options),
    "revealjs": ("reveal_options", Layer._reveal_options),
    "mermaid": ("mermaid", Layer._mermaid),
    "macros": ("macros", Layer._macros),
    "separator": ("separator", Layer._pattern),
    "verticalSeparator": ("vertical_separator", Layer._pattern),
    "notesSeparator": ("notes_separator", Layer._pattern),
    "split": ("split", Layer._split),
    "titleSlide": ("title_slide", Layer._flag),
    "incremental": ("incremental", Layer._flag),
    "draft": ("draft", Layer._flag),
    "absoluteUrl": ("absolute_url", Layer._text),
    "figureTimeout": ("figure_timeout", Layer._seconds),
}
KNOWN_KEYS = frozenset({*_FIELDS, *_IGNORED, "slides", "plugins", "marp"})


def merged(weak: Mapping[str, Any], strong: Mapping[str, Any]) -> dict[str, Any]:
    """Mappings merge key by key. Anything else, a list included, is replaced."""
    result = dict(weak)
    for name, value in strong.items():
        both = isinstance(value, dict) and isinstance(result.get(name), dict)
        result[name] = merged(result[name], value) if both else value
    return result


def _near_miss(name: str) -> str | None:
    plain = re.sub(r"[-_ ]", "", name).lower()
    for known in _FIELDS:
        # Short names are one slip from ordinary words: `date` and `data`, `logo` and `log`.
        if plain == known.lower() or (len(known) > 4 and one_slip_apart(plain, known.lower())):
            return known
    return _MKSLIDES_KEYS.get(name)
