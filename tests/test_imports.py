"""CI's second pass leaves most tests out, and so would not otherwise load all the code."""

import subprocess

import pytest

from tests.servers import MANAGE, ROOT, environment

pytestmark = pytest.mark.python_specific


def test_every_module_can_be_imported(tmp_path):
    packages = [path.parent for path in ROOT.glob("*/__init__.py") if path.parent.name not in ("benchmarks", "tests")]
    files = [path.relative_to(ROOT) for package in packages for path in package.rglob("*.py")]
    modules = [
        ".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in files if path.stem != "__main__"
    ]
    assert "games.solver.kernel" in modules
    code = f"from importlib import import_module\nfor name in {modules}: import_module(name)"
    subprocess.run([*MANAGE, "shell", "--command", code], env=environment(tmp_path), check=True)
