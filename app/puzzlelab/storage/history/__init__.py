"""The *history*: every finished game, puzzle and round, in a SQLite file on this computer."""
