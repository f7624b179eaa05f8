"""A Redis cache that the site can do without."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

log = logging.getLogger(__name__)
REST_SECONDS = 3


class _Memory(LocMemCache):
    def _cull(self) -> None:
        """Only what has expired, from the least recently used end. Django's would drop live counts."""
        entries: Any = self._cache  # type: ignore[attr-defined]
        while entries and self._has_expired(oldest := next(reversed(entries))):  # type: ignore[attr-defined]
            self._delete(oldest)  # type: ignore[attr-defined]


def _or_locally(name: str) -> Callable[..., Any]:
    def method(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= ForgivingRedisCache.away_until:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                ForgivingRedisCache.away_until = time.monotonic() + REST_SECONDS
                log.warning("Redis does not answer: %s", error)
        return getattr(_Memory("without-redis", {}), name)(*args, **kwargs)

    return method


class ForgivingRedisCache(RedisCache):
    """After a failure, this process's own memory stands in for a few seconds.

    So a request waits for one timeout at most, and rate limits still hold in each process.
    """

    away_until = 0.0  # on the class, since each thread has its own instance

    add = _or_locally("add")
    get = _or_locally("get")
    set = _or_locally("set")
    incr = _or_locally("incr")
    delete = _or_locally("delete")
    touch = _or_locally("touch")
    has_key = _or_locally("has_key")
    get_many = _or_locally("get_many")
    set_many = _or_locally("set_many")
    delete_many = _or_locally("delete_many")
