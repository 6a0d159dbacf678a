"""YAML and JSON5 text as JSON values that remember their lines."""

import math
import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
lazy import json

lazy import json5
lazy import yaml

from chalkdeck.project import Unreadable

MAX_CHARACTERS = 100_000
MAX_VALUES = 20_000
MAX_DEPTH = 30

type Key = tuple[str, ...]


@dataclass(frozen=True)
class Document:
    data: Any = None
    lines: dict[Key, int] = field(default_factory=dict)
    spellings: dict[Key, str] = field(default_factory=dict)  # `1.10` and `no`, as they were typed

    def line(self, key: Key) -> int:
        while key and key not in self.lines:
            key = key[:-1]
        return self.lines.get(key, 1)


@lru_cache(maxsize=256)
def read_yaml(text: str, first_line: int = 1) -> Document:
    """Raises Unreadable. The result is shared, so it must not be changed."""
    _check_size(text, first_line)
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    text = _untab(text)
    try:
        depth = 0
        for event in yaml.parse(text, loader):  # the C composer overflows its stack on deep input
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise _too_deep(first_line)
        root = yaml.compose(text, loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = min(mark.line, text.rstrip().count("\n")) if mark else 0
        problem = getattr(error, "problem", None) or str(error).splitlines()[0]
        hint = "put a value in 'single quotes' if it holds a colon, a backslash or brackets"
        raise Unreadable(f"the settings are not YAML: {problem}", hint, first_line + line) from None
    reader = _YamlReader(first_line)
    return Document(root and reader.value(root, ()), reader.lines, reader.spellings)


@lru_cache(maxsize=64)
def read_json(text: str) -> Document:
    """Raises Unreadable. The result is shared, so it must not be changed."""
    _check_size(text, 1)
    try:
        data = json5.loads(text, parse_constant=lambda _: None, parse_float=_finite)
        # json5 leaves an escaped emoji as two surrogates, which could not be written out.
        units = json.dumps(data, ensure_ascii=False).encode("utf-16", "surrogatepass")
        data = json.loads(units.decode("utf-16", "replace"))
    except RecursionError:
        raise _too_deep(1) from None
    except ValueError as error:
        found = re.match(r"<string>:(\d+) (.*)", str(error))
        line, problem = (int(found[1]), found[2]) if found else (1, str(error))
        raise Unreadable(f"the settings are not JSON: {problem}", line=line) from None
    lines: dict[Key, int] = {}
    for number, row in enumerate(text.split("\n"), 1):
        for name in re.findall(r"""(?<![\w-])([\w-]++)["']?\s*:""", row):
            lines.setdefault((name,), number)
    return Document(data, lines)


class _YamlReader:
    """Walks the nodes itself, to keep their lines and to count what aliases expand to."""

    def __init__(self, first_line: int) -> None:
        self.first_line = first_line
        self.lines: dict[Key, int] = {}
        self.spellings: dict[Key, str] = {}
        self.values = self.characters = 0

    def value(self, node: Any, key: Key, depth: int = 0) -> Any:
        line = self.first_line + node.start_mark.line
        self.values += 1
        self.characters += len(node.value)
        if self.values > MAX_VALUES or self.characters > 10 * MAX_CHARACTERS:
            message = f"the settings expand to more than {MAX_VALUES:,} values or 1 MB"
            raise Unreadable(message, "use fewer YAML aliases", line)
        if depth > MAX_DEPTH:
            raise _too_deep(line)
        self.lines.setdefault(key, line)
        if node.id == "scalar":
            self.spellings[key] = node.value
            return _scalar(node.tag.rpartition(":")[2], node.value)
        if node.id == "sequence":
            return [self.value(v, (*key, str(i)), depth + 1) for i, v in enumerate(node.value)]
        mapping: dict[str, Any] = {}
        for name, item in node.value:
            if name.id != "scalar":
                continue
            self.lines[(*key, name.value)] = self.first_line + name.start_mark.line
            value = self.value(item, (*key, name.value), depth + 1)
            if name.value != "<<":
                mapping[name.value] = value
                continue
            for base in value if isinstance(value, list) else [value]:
                mapping = {**base, **mapping} if isinstance(base, dict) else mapping
        return mapping


def _scalar(tag: str, text: str) -> Any:
    if tag == "null":
        return None
    if tag == "bool":
        return text.lower() in ("true", "yes", "on")
    if tag == "int" and re.fullmatch(r"[-+]?[0-9]{1,18}", text):
        return int(text)
    if tag == "float" and re.fullmatch(r"[-+]?([0-9]+\.[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?", text):
        return _finite(text)
    return text


def _finite(text: str) -> float | None:
    return float(text) if math.isfinite(float(text)) else None


def _untab(text: str) -> str:
    """YAML forbids tabs as indentation, but reveal-md took them. A tab is one level."""
    if "\t" not in text:
        return text
    level = min(map(len, re.findall(r"(?m)^ +(?=\S)", text)), default=2)
    return re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(min(level, 8)), text)


def _check_size(text: str, line: int) -> None:
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(f"the settings are longer than {MAX_CHARACTERS:,} characters", line=line)


def _too_deep(line: int) -> Unreadable:
    return Unreadable(f"the settings nest more than {MAX_DEPTH} levels deep", line=line)
