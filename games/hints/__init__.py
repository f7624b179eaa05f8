"""The solver's help in a game: Hint and Rewind.

Requests run `questions`, which never searches. Workers run `answers`, which loads the solver.
"""
