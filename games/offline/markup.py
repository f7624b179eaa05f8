"""What an offline deal's page carries, so that its script can play it to the end alone."""

from typing import Any

from games.models import Game
from games.play.history import actions_that_stand
from games.render.board import DealtMarkup
from games.render.game_words import score_text


def _is_playable_offline(game: Game) -> bool:
    return game.is_offline_deal and game.in_play


def line_of(game: Game) -> str:
    """The actions that stand, and then those that Redo would make."""
    if not _is_playable_offline(game):
        return ""
    return " ".join([*actions_that_stand(game).values(), *reversed(game.undone.split())])


def whole_deal(game: Game) -> dict[str, Any] | None:
    """For offline/deal.html."""
    if not _is_playable_offline(game):
        return None
    variant, markup = game.played_variant, DealtMarkup(game.dealt)
    scores = range(0 if variant.rules.winning_score is None else len(game.deck.split()) + 1)
    return {
        "board": markup.html(),
        "faces": markup.faces(),
        "scores": "|".join(score_text(variant, score) for score in scores),
    }
