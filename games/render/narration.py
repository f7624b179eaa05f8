"""What has just happened on the table, in words, for a player who cannot see it."""

from django.utils.translation import gettext as _

from common.language import digits
from games.engine import COLLECT, STOCK, UNDO, Move, Position, make_move
from games.engine.piles import Role, role_of
from games.engine.play import Step

from .game_words import words_of
from .words import top_text


def narrate(step: Step) -> str:
    before, move, after = step
    if move == COLLECT:
        return _collected(before, after)
    if not isinstance(move, Move):
        return _("Move taken back.") if move == UNDO else ""
    moved = make_move(before, move) if before.variant.rules.collects_from(before.variant) else after
    return f"{_moved(before, move, moved)} {_collected(moved, after)}".strip()


def _collected(before: Position, after: Position) -> str:
    changed = [pile for pile, cards in after.piles.items() if cards != before[pile]]
    if not changed:
        return ""
    count = sum(len(after[pile]) - len(before[pile]) for pile in changed if role_of(pile) is Role.HOME)
    tops = [top_text(after, pile) for pile in changed if role_of(pile) is not Role.HOME]
    return " ".join([_("Cards sent home: %(count)s.") % {"count": digits(count)}, *tops])


def _moved(before: Position, move: Move, after: Position) -> str:
    words = words_of(before.variant.game)
    if move == STOCK and len(after["s"]) > len(before["s"]):
        said = [_("The waste is turned over.")]
    elif move == STOCK:
        changed = [pile for pile, cards in after.piles.items() if cards != before.piles.get(pile)]
        said = [top_text(after, pile) for pile in changed if role_of(pile) not in (Role.STOCK, Role.HOME)]
    else:
        said = [words.moved(before, move)]
        if role_of(move.source) in (Role.COLUMN, Role.WASTE):
            said.append(top_text(after, move.source))
    return " ".join(said + words.aftermath(before, move, after))
