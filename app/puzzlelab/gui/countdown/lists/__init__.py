"""The list of the rounds in a file."""
