"""Today's date, shuffling, and the supply of deals that can be won."""
