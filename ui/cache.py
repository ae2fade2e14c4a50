"""Caches what is slow to draw on the thing that it belongs to, so that the two go together.

What all visitors share belongs to a version or a project. What comes of an upload belongs to one session.
"""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, TypeVar, cast

T = TypeVar("T")
Function = TypeVar("Function", bound=Callable[..., Any])


def cache_on_owner(size: int) -> Callable[[Function], Function]:
    """Caches a function's last `size` results on its first argument, so that they go when that object does.

    `lru_cache` would keep a whole superseded pack or project alive for each of its entries.
    """

    def decorate(function: Function) -> Function:
        name = f"{function.__module__}.{function.__name__}"

        @wraps(function)
        def cached(owner: object, *arguments: object) -> object:
            if name not in (kept := vars(owner)):
                kept[name] = lru_cache(size)(partial(function, owner))
            return kept[name](*arguments)

        return cast(Function, cached)

    return decorate


def cache_in(memory: Any, slot: str, inputs: object, make: Callable[[], T]) -> T:
    """Gives what `make` gives, cached in a mapping such as a visitor's session until `inputs` change."""
    if slot not in memory or memory[slot][0] != inputs:
        memory[slot] = inputs, make()
    return memory[slot][1]
