"""A digest of the code that kernels can be compiled from, so that any edit to it compiles them all afresh."""

import hashlib
from pathlib import Path

_HOME = Path(__file__).parent
FOLDERS = "catalogue", "coach", "engine", "solver"


def digest_of_sources() -> bytes:
    """The same wherever the package is installed."""
    digest = hashlib.sha256()
    for folder in FOLDERS:
        for path in sorted((_HOME / folder).rglob("[!.]*.py")):
            digest.update(f"\0{path.relative_to(_HOME)}\0".encode() + path.read_bytes())
    return digest.digest()


BEFORE_IMPORTS = digest_of_sources()  # `games/__init__.py` imports this module first
