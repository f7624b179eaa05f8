"""What happens to all that a player has, in every app: joining an account, being exported, and being deleted."""
