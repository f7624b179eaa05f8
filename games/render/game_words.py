"""What each game's `words.py` must answer, and names that depend on the game."""

from django.utils.functional import Promise
from django.utils.translation import gettext as _

from accounts.common.language import digits
from games.engine import STOCK, Move, Position, Variant
from games.engine.parts import part_of

from .words import card_name, pile_name

Text = str | Promise


class GameWords:
    name: Text
    pitch: Text  # one line that makes a newcomer try it
    emblem: str  # three cards that stand for it
    about_numbered_deals: Text = ""
    # For a game in which a loss has a score.
    best_score: Text = ""  # the heading of a player's record
    about_scores_on_boards: Text = ""
    about_scores_on_ending: Text = ""

    def setting(self, setting: int) -> str:
        raise NotImplementedError

    def score(self, score: int) -> str:
        raise NotImplementedError

    def stock(self, position: Position) -> str:
        """What a screen reader calls the stock."""
        return _("stock, cards left: %(count)s") % {"count": digits(len(position["s"]))}

    def move(self, position: Position, move: Move) -> str:
        """A legal move of cards, as an instruction."""
        return _("Move the %(card)s from %(source)s to %(target)s") % _parts(position, move)

    def moved(self, position: Position, move: Move) -> str:
        """The same, as a sentence that says it has been made."""
        return _("Moved the %(card)s to %(target)s.") % _parts(position, move)

    def aftermath(self, before: Position, move: Move, after: Position) -> list[str]:
        """Sentences for what followed from a move by itself, other than what its source now shows."""
        return []


def _parts(position: Position, move: Move) -> dict[str, str]:
    card = card_name(position[move.source][-move.size])
    return {"card": card, "source": pile_name(move.source), "target": pile_name(move.target)}


def words_of(game: str) -> GameWords:
    words: GameWords = part_of(game, "words").WORDS
    return words


def setting_name(variant: Variant) -> str:
    return "" if variant.setting is None else words_of(variant.game).setting(variant.setting)


def variant_name(variant: Variant) -> str:
    return " · ".join(filter(None, [str(words_of(variant.game).name), setting_name(variant)]))


def move_name(position: Position, move: Move) -> str:
    """A legal move, as an instruction."""
    return _("Tap the stock") if move == STOCK else words_of(position.variant.game).move(position, move)


def score_text(variant: Variant, score: int) -> str:
    return words_of(variant.game).score(score)
