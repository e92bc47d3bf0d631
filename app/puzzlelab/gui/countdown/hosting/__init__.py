"""Hosting a match on a projector."""
