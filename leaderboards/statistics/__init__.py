"""How the site is doing, for staff: counts for each day, which name nobody."""
