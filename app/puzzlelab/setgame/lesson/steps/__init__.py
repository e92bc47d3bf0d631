"""The six steps. Each has `SCREENS`: in order, functions from a situation to a screen."""
