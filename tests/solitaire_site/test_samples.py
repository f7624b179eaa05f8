"""A site with players of its own gets no samples, and no notice of any. `tests/crawl` has the demo itself."""

import pytest
from django.contrib.auth.models import Group
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.models import DailyDeal
from solitaire_site.demo.samples import GROUP
from tests.players import AT_NOON, Player

pytestmark = AT_NOON
NOTICE = "sample players are not real people"


@pytest.mark.parametrize("fields", [{}, {"username": "सीता"}, {"username": "Keeper", "is_staff": True}], ids=str)
def test_a_site_with_any_player_is_refused_and_left_as_it_is(fields):
    User.objects.create_user(**fields)
    with pytest.raises(CommandError, match="has players already") as refusal:
        call_command("demo")
    assert (refusal.value.returncode, User.objects.count(), DailyDeal.objects.count()) == (1, 1, 0)


def test_a_name_makes_nobody_a_sample():
    player = Player("Sample 1")
    call_command("demo", "--remove")
    assert (User.objects.count(), NOTICE in player.get("/").text) == (1, False)


def test_the_notice_costs_a_page_one_query_and_a_move_none():
    def cost(request):
        with CaptureQueriesContext(connection) as queries:
            page = request()
        return NOTICE in page.text, sum("auth_group" in query["sql"] for query in queries)

    User.objects.create_user("Sample 1").groups.add(Group.objects.create(name=GROUP))
    player = Player()
    player.new()
    assert (cost(player.look), cost(lambda: player.act("s"))) == ((True, 1), (False, 0))
