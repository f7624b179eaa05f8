"""A review's findings in words, and the sum that they make."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from common.language import digits
from games.engine import STOCK, Move, Position, make_move
from games.engine.notation import read_moves
from games.engine.unseen import unseen_count
from games.render.game_words import Hint, hint_of, hint_text, pointed_move
from games.render.themes import harm_text, theme_title, theme_url

from .key_moves import Finding, KeyMove

LEAST_POINTS = 5  # of a chance, or of a difference in it, that is worth telling


def has_chances(chances: Sequence[Sequence[int]] | None) -> bool:
    """Where ordinary players all but never win, figures of their chance say nothing."""
    return any(chance >= LEAST_POINTS for _made, chance in chances or ())


@dataclass(frozen=True)
class Told:
    """One finding. With no `figures` it says nothing of the chart, and with no `stock_seen` nothing of the stock."""

    key_move: KeyMove
    position: Position
    move: Move
    figures: bool = True
    stock_seen: bool = True

    @property
    def number(self) -> int:
        return self.key_move.made + 1

    @property
    def kind(self) -> str:
        return {Finding.MISTAKE: "mistake", Finding.GOOD: "good"}.get(Finding(self.key_move.finding), "luck")

    @property
    def cost(self) -> tuple[bool, int]:
        """For putting the findings in order. It goes by the chart only where that is shown."""
        found = self.key_move
        return found.lost, max(abs(found.before - found.after), (found.instead or 0) - found.after) * self.figures

    @property
    def better(self) -> list[Move]:
        return read_moves(self.key_move.better)

    @property
    def title(self) -> str:
        if self.better:
            return theme_title(self.position.variant.game, self.key_move.theme)
        return _("The turning point") if self.kind == "good" else _("Bad luck")

    @property
    def about(self) -> str:
        """The address of its theme's explanation, if it has one."""
        return theme_url(self.position.variant.game, self.key_move.theme)

    @property
    def played(self) -> str:
        played = _("You played: “%(played)s”.") % {"played": pointed_move(self.position, self.move)}
        return " ".join(filter(None, [played, *self._consequences()]))

    def _consequences(self) -> list[str]:
        if self.better:
            harm = harm_text(self.position, self.move, self.better) if self.key_move.theme else ""
            return [harm, _("After it there was no way to win.") if self.key_move.lost else ""]
        if self.kind == "good":
            return [_("From here the game opened up.")]
        is_coachs = self.key_move.finding == Finding.UNSEEN and self.key_move.before != self.key_move.after
        verdict = _("The coach makes the same move.") if is_coachs else _("It was no clear mistake.")
        return [verdict, _("Cards that you could not see did most of the harm.")]

    @property
    def advice(self) -> str:
        if not self.better:
            return ""
        advice = _("Better: %(hint)s") % {"hint": hint_text(self.position, self.better, self.stock_seen)}
        return " ".join(filter(None, [advice, self._outlook()]))

    def _outlook(self) -> str:
        instead, after = self.key_move.instead if self.figures else None, self.key_move.after
        if instead is not None and instead >= after + LEAST_POINTS:
            figures = {"instead": _percent(instead), "after": _percent(after)}
            if len(self.better) == 1:
                return _("That would have made your chance %(instead)s, not %(after)s.") % figures
            return _("With the moves that follow it, your chance would be %(instead)s, not %(after)s.") % figures
        if self.key_move.lost:
            return _("That way the game could still be won.")
        if instead is not None and unseen_count(self.position) > 1:
            return _("That gets further on average, though it would hardly have raised your chance as these cards lay.")
        return ""

    def steps(self) -> list[tuple[Position, Move, Hint]]:
        """The better line, a move at a time. Taps in a row are one step, and no unseen stock is turned."""
        line, position, steps = self.better, self.position, []
        for at, move in enumerate(line):
            hint = hint_of(position, line[at:], self.stock_seen)
            if not at or move != STOCK or line[at - 1] != STOCK:
                steps.append((position, move, hint if at else hint._replace(text=self.advice)))
            if move == STOCK and not self.stock_seen:
                break
            position = make_move(position, move)
        return steps

    @property
    def text(self) -> str:
        return " ".join(filter(None, [self.played, self.advice]))


def ledger_of(chances: Sequence[Sequence[int]], findings: Sequence[Told]) -> list[tuple[str, str]]:
    """From the chart's highest figure to its last, if that is lower. A fall counts as far as it was never won back."""
    kinds, lost = {each.key_move.made: each.kind for each in findings}, Counter[str]()
    end = best = chances[-1][1]
    for made, chance in reversed(chances):
        lost[kinds.get(made, "")] += max(0, chance - best)
        best = max(best, chance)
    losses = {_("Mistakes"): lost["mistake"], _("Bad luck"): lost["luck"], _("Other moves"): lost[""]}
    rows = [(name, f"−{digits(points)}" if points else digits(0)) for name, points in losses.items()]
    return [(_("At its best"), _percent(best)), *rows, (_("When you gave up"), _percent(end))] if best > end else []


def _percent(chance: int) -> str:
    return f"{digits(chance)}\N{NO-BREAK SPACE}%"
