"""Experiments, their tallies and runs, and the exact counts."""
