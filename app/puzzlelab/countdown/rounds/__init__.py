"""Where rounds come from: a game, drawn by level or technique, or else a list."""
