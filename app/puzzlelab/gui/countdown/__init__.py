"""The Countdown tab."""
