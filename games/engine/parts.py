"""The other modules in a game's folder, which is the package of its rules. Each is loaded when first asked for."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from .variants import RULES


def _package(game: str) -> str:
    return type(RULES[game]).__module__.rpartition(".")[0]


def folder_of(game: str) -> Path:
    return Path(import_module(_package(game)).__path__[0])


@cache
def has_part(game: str, name: str) -> bool:
    return find_spec(f"{_package(game)}.{name}") is not None


@cache
def part_of(game: str, name: str) -> ModuleType:
    return import_module(f"{_package(game)}.{name}")
