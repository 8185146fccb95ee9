"""Making completed grids and puzzles."""
