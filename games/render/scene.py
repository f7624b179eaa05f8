"""What the table shows of a game."""

from collections.abc import Sequence
from functools import cached_property

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.language import digits
from games.engine import FINISH, STOCK, Move, Position, Verdict, finishing_moves, legal_moves
from games.engine.habits import habits_of
from games.engine.notation import read_action
from games.engine.play import Step
from games.engine.stored_forms import load_kept, load_tour
from games.engine.stuck import is_stuck
from games.hints.hint_store import HintStore
from games.hints.questions import hint_store_of
from games.hints.verdicts import BUSY
from games.models import THINKING, Game
from games.review.asking import early_review_refusal

from .board import BoardMarkup
from .game_words import Hint, hint_of, move_name, pointed_move, score_text, warning_of, words_of
from .layout import layout_of
from .narration import narrate
from .words import card_name, pile_name, reason_text

STEPS_NARRATED = 3


class Scene:
    def __init__(
        self,
        game: Game,
        refusal: str = "",
        position: Position | None = None,
        steps: Sequence[Step] = (),
        held: str = "",
    ) -> None:
        self.game, self.refusal, self.steps = game, refusal, steps
        self.position = position or game.position
        self.starts_in = game.starts_in_ms()
        self.covered = game.paused or self.starts_in > 0
        self.playable = game.in_play and not self.covered
        self.hint = read_action(game.hint) if game.hint and self.playable else None
        can_hold = held and self.playable and layout_of(self.position.variant.game).can_hold(self.position, held)
        self.held = held if can_hold else ""

    def board(self) -> SafeString:
        position = self.position
        if self.covered:
            position = Position(position.variant, dict.fromkeys(position.piles, ()))
        lit = self.hint if isinstance(self.hint, Move) else None
        game = self.game
        marks = (game.last_moved, load_kept(game.kept_down)) if self.playable else ("", {})
        return BoardMarkup(
            position, load_tour(game.tour), lit, self.playable, self.held, *marks, self._told.spots, game.deck.split()
        ).html()

    @property
    def best_tally(self) -> str:
        return layout_of(self.position.variant.game).deal_marks(self.position, self.game.deck.split()).get("best", "")

    @cached_property
    def said(self) -> str:
        """For a screen reader."""
        said = [narrate(step) for step in self.steps[-STEPS_NARRATED:]]
        if said and self.can_finish:
            said.append(_("Press Finish to win."))
        return " ".join(filter(None, said))

    def choices(self) -> list[tuple[str, str, list[tuple[Move, str, str]]]]:
        """Each card that can move, its pile, and its moves with a short and a full name."""
        position, words = self.position, words_of(self.position.variant.game)
        by_card: dict[tuple[str, str, int], list[tuple[Move, str, str]]] = {}
        for move in legal_moves(self.position) if self.playable else []:
            card, name = "#", move_name(position, move)
            if move == STOCK:
                short = name
            else:
                card = position[move.source][-move.size]
                short = words.target(position, move)
            by_card.setdefault((card, move.source, move.size), []).append((move, short, name))
        return [(card, pile_name(pile), moves) for (card, pile, _size), moves in by_card.items()]

    @cached_property
    def can_finish(self) -> bool:
        return self.playable and bool(finishing_moves(self.position))

    @property
    def can_collect(self) -> bool:
        return self.playable and not self.can_finish and bool(self.position.variant.rules.safe_moves(self.position))

    @cached_property
    def stuck(self) -> bool:
        return self.playable and is_stuck(self.position, self.game.stock_seen)

    @cached_property
    def score(self) -> int | None:
        return self.position.variant.rules.score(self.position)

    @cached_property
    def played_out(self) -> bool:
        """There is a score, and no move left that could better it."""
        return self.stuck and self.score is not None

    @property
    def can_rewind(self) -> bool:
        game = self.game
        stuck = game.verdict == Verdict.LOST or (self.verdict == Verdict.UNKNOWN and not game.hint)
        return self.playable and stuck and game.depth > 0 and game.rewound is None

    @property
    def verdict(self) -> str:
        return Verdict.UNKNOWN if self.game.verdict == BUSY else self.game.verdict

    @property
    def offer(self) -> str:
        """The button beside the notice, if any."""
        if self.can_finish:
            return "finish"
        if self.playable and self.game.verdict == BUSY and self.game.rewound is not None:
            return "rewind-again"
        return "rewind" if self.can_rewind else "end" if self.played_out else "stuck" if self.stuck else ""

    @property
    def ends(self) -> bool:
        """Whether stopping here is no giving up: there is a score to keep, or no move at all."""
        return self.score is not None or (self.stuck and not legal_moves(self.position))

    @cached_property
    def why_no_review(self) -> str:
        refusal = early_review_refusal(self.game)
        return reason_text(refusal) if refusal else ""

    def advice(self) -> str:
        """The answer to Hint or Rewind, or else that no move is left, in words."""
        game = self.game
        if self.held:
            return _("The {card} is chosen. Now choose its pair.").format(card=card_name(self.position[self.held][-1]))
        if self.played_out and not game.verdict:
            left = _("No more moves: %(score)s. Undo to try for fewer.")
            return left % {"score": score_text(self.position.variant, self.score or 0)}
        if self.stuck and not game.verdict:
            return _("No move makes progress with the cards that you have seen.")
        if not self.playable or not game.verdict:
            return ""
        if game.verdict == THINKING:
            return _("Thinking…")
        if game.rewound:
            back = ngettext("%(count)s move back, it can be won.", "%(count)s moves back, it can be won.", game.rewound)
            return f"{back % {'count': digits(game.rewound)}} {self._next_move()}"
        if game.verdict == Verdict.WINNABLE:
            return self._next_move()
        if game.rewound == 0 and game.verdict == Verdict.LOST:
            return _("This deal could never have been won, however it was played.")
        if game.rewound == 0:
            return _("The solver was too busy to finish. No cards were moved.")
        if game.verdict == BUSY:
            busy = _("The solver is busy. Press Hint to try again.")
            return f"{busy} {self._guess()}".strip()
        if game.verdict == Verdict.UNKNOWN:
            return _("Unsure whether this can be won.") + " " + (self._next_move() or _("No helpful move was found."))
        if why := self.position.variant.rules.plainly_lost(self.position):
            return _(why)
        lost = _("Nothing helps any more: this game cannot be won from here.")
        return f"{lost} {self._next_move()}".strip()

    def _guess(self) -> str:
        if not isinstance(self.hint, Move):
            return ""
        return _("A guess: %(move)s.") % {"move": pointed_move(self.position, self.hint)}

    def _next_move(self) -> str:
        return _("Press Finish to win.") if self.hint == FINISH else self._told.text

    @cached_property
    def _told(self) -> Hint:
        """The hinted move with its reason, or with the move that it is given instead of."""
        position, move, game = self.position, self.hint, self.game
        if not isinstance(move, Move) or game.verdict == BUSY:
            return Hint("")
        hints = hint_store_of(game)
        coached = hints.coached(position)
        line, peeked = coached if coached and coached.line[0] == move else ([move], False)
        if game.verdict == Verdict.WINNABLE and (loser := self._loser(hints, move, peeked)):
            return warning_of(position, move, loser)
        return hint_of(position, line, game.stock_seen)

    def _loser(self, hints: HintStore, hinted: Move, peeked: bool) -> Move | None:
        """A move that a player might well make instead, if it is sure to lose. The coach's own is one."""
        position, game = self.position, self.position.variant.game
        moves = legal_moves(position) if peeked else habits_of(game).obvious_moves(position)
        others = [move for move in moves if pointed_move(position, move) != pointed_move(position, hinted)]
        plain = (move for move in others if hinted == STOCK and words_of(game).harm(position, move))
        return next(plain, None) or hints.first_that_loses(position, others)
