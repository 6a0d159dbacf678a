"""Which old slide became which new one, and which old deck, in nearly linear time."""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from itertools import islice, takewhile
from pathlib import Path

from chalkdeck.diff.looks import Looks, Seen
from chalkdeck.model import plain_text
from chalkdeck.project import Project

_NEARBY = 8  # how many unmatched neighbours a rewritten slide is compared with
Key = Callable[[Seen], Hashable]


def match_slides(old: Sequence[Seen], new: Sequence[Seen]) -> dict[Seen, Seen]:
    """For each new slide that has one, its old self. In the new order."""
    pairs: dict[Seen, Seen] = {}

    def groups(key: Key) -> list[tuple[list[Seen], list[Seen]]]:
        taken = {*pairs, *pairs.values()}
        found: dict[Hashable, tuple[list[Seen], list[Seen]]] = defaultdict(lambda: ([], []))
        for side, slides in enumerate((old, new)):
            for seen in slides:
                if seen not in taken and (name := key(seen)):
                    found[name][side].append(seen)
        return list(found.values())

    def pair(key: Key, only_unique: bool = False) -> None:
        for before, after in groups(key):
            if not only_unique or len(before) == len(after) == 1:
                pairs.update(zip(after, before, strict=False))

    def in_gap(key: Key) -> Key:
        """Slides share this key only if they follow the same matched slide."""
        anchors = pairs | {before: before for before in pairs.values()}
        gaps: dict[Seen, Seen | None] = {}
        for slides in (old, new):
            anchor = None
            for seen in slides:
                gaps[seen] = anchor = anchors.get(seen, anchor)
        return lambda seen: key(seen) and (gaps[seen], key(seen))

    for key in (_look, _id, _title):
        pair(key, only_unique=True)
    # Twins that are where they were go first, so that an edit to one moves none of the others.
    for step in (1, -1):
        for before, after in groups(in_gap(lambda _: True)):
            facing = zip(after[::step], before[::step], strict=False)
            pairs.update(takewhile(lambda two: two[0].look == two[1].look, facing))
    pair(in_gap(_look))
    pair(_look)
    pair(in_gap(_title))
    for before, after in groups(in_gap(lambda _: True)):
        pairs.update(_similar(before, after))
    pair(_title)
    return {seen: pairs[seen] for seen in new if seen in pairs}


def moved(pairs: dict[Seen, Seen]) -> set[Seen]:
    """The fewest slides whose moves explain the new order."""
    ends: list[Seen] = []
    previous: dict[Seen, Seen | None] = {}
    for seen, before in pairs.items():
        length = bisect_left(ends, before.index, key=lambda end: pairs[end].index)
        previous[seen] = ends[length - 1] if length else None
        ends[length : length + 1] = [seen]
    others, stayed = set(pairs), ends[-1] if ends else None
    while stayed:
        others.remove(stayed)
        stayed = previous[stayed]
    return others


def match_decks(old: Sequence[Looks], new: Sequence[Looks]) -> dict[Looks, Looks]:
    """For each new deck, the old one of that name, or else one that had most of its slides."""
    gone = {deck.page.name: deck for deck in old}
    pairs = {deck: gone.pop(deck.page.name) for deck in new if deck.page.name in gone}
    holders = defaultdict(list)
    for deck in gone.values():
        for mark in _marks(deck):
            holders[mark].append(deck)
    for deck in new:
        if deck not in pairs:
            votes = Counter(holder for mark in sorted(_marks(deck)) for holder in holders[mark])
            for best, shared in votes.most_common():
                if 2 * shared >= len(_marks(best)) and best.page.name in gone:
                    pairs[deck] = gone.pop(best.page.name)
                    break
    return pairs


def former_source(source: Path, root: Path, old_root: Path) -> Path | None:
    """Where the deck or folder `source` was, by its name or else by its text."""
    same = old_root / source.relative_to(root)
    if same.is_dir() == source.is_dir() and same.exists():
        return same if Project(old_root).decks(same) else None
    gone = {
        path: _lines(path)
        for path in Project(old_root).decks(old_root)
        if path.is_file() and not (root / path.relative_to(old_root)).exists()
    }
    for deck in Project(root).decks(source):
        lines, depth = _lines(deck), len(deck.relative_to(source).parts)
        best = max(gone, key=lambda path: _overlap(lines, gone[path]), default=None)
        if best and _overlap(lines, gone[best]) >= 0.5:
            folder = (best, *best.parents)[: depth + 1][-1]
            return folder if folder.is_relative_to(old_root) else None
    return None


def _similar(before: list[Seen], after: list[Seen]) -> dict[Seen, Seen]:
    words = {seen: set(plain_text(seen.slide.body).split()) for seen in (*before, *after)}
    waiting, pairs = deque(before), {}
    for seen in after:
        for skipped, other in enumerate(islice(waiting, _NEARBY)):
            untitled = not seen.slide.title and not other.slide.title
            if _overlap(words[seen], words[other]) >= 0.5 or (
                untitled and len(before) == len(after)
            ):
                pairs[seen] = other
                for _ in range(skipped + 1):
                    waiting.popleft()
                break
    return pairs


def _overlap(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def _lines(path: Path) -> set[str]:
    return set(path.read_text("utf-8", errors="replace").splitlines()) - {"", "---"}


def _marks(deck: Looks) -> set[str]:
    return {seen.slide.title or seen.look for seen in deck.slides}


def _look(seen: Seen) -> str:
    return seen.look


def _id(seen: Seen) -> str:
    return seen.slide.attrs.get("id", "")


def _title(seen: Seen) -> str:
    return seen.slide.title
