"""The days that count for a player, and the streaks and medals that they make."""
