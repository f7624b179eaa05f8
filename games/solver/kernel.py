"""Compiling a function with Numba, and keeping the result for exactly as long as it is true.

Numba's own cache watches only the kernel's file, though the kernels and constants that it names are compiled into it.
It also fails for good on a file that a power cut has emptied.
"""

import dis
import hashlib
import pickle
import secrets
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.dispatcher import Dispatcher
from numba.core.serialize import dumps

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
        dispatcher.declared = signature, options
        cache = dispatcher._cache = FunctionCache(function)
        cache._cache_file = _Files(dispatcher, Path(numba.config.CACHE_DIR or cache.cache_path))
        if signature:
            dispatcher.compile(signature)
            dispatcher.disable_compile()
        return dispatcher

    return compiled


def _code_of(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code_of(constant)


def _ingredients(value: object, met: set[object]) -> Iterator[object]:
    """All that Numba compiles in for a value. It is read from memory, since the files may have changed meanwhile."""
    if isinstance(value, np.ndarray):
        yield value.dtype.str, value.shape, value.tobytes()
    elif isinstance(value, tuple):
        yield len(value), getattr(value, "_fields", ())
        for item in value:
            yield from _ingredients(item, met)
    elif isinstance(value, Dispatcher):
        function = value.py_func
        yield function.__module__, function.__name__, getattr(value, "declared", ()), function.__defaults__
        for code in _code_of(function.__code__) if value not in met else ():
            met.add(value)
            yield code.co_code, code.co_names, [each for each in code.co_consts if not isinstance(each, CodeType)]
            for named in _named_by(code, function.__globals__):
                yield from _ingredients(named, met)
    elif isinstance(value, ModuleType) or callable(value):
        yield getattr(value, "__name__", "")
    else:
        yield value


def _named_by(code: CodeType, names: dict[str, object]) -> Iterator[object]:
    """The globals that some code reads, and the members of modules."""
    value: object = None
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_GLOBAL":
            yield (value := names.get(step.argval))
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD") and isinstance(value, ModuleType):
            yield (value := getattr(value, step.argval))
        elif step.opname != "EXTENDED_ARG":
            value = None


class _Files:
    """One file for each signature. It starts with a digest of its own bytes and of all that it was compiled from."""

    def __init__(self, dispatcher: Dispatcher, folder: Path) -> None:
        self._dispatcher, self._folder = dispatcher, folder

    def load(self, key: tuple[object, ...]) -> object:
        with suppress(OSError):
            stored = self._path(key).read_bytes()
            if stored[:_CHECK_BYTES] == self._check(stored[_CHECK_BYTES:]):
                return pickle.loads(stored[_CHECK_BYTES:])
        if getattr(_this_thread, "stored_only", False):
            raise NotCompiled(self._dispatcher.py_func.__name__)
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
        function, (signature, processor, *_) = self._dispatcher.py_func, key
        build = hashlib.blake2b(repr((signature, processor)).encode(), digest_size=6).hexdigest()
        return self._folder / f"{function.__module__}.{function.__name__}.{sys.implementation.cache_tag}.{build}.kernel"

    def _check(self, data: bytes) -> bytes:
        source = numba.__version__, np.__version__, *_ingredients(self._dispatcher, set())
        return hashlib.blake2b(repr(source).encode() + data, digest_size=_CHECK_BYTES).digest()
