"""What a script imports, read from its source."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders

_IMPORT = re.compile(r'^import\b[^"(]*"(\.[^"]+)"', re.MULTILINE)


def with_imports(*scripts: str) -> list[str]:
    """The static names of these modules, and of all that must load before they can run."""
    found, waiting = set[str](), list(scripts)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += _imports_of(name)
    return sorted(found)


@cache
def _imports_of(name: str) -> list[str]:
    if not isinstance(path := finders.find(name), str):
        raise FileNotFoundError(f"There is no script {name}.")
    source, folder = Path(path).read_text(encoding="utf-8"), posixpath.dirname(name)
    return [posixpath.normpath(posixpath.join(folder, relative)) for relative in _IMPORT.findall(source)]
