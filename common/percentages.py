def percent(part: int, whole: int) -> int:
    """To the nearest, except that only none is 0 and only all is 100."""
    if part <= 0:
        return 0
    return 100 if part >= whole else min(99, max(1, (200 * part + whole) // (2 * whole)))
