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


def _or_locally(name: str) -> Callable[..., Any]:
    def method(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= ForgivingRedisCache.away_until:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                ForgivingRedisCache.away_until = time.monotonic() + REST_SECONDS
                log.warning("Redis does not answer: %s", error)
        return getattr(LocMemCache("without-redis", {}), name)(*args, **kwargs)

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
