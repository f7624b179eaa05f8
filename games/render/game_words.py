"""What each game's `words.py` must answer, and names that depend on the game."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from django.utils.functional import Promise
from django.utils.translation import gettext as _

from accounts.common.language import digits
from games.engine import STOCK, Move, Position, Variant, make_move
from games.engine.cards import is_down
from games.engine.parts import part_of
from games.engine.piles import Role, role_of

from .words import card_name, pile_name

Text = str | Promise


class GameWords:
    name: Text
    pitch: Text  # one line that makes a newcomer try it
    emblem: str  # three cards that stand for it
    # What its first game teaches: a sentence for `stock`, for `pair`, or for moves to a pile of some role.
    lesson: ClassVar[Mapping[str, Text]] = {}
    tally_name: Text = ""  # of a figure that the table shows beside the moves, if any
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

    def gain(self, position: Position, move: Move) -> str:
        """A clause for what a move wins at once, if that is worth a move. It names no card that is face down."""
        if move == STOCK or role_of(move.source) is not Role.COLUMN:
            return ""
        left = position[move.source][: -move.size]
        if not left:
            return _("it empties a column") if position[move.target] or role_of(move.target) is not Role.COLUMN else ""
        if is_down(left[-1]):
            hidden = sorted(sum(map(is_down, position[column])) for column in position.having(Role.COLUMN))
            longest = hidden[-2] < len(left)
            return _("it turns up a card in the longest column") if longest else _("it turns up a card")
        homes = position.having(Role.HOME)
        if any(left[-1] in position.variant.rules.takes(home, (position[home] or [None])[-1]) for home in homes):
            return _("it frees the %(card)s to go home") % {"card": card_name(left[-1])}
        return ""

    def small_gain(self, position: Position, move: Move) -> str:
        """A clause for any other move."""
        if move == STOCK:
            return _("nothing on the table helps more")
        if role_of(move.target) is Role.HOME:
            return _("the table can do without it")
        if role_of(move.source) is Role.CELL:
            return _("it empties a cell")
        if left := position[move.source][: -move.size]:
            return _("it frees the %(card)s") % {"card": card_name(left[-1])}
        return _("it gives you more to build on")

    def why(self, position: Position, line: Sequence[Move]) -> str:
        """One clause for the first move of a line. It names only cards that are face up now."""
        if line[0] == STOCK and position.variant.rules.stock_comes_round:
            return _("it holds a card that you need")
        if own := self.gain(position, line[0]):
            return own
        move, following = line[0], line[1] if line[1:] else STOCK
        if STOCK not in (move, following) and following.target == move.target and role_of(move.target) is Role.COLUMN:
            card = make_move(position, move)[following.source][-following.size]
            if card in position[following.source]:
                return _("it makes a place for the %(card)s") % {"card": card_name(card)}
        return self.small_gain(position, line[0])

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
    return _("Tap the stock") if move == STOCK else words_of(position.variant.game).move(position, move)


def pointed_move(position: Position, move: Move) -> str:
    return _("Tap the stock") if move == STOCK else words_of(position.variant.game).pointed(position, move)


def hint_text(position: Position, line: Sequence[Move], stock_seen: bool = False) -> str:
    """The first move of a line, and why. Only with `stock_seen` may it name cards of a stock that comes round."""
    why = words_of(position.variant.game).why(position, line)
    return _("%(move)s: %(why)s.") % {"move": pointed_move(position, line[0]), "why": why}


def score_text(variant: Variant, score: int) -> str:
    return words_of(variant.game).score(score)
