"""The one way in which pages cache what is slow to draw: on the version or project that it is about."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, TypeVar, cast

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
