from django.dispatch import Signal

# Sent with `guest` and `account`, in a transaction, just before the guest is deleted.
guest_joined = Signal()
