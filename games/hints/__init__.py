"""The solver's help in a game: Hint, Rewind and Review.

Requests run `questions`, which never searches. Workers run `answers`, which loads the solver.
"""
