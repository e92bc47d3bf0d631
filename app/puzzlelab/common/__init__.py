"""What both games need: errors, wording, numbers, undo, seeds, reports and long work."""
