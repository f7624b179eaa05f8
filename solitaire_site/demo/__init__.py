"""Sample players and their games, for trying and developing the site."""
