from django.dispatch import Signal

# Sent with `guest` and `account`, both locked, in one short transaction after another. Each receiver hands over a
# little and returns a Counter of it, which is empty once nothing is left.
guest_joining = Signal()
# Sent with `guest` and `account`, in a transaction, just before the guest is deleted.
guest_joined = Signal()
# Sent with `player`, locked, in one short transaction after another. Each receiver deletes a little of theirs, and
# returns whether there was any.
player_leaving = Signal()
# Sent with `account`, locked, in the one transaction that begins its deletion.
account_closed = Signal()
# Sent with `account`, outside any transaction, when it has been suspended, reinstated or closed.
account_changed = Signal()
# Sent with `account` when its new name has been stored.
account_renamed = Signal()
# Sent with `player`. Each receiver returns its part of the export, as a dict. A list in it may be an iterator,
# which must hold no cursor or transaction between items.
export_wanted = Signal()
