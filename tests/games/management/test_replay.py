"""`manage.py replay`, run as scripts run it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.games.engine.tables import up
from tests.won_deals import WON_DEALS

MANAGE = Path(__file__).parents[3] / "manage.py"
HOME = {"hS": up("S", "J"), "hH": up("H"), "hD": up("D"), "hC": up("C")}
ENDING = {"variant": "klondike-1", "piles": HOME | {"t1": "KS", "w": "QS"}}


def line(question=ENDING, **more):
    return json.dumps(question | more, ensure_ascii=False).encode()


@pytest.fixture
def replay(tmp_path):
    environment = os.environ | {"SOLITAIRE_DATA": str(tmp_path)}
    environment.pop("DJANGO_SETTINGS_MODULE", None)

    def run(text):
        command = [sys.executable, MANAGE, "replay"]
        done = subprocess.run(command, input=text, env=environment, capture_output=True, timeout=60)
        assert done.stderr == b""
        return done.returncode, [json.loads(answer) for answer in done.stdout.splitlines()]

    return run


def test_winning_lines_win_without_a_database(replay, tmp_path):
    status, answers = replay(b"\n".join(line(won, variant=name, moves=won["line"]) for name, won in WON_DEALS.items()))
    assert status == 0
    assert [(answer["won"], answer["legal"], answer["finish"]) for answer in answers] == [(True, [], False)] * len(
        WON_DEALS
    )
    assert not list(tmp_path.rglob("*.sqlite*"))


def test_a_refusal_reports_the_position_before_it_and_is_no_failure(replay):
    status, [answer] = replay(line(moves="w hS-t2 finish"))
    assert status == 0
    assert answer == {
        "piles": HOME | {"hS": up("S", "Q"), "t1": "KS"},
        "legal": sorted(["t1-hS", *(f"{pile}-t{to}" for pile in ("t1", "hH", "hD", "hC") for to in range(2, 8))]),
        "won": False,
        "finish": True,
        "refused": 1,
        "reason": "Only a king can fill an empty column.",
    }


def test_bad_lines_name_their_cause_and_the_others_are_still_answered(replay):
    causes = {
        b"not json": "not JSON",
        b"\xff\xfe{\x00": "not JSON in UTF-8",
        b"[" * 100_000: "not JSON",
        b"[]": "must be a JSON object",
        line(note="x" * 1_000_000): "at most 1000000 characters",
        line(variant="canfield"): "no variant “canfield”",
        line(piles=HOME | {"t1": "KS"}): "missing: QS",
        line(moves=["s"]): "“moves” must be text",
        line(moves="s jump"): "“jump” is not an action",
    }
    status, (*errors, last) = replay(b"\n".join([*causes, line(moves="finish")]))
    assert (status, last["won"]) == (1, True)
    for error, cause in zip(errors, causes.values(), strict=True):
        assert list(error) == ["error"]
        assert cause in error["error"]


def test_byte_order_marks_blank_lines_and_any_line_ending_are_read(replay):
    typed = line(piles=HOME | {"t1": "k♠", "w": "q♠,"}, moves=None)
    status, answers = replay(b"\xef\xbb\xbf" + typed + b"\r\n\r\n \t\n" + typed + b"\r" + typed + b"\n\n")
    assert status == 0
    assert [answer["piles"] for answer in answers] == [ENDING["piles"]] * 3


def test_no_input_gets_no_answer(replay):
    assert replay(b"") == (0, [])
