"""The cache without Redis: files that one machine's processes share, exact enough to count rate limits in."""

import os
import pickle
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.filebased import FileBasedCache
from django.core.files import locks

SWEEP_EVERY = 300  # seconds


def _expiry(file: IO[bytes]) -> float | None:
    try:
        expiry: float | None = pickle.load(file)
    except (EOFError, pickle.UnpicklingError):  # left by a power cut
        return 0
    return expiry


class ExactFileCache(FileBasedCache):
    """Every change holds a lock, and nothing is dropped before it expires.

    Reading needs no lock, since a file is only ever replaced whole. Files whose names start alike share a lock.
    """

    def add(self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        with self._locked(key, version):
            if self.has_key(key, version):
                return False
            super().set(key, value, timeout, version)
            return True

    def set(self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> None:
        with self._locked(key, version):
            super().set(key, value, timeout, version)

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        with self._locked(key, version) as path:
            if (count := self.get(key, version=version)) is None:
                raise ValueError(f"Key {key!r} not found")
            with path.open("rb") as file:
                expiry = _expiry(file)
            super().set(key, count + delta, expiry and expiry - time.time(), version)
            return int(count + delta)

    def touch(self, key: str, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        with self._locked(key, version):
            if (value := self.get(key, self, version)) is not self:
                super().set(key, value, timeout, version)
            return value is not self

    def delete(self, key: str, version: int | None = None) -> bool:
        with self._locked(key, version):
            return super().delete(key, version)

    @contextmanager
    def _locked(self, key: str, version: int | None) -> Iterator[Path]:
        path = Path(self._key_to_file(key, version))  # type: ignore[attr-defined]
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = path.with_name(f"{path.name[:2]}.lock")
        with lock.open("ab") as file:
            locks.lock(file, locks.LOCK_EX)
            try:
                self._sweep(lock)
                yield path
            finally:
                locks.unlock(file)  # closing would not do it if the process has forked meanwhile

    def _sweep(self, lock: Path) -> None:
        """Delete the expired files under a lock, if it is time. The lock's date says when that was last done."""
        if abs((now := time.time()) - lock.stat().st_mtime) < SWEEP_EVERY:
            return
        os.utime(lock, (now, now))
        for path in lock.parent.glob(f"{lock.stem}*{self.cache_suffix}"):
            with suppress(FileNotFoundError):
                with path.open("rb") as file:
                    expired = self._is_expired(file)
                if expired:
                    path.unlink()

    def _is_expired(self, file: IO[bytes]) -> bool:
        """Django's also deletes the file, which by then may be a new one."""
        expiry = _expiry(file)
        return expiry is not None and expiry <= time.time()

    def _cull(self) -> None:
        """Django's drops live entries at random."""
