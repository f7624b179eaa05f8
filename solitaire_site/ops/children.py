"""The processes that `serve` starts come back when they die, and end when it does."""

import logging
import multiprocessing
import os
import subprocess
import threading
import time
from collections.abc import Callable
from pathlib import Path

log = logging.getLogger(__name__)
FIRST_PAUSE, LONGEST_PAUSE = 1, 30  # seconds before a restart, doubling while the process keeps dying young
STOP_SECONDS = 5


def end_with_parent() -> None:
    """For a process that `multiprocessing` started. It notices `kill -9` too."""
    if parent := multiprocessing.parent_process():

        def watch() -> None:
            parent.join()
            os._exit(0)

        threading.Thread(target=watch, daemon=True).start()


class KeptRunning:
    """A command, for the length of a `with`. It should end when its standard input does."""

    def __init__(self, name: str, command: list[str], folder: Path, stopping: Callable[[], bool]) -> None:
        self._name, self._command, self._folder, self._stopping = name, command, folder, stopping
        self._ended, self._starting = threading.Event(), threading.Lock()

    def __enter__(self) -> None:
        self._start()
        threading.Thread(target=self._restart_when_dead, daemon=True).start()

    def __exit__(self, *error: object) -> None:
        with self._starting:
            self._ended.set()
        self._process.terminate()
        try:
            self._process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def _start(self) -> None:
        self._process = subprocess.Popen(self._command, stdin=subprocess.PIPE, cwd=self._folder)

    def _restart_when_dead(self) -> None:
        pause = FIRST_PAUSE
        while True:
            started = time.monotonic()
            status = self._process.wait()
            if self._process.stdin:
                self._process.stdin.close()
            if time.monotonic() - started > LONGEST_PAUSE:
                pause = FIRST_PAUSE
            self._ended.wait(pause)
            with self._starting:
                if self._ended.is_set() or self._stopping():  # Ctrl-C reaches the child first
                    return
                log.error("The %s process ended with status %s. Starting it again.", self._name, status)
                try:
                    self._start()
                except OSError as error:
                    log.error("The %s process cannot be started: %s", self._name, error)
            pause = min(2 * pause, LONGEST_PAUSE)
