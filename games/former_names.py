"""Released names that the site no longer uses, since each game now answers for itself. `old_paths` leads here."""

from .engine import GAMES, VARIANTS
from .engine.parts import part_of
from .render.game_words import words_of

GAME_NAMES = {game: words_of(game).name for game in GAMES}
GAME_PITCHES = {game: words_of(game).pitch for game in GAMES}
EXAMPLES = {game: part_of(game, "examples").EXAMPLES for game in GAMES}
HINT_SECONDS, SECONDS_A_DEAL = VARIANTS["spider-1"].rules.patience(VARIANTS["spider-1"])
FOUR_SUIT_HINT_SECONDS, FOUR_SUIT_SECONDS = VARIANTS["spider-4"].rules.patience(VARIANTS["spider-4"])
piles_text = words_of("accordion").score
