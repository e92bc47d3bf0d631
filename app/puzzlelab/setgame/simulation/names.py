"""Names that people give to runs and groups."""

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import phrase

LONGEST_NAME = 60


def one_line(name: str) -> str:
    """Control characters would break an SVG, and half a surrogate pair any file."""
    if not isinstance(name, str):
        raise InputError(phrase("A name must be text."))
    visible = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in name)
    return " ".join(visible.split())[:LONGEST_NAME].rstrip()
