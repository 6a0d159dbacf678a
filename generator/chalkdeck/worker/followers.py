"""Code after a loop that refers to what the loop drew, and so must follow the frame.

A legend or a colorbar is made again for each frame. Anything else entangles the figure.
"""

import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.container import Container

from chalkdeck.worker.journal import Delta, Journal
from chalkdeck.worker.passes import Loop, Pass


@dataclass(frozen=True)
class _Call:
    function: Callable[..., Any]
    owner: Any
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    subject: Any  # the artist of the last pass that a colorbar explains
    drawn_in: Pass | None


class Followers:
    def __init__(
        self, commit: Callable[[], Delta], visible: Callable[[], list[Delta]], follow: bool
    ) -> None:
        self._commit, self._visible, self._follow = commit, visible, follow
        self._calls: dict[Delta, _Call] = {}
        self._made: set[Any] = set()  # the nodes of the legends and colorbars that will be remade
        self._remade: dict[tuple[Delta, ...], list[Delta]] = {}
        self.entangled = False

    def check(self, delta: Delta, open_passes: list[Pass]) -> None:
        """Look at what has just been done."""
        if self._follow:
            self.entangled |= any(map(_has_ended, delta.refers)) or any(
                _has_ended(node.birth) or node in self._made for node, _, _ in delta.changes
            )
        if any(_is_labelled(node.thing) for node, *_ in (*delta.born, *delta.changes)):
            for each in open_passes:
                if each.loop:
                    each.loop.labelled = True

    def call(self, function: Any, owner: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """Stands in for `legend`, `colorbar` and `bar_label`."""
        ended = [delta for delta in self._visible() if _has_ended(delta.scope)]
        if not (ended and self._follow):
            return function(owner, *args, **kwargs)
        births = {id(node.thing): delta.scope for delta in ended for node, _ in delta.born}
        given = [thing for thing in _flat((args, *kwargs.values())) if id(thing) in births]
        subject = args[0] if args else kwargs.get("mappable")
        if function.__name__ == "colorbar":
            again = len(given) == 1 and given[0] is subject
        else:
            finds_handles = function.__name__ == "legend" and len(args) < 2
            finds_handles &= kwargs.get("handles") is None
            again = finds_handles and any(delta.scope.loop.labelled for delta in ended)
            if finds_handles and (args or kwargs.get("labels") is not None):
                self.entangled = True  # it gives labels to whatever the frame has
        if not again or id(owner) in births:
            self.entangled |= bool(given) or again
            return function(owner, *args, **kwargs)
        self._commit()
        entangled = self.entangled
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "No artists with labels")  # other frames have some
            result = function(owner, *args, **kwargs)
        delta = self._commit()
        self.entangled = entangled
        self._calls[delta] = _Call(function, owner, args, kwargs, subject, births.get(id(subject)))
        self._made |= {node for node, _ in delta.born}
        return result

    def redo(self, journal: Journal, deltas: list[Delta]) -> list[Delta]:
        """A frame's deltas, with its own legends and colorbars in place of the last frame's."""
        done: list[Delta] = []
        for delta in deltas:
            if (call := self._calls.get(delta)) is None:
                done.append(delta)
                continue
            if (key := (*done, delta)) not in self._remade:
                journal.show(done)
                _call_again(call, done)
                again = journal.commit(delta.scope)
                self._remade[key] = [again] if again.changes else []
            done += self._remade[key]
        return done


def _call_again(call: _Call, deltas: list[Delta]) -> None:
    if call.drawn_in is None:
        axes = [call.owner] if hasattr(call.owner, "get_legend") else call.owner.axes
        if any(ax.get_legend_handles_labels()[0] for ax in axes):
            call.function(call.owner, *call.args, **call.kwargs)
        return
    # The frame's counterpart of the subject: of the same type, and drawn at the same turn.
    kin = [delta.scope for delta in deltas if _is_alike(delta.scope.loop, call.drawn_in.loop)]
    if own := _drawn(kin[-1] if kin else None, type(call.subject)):
        turn = _drawn(call.drawn_in, type(call.subject)).index(call.subject)
        kwargs = {name: value for name, value in call.kwargs.items() if name != "mappable"}
        call.function(call.owner, own[min(turn, len(own) - 1)], *call.args[1:], **kwargs)


def _is_alike(loop: Loop | None, other: Loop | None) -> bool:
    return loop is not None and other is not None and loop.place == other.place


def _drawn(scope: Pass | None, kind: type) -> list[Any]:
    nodes = [node for _, delta in (scope.deltas if scope else ()) for node, _ in delta.born]
    return [node.thing for node in nodes if type(node.thing) is kind]


def _has_ended(scope: Pass | None) -> bool:
    return bool(scope and scope.loop and scope.loop.finished)


def _flat(things: Iterable[Any]) -> Iterator[Any]:
    for thing in things:
        if isinstance(thing, list | tuple):
            yield from _flat(thing)
        elif isinstance(thing, Artist) or hasattr(thing, "get_cmap"):
            yield thing


def _is_labelled(thing: Any) -> bool:
    if isinstance(thing, list):
        return any(isinstance(item, Container) and _is_labelled(item) for item in thing)
    if not isinstance(thing, Artist | Container) or isinstance(thing, Axis):
        return False
    return str(thing.get_label() or "_")[0] != "_"
