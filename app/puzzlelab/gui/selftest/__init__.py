"""`puzzlelab selftest`: a check for each view, and what runs them."""
