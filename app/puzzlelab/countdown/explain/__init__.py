"""How hard each solution is for a person, and the idea behind it. See docs/countdown-methods.md."""
