"""A game's mistakes. They depend only on what the player could see, and are the same each time."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count, islice
from typing import NamedTuple

from games.engine import STOCK, Move, Position, Verdict, is_won, make_move
from games.engine.moves import after_moves, without_loops
from games.engine.unseen import unseen_count
from games.solver import Solution, solve

from .coach import coach_of
from .trials import Gain, Line, Trial
from .view import View

SURE, LIKELY = 3, 2  # standard errors, for a mistake and for a slip, which only lowers the accuracy
LEAST_GAIN, LEAST_SHARE = 0.01, 0.05  # a loss that is sure but smaller than either is not worth telling
MOST_JUDGED, MOST_SUSPECTS = 200, 8
QUICK_EFFORT = 0.08
SIFTING_SECONDS, CHECKING_SECONDS, ROUNDS = 0.9, 1.1, 3
CHECKS = (12, 30, 70, 150)  # guesses, after each of which a suspect may be let go
SOLVER_LOOKS = 60  # at its clock, between slices of a few milliseconds
_NO_GAIN = Gain(0, 0, 0)


class Mistake(NamedTuple):
    made: int  # moves before it
    better: list[Move]
    loss: float  # as a share of what the better line is worth
    win: Line = ()  # if the move is proved to have lost a game that this line wins


class Judgement(NamedTuple):
    mistakes: list[Mistake]
    slips: set[int]  # by the moves made before each
    accuracy: int


def _is_open(position: Position) -> bool:
    """Whether every card is known. The last one can be worked out."""
    return unseen_count(position) <= 1


def _solved(position: Position) -> Solution:
    """Its clock counts, so that the answer is the same on any machine."""
    ticks = count()
    return solve(position, 1, lambda: next(ticks) / SOLVER_LOOKS)


def _to_next_sight(position: Position, moves: Iterable[Move]) -> Line:
    """As far as the first unseen card. With all cards known, as far as the first move of a card."""
    line, unseen, is_open = [], unseen_count(position), _is_open(position)
    end = position
    for move in moves:
        line.append(move)
        if unseen_count(end := make_move(end, move)) < unseen or (is_open and move != STOCK):
            break
    return without_loops(position, line)[0]


def plan_from(position: Position, effort: float = 1) -> Line:
    """The coach's, as far as the next card is seen."""
    if _is_open(position):
        return ()
    return _to_next_sight(position, coach_of(position.variant.game).plan(View.of(position), effort))


def _careful_line(position: Position) -> Line:
    coach, seen = coach_of(position.variant.game), View.of(position).position
    return _to_next_sight(seen, coach.play(seen, coach.players[-1], 0).line)


def _is_idle(position: Position, line: Line) -> bool:
    return not line or (position.variant.rules.stock_comes_round and set(line) == {STOCK})


@dataclass
class _Suspect:
    made: int
    better: Line
    played: Line
    trial: Trial
    gain: Gain = _NO_GAIN


class _Judge:
    def __init__(self, positions: Sequence[Position], moves: Sequence[Move], between: Callable[[], object]) -> None:
        self.positions, self.moves, self.between = positions, moves, between
        self.coach, self.plan = coach_of(positions[0].variant.game), cache(plan_from)

    def decisions(self) -> list[int]:
        """Moves that were later played back changed nothing, and nor does turning a stock that comes round."""
        last_visit, found, made = {position: at for at, position in enumerate(self.positions)}, [], 0
        while (made := last_visit[self.positions[made]]) < len(self.moves):
            if not _is_idle(self.positions[made], (self.moves[made],)):
                found.append(made)
            made += 1
        return found

    def losing_move(self, decisions: list[int]) -> tuple[Mistake | None, int]:
        """Of moves with all cards known. And how many were made before there was surely no win, found by halving."""
        good, bad, win, proved = -1, len(decisions), Line(), False
        while bad - good > 1:
            self.between()
            probe = bad - 1 if bad == len(decisions) else (good + bad) // 2
            solution = _solved(self.positions[decisions[probe] + 1])
            if solution.verdict == Verdict.WINNABLE:
                good = probe
            else:
                bad, proved = probe, solution.verdict == Verdict.LOST
        if not proved:
            return None, len(self.moves)
        position = self.positions[made := decisions[bad]]
        win = _solved(position).line
        return Mistake(made, list(_to_next_sight(position, win)), 1, win) if win else None, made

    def with_the_coach(self, made: int, effort: float) -> Line:
        """The move, and the coach's way on to the next card, so that the player is not blamed for having less help."""
        before, after = self.positions[made : made + 2]
        return (self.moves[made], *(() if unseen_count(after) < unseen_count(before) else self.plan(after, effort)))

    def other_ways(self, made: int, effort: float) -> list[Line]:
        """None if the coach makes the same move."""
        position, plan = self.positions[made], self.plan(self.positions[made], effort)
        if plan[:1] == (move := (self.moves[made],)):
            return []
        lines = [plan, _careful_line(position)] if len(plan) < 2 else [plan]
        return [line for line in dict.fromkeys(lines) if line[:1] != move and not _is_idle(position, line)]

    def suspects(self, decisions: list[int]) -> list[_Suspect]:
        """The likeliest first. Each round keeps the likelier part, and gives it more guesses."""
        suspects = []
        for made in decisions[:: len(decisions) // MOST_JUDGED + 1]:
            self.between()
            position = self.positions[made]
            if ways := self.other_ways(made, QUICK_EFFORT):
                played, trial = self.with_the_coach(made, QUICK_EFFORT), Trial(position, "sifting")
                end = after_moves(position, played)
                suspects += [_Suspect(made, way, played, trial) for way in ways if after_moves(position, way) != end]
        pairs, guesses = self.coach.pace * SIFTING_SECONDS / ROUNDS / 2 / len(self.coach.players), 0
        suspects = sorted(suspects, key=lambda each: len(each.played) - len(each.better))[: math.ceil(2 * pairs)]
        for _ in range(ROUNDS if suspects else 0):
            guesses += min(CHECKS[1], math.ceil(pairs / len(suspects)))
            for each in suspects:
                self.between()
                each.gain = each.trial.gain(each.better, each.played, guesses)
            suspects.sort(key=lambda each: -each.gain.errors)
            del suspects[max(MOST_SUSPECTS, len(suspects) // 3) :]
        return [each for each in suspects if each.gain.mean > 0]

    def checked(self, suspect: _Suspect, trial: Trial, tries: float) -> tuple[Line, Gain]:
        """On fresh guesses, against the move alone, the coach's way on from it, and the player's own."""
        made, position = suspect.made, self.positions[suspect.made]
        if not (ways := self.other_ways(made, 1)):
            return (), _NO_GAIN
        better = suspect.better if suspect.better in ways else ways[0]
        own = _to_next_sight(position, islice(self.moves, made, None)) or (self.moves[made],)
        played = list(dict.fromkeys([self.with_the_coach(made, 1), own, (self.moves[made],)]))
        gain = _NO_GAIN
        for guesses in CHECKS:
            self.between()
            gain = trial.least_gain(better, played, guesses)
            hopeless = gain.errors < SURE * math.sqrt(guesses / CHECKS[-1]) - 0.7
            if hopeless or gain.errors > SURE + 0.5 or trial.tries > tries / 2:
                break
        return better, gain


def _keeps_a_win(position: Position, better: Line) -> bool:
    """With all cards known, a line that loses is no better move, unless a loss has a score."""
    if not _is_open(position) or position.variant.rules.winning_score is not None:
        return True
    return _solved(after_moves(position, better)).verdict == Verdict.WINNABLE


def _matters(gain: Gain, errors: float) -> bool:
    return gain.errors > errors and gain.mean >= LEAST_GAIN and gain.share >= LEAST_SHARE


def mistakes_of(
    positions: Sequence[Position], moves: Sequence[Move], between: Callable[[], object] = lambda: None
) -> Judgement:
    """`moves[n]` was made from `positions[n]`. `between` is called often, to let other work by."""
    judge, won = _Judge(positions, moves, between), is_won(positions[-1])
    decisions = [made for made in judge.decisions() if not (won and _is_open(positions[made]))]
    losing, lost_at = judge.losing_move([made for made in decisions if _is_open(positions[made])])
    has_scores = positions[0].variant.rules.winning_score is not None
    mistakes = {losing.made: losing} if losing else {}
    slips: dict[int, float] = {}
    tries = judge.coach.pace * CHECKING_SECONDS
    for suspect in judge.suspects([made for made in decisions if has_scores or made < lost_at]):
        if tries > 0 and suspect.made not in mistakes:
            trial = Trial(position := positions[suspect.made], "checking")
            better, gain = judge.checked(suspect, trial, tries)
            tries -= trial.tries
            if _matters(gain, SURE) and _keeps_a_win(position, better):
                mistakes[suspect.made] = Mistake(suspect.made, list(better), gain.share)
            elif _matters(gain, LIKELY):
                slips[suspect.made] = gain.share
    losses = slips | {made: mistake.loss for made, mistake in mistakes.items()}
    accuracy = round(100 * math.prod(1 - min(1, 2 * loss) / 3 for loss in losses.values()))
    return Judgement(sorted(mistakes.values()), set(slips), accuracy)


def is_as_good(position: Position, move: Move, better: Sequence[Move]) -> bool:
    """Whether a move, with the coach's way on from it, is not likely to be worse than a line."""
    after, best = make_move(position, move), tuple(better)
    if move == best[0] or after == make_move(position, best[0]):
        return True
    if _is_open(position) and _solved(after).verdict == Verdict.LOST and _solved(after_moves(position, best)).line:
        return False
    line = _Judge([position, after], [move], lambda: None).with_the_coach(0, 4 * QUICK_EFFORT)
    guesses = CHECKS[2] if coach_of(position.variant.game).pace > 5000 else CHECKS[1]
    return not _matters(Trial(position, "practice").gain(best, line, guesses), 1)
