"""What each game's `words.py` must answer, and names that depend on the game."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext as _

from common.language import digits
from games.engine import STOCK, Card, Move, Position, Variant, is_won
from games.engine.errors import gettext_noop
from games.engine.parts import part_of
from games.engine.piles import Role, role_of
from games.engine.unseen import unseen_count

from .claims import Claim, Plan, Spot
from .words import card_name, pile_name

Text = str | Promise


class GameWords:
    name: Text
    pitch: Text  # one line that makes a newcomer try it
    emblem: str  # three cards that stand for it
    # What its first game teaches: a sentence for `stock`, for `pair`, or for moves to a pile of some role.
    lesson: ClassVar[Mapping[str, Text]] = {}
    tally_name: Text = ""  # of a figure that the table shows beside the moves, if any
    best_tally_name: Text = ""  # of its highest in a game, if the layout marks that as `best`
    about_numbered_deals: Text = ""
    # For a game in which a loss has a score.
    best_score: Text = ""  # the heading of a player's record
    about_scores_on_boards: Text = ""
    about_scores_on_ending: Text = ""

    def setting(self, setting: int) -> str:
        raise NotImplementedError

    def setting_in_full(self, setting: int) -> str:
        """For somebody who has to choose one."""
        return self.setting(setting)

    def lesson_of_setting(self, setting: int | None) -> Mapping[str, str]:
        """What the first game with a setting teaches. A sentence for `turned` comes after a tap on the stock."""
        return {}

    def tally_of_deal(self, position: Position, deck: Sequence[Card]) -> str:
        """For a tally that the position alone does not give."""
        return self.tally(position)

    def tally(self, position: Position) -> str:
        """The game's table.js works out the same."""
        return ""

    def score(self, score: int) -> str:
        raise NotImplementedError

    def stock(self, position: Position) -> str:
        """What a screen reader calls the stock."""
        return _("stock, cards left: %(count)s") % {"count": digits(len(position["s"]))}

    def move(self, position: Position, move: Move) -> str:
        """A legal move of cards, as an instruction."""
        return _("Move the %(card)s from %(source)s to %(target)s") % _parts(position, move)

    def target(self, position: Position, move: Move) -> str:
        """Where it goes, for a button beside its card."""
        return pile_name(move.target)

    def pointed(self, position: Position, move: Move) -> str:
        """The same by its cards, for a player who sees the table, where piles have no numbers."""
        onto, role = position[move.target], role_of(move.target)
        cards = {"card": card_name(position[move.source][-move.size]), "other": card_name(onto[-1]) if onto else ""}
        if role is Role.HOME:
            return _("Send the %(card)s home") % cards
        if onto:
            return _("Put the %(card)s on the %(other)s") % cards
        return (
            _("Put the %(card)s in a cell") if role is Role.CELL else _("Move the %(card)s to an empty column")
        ) % cards

    def turn(self, position: Position) -> str:
        """A tap on the stock, as an instruction."""
        return _("Tap the stock")

    def claim(self, plan: Plan) -> Claim | None:
        """Why the first move of a plan is made, if there is something true to say."""
        position, move = plan.position, plan.move
        if is_won(plan.after):
            return Claim(gettext_noop("it wins the game"))
        return self.result(position, move) or self.aim(plan) or self.small_result(position, move)

    def result(self, position: Position, move: Move) -> Claim | None:
        """What a move wins at once, if that is worth a move."""
        return None

    def aim(self, plan: Plan) -> Claim | None:
        """What a move prepares."""
        return None

    def small_result(self, position: Position, move: Move) -> Claim | None:
        """What can be said for any other move."""
        return None

    def harm(self, position: Position, move: Move) -> Claim | None:
        """Why a move loses, if anybody can see that without a search."""
        return None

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


def setting_in_full(variant: Variant) -> str:
    return "" if variant.setting is None else words_of(variant.game).setting_in_full(variant.setting)


def variant_name(variant: Variant) -> str:
    return " · ".join(filter(None, [str(words_of(variant.game).name), setting_name(variant)]))


def move_name(position: Position, move: Move) -> str:
    """A legal move, as an instruction."""
    words = words_of(position.variant.game)
    return words.turn(position) if move == STOCK else words.move(position, move)


def pointed_move(position: Position, move: Move) -> str:
    words = words_of(position.variant.game)
    return words.turn(position) if move == STOCK else words.pointed(position, move)


class Hint(NamedTuple):
    text: str
    spots: Sequence[Spot] = ()  # of the cards that its reason is about


def hint_of(position: Position, line: Sequence[Move], stock_seen: bool = False) -> Hint:
    """The first move of a line, and why. Only with `stock_seen` may it name cards of a stock that comes round."""
    move = pointed_move(position, line[0])
    if not (claim := words_of(position.variant.game).claim(Plan(position, line, stock_seen))):
        return Hint(_("%(move)s.") % {"move": move})
    sentence = _("%(move)s, %(why)s.") if claim.is_aim else _("%(move)s: %(why)s.")
    return Hint(sentence % {"move": move, "why": claim.text()}, claim.spots())


def hint_text(position: Position, line: Sequence[Move], stock_seen: bool = False) -> str:
    return hint_of(position, line, stock_seen).text


def warning_of(position: Position, move: Move, loser: Move) -> Hint:
    """A hint that is given because another move is proved to lose."""
    moves = {"move": pointed_move(position, move), "loser": pointed_move(position, loser)}
    if harm := words_of(position.variant.game).harm(position, loser):
        return Hint(_("%(move)s. “%(loser)s” would lose: %(why)s.") % (moves | {"why": harm.text()}), harm.spots())
    if unseen_count(position):
        return Hint(_("%(move)s. “%(loser)s” would lose, as the face-down cards lie.") % moves)
    return Hint(_("%(move)s. “%(loser)s” would lose.") % moves)


def score_text(variant: Variant, score: int) -> str:
    return words_of(variant.game).score(score)
