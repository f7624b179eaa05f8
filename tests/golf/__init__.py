"""A game that is not on the site. `test_golf.py` runs the tests of every game on it, to show what a new one needs."""
