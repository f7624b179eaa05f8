from django.contrib.sessions.models import Session

from accounts.models import User
from games.engine import VARIANTS, deal, read_actions
from games.hints.hint_store import HintStore
from games.models import Game, PoolDeal, ShelfDeal
from solitaire_site.cleanup import clear_out
from tests.players import AT_NOON, Player, later, winner
from tests.won_deals import WON_DEALS

pytestmark = AT_NOON
DAY = 24 * 3600


def test_a_guest_goes_ninety_days_after_their_last_move_and_an_account_stays():
    gone, returning, account = winner(None), Player(), winner("quick")
    returning.new()
    with later(2 * DAY):
        returning.act("s")
    with later(89 * DAY):
        clear_out()
        assert gone.look().status == 200
    with later(91 * DAY):
        clear_out()
        assert [player.look().status for player in (gone, returning, account)] == [404, 200, 200]
        assert (User.objects.count(), Game.objects.count()) == (2, 2)
        assert gone.new().status == 200
    with later(500 * DAY):
        clear_out()
    assert not Session.objects.exists()


def test_old_hints_go_unless_their_deal_is_still_to_be_dealt():
    def store(variant):
        known = WON_DEALS[variant]
        hints, dealt = HintStore(variant, known["deck"]), deal(VARIANTS[variant], known["deck"].split())
        hints.store_win(dealt, read_actions(known["line"]))
        return lambda: hints.advice(dealt) is not None

    old, pooled = store("freecell"), store("accordion")
    PoolDeal.objects.create(variant="accordion", deck=WON_DEALS["accordion"]["deck"])
    shelved = store("pyramid")
    ShelfDeal.objects.create(variant="pyramid", deck=WON_DEALS["pyramid"]["deck"])
    with later(2 * DAY):
        newer = store("spider-1")
    with later(31 * DAY):
        clear_out()
    assert [old(), pooled(), shelved(), newer()] == [False, True, True, True]
    with later(91 * DAY):
        clear_out()
    assert [pooled(), shelved(), ShelfDeal.objects.exists()] == [True, False, False]
