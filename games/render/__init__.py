"""A game as HTML and in words."""
