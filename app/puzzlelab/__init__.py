"""Puzzle Lab. The public API is `puzzlelab.setgame` and `puzzlelab.countdown`."""

__version__ = "2.0.0"
APPLICATION_ID = "org.puzzlelab.PuzzleLab"
