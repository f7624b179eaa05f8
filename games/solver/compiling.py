"""Compiling in a process that then ends. The compiler takes some hundreds of megabytes, and never gives them back."""

import os
import pkgutil
import subprocess
import sys
import threading
from pathlib import Path

_HOME = Path(__file__).parents[2]  # where `python -m` finds the package


def load(name: str, *arguments: str) -> None:
    """Imports a module, or calls a function such as `games.coach.warm_up`."""
    found = pkgutil.resolve_name(name)
    if arguments:
        found(*arguments)


def compile_apart(name: str, *arguments: str) -> None:
    """`load`, for the kernels that it stores. Any fault is left for the caller's own `load` to meet and report."""
    command = [sys.executable, "-m", __name__, name, *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, cwd=_HOME) as compiler:
        compiler.wait()


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    load(*sys.argv[1:])
