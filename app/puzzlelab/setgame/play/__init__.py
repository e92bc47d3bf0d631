"""Playing Set: tables, moves and puzzles."""
