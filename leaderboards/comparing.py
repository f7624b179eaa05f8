"""Comparing games of one deal, in a race or a challenge."""

from games.models import Game


def order_of(game: Game) -> tuple[int, ...]:
    """Lower is better: fair wins, Accordion's fair scores, other wins, games in play, and games given up."""
    result = getattr(game, "result", None)  # staff may have ruled on it
    fair = result.fair if result else not (game.hinted or game.too_fast)
    if game.in_play:
        return (3,)
    if piles := 1 if game.won else game.pile_count:
        return 1 if fair else 2, piles, game.banked_ms, game.moves
    return (4,)


def has_a_place(game: Game) -> bool:
    return order_of(game)[0] == 1
