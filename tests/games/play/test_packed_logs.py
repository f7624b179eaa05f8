"""A finished game's log is packed, and reads as it did."""

from datetime import UTC, datetime
from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from games.models import TO_PACK, Entry, Game, PackedLog, Review
from games.play.history import earlier_positions, history_of, lines_of, moments_of, unpacked_lines
from games.play.log_format import LogLine, pack, unpack
from games.play.packed_logs import pack_logs
from solitaire_site.celery import app
from tests.players import AT_NOON, Player, later, winner, winning_line

pytestmark = AT_NOON


def eventful_game():
    """With times between milliseconds, a backdated start, Undo and a restart."""
    player = Player("quick")
    player.new()
    for seconds, control in enumerate(["pause", "resume", "pause", "resume"], 1):
        with later(seconds * 1.0007):
            player.press(control)
    with later(10.0004):
        player.act(*winning_line()[:4], "undo", "undo", winning_line()[2]), player.press("restart")
    with later(20.0009):
        player.press("act", seq=player.seq, actions="s undo", played=19_900)
    with later(60.0001):
        player.act(*winning_line()[:40]), player.press("give-up")
    return player


def given_up(count):
    player = Player()
    for _ in range(count):
        player.new(), player.act("s"), player.press("give-up")
    return player


@given(st.lists(st.builds(LogLine, st.integers(0, 2**31), st.text(), st.datetimes(timezones=st.just(UTC)))))
def test_any_lines_come_back(lines):
    assert unpack(pack(lines)) == lines


def test_the_stored_format_still_reads():
    stored = bytes.fromhex(
        "01789c8b8e36d4318cd589562a2e492c2a51d2512a31d62d31ad3052028a199a9b1b1b1a191b1b181a8080b98e2e94111b0b009acd0da4"
    )
    assert unpack(stored) == [
        LogLine(1, "start", datetime(2026, 3, 10, 6, 15, 1, 7, UTC)),
        LogLine(2, "t3-t5x2", datetime(2026, 3, 10, 6, 15, 0, 0, UTC)),
    ]


def test_replay_review_export_and_audit_are_unchanged():
    player = eventful_game()
    game = Game.objects.get()
    times = [line.at for line in lines_of(game)]
    assert times != sorted(times)
    Review.objects.create(game=game, depth=3, proved=True, line=winning_line()[3])

    def seen():
        game = Game.objects.get()
        replay = f"/me/games/{game.pk}/replay/"
        pages = [player.get(replay, step=999), player.poll(replay), player.get(f"{player.url}review/")]
        assert [page.status for page in pages] == [200] * 3
        moments = [(moment.entry.at, moment.ms, moment.position) for moment in moments_of(game)]
        return [page.text for page in pages], player.post("/accounts/export/").html, moments

    player.get("/")  # which shows the recovery code
    before = seen()
    assert app.tasks["games.play.packed_logs.pack_logs"]() == 1
    assert not Entry.objects.exists()
    assert len(PackedLog.objects.get().data) < 10 * game.entries
    assert seen() == before
    call_command("audit")


def test_a_game_in_play_is_left_alone_and_its_moves_read_no_packed_log():
    player = given_up(1)
    player.new(), player.act("s")
    assert (pack_logs(), pack_logs()) == (1, 0)
    with CaptureQueriesContext(connection) as queries:
        assert player.act("undo", "s").status == 200
    assert not any("packedlog" in query["sql"] for query in queries)


def test_the_work_is_found_through_an_index():
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    assert "games_to_pack" in Game.objects.filter(TO_PACK).order_by("pk")[:25].explain()


def test_a_run_stops_when_its_time_is_up_and_long_games_go_alone(monkeypatch):
    given_up(4)
    monkeypatch.setattr("games.play.locks.ENTRIES_IN_A_STEP", 2)
    assert (pack_logs(seconds=0), pack_logs()) == (1, 3)


@pytest.mark.parametrize("statement", ['INTO "games_packedlog"', 'DELETE FROM "games_entry"', 'UPDATE "games_game"'])
def test_packing_can_be_cut_short_anywhere(statement):
    def fail(execute, sql, *args):
        done = execute(sql, *args)
        if statement in sql:
            raise OperationalError
        return done

    given_up(2)
    with connection.execute_wrapper(fail), pytest.raises(OperationalError):
        pack_logs()
    call_command("audit")
    assert pack_logs() == 2
    call_command("audit")


def test_a_reader_who_has_the_game_from_before_gets_its_whole_log():
    player = Player()
    player.new(), player.act("s", "s")
    in_play = Game.objects.get()
    player.press("give-up")
    finished = Game.objects.get()
    pack_logs()
    assert [len(lines_of(in_play)), len(lines_of(finished))] == [3, 4]
    assert len(history_of(in_play).moves) == 2
    assert list(earlier_positions(in_play)) == []
    finished.save()
    pack_logs()
    call_command("audit")


def test_a_second_packer_that_gets_there_first_loses_nothing():
    def after_the_other(game):
        with patch("games.play.packed_logs.unpacked_lines", unpacked_lines):
            pack_logs()
        return unpacked_lines(game)

    given_up(1)
    with patch("games.play.packed_logs.unpacked_lines", after_the_other):
        assert pack_logs() == 0
    call_command("audit")


def test_a_guests_packed_attempt_is_still_known_to_have_begun_first():
    guest = winner(None)
    pack_logs()
    with later(100):
        Player("quick").today()
        guest.sign_in("quick")
    assert guest.board().rows == [(1, "quick", 60_000)]


def repack(change):
    PackedLog.objects.update(data=pack(change(lines_of(Game.objects.get()))))


def flip_a_bit():
    data = bytearray(PackedLog.objects.get().data)
    data[40] ^= 1
    PackedLog.objects.update(data=bytes(data))


@pytest.mark.parametrize(
    ("tamper", "fault"),
    [
        (lambda: PackedLog.objects.all().delete(), "entries missing"),
        (lambda: repack(lambda lines: lines[1:]), "entries missing"),
        (lambda: repack(lambda lines: [lines[0], lines[1]._replace(action="t1-t1")]), "cannot be replayed"),
        (lambda: repack(lambda lines: [lines[0]._replace(at=lines[1].at), *lines[1:]]), "banked_ms is 60000, not 0"),
        (flip_a_bit, "its packed log is damaged"),
    ],
)
def test_the_audit_notices_a_packed_log_that_was_altered(capsys, tamper, fault):
    player = winner("quick")
    pack_logs()
    tamper()
    with pytest.raises(CommandError):
        call_command("audit")
    assert fault in capsys.readouterr().out
    assert player.post("/accounts/export/").status == 200


def test_packing_does_not_hide_a_missing_entry(capsys):
    winner("quick")
    Entry.objects.filter(number=1).delete()
    assert pack_logs() == 1
    with pytest.raises(CommandError):
        call_command("audit")
    assert "entries missing" in capsys.readouterr().out
