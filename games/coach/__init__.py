"""Play without peeking, and grades. Importing this loads Numba, so web processes must not."""

from .coach import coach_of, play_deal, warm_up
from .grading import Graded, grade_of

__all__ = ["Graded", "coach_of", "grade_of", "play_deal", "warm_up"]
