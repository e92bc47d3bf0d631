"""Static files: the icon, the style sheet and its pictures."""
