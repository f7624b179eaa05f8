"""One player's records, accuracy and finished games."""
