from . import sources  # noqa: F401 (reads the files before any of them is imported)

# isort: split
from . import catalogue  # noqa: F401 (tells the engine which games there are)
