"""Near misses of known names."""


def one_slip_apart(a: str, b: str) -> bool:
    """Whether at most one letter was added, dropped, changed, or swapped with its neighbour."""
    same = next(
        (n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b))
    )
    a, b = a[same:], b[same:]
    swapped = a[:2] == b[1::-1] and a[2:] == b[2:]
    return a[1:] == b[1:] or a[1:] == b or a == b[1:] or swapped
