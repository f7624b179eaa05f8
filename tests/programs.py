"""Programs that some tests need."""

import os
import shutil

import pytest


def need(title, *names, also_in=()):
    """The program's path. Without it the test is skipped, or fails where skips count as failures."""
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, also_in)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    pytest.skip(f"{title} is not installed")
