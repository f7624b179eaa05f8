"""Mistakes set again as puzzles.

Workers run `supply` and `making`, which judge every move beforehand. So requests need no solver, and no worker.
"""
