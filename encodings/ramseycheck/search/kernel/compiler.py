"""How the kernels are compiled and cached."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.cpython.unsafe import numbers

Function = TypeVar("Function", bound=Callable[..., object])

integer = cast(Callable[[Any], int], np.int64)
"""A signed machine word. Arguments pass through it, or numba would compile a helper again for each constant."""
trailing_zeros = cast(Callable[[int], int], numbers.trailing_zeros)

_SOURCES = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))
# Kernels allocate nothing, so they need no reference counts.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_njit: Any = numba.njit


def helper(function: Function) -> Function:
    """A function that only compiled code calls."""
    return cast(Function, _njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def entry(function: Function) -> Function:
    """A function that Python calls. It is compiled on first use, with its helpers, and kept on disk."""
    # numba notices a change to the function's own file only, so the cache's name stands for all of them.
    function.__qualname__ += f"_{_SOURCES.hexdigest()[:12]}"
    try:
        return cast(Function, _njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # no folder can be written to
        return cast(Function, _njit(**_OPTIONS)(function))
