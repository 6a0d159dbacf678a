"""Which files made a slide or a deck look different. Only files that differ are named."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath

from chalkdeck.diff.looks import Looks, Seen
from chalkdeck.model import Code, Element, Math, Node, Value, walk
from chalkdeck.settings.merge import CONFIG_FILES
from chalkdeck.worker.evidence import answer


class Causes:
    def __init__(self, old_root: Path, root: Path) -> None:
        self._differs = cache(
            lambda name: (
                answer("content", str(old_root / name)) != answer("content", str(root / name))
            )
        )
        self._deck_files = cache(self._any_of_deck)

    def own(self, old: Seen, new: Seen) -> list[str]:
        """Those among the slide's text, listings, pictures, macros and code."""
        names = _unlike(old.assets, new.assets)
        if _written(old) != _written(new):
            names = [
                new.file,
                *(name for name in names if name in old.assets and name in new.assets),
            ]
        was, now = _listings(old), _listings(new)
        names += [name for name in _unlike(was, now) if name in was and name in now]
        results = {(r.box, r.name, r.args): outcome for r, outcome in old.computed.items()}
        for request, outcome in new.computed.items():
            before = results.get((request.box, request.name, request.args))
            if before and (before.result != outcome.result or before.failed):
                names += [*map(new.deck.name, outcome.inputs), *map(old.deck.name, before.inputs)]
        macros = _unlike(old.slide.macros, new.slide.macros)
        tex = "".join(node.tex for node in walk(new.slide.body) if isinstance(node, Math))
        if any(macro in tex for macro in macros):
            names += self._differing(_configs(new.file)) or [new.file]
        return self._differing(names)

    def distant(self, old: Seen, new: Seen) -> list[str]:
        """For a change from afar: a setting, a reference, an earlier slide's macro or equation."""
        return self._deck_files(old.deck, new.deck)

    def of_deck(self, old: Looks, new: Looks, aspects: list[str]) -> list[str]:
        names = []
        for aspect in aspects:
            was, now = old.surroundings[aspect][1], new.surroundings[aspect][1]
            edited = self._differing(_unlike(was, now))
            names += edited or self._differing(_configs(new.file)) or [new.file]
        return self._differing(names)

    def _any_of_deck(self, old: Looks, new: Looks) -> list[str]:
        names = _configs(new.file)
        if works := new.page.deck.settings.bibliography:
            names += [new.name(folder / works.target) for folder in (works.path.parent, new.root)]
        sources = [new.file, *(seen.file for seen in (*new.slides, *old.slides))]
        return self._differing(names) or self._differing(sources)

    def _differing(self, names: Iterable[str]) -> list[str]:
        return [name for name in dict.fromkeys(names) if self._differs(name)]


def _unlike(old: Mapping[str, object], new: Mapping[str, object]) -> list[str]:
    return [name for name in {**new, **old} if old.get(name) != new.get(name)]


def _configs(deck: str) -> list[str]:
    return [str(folder / name) for folder in PurePosixPath(deck).parents for name in CONFIG_FILES]


def _listings(seen: Seen) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for node in walk(seen.slide.body):
        if isinstance(node, Code) and node.source:
            found.setdefault(seen.deck.name(node.source), []).append(node.text)
    return found


def _written(seen: Seen) -> list[object]:
    """What the slide's own Markdown says, apart from how it is laid out in lines."""
    return [dict(seen.slide.attrs), *_said(seen, seen.slide.body)]


def _said(seen: Seen, nodes: Iterable[Node]) -> Iterator[object]:
    for node in walk(nodes):
        match node:
            case str():
                yield from node.split()
            case Element():
                yield node.tag, node.attrs
            case Math():
                yield node.tex.split(), node.display
            case Code(source=Path() as source):
                yield seen.deck.name(source), node.attrs
            case Value():
                yield node.name, node.args, node.format
            case _:
                yield replace(node, line=0)
