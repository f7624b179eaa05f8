from . import catalogue  # noqa: F401 (tells the engine which games there are)
