"""Review of a finished game: its chances, its mistakes, and those set again as puzzles."""
