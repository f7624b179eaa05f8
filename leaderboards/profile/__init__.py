"""One player's records, streaks and finished games."""
