"""What a column's heading says that it holds."""

import re
import unicodedata
from enum import Enum, auto


class Meaning(Enum):
    TARGET = auto()
    TOTAL = auto()
    """The target, if no column says so more plainly."""
    TILES = auto()
    TILE = auto()
    """One of several: 'Tile 1', 'n2'."""
    PUZZLE = auto()
    KIND = auto()
    """'Large' or 'Small': tiles, unless other columns have them, when it is only how many."""
    OTHER = auto()
    """It may hold numbers, but they are no part of the puzzle."""


_WORDS = {
    Meaning.TARGET: "target targets targetnumber targetno targetvalue tgt goal cible but ziel "
    "nombrecible atrouver nombreatrouver compteatrouver aatteindre nombreaatteindre objectif "
    "zielzahl objetivo obiettivo doel doelgetal alvo cel mal цель 目标 目標 목표",
    Meaning.TOTAL: "total make tomake aim result sum resultat compte",
    Meaning.TILES: "tiles numbers nums numbertiles cards hand selection plaques nombres tirage "
    "zahlen karten numeros fichas numeri getallen liczby числа 数字 숫자",
    Meaning.TILE: "tile number num no nr n t card c plaque nombre zahl karte numero ficha getal",
    Meaning.PUZZLE: "puzzle puzzles problem question",
    Meaning.KIND: "large larges largetiles largenumbers big small smalls smalltiles smallnumbers "
    "grandes grandesplaques petites petitesplaques",
    Meaning.OTHER: "round roundno roundnumber row id index game episode series heat week day date "
    "month year time seconds score points seed level difficulty nearest distance declared answer "
    "hints age class runde manche ronda datum fecha ligne partie niveau difficulte "
    "temps secondes graine ecart reponse indices classe semaine jour annee",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}
_ASIDE = re.compile(r"(?<=\S)\s*[(\[][^()\[\]]*[)\]]$")
_FILLER = re.compile(r"\b(?:the|drawn|given|chosen)\b")
_ORDINAL = re.compile(r"\b(\d+)(?:st|nd|rd|th)\b")


def meaning(heading: str) -> Meaning | None:
    """In any letter case, with or without accents, punctuation and a remark in brackets."""
    text = unicodedata.normalize("NFKD", _ASIDE.sub("", heading[:80]).casefold())
    text = _FILLER.sub("", _ORDINAL.sub(r"\1", text))
    word = unicodedata.normalize("NFC", "".join(filter(str.isalpha, text)))
    digits = "".join(filter(str.isdecimal, text))
    found = _MEANINGS.get(word)
    if not digits:
        return found
    if int(digits) > 10:  # 'Target: 840' is no heading
        return None
    return Meaning.TILE if found in (Meaning.TILES, Meaning.KIND) else found
