"""The French words for cards. They are read in every language, so they are not in a catalogue."""

import re
import unicodedata

_PATTERNS = {
    "one": "une?",
    "two": "deux",
    "three": "trois",
    "red": "rouge",
    "green": "verte?",
    "purple": "violet(te)?|mauve",
    "blue": "bleue?",
    "black": "noire?",
    "solid": "pleine?|remplie?",
    "open": "vide|creux|creuse|evidee?",
    "striped": "hachuree?|rayee?|striee?",
    "oval": "ovale|pilule|gelule",
    "squiggle": "vague|vaguelette|haricot|cacahuete",
    "diamond": "losange|carreaux?|diamant",
    "plain": "unie?|simple|lisse",
    "dotted": "pointillee?",
    "wavy": "ondulee?",
    "and": "et",
}
_WORD = "|".join(f"(?P<{english}>{french})s?" for english, french in _PATTERNS.items())

AROUND_A_BORDER = r"\b(?:(?:à|a\u0300?|au|avec(?:\sune?)?)\s)?(?:bord|bordure|cadre)s?\b(?:\sen\b)?"
"""What is said of a border besides its kind, as in 'à bord pointillé'."""


def in_english(word: str) -> str | None:
    """The English for a lower-case word in any gender and number, accented or not."""
    bare = "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
    found = re.fullmatch(_WORD, bare)
    return found.lastgroup if found else None
