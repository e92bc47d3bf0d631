"""What a column's heading says that it holds."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache


class HeadingKind(Enum):
    TARGET = auto()
    RESULT = auto()
    """The target, unless another column is as likely: it may be what a player reached."""
    TILES = auto()
    TILE = auto()
    """One of several: 'Tile 1', 'n2'."""
    LARGE = auto()
    """Tiles, or only how many of them there are."""
    SMALL = auto()
    PUZZLE = auto()
    LABEL = auto()
    """It may hold numbers, but they are no part of the puzzle."""
    SPOILER = auto()
    """Likewise, and it may give the answer away."""


SIZES = (HeadingKind.LARGE, HeadingKind.SMALL)

_WORDS = {
    HeadingKind.TARGET: "target targets targetnumber targetno targetvalue targettotal tgt goal "
    "cible but ziel nombrecible atrouver nombreatrouver compteatrouver aatteindre "
    "nombreaatteindre aobtenir nombreaobtenir objectif zielzahl objetivo obiettivo doel doelgetal "
    "alvo cel mal цель 目标 目標 목표",
    HeadingKind.RESULT: "total make tomake aim result sum answer resultat compte reponse ergebnis",
    HeadingKind.TILES: "tiles numbers nums numbertiles cards hand selection plaques nombres "
    "tirage zahlen karten numeros fichas numeri getallen liczby числа 数字 숫자",
    HeadingKind.TILE: "tile number num n t card c plaque nombre zahl karte numero ficha getal",
    HeadingKind.LARGE: "large larges largetile largetiles largenumber largenumbers big bigs "
    "bignumber bignumbers grande grandes grandeplaque grandesplaques",
    HeadingKind.SMALL: "small smalls little littlenumbers "
    "smalltile smalltiles smallnumber smallnumbers petite petites "
    "petiteplaque petitesplaques",
    HeadingKind.PUZZLE: "puzzle puzzles problem question",
    HeadingKind.LABEL: "round roundno roundnumber no nr row id index game episode series heat "
    "week day date month year time seconds score points seed level difficulty age class name who "
    "player team runde manche ronda datum fecha ligne partie niveau difficulte temps secondes "
    "graine classe semaine jour annee nom joueur equipe "
    "starter sheet task lesson exercise fiche exercice",
    HeadingKind.SPOILER: "solution solutions working method steps easiest technique idea hint "
    "hints note notes comment comments nearest best distance away declared solvable possible "
    "calcul methode indice indices remarque commentaire ecart annonce",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}
_NUMBERS = re.compile(r"^\d+$|\d[ ,;]+\d+[ ,;]+\d")
_ASIDE = re.compile(r"(?<=\S)\s*[(\[][^()\[\]]*[)\]]$")
_FILLER = re.compile(
    r"\b(?:the|ones|drawn|given|chosen|available|first|second|third|fourth|fifth|sixth)\b"
    r"|(?<=\d)(?:st|nd|rd|th)\b|(?<=\w\w)[ _][a-j]$"
)


def stem(heading: str) -> str:
    """Its word, without letter case, accents, numbering and a remark in brackets."""
    text = unicodedata.normalize("NFKD", _ASIDE.sub("", heading[:80]).casefold())
    return unicodedata.normalize("NFC", "".join(filter(str.isalpha, _FILLER.sub("", text))))


@lru_cache(maxsize=1000)
def meaning(heading: str) -> HeadingKind | None:
    word, digits = stem(heading), "".join(filter(str.isdecimal, heading[:80]))
    found = _MEANINGS.get(word)
    if not digits or _ASIDE.search(heading[:80]):
        return found
    if int(digits) > 10:  # 'Target: 840' is no heading
        return None
    return HeadingKind.TILE if found is HeadingKind.TILES or word in ("no", "nr") else found


def parts_named(cells: Sequence[str]) -> int:
    """How many parts of a puzzle a header names. Its only numbers count up from 0 or 1."""
    numbers = [cell for cell in cells if _NUMBERS.search(cell[:80]) and not meaning(cell)]
    first = int(numbers[:1] != ["0"])
    if len(numbers) == 1 or numbers != [str(first + at) for at in range(len(numbers))]:
        return 0
    named = sum(
        meaning(cell) not in (None, HeadingKind.LABEL, HeadingKind.SPOILER) for cell in cells
    )
    return named + (len(numbers) > 3 and cells[-1][:1].isalpha())
