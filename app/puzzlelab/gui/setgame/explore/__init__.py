"""The Explore view."""
