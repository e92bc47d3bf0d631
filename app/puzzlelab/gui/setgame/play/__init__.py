"""Set's Play view."""
