"""Hint, for a game in play."""

from .engine import advise
from .models import Game
from .sitting import Sitting, sit_at


def give_hint(sitting: Sitting) -> None:
    sitting.check_in_play()
    sitting.show()
    _mark_helped(sitting)
    verdict, action = advise(sitting.position)
    sitting.game.verdict, sitting.game.hint = verdict, str(action or "")


def _mark_helped(sitting: Sitting) -> None:
    """Help on a practice copy of a deal is help on the game that counts, too."""
    game = sitting.game
    sitting.mark_hinted()
    if game.kind == Game.Kind.PRACTICE:
        copies = Game.objects.filter(player=game.player_id, deck=game.deck, status=Game.Status.PLAYING, hinted=False)
        for pk in copies.exclude(kind=Game.Kind.PRACTICE).values_list("pk", flat=True):
            with sit_at(pk=pk) as original:
                original.mark_hinted()
