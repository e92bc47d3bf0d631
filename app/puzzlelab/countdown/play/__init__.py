"""Playing Countdown: rounds, the checker and matches."""
