"""`manage.py solve`, run as scripts run it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from games.deals.shuffle import shuffled
from games.engine import VARIANTS, is_won, read_start
from tests.games.catalogue.freecell.test_solver import MICROSOFT_11982
from tests.games.engine.tables import played, up

MANAGE = Path(__file__).parents[3] / "manage.py"
HOME = {"hS": up("S", "J"), "hH": up("H"), "hD": up("D"), "hC": up("C")}
ENDING = {"variant": "freecell", "piles": HOME | {"t1": "KS", "c1": "QS"}}
LOST = {"variant": "freecell", "piles": MICROSOFT_11982.written()}


def lines(*questions):
    return "".join(json.dumps(question) + "\n" for question in questions)


@pytest.fixture
def solve(tmp_path):
    environment = os.environ | {"SOLITAIRE_DATA": str(tmp_path)}
    environment.pop("DJANGO_SETTINGS_MODULE", None)

    def run(text, *options):
        command = [sys.executable, MANAGE, "solve", *options]
        done = subprocess.run(command, input=text, env=environment, capture_output=True, text=True, timeout=180)
        return done.returncode, [json.loads(answer) for answer in done.stdout.splitlines()], done.stderr

    return run


def test_deals_get_lines_that_win_without_a_database(solve, tmp_path):
    questions = [{"variant": name, "deck": shuffled(VARIANTS[name], "solve")} for name in ("freecell", "accordion")]
    status, answers, errors = solve(lines(*questions))
    assert (status, errors) == (0, "")
    for question, answer in zip(questions, answers, strict=True):
        assert list(answer) == ["verdict", "line", "ms"]
        assert (answer["verdict"], type(answer["ms"])) == ("winnable", int)
        assert is_won(played(read_start(question), answer["line"]).position)
    assert not list(tmp_path.rglob("*.sqlite*"))


def test_positions_are_answered_in_order_and_a_lost_one_is_no_failure(solve):
    won = {"variant": "freecell", "piles": HOME | {"hS": up("S")}}
    status, answers, errors = solve(lines(ENDING, LOST, won))
    assert (status, errors) == (0, "")
    assert [(answer["verdict"], answer["line"]) for answer in answers] == [
        ("winnable", "c1-hS t1-hS"),
        ("lost", ""),
        ("winnable", ""),
    ]


def test_too_little_time_gives_unknown_and_no_line(solve):
    status, [answer], _ = solve(lines(LOST), "--seconds", "0.001")
    assert (status, answer["verdict"], answer["line"]) == (0, "unknown", "")


def test_bad_lines_name_their_cause_and_the_others_are_still_answered(solve):
    causes = {
        "not json\n": "not JSON",
        lines(ENDING | {"variant": "canfield"}): "no variant “canfield”",
        lines(ENDING | {"piles": HOME | {"t1": "KS"}}): "missing: QS",
        lines({"variant": "freecell"}): "either “deck”",
    }
    status, (*refused, last), errors = solve("".join(causes) + lines(ENDING))
    assert (status, last["verdict"], errors) == (1, "winnable", "")
    for answer, cause in zip(refused, causes.values(), strict=True):
        assert list(answer) == ["error"]
        assert cause in answer["error"]


@pytest.mark.parametrize(
    ("seconds", "cause"), [("soon", "number of seconds"), ("0", "above 0"), ("nan", "above 0"), ("3601", "at most")]
)
def test_a_budget_that_makes_no_sense_is_refused(solve, seconds, cause):
    status, answers, errors = solve(lines(ENDING), "--seconds", seconds)
    assert (status, answers) == (2, [])
    assert cause in errors


def test_no_input_gets_no_answer(solve):
    assert solve("") == (0, [], "")
