"""The two ways in which numba compiles the solver's loops."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Without these, numba keeps sums in order and checks each division, and so uses no vectors.
_FOR_SPEED: dict[str, Any] = {"fastmath": True, "error_model": "numpy"}


def compiled(function: _Function) -> _Function:
    """Compile a function to machine code when it is first called."""
    return cast(_Function, njit(**_FOR_SPEED)(function))


def compiled_inner(function: _Function) -> _Function:
    """Compile a function that makes no array and returns none, and is called millions of times.

    numba then need not count references to the arrays that it is given, which would take far longer
    than the function's own work.
    """
    no_runtime: dict[str, Any] = {"_nrt": False}
    return cast(_Function, njit(**_FOR_SPEED, **no_runtime)(function))
