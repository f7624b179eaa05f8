"""A stored game: starting it, changing it, and its log."""
