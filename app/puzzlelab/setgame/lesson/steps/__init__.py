"""The six steps. Each has `SCREENS`: in order, functions from the lesson's state to a screen."""
