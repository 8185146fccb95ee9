"""Reading and writing files of puzzles."""
