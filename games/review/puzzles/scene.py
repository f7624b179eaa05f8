"""What the table shows of a puzzle: its question, the better move, or where an answer leads."""

from datetime import date
from functools import cached_property
from urllib.parse import urlencode

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.calendar import today
from common.language import digits
from games.engine import Move, Position, make_move
from games.engine.cards import face_up, is_down
from games.engine.notation import read_moves
from games.engine.stored_forms import dump_position
from games.engine.tap import Tour
from games.engine.themes import theme_of
from games.models import Game, Puzzle
from games.render.board import BoardMarkup
from games.render.game_words import hint_text, move_name, pointed_move
from games.render.scene import Scene
from games.render.themes import harm_text, theme_title, theme_url

from .answers import Answer, Answers

_BLANK = "#K?"  # the rules can read its rank, but no pile takes its suit


def _replaced(position: Position, cards: dict[str, str]) -> Position:
    piles = position.piles.items()
    return Position(position.variant, {name: tuple(cards.get(card, card) for card in pile) for name, pile in piles})


def _with_nothing_turned_up(position: Position, move: Move) -> Position:
    """The puzzle may be set again, and must then be judged on the same cards."""
    blanks = {card: _BLANK for pile in position.piles.values() for card in pile if is_down(card)}
    return _replaced(make_move(_replaced(position, blanks), move), {face_up(_BLANK): _BLANK})


def return_text(due: date | None) -> str:
    if due is None:
        return ""
    if (days := (due - today()).days) == 1:
        return _("tomorrow")
    return ngettext("in %(count)s day", "in %(count)s days", days) % {"count": digits(days)}


class Question:
    """The puzzle with its stock turned so many times."""

    state, playable = "asked", True

    def __init__(self, puzzle: Puzzle, answers: Answers, taps: int = 0, held: str = "") -> None:
        self.puzzle, self.answers, self.taps = puzzle, answers, answers.fewest_taps(taps)
        self.position, self.better = answers.turns[self.taps], read_moves(puzzle.better)
        self.game = Game(variant=puzzle.variant, piles=dump_position(self.position))  # never stored
        self.table = Scene(self.game, held=held)

    def _query(self) -> dict[str, object]:
        return {"taps": self.taps} if self.taps else {}

    def _words(self, answer: Answer) -> str:
        """By its cards, or by its piles where two packs give another answer the same cards."""
        turns, position = self.answers.turns, self.answers.turns[self.answers.fewest_taps(answer.taps)]
        words = pointed_move(position, answer.move)
        alike = sum(pointed_move(turns[taps], move) == words for taps, move in self.answers.all())
        return move_name(position, answer.move) if alike > 1 else words

    def address(self) -> str:
        return f"{self.puzzle.get_absolute_url()}?{urlencode(self._query())}".rstrip("?")

    def board(self) -> SafeString:
        return BoardMarkup(self.position, Tour(), None, playable=True, held=self.table.held).html()

    def text(self) -> str:
        if self.table.held:
            return self.table.advice()
        played = {"played": self._words(Answer(0, read_moves(self.puzzle.played)[0]))}
        if self.puzzle.game_id:
            asked = _("You played: “%(played)s”. Find a better move.") % played
        else:
            asked = _("A careless computer player chose: “%(played)s”. Find a better move.") % played
        may_look = _("You may look through the stock.")
        return f"{asked} {may_look}" if self.answers.turns[1:] else asked


class Solution(Question):
    """The better move is lit, and can be made."""

    state = "shown"

    def __init__(self, puzzle: Puzzle, answers: Answers) -> None:
        taps, self._move = answers.first_of(read_moves(puzzle.better))
        super().__init__(puzzle, answers, taps)
        del self.better[:taps]

    def _query(self) -> dict[str, object]:
        return {"show": "on"}

    def board(self) -> SafeString:
        return BoardMarkup(self.position, Tour(), self._move, playable=True).html()

    def text(self) -> str:
        return hint_text(self.position, self.better)


class Outcome(Question):
    """The table after a move, which is the same as `answer`. The stock goes back to where that was judged."""

    playable = False

    def __init__(self, puzzle: Puzzle, answers: Answers, answer: Answer, made: Answer) -> None:
        super().__init__(puzzle, answers, answer.taps)
        self._answer, self._move = answer, made.move if made.taps == answer.taps else answer.move
        self._best = answers.first_of(self.better)
        self.state = "right" if str(answer) in puzzle.good.split() else "wrong"
        # Past the better move, the two cannot be compared from one position.
        self._instead = self.better[answer.taps :] if answer.taps <= self._best.taps else []

    def _query(self) -> dict[str, object]:
        return super()._query() | {"move": self._move}

    def board(self) -> SafeString:
        source, target, size = self._move
        after = _with_nothing_turned_up(self.position, self._move)
        moved = f"{target} {len(after[target]) - size} {self.position[source][-size]}" if target else ""
        return BoardMarkup(after, Tour(), None, playable=False, last_moved=moved).html()

    def text(self) -> str:
        if self.state == "wrong":
            lost = str(self._answer) in self.puzzle.losing.split()
            verdict = _("Now the game cannot be won.") if lost else _("That move does worse.")
            return f"{verdict} {harm_text(self.position, self._move, self._instead)}".strip()
        if self._answer == self.answers.same_as(*self._best):
            return _("Right: that is a better move.")
        return _("Right: that is as good as “%(move)s”.") % {"move": self._words(self._best)}

    @cached_property
    def theme(self) -> tuple[str, str] | None:
        """The title of a wrong answer's theme and where it is explained, if it has one."""
        if self.state == "right":
            return None
        game, name = self.position.variant.game, theme_of(self.position, self._move, self._instead)
        return (theme_title(game, name), url) if (url := theme_url(game, name)) else None
