from django.dispatch import Signal

# Each is sent with `game`, inside the transaction that changed it.
game_ended = Signal()
game_unranked = Signal()  # a ranked attempt turned out to be the player's second
