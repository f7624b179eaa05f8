"""What the table shows of a game."""

from functools import cached_property

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from .engine import FINISH, Move, Position, Verdict, finishing_moves, legal_moves
from .engine.notation import read_action
from .engine.spider import can_never_deal
from .help.asking import review_refusal
from .markup import Board
from .models import THINKING, Game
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

    @property
    def can_rewind(self) -> bool:
        game = self.game
        stuck = game.verdict == Verdict.LOST or (game.verdict == Verdict.UNKNOWN and not game.hint)
        return self.playable and stuck and game.depth > 0 and game.rewound is None

    @property
    def can_review(self) -> bool:
        return review_refusal(self.game) is None

    def advice(self) -> str:
        """The answer to Hint or Rewind, in words."""
        game = self.game
        if not self.playable or not game.verdict:
            return ""
        if game.verdict == THINKING:
            return _("Thinking…")
        if game.rewound:
            back = ngettext("%(count)s move back, it can be won.", "%(count)s moves back, it can be won.", game.rewound)
            return f"{back % {'count': game.rewound}} {self._next_move()}"
        if game.verdict == Verdict.WINNABLE:
            return self._next_move()
        if game.rewound == 0:
            return _("No earlier position is known to be winnable. This deal may have no win at all.")
        if game.verdict == Verdict.UNKNOWN:
            return f"{_('Unsure whether this can be won.')} {self._next_move() or _('No helpful move was found.')}"
        if self.position.variant.game == "spider" and can_never_deal(self.position):
            return _("Nothing helps any more: too few cards are left to fill the columns for a deal.")
        return f"{_('Nothing helps any more: this game cannot be won from here.')} {self._next_move()}".strip()

    def _next_move(self) -> str:
        if isinstance(self.hint, Move):
            return _("%(move)s.") % {"move": move_name(self.position, self.hint)}
        return _("Press Finish to win.") if self.hint == FINISH else ""
