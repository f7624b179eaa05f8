"""A month's standings over all games, worked out from the days' boards."""
