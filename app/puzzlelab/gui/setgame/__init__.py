"""The Set tab."""
