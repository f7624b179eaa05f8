"""The solver's help in a game: Hint, Rewind and Review.

Requests run `asking`, which never searches. Workers run `answering`, which loads the solver.
"""
