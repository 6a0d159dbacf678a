"""Records what each stretch of an author's function did to the figure, and replays any choice.

It knows nothing of particular kinds of drawing: it compares the state of every object that the
figure holds. That is why a pass may do anything, and the function need run only once.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.artist import Artist

from chalkdeck.worker import internals
from chalkdeck.worker.tracking import Kind, Node, Zone, changed_keys, kind_of, signature

_MAX_WATCHED = 1 << 20  # a larger array is seen to change only when it is set again


@dataclass(eq=False)
class Delta:
    scope: Any
    changes: list[tuple[Node, Any, Any]] = field(default_factory=list)  # before, after
    born: list[tuple[Node, Any]] = field(default_factory=list)
    refers: set[Any] = field(default_factory=set)  # the scopes of older artists that it holds on to
    alters_content: bool = False  # it did more to the artists than add and remove some
    scaffold: int = 0  # equal for deltas that do the same to ticks and labels; 0 for nothing


class Journal:
    def __init__(self, *roots: tuple[Any, Zone]) -> None:
        self._known: dict[int, Node] = {}  # also keeps them alive, so that ids stay unique
        self._plain: dict[Node, None] = {}  # these two hold the figure as it is now
        self._other: dict[Node, None] = {}
        self._applied: list[tuple[Delta, list[tuple[Node, Any]], list[Node]]] = []
        self.held = 0  # bytes of arrays
        self._scaffolds: dict[Any, int] = {(): 0}
        self._gather(list(roots), Delta(None))

    def commit(self, scope: Any) -> Delta:
        """What has changed since the last call."""
        delta = Delta(scope)
        found: list[tuple[Any, Zone]] = []
        scaffold: list[tuple[Node, Any]] = []
        for node in self._dirty():
            before = node.saved
            if node.kind is Kind.OBJECT or node.kind is Kind.DICT:
                keys = changed_keys(before, node.view)
                found += node.members([key for key in keys if key in node.view])
            else:
                keys = [None]
                found += _new_members(node, before)
            node.saved = node.read()
            delta.changes.append((node, before, node.saved))
            for key in keys:
                zone = node.zone_of(key)
                delta.alters_content |= Zone.CONTENT in zone
                if Zone.SCAFFOLD in zone:
                    scaffold.append((node, key))
        self._gather(found, delta)
        if scaffold:
            new = {id(node.thing): node for node, _ in delta.born}
            seen: dict[int, int] = {}
            key = tuple(
                (
                    node,
                    key,
                    signature(node.saved if key is None else node.saved.get(key), new, seen),
                )
                for node, key in scaffold
            )
            delta.scaffold = self._scaffolds.setdefault(key, len(self._scaffolds))
        undo = [(node, before) for node, before, _ in delta.changes]
        if undo:
            self._applied.append((delta, undo, [node for node, _ in delta.born]))
        return delta

    def show(self, deltas: Sequence[Delta]) -> None:
        """Make the figure what it would be had only these been done."""
        common = 0
        for (applied, _, _), wanted in zip(self._applied, deltas, strict=False):
            if applied is not wanted:
                break
            common += 1
        while len(self._applied) > common:
            _, undo, born = self._applied.pop()
            for node, state in undo:
                node.write(state)
            for node in born:
                del self._live(node)[node]
                if isinstance(node.thing, Artist):
                    internals.detach(node.thing)
        for delta in deltas[common:]:
            self._apply(delta)

    def discard(self) -> None:
        """Undo what has changed since the last commit, as drawing changes ticks."""
        for node in self._dirty():
            node.write(node.saved)

    def _apply(self, delta: Delta) -> None:
        born, undo = [], []
        for node, state in delta.born:
            if node not in (live := self._live(node)):
                live[node] = None
                node.write(state)
                born.append(node)
        for node, before, after in delta.changes:
            if node in self._live(node):
                undo.append((node, node.saved))
                node.write(node.merged(before, after))
        self._applied.append((delta, undo, born))

    def _live(self, node: Node) -> dict[Node, None]:
        return self._plain if node.plain else self._other

    def _dirty(self) -> list[Node]:
        dirty = [node for node in self._other if node.read() != node.saved]
        for node in self._plain:
            try:  # items that are the same object count as equal, so this is mostly very quick
                if node.view != node.saved:
                    dirty.append(node)
            except ValueError, TypeError:  # an array was replaced
                dirty.append(node)
        return dirty

    def _gather(self, found: list[tuple[Any, Zone]], delta: Delta) -> None:
        met: list[tuple[Node, Zone]] = []
        while found:
            thing, zone = found.pop()
            if isinstance(thing, np.ndarray):
                self.held += thing.nbytes
                if thing.nbytes > _MAX_WATCHED:
                    continue
            # An artist in a list of artists is content, but a title is drawn anew for each frame.
            elif zone is Zone.NONE and isinstance(thing, Artist) and not internals.is_title(thing):
                zone = Zone.CONTENT
            if (node := self._known.get(id(thing))) is None:
                node = self._known[id(thing)] = Node(thing, kind_of(thing), zone)
            elif node in self._live(node):
                if isinstance(thing, Artist):
                    delta.refers.add(node.birth)
                met.append((node, zone))
                continue
            self._live(node)[node] = None
            node.birth = delta.scope
            found += node.members()
            node.saved = node.read()
            delta.born.append((node, node.saved))
        self._spread(met)

    def _spread(self, met: list[tuple[Node, Zone]]) -> None:
        """What is held from two zones, as an image is by its colorbar, belongs to both."""
        while met:
            node, zone = met.pop()
            if not node.is_frame and zone not in node.zone:
                node.zone |= zone
                if node.plain:
                    items = node.saved.values() if isinstance(node.saved, dict) else node.saved
                    met += [(self._known[id(i)], zone) for i in items if id(i) in self._known]


def _new_members(node: Node, before: Any) -> list[tuple[Any, Zone]]:
    if node.kind is Kind.LIST and node.view and isinstance(node.view[0], Artist):
        old = set(map(id, before))  # a trail grows long, and its old artists are known
        return [(item, node.zone) for item in node.view if id(item) not in old]
    return list(node.members())
