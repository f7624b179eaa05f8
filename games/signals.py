from django.dispatch import Signal

# Sent with `game`, inside the transaction that ended it.
game_ended = Signal()
