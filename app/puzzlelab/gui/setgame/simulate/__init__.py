"""The Simulate view."""
