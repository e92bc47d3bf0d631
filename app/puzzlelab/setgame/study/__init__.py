"""Simulate's model: a study, and its plots as plain data."""
