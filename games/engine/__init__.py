"""Cards, positions, notation and what every game's rules must answer. It names no game, and has no Django or clock."""

from .cards import Card
from .errors import Refusal, Unreadable
from .finish import finishing_moves
from .hint import Advice, Verdict, advise
from .moves import deal, is_won, legal_moves, make_move
from .notation import COLLECT, FINISH, REDO, STOCK, UNDO, Action, Move, Tap, read_actions
from .numbers import read_numbered_deck
from .play import Play
from .position import Position
from .reading import read_deck, read_position, read_start
from .variants import GAMES, VARIANTS, Variant, read_variant

__all__ = [
    "COLLECT",
    "FINISH",
    "GAMES",
    "REDO",
    "STOCK",
    "UNDO",
    "VARIANTS",
    "Action",
    "Advice",
    "Card",
    "Move",
    "Play",
    "Position",
    "Refusal",
    "Tap",
    "Unreadable",
    "Variant",
    "Verdict",
    "advise",
    "deal",
    "finishing_moves",
    "is_won",
    "legal_moves",
    "make_move",
    "read_actions",
    "read_deck",
    "read_numbered_deck",
    "read_position",
    "read_start",
    "read_variant",
]
