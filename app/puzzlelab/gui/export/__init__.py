"""File > Export. A view lists its offers with the names here."""

from puzzlelab.gui.export.offers import Export, data, picture, plot

__all__ = ["Export", "data", "picture", "plot"]
