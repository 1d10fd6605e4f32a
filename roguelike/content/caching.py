"""Caching what follows from a `Content`, for only as long as that is in use."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar

from roguelike.content.catalogue import Content

P = ParamSpec("P")
R = TypeVar("R")
OfContent: TypeAlias = Callable[Concatenate[Content, P], R]


def content_cache(maxsize: int | None = None) -> Callable[[OfContent[P, R]], OfContent[P, R]]:
    """As `lru_cache`, for a function of a `Content`, which holds the results itself.

    The editor loads a mod again at each save, and a global cache would keep every version alive.
    """

    def decorate(function: OfContent[P, R]) -> OfContent[P, R]:
        @wraps(function)
        def cached(content: Content, /, *args: P.args, **kwargs: P.kwargs) -> R:
            if cached not in content.caches:
                content.caches[cached] = lru_cache(maxsize)(partial(function, content))
            result: R = content.caches[cached](*args, **kwargs)
            return result

        return cached

    return decorate
