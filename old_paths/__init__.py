"""Lets programs that were written against a release import what has since moved or gone. `tables.py` lists that.

Each of the site's packages imports this first. It imports none of them until an old path is asked for.
"""

import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from .tables import MOVED, RENAMED, RETIRED

__all__ = ["MOVED", "RENAMED", "stand_in", "warn_of"]


def warn_of(module: str, name: str, stacklevel: int = 3) -> None:
    warnings.warn(f"{module}.{name} is deprecated: the site no longer uses it.", DeprecationWarning, stacklevel)


def stand_in(module: str, name: str) -> Any:
    """What serves for a retired name or method. The warning points at whoever asked our caller for it."""
    warn_of(module, name, stacklevel=4)
    return resolve_name(f"{__name__}.retired:{name}")


def _stand_in_method(module: str, name: str) -> property:
    return property(lambda instance: stand_in(module, name).__get__(instance))


class _OldPaths(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in MOVED and name not in RENAMED and name not in RETIRED:
            return None
        real = PathFinder.find_spec(name, path)
        # A folder that an upgrade left holding only caches has no loader, and is no module.
        if real and real.loader:
            real.loader = _Forwarding(real.loader)
            return real
        return ModuleSpec(name, _Forwarding(None), is_package=any(old.startswith(f"{name}.") for old in MOVED))


class _Forwarding(Loader):
    """`own` loads what is at the old path today, such as a package that has taken the name of a module."""

    def __init__(self, own: Loader | None) -> None:
        self.own = own

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__
        homes, renamed = MOVED.get(old, "").split(), RENAMED.get(old, {})
        retired = RETIRED.get(old, "").split()
        if self.own:
            self.own.exec_module(module)
            for owner, method in (name.split(".") for name in retired if "." in name):
                setattr(getattr(module, owner), method, _stand_in_method(old, f"{owner}.{method}"))
        elif len(homes) == 1 and not (renamed or retired) and not hasattr(module, "__path__"):
            sys.modules[old] = import_module(homes[0])  # the very module, so that setting a name in it still works
            return

        def find(name: str) -> Any:
            if name in renamed:
                return resolve_name(renamed[name])
            if name in retired:
                return stand_in(old, name)
            if f"{old}.{name}" in MOVED and not self.own:
                return import_module(f"{old}.{name}")
            if name == "__all__":
                spaces = [vars(module), renamed, retired, *(vars(import_module(home)) for home in homes)]
                return [each for names in spaces for each in names if not each.startswith("_") and "." not in each]
            # Importing a package's own module asks for it here first, and must not load the others.
            if not name.startswith("__") and not PathFinder.find_spec(name, vars(module).get("__path__", [])):
                for home in map(import_module, homes):
                    if hasattr(home, name):
                        return getattr(home, name)
            raise AttributeError(f"module {old!r} has no attribute {name!r}")

        vars(module)["__getattr__"] = find


sys.meta_path.insert(0, _OldPaths())
