from django.dispatch import Signal

# Sent with `account`, outside any transaction, when it has been suspended or reinstated.
account_changed = Signal()
# Sent with `account` when its new name has been stored.
account_renamed = Signal()
