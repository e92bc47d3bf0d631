"""Static files: the icon and the style sheet."""
