"""Files that people bring or keep, as plain data. It knows the rules of neither game."""
