"""Thin stand-ins for released names whose mechanism has gone. Using one warns that it is deprecated.

Models are imported where they are used, since some of these names were there without Django's apps.
"""

from games.engine import GAMES, VARIANTS
from games.engine.parts import part_of
from games.render.game_words import words_of

GAME_NAMES = {game: words_of(game).name for game in GAMES}
GAME_PITCHES = {game: words_of(game).pitch for game in GAMES}
EXAMPLES = {game: part_of(game, "examples").EXAMPLES for game in GAMES}
HINT_SECONDS, SECONDS_A_DEAL = VARIANTS["spider-1"].rules.patience(VARIANTS["spider-1"])
FOUR_SUIT_HINT_SECONDS, FOUR_SUIT_SECONDS = VARIANTS["spider-4"].rules.patience(VARIANTS["spider-4"])
piles_text = words_of("accordion").score
