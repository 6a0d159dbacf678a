"""What a figure module imports. Outside a build, these leave plain functions and plain loops."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, Protocol, overload


class Director(Protocol):
    """Records the loops of the figure that is being drawn."""

    def steps[T](self, items: Iterable[T], keep: bool, clicks: int | None) -> Iterable[T]: ...

    def slider[T](
        self, label: str, values: Iterable[T], start: object, tour: object, format: object
    ) -> Iterable[T]: ...

    def show(self, values: dict[str, object]) -> None: ...


# A worker sets these for the length of a job.
director: Director | None = None
called: set[Callable[..., Any]] | None = None


@overload
def figure[**P, T](function: Callable[P, T], /) -> Callable[P, T]: ...
@overload
def figure[**P, T](
    *, depends: Iterable[str] = (), **subplots: Any
) -> Callable[[Callable[P, T]], Callable[P, T]]: ...
def figure(function: Any = None, /, *, depends: Iterable[str] = (), **subplots: Any) -> Any:
    """Offer a function to slides as `figure:NAME`. Its first argument is the axes to draw on.

    `subplots` are the arguments of matplotlib's `subplots`, such as `ncols=2`. `depends` names
    files, folders or patterns that are read where Python cannot see it, as by a C library.
    """
    return _offer(function, depends, subplots)


@overload
def value[**P, T](function: Callable[P, T], /) -> Callable[P, T]: ...
@overload
def value[**P, T](*, depends: Iterable[str] = ()) -> Callable[[Callable[P, T]], Callable[P, T]]: ...
def value(function: Any = None, /, *, depends: Iterable[str] = ()) -> Any:
    """Offer a function's result to slides as `value:NAME`: a number, text, an array or rows."""
    return _offer(function, depends, {})


def steps[T](items: Iterable[T], keep: bool = False, clicks: int | None = None) -> Iterable[T]:
    """Loop over `items`, one press of the clicker for each pass after the first.

    `keep` leaves earlier passes visible. After `clicks` presses, the next one plays the rest.
    """
    return items if director is None else director.steps(items, keep, clicks)


def slider[T](
    label: str,
    values: Iterable[T],
    start: object = None,
    tour: Iterable[object] | None = None,
    format: str | Callable[[T], str] | None = None,
) -> Iterable[T]:
    """Loop over `values`, with a control under the figure that chooses the pass to show.

    `start` is the value shown first, and `tour` lists those that the clicker visits. `format` is
    a specification (".1f"), a template ("{:.0%} noise") or a function.
    """
    return values if director is None else director.slider(label, values, start, tour, format)


def show(**values: object) -> None:
    """Hand the slide this frame's values, as `value:.NAME`. A screen reader says `alt`."""
    if director is not None:
        director.show(values)


def _offer(function: Any, depends: Iterable[str], subplots: dict[str, Any]) -> Any:
    if function is None:
        return lambda function: _offer(function, depends, subplots)
    if not callable(function):
        raise TypeError("@figure and @value take their arguments by name, as in @figure(ncols=2)")

    @wraps(function)
    def offered(*args: Any, **kwargs: Any) -> Any:
        if called is not None:
            called.add(function)
        return function(*args, **kwargs)

    names = [depends] if isinstance(depends, str) else list(depends)
    vars(offered).update(chalkdeck_depends=names, chalkdeck_subplots=subplots)
    return offered
