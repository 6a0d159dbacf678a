"""Follows an author's `steps`, `slider` and `show`, and files what is drawn under its pass."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sized
from typing import Any

from chalkdeck.results import Slider
from chalkdeck.worker import internals, limits, sliders
from chalkdeck.worker.faults import Misuse, Place, caller
from chalkdeck.worker.followers import Followers
from chalkdeck.worker.journal import Delta, Journal
from chalkdeck.worker.passes import MAX_FRAMES, Address, Loop, Pass, too_many_frames
from chalkdeck.worker.tracking import Zone
from chalkdeck.worker.values import to_datum

MAX_DATA = 500_000_000
_USE = "draw inside `for item in steps(items):`; to use the items twice, list them first"


class _Passes[T]:
    """Only a `for` statement holds the generator, so `break` ends the pass there and then."""

    def __init__(self, start: Callable[[], Iterator[T]]) -> None:
        self._start = start

    def __iter__(self) -> Iterator[T]:
        return self._start()

    def __length_hint__(self) -> int:
        raise Misuse("steps and sliders cannot be made into a list", _USE)


class Recorder:
    """The last pass of a loop is left in place, so later code runs as in plain matplotlib.

    What that code does is then added to every frame. If it changes the last pass's artists, the
    figure is `entangled`: each frame needs a run of its own, in which the loops end at the
    passes that are `wanted`.
    """

    def __init__(
        self,
        figure: Any,
        wanted: set[Address] | None = None,
        extents: dict[tuple[Address, int], limits.Extents] | None = None,
    ) -> None:
        self.figure = figure
        self.root = Pass()
        self.journal: Journal | None = None  # a still figure needs none
        self.sliders: dict[str, Slider] = {}
        self.clicks: int | None = None
        self.views: dict[Any, limits.View] = {}  # by axis
        self.open_ends: limits.OpenEnds = {}
        self.loop_extents = extents or {}
        self._wanted = wanted
        self._open = [self.root]
        self._visible: list[Delta] = []
        self._turns = itertools.count()
        self._frames = 0
        self._failure: Exception | None = None
        self._followers = Followers(self._commit, lambda: self._visible, follow=wanted is None)

    @property
    def entangled(self) -> bool:
        return self._followers.entangled

    def steps[T](self, items: Iterable[T], keep: bool, clicks: int | None) -> Iterable[T]:
        if not isinstance(items, Iterable):
            raise Misuse("`steps` needs something to loop over", "for a count, use steps(range(n))")
        if isinstance(items, _Passes):
            raise Misuse("`steps` cannot loop over another loop", "put one inside the other")
        if isinstance(items, Sized) and len(items) > MAX_FRAMES:
            raise too_many_frames(caller())
        if clicks is not None:
            if not hasattr(clicks, "__index__") or clicks < 0:
                raise Misuse(f"`clicks` is a number of presses, and not {clicks!r}")
            self.clicks = max(self.clicks or 0, int(clicks))
        place = caller()
        return _Passes(lambda: self._run(items, place, None, bool(keep)))

    def slider[T](
        self, label: str, values: Iterable[T], start: object, tour: object, format: object
    ) -> Iterable[T]:
        place = caller()
        if len(items := list(itertools.islice(values, MAX_FRAMES + 1))) > MAX_FRAMES:
            raise too_many_frames(place)
        if not items:
            raise Misuse(f"the slider {label!r} has no values")
        slider = sliders.describe(label, items, start, tour, format)
        if (first := self.sliders.setdefault(label, slider)).texts != slider.texts:
            hint = "a slider has the same values throughout: use fractions, or another label"
            now, before = (", ".join(each.texts[:8]) for each in (slider, first))
            raise Misuse(f"the slider {label!r} has the values {now}, but had {before}", hint)
        if any(scope.loop and scope.loop.label == label for scope in self._open):
            raise Misuse(f"the slider {label!r} is inside itself", "give each a label of its own")
        return _Passes(lambda: self._run(items, place, label, False))

    def show(self, values: dict[str, object]) -> None:
        for name, thing in values.items():
            try:
                self._open[-1].shown[name] = str(thing) if name == "alt" else to_datum(thing)
            except Misuse as error:
                raise Misuse(f"show({name}=...): {error.message}", error.hint) from None

    def finish(self) -> None:
        """Call this when the author's function has returned."""
        if self._failure:
            raise self._failure
        if len(self._open) > 1:
            place = self._open[-1].loop.place if self._open[-1].loop else None
            raise Misuse("a loop was left unfinished", "loop over it with `for`", place)
        if self.journal:
            self._commit()
        else:
            self._note_views()
        busy: dict[Place | None, bool] = {}
        for loop in self.root.all_loops():
            busy[loop.place] = busy.get(loop.place) or not all(p.empty for p in loop.passes)
        for place in busy:
            if not busy[place] and self._wanted is None:
                raise Misuse("nothing is drawn or shown inside this loop", _USE, place)

    def compose(self, visible: list[Pass]) -> list[Delta]:
        """What to do to the figure to get the frame in which these passes are visible."""
        deltas = self._deltas(visible)
        return self._followers.redo(self.journal, deltas) if self.journal else deltas

    def _deltas(self, passes: Iterable[Pass]) -> list[Delta]:
        return [delta for _, delta in sorted(turn for each in passes for turn in each.deltas)]

    def _run[T](
        self, items: Iterable[T], place: Place | None, label: str | None, keep: bool
    ) -> Iterator[T]:
        parent = self._open[-1]
        self._begin(starts_steps=label is None)
        loop = Loop(parent, place, label, keep)
        number = len(parent.loops)
        parent.loops.append(loop)
        wanted = (address[-1] for address in self._wanted or () if address[:-1] == parent.address)
        stop = max((index for at, index in wanted if at == number), default=None)
        before = self._visible
        try:
            for index, item in enumerate(items):
                self._check_turn(parent, place)
                if not keep:
                    self._rewind(before)
                current = Pass(loop, (*parent.address, (number, index)))
                loop.passes.append(current)
                self._open.append(current)
                yield item
                self._check_turn(current, place)
                self._end_pass(current)
                if index == stop:
                    break
        except GeneratorExit:  # `break`, `return` or an error, none of which may be hidden here
            try:
                self._check_turn(loop.passes[-1], place)
                self._end_pass(loop.passes[-1])
                if len(loop.passes) > 1 and loop.passes[-1].empty and label is None:
                    loop.passes.pop()  # it broke off before it drew
                    self._rewind(before + self._left_by(loop))
                self._end_loop(loop, number)
            except Exception as error:
                self._failure = self._failure or error
            raise
        if not loop.passes:
            raise Misuse(
                "`steps` was given nothing to loop over", "is it a used-up generator?", place
            )
        self._end_loop(loop, number)

    def _begin(self, starts_steps: bool) -> None:
        if self.journal is None:
            self._note_views()
            self.journal = Journal((self.figure, Zone.SCAFFOLD), (self.views, Zone.NONE))
            self.figure.canvas.followers = self._followers
            return
        self._commit()
        if starts_steps:  # these steps follow those that have ended
            self._rewind([d for d in self._visible if not _is_past_step(d.scope)])

    def _check_turn(self, expected: Pass, place: Place | None) -> None:
        if self._open[-1] is not expected:
            hint = "zip their items instead, as in steps(zip(a, b)), or put one inside the other"
            raise Misuse("two loops are advanced together", hint, place)

    def _end_pass(self, current: Pass) -> None:
        assert current.loop is not None
        self._commit()
        self._open.pop()
        current.extents = limits.measure(self.figure)
        limits.join(current.loop.extents, current.extents)
        for inner in current.loops:
            limits.join(current.loop.extents, inner.extents)
        self._frames += not current.loops
        if self._frames > MAX_FRAMES + 1:
            raise too_many_frames(current.loop.place)

    def _end_loop(self, loop: Loop, number: int) -> None:
        loop.finished = True
        limits.widen(
            self.figure, self.loop_extents.setdefault((loop.parent.address, number), loop.extents)
        )

    def _left_by(self, loop: Loop) -> list[Delta]:
        def left(each: Pass) -> Iterator[Pass]:
            yield each
            for inner in each.loops:
                for last in inner.passes if inner.keep else inner.passes[-1:]:
                    yield from left(last)

        return self._deltas(p for last in loop.passes[0 if loop.keep else -1 :] for p in left(last))

    def _rewind(self, deltas: list[Delta]) -> None:
        assert self.journal is not None
        if deltas != self._visible:
            self._visible = deltas
            self.journal.show(deltas)
            for _, _, _, axis in limits.each_axis(limits.slots(self.figure)):
                internals.resume_categories(axis)

    def _note_views(self) -> None:
        for slot, ax, name, axis in limits.each_axis(limits.slots(self.figure)):
            ends = internals.view(ax, name)
            open_end = internals.open_end(axis, ends)
            self.views[axis] = (internals.is_automatic(axis), open_end, *ends)
            if open_end is not None:
                self.open_ends.setdefault((slot, name, open_end), set()).add(ends[open_end])

    def _commit(self) -> Delta:
        assert self.journal is not None
        self._note_views()
        scope = self._open[-1]
        delta = self._file(self.journal.commit(scope))
        if delta.alters_content:
            for node, _, _ in delta.changes:
                limits.cover(node.thing)
            self._file(self.journal.commit(scope))
        if self.journal.held > MAX_DATA:
            hint = "use fewer frames or points, and draw what does not change outside the loop"
            raise Misuse(f"its frames hold more than {MAX_DATA // 1_000_000} MB of data", hint)
        self._followers.check(delta, self._open)
        return delta

    def _file(self, delta: Delta) -> Delta:
        if delta.changes:
            delta.scope.deltas.append((next(self._turns), delta))
            self._visible = [*self._visible, delta]
        return delta


def _is_past_step(scope: Pass) -> bool:
    while (loop := scope.loop) and loop.finished:
        if loop.label is None and not loop.keep:
            return True
        scope = loop.parent
    return False
