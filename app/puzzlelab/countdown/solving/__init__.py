"""A search being explored: what was typed, what was found, and pictures of it as plain data."""
