from django.dispatch import Signal

# Sent with `guest` and `account`, in a transaction, just before the guest is deleted.
guest_joined = Signal()
# Sent with `account` when it has been suspended or reinstated.
account_changed = Signal()
# Sent with `player`. Each receiver returns its part of the export, as a dict.
export_wanted = Signal()
