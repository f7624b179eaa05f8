"""Each `names-….json` lists the public names and methods of every module in one release."""

import importlib
import json
import subprocess
import sys
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("release", ["b4a1d58", "0b55851"])
def test_every_module_imports_by_its_old_path_with_the_names_that_it_had(release):
    missing = []
    for path, names in json.loads(Path(__file__).with_name(f"names-{release}.json").read_text()).items():
        module = import_module(path)
        for name in names.split():
            try:
                attrgetter(name)(module)
            except AttributeError:
                missing.append(f"{path}:{name}")
    assert missing == []


def test_an_old_path_gives_the_same_objects_as_the_new():
    from games.sitting import Sitting

    from leaderboards.boards import Board

    assert Sitting is import_module("games.play.locked_game").LockedGame
    assert Board is import_module("leaderboards.boards.board").Board
    assert import_module("games.daily") is import_module("games.deals.calendar")


def test_a_star_import_gets_renamed_names_too():
    names = {}
    exec("from games.sitting import *", names)
    assert {"sit_at", "Conflict"} <= set(names)


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError):
        from games.sitting import stand_up  # noqa: F401
    with pytest.raises(ModuleNotFoundError):
        import_module("games.standing")


@pytest.mark.parametrize(
    "path", ["games.engine.spider", "games.solver.accordion.packing", "games.catalogue.spider.rules"]
)
def test_any_module_can_be_the_first_that_a_program_imports(path):
    subprocess.run([sys.executable, "-c", f"import {path}"], check=True)


def test_tasks_keep_the_names_that_stored_schedules_use(settings):
    from solitaire_site.celery import app

    app.loader.import_default_modules()
    scheduled = {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()}
    assert {"games.packing.pack_logs", "games.clearing.erase_leavers"} <= scheduled <= set(app.tasks)


def test_an_old_path_leaves_the_new_package_as_it_is():
    importlib.import_module("leaderboards.circles.views")
    package = importlib.import_module("leaderboards.friends.circles")
    assert package.views is sys.modules["leaderboards.friends.circles.views"]
