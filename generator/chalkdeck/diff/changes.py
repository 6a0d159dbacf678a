"""The list of what differs between two builds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from textwrap import shorten
from typing import Literal

from chalkdeck.diff.causes import Causes
from chalkdeck.diff.looks import Looks, Seen
from chalkdeck.diff.matching import match_decks, match_slides, moved
from chalkdeck.diff.numbers import Place, Shift, compare_numbers
from chalkdeck.model import Code, plain_text, walk


@dataclass(frozen=True)
class Change:
    kind: Literal["added", "removed", "changed", "moved", "restyled"]
    old: Seen | None  # for a restyled deck, a slide that serves as a sample
    new: Seen | None
    what: str = ""
    causes: Sequence[str] = ()
    shifts: Sequence[Shift] = ()
    places: dict[int, Place] = field(default_factory=dict)

    @property
    def seen(self) -> Seen:
        seen = self.new or self.old
        assert seen
        return seen

    @property
    def title(self) -> str:
        if self.kind == "restyled":
            return self.seen.deck.page.deck.title
        slide = self.seen.slide
        return slide.title or _brief(plain_text(slide.body)) or "Untitled slide"

    @property
    def position(self) -> tuple[str, int]:
        """The file, from the root, and the line. A removed slide's are those of the revision."""
        seen = self.seen
        return (seen.deck.file, 1) if self.kind == "restyled" else (seen.file, seen.slide.line)

    @property
    def summary(self) -> str:
        values = f"{len(self.shifts)} values" if self.shifts else ""
        if len(self.shifts) == 1:
            values = str(self.shifts[0])
        told = "; ".join(filter(None, (values, self.what)))
        return told + f", from {', '.join(self.causes)}" * bool(self.causes)


def compare(old: Sequence[Looks], new: Sequence[Looks], old_root: Path, root: Path) -> list[Change]:
    causes, former = Causes(old_root, root), match_decks(old, new)
    kept = set(former.values())
    decks: list[tuple[Looks | None, Looks | None]] = [(former.get(deck), deck) for deck in new]
    decks += [(deck, None) for deck in old if deck not in kept]
    # A slide that several decks include is listed once, with its own deck if that has the change.
    listed: dict[object, Change] = {}
    for before, after in decks:
        repeats: Counter[object] = Counter()
        for change in _of_deck(before, after, causes):
            repeats[key := (change.kind, change.position)] += 1
            if change.seen.file == change.seen.deck.file:
                listed.pop((key, repeats[key]), None)
            listed.setdefault((key, repeats[key]), change)
    return list(listed.values())


def _of_deck(old: Looks | None, new: Looks | None, causes: Causes) -> Iterator[Change]:
    before, after = old.slides if old else [], new.slides if new else []
    pairs = match_slides(before, after)
    aspects = []
    if old and new and before and after:
        was, now = old.surroundings, new.surroundings
        if aspects := [name for name in now if was[name][0] != now[name][0]]:
            # An opening slide is seldom typical.
            sample = [*pairs][:3][-1] if pairs else after[0]
            what = f"the whole deck's {' and '.join(aspects)}"
            files = causes.of_deck(old, new, aspects)
            yield Change("restyled", pairs.get(sample, before[0]), sample, what, files)
    shifted = moved(pairs)
    numbers = {seen: n for slides in (before, after) for n, seen in enumerate(slides, 1)}
    for seen in after:
        if not (former := pairs.get(seen)):
            yield Change("added", None, seen, _host(seen))
            continue
        move = f"slide {numbers[former]} → {numbers[seen]}" if seen in shifted else ""
        files = causes.own(former, seen) if former.look != seen.look else []
        # Figures are drawn anew for a deck of another size.
        if former.look != seen.look and (files or not ("size" in aspects and seen.computed)):
            yield _changed(former, seen, files or causes.distant(former, seen), move)
        elif move:
            yield Change("moved", former, seen, f"{move} {_host(seen)}".strip())
    kept = set(pairs.values())
    yield from (Change("removed", seen, None, _host(seen)) for seen in before if seen not in kept)


def _changed(old: Seen, new: Seen, causes: list[str], move: str) -> Change:
    numbers = compare_numbers(old, new)
    parts = [_wording(old, new), "the figure" * bool(numbers.places and not numbers.shifts)]
    parts.append("a listing" * (_listings(old) != _listings(new)))
    parts.append("a picture" * (set(old.assets.values()) != set(new.assets.values())))
    what = "; ".join(filter(None, parts)) or "its look" * (not numbers.shifts)
    what = "; ".join(filter(None, (what, move and f"moved, {move}")))
    return Change("changed", old, new, what, causes, numbers.shifts, numbers.places)


def _listings(seen: Seen) -> list[str]:
    return [node.text for node in walk(seen.slide.body) if isinstance(node, Code)]


def _wording(old: Seen, new: Seen) -> str:
    before, after = (plain_text(seen.slide.body).split() for seen in (old, new))
    if before == after:
        return ""
    for _ in range(2):  # the words that both begin with, and then those that both end with
        shared = sum(takewhile(bool, map(str.__eq__, before, after, strict=False)))
        before, after = before[shared:][::-1], after[shared:][::-1]
    was, now = (f'"{_brief(" ".join(words))}"' for words in (before, after))
    return f"{was} → {now}" if before and after else f"adds {now}" if after else f"drops {was}"


def _brief(text: str) -> str:
    cut = shorten(text, 48, placeholder="…")
    return cut if cut != "…" else text[:47] + "…"  # some languages have no spaces


def _host(seen: Seen) -> str:
    return f"in {seen.deck.file}" if seen.file != seen.deck.file else ""
