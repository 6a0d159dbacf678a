"""Gives every job the same start, whichever jobs this process ran before it."""

import builtins
import contextlib
import decimal
import linecache
import math
import os
import random
import sys
import threading
from pathlib import Path
from types import ModuleType
from typing import Any

import matplotlib
import numpy as np
import numpy.random
from matplotlib.axes import Axes
from matplotlib.colors import get_named_colors_mapping
from matplotlib.figure import Figure

from chalkdeck.worker import imports, internals
from chalkdeck.worker.faults import is_authors

# What figure code is most likely to patch. That cannot be undone, so it ends the process.
_SHARED = (builtins, math, random, np, np.random, np.linalg, matplotlib, Axes, Figure)


class Baseline:
    """The state of the process before its first job."""

    def __init__(self) -> None:
        self._folder = Path.cwd()
        self._path = list(sys.path)
        self._environment = dict(os.environ)
        self._streams = sys.stdout, sys.stderr
        self._recursion = sys.getrecursionlimit()
        self._printing: Any = np.get_printoptions()
        self._errors = np.geterr()
        self._colours = dict(get_named_colors_mapping())
        self._colormaps: list[str] = []
        self._members = [dict(vars(shared)) for shared in _SHARED]
        register = matplotlib.colormaps.register

        def noting(cmap: Any, *, name: str | None = None, force: bool = False) -> None:
            register(cmap, name=name, force=force)
            if is_authors(sys._getframe(1).f_code.co_filename):  # a library registers only once
                self._colormaps.append(name or cmap.name)

        matplotlib.colormaps.register = noting  # type: ignore[method-assign]

    def enter(self, root: Path, entropy: int) -> None:
        self.leave()
        os.chdir(root)
        random.seed(0)
        np.random.seed(0)
        # Generators that are given no seed draw their entropy from here.
        vars(np.random.bit_generator)["randbits"] = random.Random(entropy).getrandbits

    def leave(self) -> None:
        sys.stdout, sys.stderr = self._streams
        with contextlib.suppress(OSError, ValueError):
            sys.stdout.flush()
        imports.forget()
        os.chdir(self._folder)  # Windows cannot delete a folder that a process is in
        sys.path[:] = self._path
        sys.setrecursionlimit(self._recursion)
        if os.environ != self._environment:
            os.environ.clear()
            os.environ.update(self._environment)
        np.set_printoptions(**self._printing)
        np.seterr(**self._errors)
        decimal.setcontext(decimal.DefaultContext)
        linecache.clearcache()
        internals.close_figures()
        while self._colormaps:
            matplotlib.colormaps.unregister(self._colormaps.pop())
        if (colours := get_named_colors_mapping()) != self._colours:
            for name in set(colours) - set(self._colours):
                del colours[name]
            for name, colour in self._colours.items():
                colours[name] = colour

    @property
    def intact(self) -> bool:
        """Whether this process can run another job as a new one would."""
        if imports.extensions or threading.active_count() > 2 or sys.stdout.closed:
            return False
        return all(
            before.get(name, self) is member
            or isinstance(member, ModuleType)
            or name.startswith("__")
            for shared, before in zip(_SHARED, self._members, strict=True)
            for name, member in vars(shared).items()
        )
