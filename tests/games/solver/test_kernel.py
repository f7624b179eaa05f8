"""Compiled code always matches its source, and is compiled once."""

import os
import shutil
import subprocess
import sys

import grimp
import pytest

from games.sources import FOLDERS
from tests.servers import ROOT

pytestmark = pytest.mark.python_specific

TRIAL = {
    "engine/trial.py": "STEP = 1",
    "solver/trial.py": """
from games.engine.trial import STEP
from games.solver.kernel import kernel
@kernel("i8(i8)")
def inner(number):
    return number + STEP
""",
    "coach/trial.py": """
from games.solver.kernel import kernel
from games.solver.trial import inner
@kernel()
def outer(number):
    return inner(number) + 100
""",
    "coach/__init__.py": "",  # or its own kernels would be compiled too
}
RUN = "from games.coach.trial import outer; print(outer(0), len(outer.stats.cache_misses))"


class Copy:
    """Of the package, with two more kernels."""

    def __init__(self, folder, kernels):
        self.games, self.kernels = folder / "games", kernels
        shutil.copytree(ROOT / "games", self.games, ignore=shutil.ignore_patterns("__pycache__"))
        for name, text in TRIAL.items():
            (self.games / name).write_text(text)

    def run(self, first="pass"):
        """In a new process. Gives what the kernels work out, and whether they had to be compiled."""
        env = os.environ | {"NUMBA_CACHE_DIR": str(self.kernels), "PYTHONDONTWRITEBYTECODE": "1"}
        said = subprocess.check_output([sys.executable, "-c", f"{first}; {RUN}"], cwd=self.games.parent, env=env)
        result, compiled = map(int, said.split())
        return result, bool(compiled)


@pytest.fixture
def copy(tmp_path):
    return Copy(tmp_path / "source", tmp_path / "kernels")


def test_the_same_source_is_compiled_once_wherever_it_lies(copy, tmp_path):
    assert [copy.run(), Copy(tmp_path / "installed", copy.kernels).run()] == [(101, True), (101, False)]


def test_a_change_to_anything_that_a_kernel_names_compiles_it_afresh(copy):
    copy.run()
    files = set(copy.kernels.glob("*.kernel"))
    for name, old, new, result in [("engine/trial.py", "1", "2", 102), ("solver/trial.py", "+", "-", 98)]:
        (copy.games / name).write_text(TRIAL[name].replace(old, new))
        assert copy.run() == (result, True)
    assert len(files) == 2 and set(copy.kernels.glob("*.kernel")) == files


def test_a_process_that_was_running_during_an_edit_misleads_no_other(copy):
    def edit(step):
        return f"from pathlib import Path; Path('games/engine/trial.py').write_text('STEP = {step}')"

    assert [copy.run(f"import games.engine.trial; {edit(2)}"), copy.run()] == [(101, True), (102, True)]
    assert [copy.run(f"import games; {edit(3)}"), copy.run(edit(2))] == [(103, True), (102, True)]


def test_a_damaged_file_is_compiled_afresh_and_mended(copy):
    copy.run()
    for damage in [lambda data: b"", lambda data: data[:-9], lambda data: data[:-99] + bytes(99)]:
        for file in copy.kernels.glob("*.kernel"):
            file.write_bytes(damage(file.read_bytes()))
        assert copy.run() == (101, True)
    assert copy.run() == (101, False)


def test_all_that_a_kernel_can_name_is_among_the_sources():
    files = [path.relative_to(ROOT) for path in (ROOT / "games").rglob("*.py") if "\n@kernel(" in path.read_text()]
    with_kernels = {".".join(path.with_suffix("").parts) for path in files}
    named = with_kernels.union(*map(grimp.build_graph("games", cache_dir=None).find_upstream_modules, with_kernels))
    assert {module.split(".")[1] for module in named} == {*FOLDERS, "sources"}


def test_nothing_else_uses_numbas_own_cache():
    users = [
        path.name
        for path in (ROOT / "games").rglob("*.py")
        if "import numba" in (text := path.read_text()) or "from numba" in text
    ]
    assert users == ["kernel.py"]
