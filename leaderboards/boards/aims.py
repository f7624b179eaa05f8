"""What a player of a day's deal can aim at: others' times or, while those are few, a number of moves."""

from datetime import date
from typing import NamedTuple

from games.models import DailyDeal

FEW = 3  # players on a board


class MovesToBeat(NamedTuple):
    moves: int
    is_the_coachs: bool  # or else those of the win that is stored with the deal


def moves_to_beat(variant: str, day: date) -> MovesToBeat | None:
    found = DailyDeal.objects.filter(variant=variant, date=day).values_list("coach_moves", "line")
    return next((MovesToBeat(coachs or len(line.split()), bool(coachs)) for coachs, line in found if line), None)
