"""Each `names-….json` lists the public names and methods of every module in one release."""

import asyncio
import importlib
import json
import subprocess
import sys
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest
from django.template import Context, Template

from games.engine import read_actions
from games.models import Game
from tests.players import Player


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


@pytest.mark.django_db
def test_names_whose_mechanism_has_gone_still_work_and_warn():
    player = Player()
    player.new()
    game = Game.objects.get()
    with pytest.warns(DeprecationWarning) as warned:
        from accounts.common.rows import write_if
        from games.play.history import moves_that_stand
        from games.play.locked_game import try_unlocked
        from solitaire_site.bridge import Threads

        locked = try_unlocked(game.pk, game.player_id, lambda locked: locked.act(0, read_actions("s s undo")))
        assert not locked.store_unlocked()
        page = Template("{% reuse a unless b %}{{ a }}{% endreuse %}")

    async def in_a_thread():
        return await Threads(1).run(lambda: "ran")

    assert (len(warned), {each.filename for each in list(warned)[:5]}) == (6, {__file__})
    assert (asyncio.run(in_a_thread()), page.render(Context({"a": "<"}))) == ("ran", "&lt;")
    assert try_unlocked(game.pk, game.player_id, lambda locked: locked.act(3, read_actions("s t1-t1"))) is None
    game.refresh_from_db()
    assert (game.seq, len(moves_that_stand(game))) == (3, 1)
    game.visit = 9
    assert [write_if(game, {"seq": seq}, ["visit"], []) for seq in (2, 3)] == [False, True]
