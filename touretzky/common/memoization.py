"""Memoization of the methods of immutable objects."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[[Any, Any], Any])
MAX_CACHE_SIZE = 1 << 16


def memoize_per_instance(function: Method) -> Method:
    """Memoize `function(instance, argument)` in a cache that is stored on the instance."""

    @wraps(function)
    def call_memoized(instance: Any, argument: Any) -> Any:
        cache = instance.__dict__.setdefault(cache_attribute, {})
        result = cache.get(argument)
        if result is None:
            if len(cache) >= MAX_CACHE_SIZE:
                cache.clear()
            result = cache[argument] = function(instance, argument)
        return result

    cache_attribute = f"_{function.__name__}"
    return cast(Method, call_memoized)


class Memoizing:
    """A dataclass base that is copied and pickled by its fields, without its caches."""

    def __reduce__(self: Any) -> tuple[type, tuple[Any, ...]]:
        return type(self), tuple(getattr(self, field.name) for field in fields(self))
