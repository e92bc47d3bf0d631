"""The Whole game view."""
