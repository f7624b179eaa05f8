"""The solver's help in a game: Hint and Rewind.

1. Asked: a request runs `questions`, which answers from `hint_store` if it can, and never searches.
2. Queued: otherwise `queue` stores the question, and sends a task to a worker.
3. Answered: the worker runs `answers`, which loads the solver.
4. Shown: `verdicts` writes the answer on the game, where the table's next poll finds it.
"""
