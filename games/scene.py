"""What the table shows of a game."""

from functools import cached_property

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from .engine import FINISH, Move, Position, Verdict, finishing_moves, legal_moves
from .engine.notation import read_action
from .engine.spider import can_never_deal
from .markup import Board
from .models import Game
from .storing import load_tour
from .words import move_name


class Scene:
    def __init__(self, game: Game, refusal: str = "", position: Position | None = None) -> None:
        self.game, self.refusal = game, refusal
        self.position = position or game.position
        self.playable = game.in_play and not game.paused
        self.hint = read_action(game.hint) if game.hint and self.playable else None

    def board(self) -> SafeString:
        position = self.position
        if self.game.paused:
            position = Position(position.variant, dict.fromkeys(position.piles, ()))
        lit = self.hint if isinstance(self.hint, Move) else None
        return Board(position, load_tour(self.game.tour), lit, self.playable).html()

    @cached_property
    def can_finish(self) -> bool:
        return self.playable and bool(finishing_moves(self.position))

    @cached_property
    def played_out(self) -> bool:
        """Accordion is over: the stock is empty and no pile can jump."""
        return self.playable and self.game.pile_count is not None and not legal_moves(self.position)

    def advice(self) -> str:
        """Hint's answer in words."""
        if not self.playable or not self.game.verdict:
            return ""
        if self.hint == FINISH:
            return _("Press Finish to win.")
        if isinstance(self.hint, Move):
            return _("%(move)s.") % {"move": move_name(self.position, self.hint)}
        if self.game.verdict != Verdict.LOST:
            return _("Nothing helps in the next few moves. Try Undo.")
        if self.position.variant.game == "spider" and can_never_deal(self.position):
            return _("Nothing helps any more: too few cards are left to fill the columns for a deal.")
        return _("Nothing helps any more: this game cannot be won from here.")
