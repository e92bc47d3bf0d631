"""Hosting a match for a room: the run of a round, the players and their scores."""
