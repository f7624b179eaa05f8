"""Whether a result is the player's own work, and when a deal may be studied without helping anybody."""
