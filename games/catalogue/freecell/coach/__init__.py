"""FreeCell hides nothing, so its coach may follow the solver."""

from games.coach.coach import CompiledCoach

from . import players

COACH = CompiledCoach(players.play, players.PLAYERS, pace=1350)
