"""A release's own code beside this checkout's, so that one run can measure both."""

import contextlib
import io
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from pathlib import Path
from unittest.mock import patch

from tests.servers import ROOT

RELEASE = "0b55851"


@cache
def _checkout():
    folder = tempfile.TemporaryDirectory(prefix="solitaire-release-")
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder.name, filter="data")
    return folder


@contextlib.contextmanager
def released():
    """Sites, workers and commands that are made inside this run the release."""
    root = Path(_checkout().name)
    with (
        patch("tests.servers.MANAGE", [sys.executable, str(root / "manage.py")]),
        patch("tests.stack.ROOT", root),
        contextlib.chdir(root),  # Granian imports the application from the current folder
    ):
        yield
