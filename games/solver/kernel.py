"""Compiling a function with Numba, and keeping the result for exactly as long as it is true.

Numba's own cache watches only the kernel's file, though the kernels and constants that it names are compiled into it.
It also fails for good on a file that a power cut has emptied.
"""

import hashlib
import pickle
import secrets
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps

from games.sources import BEFORE_IMPORTS, digest_of_sources

_CHECK_BYTES = 32
_this_thread = threading.local()


class NotCompiled(Exception):
    pass


@contextmanager
def stored_only() -> Iterator[None]:
    """Within it, a kernel that this thread would have to compile raises NotCompiled instead."""
    _this_thread.stored_only = True
    try:
        yield
    finally:
        _this_thread.stored_only = False


def kernel(signature: str = "", **options: Any) -> Callable[[Callable[..., Any]], Any]:
    """As `njit`, cached and without Python's lock. With a signature, it is not compiled again for each constant."""

    def compiled(function: Callable[..., Any]) -> Any:
        dispatcher = numba.njit(nogil=True, **options)(function)
        stored = dispatcher._cache = FunctionCache(function)
        stored._cache_file = _Files(function, Path(numba.config.CACHE_DIR or stored.cache_path))
        if signature:
            dispatcher.compile(signature)
            dispatcher.disable_compile()
        return dispatcher

    return compiled


@cache
def _sources_as_imported(module: str) -> bytes:
    """Asked while a module is being imported, after all that it imports.

    If the files have changed since this process began, it may hold some of each version. The two digests then differ,
    and so match nothing that a process with one version has stored.
    """
    return BEFORE_IMPORTS + digest_of_sources()


class _Files:
    """One file for each signature. It starts with a digest of its own bytes and of the sources."""

    def __init__(self, function: Callable[..., Any], folder: Path) -> None:
        self._function, self._folder = function, folder
        self._made_from = f"{numba.__version__} {np.__version__}".encode() + _sources_as_imported(function.__module__)

    def load(self, key: tuple[object, ...]) -> object:
        with suppress(OSError):
            stored = self._path(key).read_bytes()
            if stored[:_CHECK_BYTES] == self._check(stored[_CHECK_BYTES:]):
                return pickle.loads(stored[_CHECK_BYTES:])
        if getattr(_this_thread, "stored_only", False):
            raise NotCompiled(self._function.__name__)
        return None

    def save(self, key: tuple[object, ...], compiled: object) -> None:
        data, draft = dumps(compiled), self._folder / f"draft-{secrets.token_hex(8)}"
        with suppress(OSError):  # on a full disk the kernel still runs
            try:
                draft.write_bytes(self._check(data) + data)
                draft.replace(self._path(key))
            finally:
                draft.unlink(missing_ok=True)

    def _path(self, key: tuple[object, ...]) -> Path:
        function, (signature, processor, *_) = self._function, key
        build = hashlib.blake2b(repr((signature, processor)).encode(), digest_size=6).hexdigest()
        return self._folder / f"{function.__module__}.{function.__name__}.{sys.implementation.cache_tag}.{build}.kernel"

    def _check(self, data: bytes) -> bytes:
        return hashlib.blake2b(self._made_from + data, digest_size=_CHECK_BYTES).digest()
