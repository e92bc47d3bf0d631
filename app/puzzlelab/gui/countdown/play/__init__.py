"""Countdown's Play view."""
