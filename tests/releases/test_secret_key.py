"""The first release did not sign with a SECRET_KEY that starts with `$`, and later ones did."""

import pytest
from django.core.management import call_command

from accounts.models import User
from tests.players import NOON, Player

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.time_machine(NOON, tick=False)]


@pytest.mark.parametrize("source", ["the data folder", "the variable"])
def test_migrating_keeps_the_sessions_of_both_keys(settings, monkeypatch, tmp_path, source):
    call_command("migrate", "solitaire_site", "0001", verbosity=0)
    settings.DATA, settings.SECRET_KEY = tmp_path, "the key that was used"
    if source == "the variable":
        monkeypatch.setenv("abc", settings.SECRET_KEY)
    else:
        (tmp_path / "secret-key").write_text(settings.SECRET_KEY)
    players = [Player(), Player("sita"), signed_out := Player("ram")]
    for player in players:
        player.practise("freecell")
    User.objects.filter(username="ram").update(password="changed on another phone")
    settings.SECRET_KEY = "$abc"
    players += [Player(), Player("gita")]
    for player in players[3:]:
        player.practise("freecell")
    call_command("migrate", verbosity=0)
    assert [player for player in players if player.get(player.url).status != 200] == [signed_out]
