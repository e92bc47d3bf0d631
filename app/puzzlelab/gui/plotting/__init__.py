"""Charts as plain data, and the widget that draws them."""
