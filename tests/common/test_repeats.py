"""A form that is sent twice acts once."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.contrib.auth.signals import user_logged_in
from django.core import serializers
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from accounts.tasks import forget_sent_forms
from common.repeats import acting_once
from common.repeats.models import SentForm
from games.models import Game
from tests.forms import form_at, twin_of
from tests.friends import challenge_of, lobby_of
from tests.players import AT_NOON, PASSWORD, Player, later

pytestmark = AT_NOON
NEW_PASSWORD = "nine-black-jacks"


def double_tap(player, form):
    form.send(twin_of(player.client))
    player.client = twin_of(player.client)
    return form.send(player.client)


def sign_up_form(player):
    return form_at(player.client, "/accounts/signup/").filled(username="quick", password1=PASSWORD, password2=PASSWORD)


def new_deal_form(player):
    return form_at(player.client, "/games/freecell/", "/play/freecell/new/")


def signed_in(player):
    return player.get("/accounts/").status == 200


def test_signing_up_twice_ends_signed_in_with_the_guests_games():
    player = Player()
    player.new()
    assert double_tap(player, sign_up_form(player)).response.url == "/"
    assert (signed_in(player), player.look().status) == (True, 200)
    assert player.client.cookies["sessionid"]["httponly"]


def test_a_second_tap_while_the_next_page_loads_is_a_repeat_though_the_cookies_have_changed():
    player = Player()
    form = sign_up_form(player)
    player.client = twin_of(player.client)
    assert [form.send(player.client).status for _ in range(3)] == [302] * 3
    assert signed_in(player)


def test_signing_in_changing_the_password_signing_out_and_deleting_all_take_two_taps():
    Player("quick")
    player = Player()
    player.new()
    double_tap(player, form_at(player.client, "/accounts/login/").filled(login="quick", password=PASSWORD))
    assert (signed_in(player), player.look().status) == (True, 200)
    change = form_at(player.client, "/accounts/password/change/")
    double_tap(player, change.filled(oldpassword=PASSWORD, password1=NEW_PASSWORD, password2=NEW_PASSWORD))
    assert signed_in(player)
    double_tap(player, form_at(player.client, "/accounts/logout/"))
    assert not signed_in(player)
    player = Player()
    player.sign_in("quick", NEW_PASSWORD)
    deleted = double_tap(player, form_at(player.client, "/accounts/delete/").filled(password=NEW_PASSWORD))
    assert "have been deleted" in player.get(deleted.response.url).text


def test_a_first_time_visitor_who_taps_twice_is_one_player():
    host = Player("host")
    race, challenge = lobby_of(host), challenge_of(host)
    for page, action in [(race, race), (challenge, challenge)]:
        before, visitor = User.objects.count(), Player()
        answer = double_tap(visitor, form_at(visitor.client, page, action))
        assert (User.objects.count() - before, visitor.get(answer.response.url).status) == (1, 200)


def test_going_back_and_sending_the_form_again_acts_afresh():
    player = Player()
    form, tables = new_deal_form(player), set()
    for _ in range(3):
        tables.add(table := double_tap(player, form).response.url)
        player.get(table)
    assert len(tables) == Game.objects.count() == 3


def test_a_poll_is_not_the_next_page():
    player = Player()
    form = new_deal_form(player)
    table = form.send(player.client).response.url
    player.poll("/leaderboard/")
    player.get("/manifest.webmanifest")
    assert form.send(player.client).response.url == table


def test_another_copy_other_fields_or_another_browser_make_another_form():
    player, other = Player(), Player()
    form = new_deal_form(player)
    other.get("/games/freecell/")
    form.send(twin_of(player.client))
    new_deal_form(player).send(twin_of(player.client))
    form.filled(winnable="no").send(twin_of(player.client))
    assert Game.objects.count() == 3
    refused = form.send(twin_of(other.client))
    assert (refused.status, "sessionid" in refused.response.cookies) == (403, False)


def test_a_script_that_sends_only_the_cookie_as_its_token_acts_every_time():
    player = Player()
    player.get("/games/freecell/")
    player.client = twin_of(player.client)
    token = player.client.cookies["csrftoken"].value
    assert len({player.post("/play/freecell/new/", csrfmiddlewaretoken=token).response.url for _ in range(2)}) == 2


def test_a_refused_form_can_be_sent_again():
    Player("quick")
    player = Player()
    form = sign_up_form(player)
    assert "Somebody has that name already." in form.send(player.client).text
    User.objects.all().delete()
    assert form.send(player.client).status == 302


def test_a_move_pays_nothing():
    player = Player()
    player.practise("accordion")
    with CaptureQueriesContext(connection) as queries:
        assert player.press("act", seq=0, actions="s", form_page=player.url).status == 200
    assert not any("sentform" in query["sql"] for query in queries)


def test_no_password_is_stored_and_the_answer_is_soon_forgotten():
    player = Player()
    sign_up_form(player).send(player.client)
    assert PASSWORD not in serializers.serialize("json", SentForm.objects.all())
    for seconds, left in [(590, 1), (610, 0)]:
        with later(seconds):
            forget_sent_forms()
        assert SentForm.objects.count() == left


def test_an_old_answer_is_not_given_again():
    player = Player()
    form = new_deal_form(player)
    first = form.send(twin_of(player.client))
    with later(610):
        assert form.send(player.client).response.url != first.response.url


def test_the_player_gets_an_answer_that_could_not_be_kept():
    def fail(execute, sql, *rest):
        if sql.startswith('UPDATE "accounts_sentform"'):
            raise OperationalError
        return execute(sql, *rest)

    player = Player()
    form = sign_up_form(player)
    with connection.execute_wrapper(fail):
        answer = form.send(player.client)
    assert (answer.status, "sessionid" in answer.response.cookies) == (302, True)


def in_a_thread(pool, form, client):
    def send():
        try:
            return form.send(client)
        finally:
            connection.close()

    return pool.submit(send)


@contextmanager
def held_up(form, client):
    """The form's request has got as far as signing in, and goes on when the block ends."""
    reached, go_on = threading.Event(), threading.Event()

    def hold(**kwargs):
        reached.set()
        go_on.wait(20)

    user_logged_in.connect(hold)
    with ThreadPoolExecutor() as pool:
        first = in_a_thread(pool, form, client)
        try:
            assert reached.wait(20)
            yield
        finally:
            go_on.set()
            user_logged_in.disconnect(hold)
    assert first.result().status == 302


@pytest.mark.django_db(transaction=True)
def test_taps_that_arrive_together_act_once(monkeypatch):
    monkeypatch.setattr(acting_once, "LONGEST_WAIT", 20)
    player = Player()
    player.new()
    form = sign_up_form(player)
    with ThreadPoolExecutor() as pool:
        answers = [in_a_thread(pool, form, twin_of(player.client)) for _ in range(4)]
    responses = [answer.result().response for answer in answers]
    assert len({(response.url, response.cookies["sessionid"].value) for response in responses}) == 1
    assert User.objects.get().games.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_repeat_waits_only_briefly_for_a_slow_first_request(monkeypatch):
    monkeypatch.setattr(acting_once, "LONGEST_WAIT", 0)
    player = Player()
    form = sign_up_form(player)
    with held_up(form, twin_of(player.client)):
        again = form.send(player.client)
        assert (again.status, again.response.url) == (307, form.action)
        with later(21):
            slow = form.send(player.client)
        assert (slow.status, "Still working" in slow.text) == (503, True)
    assert form.send(player.client).status == 302
    assert signed_in(player)


def test_a_form_whose_request_died_can_be_sent_again():
    player = Player()
    form = new_deal_form(player)
    form.send(twin_of(player.client))
    SentForm.objects.update(status=None)
    with later(61):
        assert form.send(player.client).status == 302
