"""One game's solver fails or is slow to compile, and the other games go on."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.coach import coach
from games.deals import failures, supply
from games.engine import GAMES, VARIANTS, Verdict
from games.engine.grades import Grading
from games.engine.parts import part_of
from games.engine.rules import Rules
from games.engine.variants import RULES
from games.hints import solvers
from games.models import DailyDeal, PoolDeal
from games.solver import solving
from games.solver.search import Found
from games.tasks import answer_hints, prepare_days
from games.workers import note_alive
from solitaire_site.ops.monitoring.status import read_status
from tests.players import AT_NOON, TODAY, Player

pytestmark = AT_NOON
BAD, GOOD = "freecell", "tripeaks"


@pytest.fixture(autouse=True)
def _two_games(monkeypatch, settings):
    settings.POOL_SIZE = 1
    for module in "games.deals.supply", "games.management.commands.daily", "solitaire_site.pages.day":
        monkeypatch.setattr(f"{module}.VARIANTS", {name: VARIANTS[name] for name in (BAD, GOOD)})
    monkeypatch.setattr("games.tasks.GAMES", {name: GAMES[name] for name in (BAD, GOOD)})
    monkeypatch.setattr(supply, "DAYS_AHEAD", 2)
    monkeypatch.setattr(supply, "TURN_SECONDS", 0.1)
    monkeypatch.setattr(Rules, "grading", lambda *arguments: Grading("EEEEEEE", ()))
    monkeypatch.delattr(type(RULES[BAD]), "grading")
    monkeypatch.setattr(solvers, "_loaded", set())
    unload()


def unload():
    for loaded in solving.warm_up, coach.warm_up, coach.coach_of:
        loaded.cache_clear()


class Fault:
    def __init__(self, kind):
        self.kind, self.tries, self.patch = kind, 0, pytest.MonkeyPatch()
        if kind == "import":
            for module in solving, coach:
                self.patch.setattr(module, "part_of", lambda game, name: self() if game == BAD else part_of(game, name))
            return
        if kind != "compile":
            coach.warm_up(BAD)
        self.patch.setattr(part_of(BAD, "solver"), "warm_up" if kind == "compile" else "search", self)
        self.patch.setattr(part_of(BAD, "coach").COACH, "kernel", lambda *arguments: self() and 52)

    def __call__(self, *arguments):
        self.tries += 1
        if self.kind == "no win":
            return Found(Verdict.UNKNOWN)
        raise (ImportError if self.kind == "import" else RuntimeError)("out of order")


@pytest.fixture(params=["import", "compile", "search", "no win"])
def fault(request):
    made = Fault(request.param)
    yield made
    made.patch.undo()


def asking(variant):
    note_alive()
    player = Player()
    player.new(variant)
    player.act("t1-c1" if variant == BAD else "s")
    assert verdict(player.press("hint")) == "thinking"
    return player


def verdict(page):
    return page.table["data-verdict"]


def test_the_others_are_stocked_and_the_failure_is_logged_shown_and_tried_again_later(
    fault, caplog, time_machine, monkeypatch
):
    prepare_days()
    assert list(DailyDeal.objects.values_list("variant", flat=True)) == [GOOD] * 3
    assert set(PoolDeal.objects.values_list("variant", flat=True)) == {GOOD}
    assert {BAD in record.getMessage() for record in caplog.records if record.levelname == "ERROR"} == {True}
    assert "Fewer than 3 days of daily deals are prepared." in read_status().problems
    home = Player().get("/")
    assert home.root.having("id", f"today-{GOOD}")[0].tags("small")[0].text == "Play"
    assert not home.root.having("hx-trigger")  # it would ask in vain, every two seconds

    tries = fault.tries
    prepare_days()
    assert fault.tries == tries

    fault.patch.undo()
    unload()
    monkeypatch.setattr(supply, "TURN_SECONDS", 5)
    time_machine.shift(failures.REST + 1)
    prepare_days()
    assert (DailyDeal.objects.filter(variant=BAD).count(), PoolDeal.objects.filter(variant=BAD, grade="").count()) == (
        3,
        1,
    )


def test_hints_in_other_games_are_answered_and_its_own_get_a_guess(fault):
    first, second = asking(BAD), asking(GOOD)
    while answer_hints():
        pass
    assert verdict(first.look()) == "unknown"
    assert "too busy" not in second.look().text
    assert verdict(second.look()) != "thinking"


@pytest.mark.django_db(transaction=True)  # the command migrates
def test_the_command_prints_the_others_and_ends_with_an_error(fault):
    out = StringIO()
    with pytest.raises(CommandError, match=f"No deal of {BAD} could be prepared for {TODAY}"):
        call_command("daily", stdout=out)
    assert [json.loads(line)["variant"] for line in out.getvalue().splitlines()] == [GOOD]
    fault.patch.undo()
    call_command("daily", stdout=out)
    assert DailyDeal.objects.count() == 2


def test_a_hint_in_a_ready_game_does_not_wait_for_another_game_to_compile(monkeypatch):
    solvers.load(GOOD)
    begun, done = threading.Event(), threading.Event()
    monkeypatch.setattr(part_of(BAD, "solver"), "warm_up", lambda: begun.set() or done.wait(10))
    first, second = asking(BAD), asking(GOOD)
    with ThreadPoolExecutor() as threads:
        threads.submit(solvers.load, BAD)
        begun.wait(10)
        answer_hints()
        thinking = [verdict(player.look()) == "thinking" for player in (first, second)]
        done.set()
    unload()
    assert thinking == [True, False]
    assert answer_hints()
