"""Playing together: races, circles and challenges."""
