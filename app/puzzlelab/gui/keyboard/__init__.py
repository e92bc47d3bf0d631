"""Keys by where they are on the keyboard, whatever the layout has them type."""
