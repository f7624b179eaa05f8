"""Compiled code always matches its source, and is compiled once."""

import importlib
import sys

import numba
import pytest

from tests.servers import ROOT

PARTS = """
import numpy as np
from games.solver.kernel import kernel
STEP, TABLE = 1, np.array([10] * 2000)
@kernel("i8(i8)")
def inner(number):
    return number + STEP
"""
WHOLE = """
import trial_parts
from games.solver.kernel import kernel
from trial_parts import TABLE, inner
@kernel()
def outer(number):
    return inner(number) + TABLE[1000] + trial_parts.STEP + later()
@kernel()
def later():
    return 100
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Imports two modules afresh. Gives what they work out, and whether it had to be compiled."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "kernels"))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def run(parts=PARTS, whole=WHOLE, folder="source"):
        (source := tmp_path / folder).mkdir(exist_ok=True)
        (source / "trial_parts.py").write_text(parts)
        (source / "trial_whole.py").write_text(whole)
        monkeypatch.syspath_prepend(source)
        outer = importlib.import_module("trial_whole").outer
        result = outer(0)
        del sys.modules["trial_whole"], sys.modules["trial_parts"]
        return result, bool(outer.stats.cache_misses)

    return run


def test_the_same_source_is_compiled_once_wherever_it_lies(run):
    assert [run(), run(), run(folder="installed"), run(PARTS + "# a comment")] == [(112, True)] + [(112, False)] * 3


@pytest.mark.parametrize(
    ("old", "new", "result"),
    [
        ("number + STEP", "number - STEP", 110),
        ("TABLE = 1,", "TABLE = 2,", 114),
        ("[10] * 2000", "[10] * 1000 + [20] + [10] * 999", 122),
        ("return 100", "return 200", 212),
    ],
)
def test_a_change_to_anything_that_a_kernel_names_compiles_it_afresh(run, tmp_path, old, new, result):
    run()
    files = set(tmp_path.glob("kernels/*.kernel"))
    assert run(PARTS.replace(old, new), WHOLE.replace(old, new)) == (result, True)
    assert set(tmp_path.glob("kernels/*.kernel")) == files


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:-99] + bytes(99)])
def test_a_damaged_file_is_compiled_afresh_and_mended(run, tmp_path, damage):
    run()
    for file in tmp_path.glob("kernels/*.kernel"):
        file.write_bytes(damage(file.read_bytes()))
    assert [run(), run()] == [(112, True), (112, False)]


def test_nothing_else_uses_numbas_own_cache():
    users = [
        path.name
        for path in (ROOT / "games").rglob("*.py")
        if "import numba" in (text := path.read_text()) or "from numba" in text
    ]
    assert users == ["kernel.py"]
