"""Near misses of known names."""

from os.path import commonprefix


def one_slip_apart(a: str, b: str) -> bool:
    """Whether at most one letter was added, dropped, changed, or swapped with its neighbour."""
    same = len(commonprefix([a, b]))  # noqa: RUF071, RUF100 (these are words, not paths)
    a, b = a[same:], b[same:]
    swapped = a[:2] == b[1::-1] and a[2:] == b[2:]
    return a[1:] == b[1:] or a[1:] == b or a == b[1:] or swapped
