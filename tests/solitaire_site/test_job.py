"""Jobs and their messages, on the broker that `serve` uses."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from accounts.tasks import send_mail
from games.workers import note_alive, seconds_since_due, send, wake
from solitaire_site.celery import app
from tests.players import AT_NOON, later

pytestmark = AT_NOON


def take(queue):
    """The names of the tasks that were waiting."""
    with app.connection_for_read() as connection:
        messages = iter(lambda: connection.default_channel.basic_get(queue, no_ack=True), None)
        return sorted(message.headers["task"] for message in messages)


@pytest.fixture(autouse=True)
def _a_worker_and_no_messages(_empty_cache):
    note_alive(3600)
    for queue in app.conf.task_queues:
        take(queue)


def test_hints_and_other_searches_have_a_queue_each():
    send("answer_hints"), send("answer_searches"), send("prepare_days")
    assert [take(queue) for queue in ("hints", "searches", "celery")] == [
        ["games.tasks.answer_hints"],
        ["games.tasks.answer_searches"],
        ["games.tasks.prepare_days"],
    ]


def test_a_job_is_sent_again_once_it_has_begun_or_its_message_may_be_lost():
    send_mail.delay(), send_mail.delay(), wake("prepare_days"), wake("prepare_days")
    assert take("celery") == [send_mail.name, "games.tasks.prepare_days"]
    send_mail.apply(), send_mail.delay(), wake("prepare_days")
    assert take("celery") == [send_mail.name]
    with later(31):
        wake("prepare_days")
    assert take("celery") == ["games.tasks.prepare_days"]


def test_a_job_does_not_run_beside_itself_and_stays_due(monkeypatch):
    begun, done, runs = Event(), Event(), []
    monkeypatch.setattr("accounts.mail.outbox.send_due", lambda: (runs.append(1), begun.set(), done.wait(60)))
    send_mail.delay()
    with ThreadPoolExecutor() as threads, later(5):
        threads.submit(send_mail.apply)
        assert begun.wait(60)
        send_mail.apply()
        seen = len(runs), seconds_since_due(send_mail.name)
        done.set()
    assert (seen, seconds_since_due(send_mail.name)) == ((1, 5), 0)


def test_a_message_is_never_read_half_written():
    with ThreadPoolExecutor() as threads:
        sending, taken = threads.submit(lambda: [send("answer_hints") for _ in range(300)]), []
        while not sending.done():
            taken += take("hints")
    assert len(taken + take("hints")) == 300


def test_a_message_that_a_power_cut_emptied_holds_up_no_other(settings):
    (settings.MESSAGES_FOLDER / "0_emptied.hints.msg").touch()
    send("answer_hints")
    assert take("hints") + take("hints") == ["games.tasks.answer_hints"]
