"""Finds the config files that govern a folder, and merges them."""

from pathlib import Path
from typing import Any

from chalkdeck.diagnostics import Diagnostic
from chalkdeck.model import Reference, Settings
from chalkdeck.project import Project, Unreadable
from chalkdeck.settings.documents import Document, read_json, read_yaml
from chalkdeck.settings.layer import Layer, merged

_COURSE = "course.yml"
_MKSLIDES = "mkslides.yml"
_WEAKEST_FIRST = [
    ("reveal.json5", "reveal.json"),
    (_MKSLIDES,),
    ("reveal-md.json5", "reveal-md.json"),
    (_COURSE,),
]
CONFIG_FILES = [name for names in _WEAKEST_FIRST for name in names]
_OWN_THEMES = ("chalk", "chalk-dark")


def folder_settings(project: Project, folder: Path) -> tuple[Settings, list[Diagnostic]]:
    """What the config files alone say: the settings of the course page."""
    layers = _config_layers(project, folder)
    for layer in layers:
        index = (layer.document.data or {}).get("index")
        if layer.path.name == _MKSLIDES and isinstance(index, dict):
            for name in ("title", "favicon"):
                layer.set(name, index.get(name), ("index", name))
    return _combine(layers)


def deck_settings(
    project: Project, path: Path, front_matter: Document
) -> tuple[Settings, list[Diagnostic]]:
    layers = _config_layers(project, path.parent)
    for layer in layers:
        about_course = ("title", "description") if layer.path.name == _COURSE else ()
        for name in ("cover", *about_course):
            layer.fields.pop(name, None)
    return _combine([*layers, Layer(path, front_matter).read()])


def is_own_theme(theme: Reference | None) -> bool:
    return theme is None or theme.target in _OWN_THEMES


def _config_layers(project: Project, folder: Path) -> list[Layer]:
    depth = len(folder.parts) - len(project.root.parts)
    folders = [folder, *folder.parents][: max(depth + 1, 0)]
    layers = []
    for names in _WEAKEST_FIRST:
        candidates = (parent / name for parent in folders for name in names)
        if path := next(filter(project.is_file, candidates), None):
            layers.append(_read_config(project, path))
    return layers


def _read_config(project: Project, path: Path) -> Layer:
    try:
        text = project.read_text(path)
        is_yaml = path.suffix == ".yml" or not text.strip()
        document = read_yaml(text) if is_yaml else read_json(text)
        if not isinstance(document.data, dict | None):
            raise Unreadable(f"{path.name} is not a set of `name: value` settings")
    except Unreadable as problem:
        layer = Layer(path, Document())
        error = Diagnostic(path, problem.line or 1, "error", problem.message, problem.hint)
        layer.diagnostics.append(error)
        return layer
    layer = Layer(path, document)
    if path.name != _COURSE:
        layer.fields["other_tool"] = Reference("black", path, 1)
    if path.name == _MKSLIDES:
        layer.fields["mkslides"] = True
    if path.stem == "reveal":
        layer.set("revealOptions", document.data, ())
        return layer
    return layer.read()


def _combine(layers: list[Layer]) -> tuple[Settings, list[Diagnostic]]:
    fields: dict[str, Any] = {}
    for layer in layers:
        fields = merged(fields, layer.fields)
    default_theme = fields.pop("other_tool", None)
    theme = fields["theme"] = fields.get("theme") or default_theme
    size = (1280, 720) if is_own_theme(theme) else (960, 700)
    for name, default in zip(("width", "height"), size, strict=True):
        fields[name] = _pixels(fields.get("reveal_options", {}).get(name)) or default
    return Settings(**fields), [found for layer in layers for found in layer.diagnostics]


def _pixels(value: Any) -> int | None:
    if isinstance(value, str) and value.isdecimal() and len(value) < 7:
        value = int(value)
    return round(value) if type(value) in (int, float) and 1 <= value <= 100_000 else None
