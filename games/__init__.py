import old_paths  # noqa: F401 (lets released programs import what has moved)

from . import catalogue  # noqa: F401 (tells the engine which games there are)
