"""A cache that ends with the version or the mining that it is about."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def kept_on_first(size: int) -> Callable[[Function], Function]:
    """As `lru_cache`, but the results are kept on the first argument, as `cached_property` keeps its own.

    One cache for all would hold a whole superseded pack or project for each of its entries.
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
