"""Reads tiles and targets as people type and paste them."""

import re
from itertools import pairwise

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.numerals import SURE_MARKS, is_grouped, parse_number, read_integer
from puzzlelab.common.text import NARROW_SPACE, tidy
from puzzlelab.common.wording import localisation, phrase
from puzzlelab.countdown.puzzle import LARGEST_TARGET, Tiles, target_range

COURT_CARDS = {"A": 1, "J": 11, "Q": 12, "K": 13}
"""The 24 game is played with cards."""

_WRAPPING = "()[]{}\"'“”‘’"
_BETWEEN_WORDS = re.compile(r"""[ \n;|()\[\]{}"“”‘]+""")
_WITHIN_WORDS = re.compile(rf"[,'’{NARROW_SPACE}]+")
_SIGN = r"(?<![-–—−=])[-–—−=]++>|[→⇒⟶➜➔➡=:]"
_BEFORE_TARGET = re.compile(_SIGN)
_END_OF_LABEL = rf"""\b["'”’]?\s?(?:{_SIGN}|[-–—]\s)?\s?"""
_TARGET_LABEL = re.compile(
    r"\b(?:(?:the|your|to|(?:make|reach|get|with)(?: a)?"
    r"|la|le|à|number|nombre|compte|total)[ _]){0,4}"
    r"(?:target|goal|aim|objective|total|result|wanted|needed|required|desired"
    r"|makes?|reach|get|find|hit|obtain|equals?"
    r"|cible|but|objectif|r[ée]sultat|trouve[rz]|atteindre|obtenir|faire)"
    r"(?:[ _]?(?:number|num|value|total|sum|score|result))?(?: (?:is|of|to|for|est))?"
    rf"{_END_OF_LABEL}(?=[-−\d(\[{{\"'“‘]|[ajqk]\b|$)"
    r"|^(?=\d+ (?:from|using|with|avec) [\d(\[])",
    re.IGNORECASE,
)
_AFTER_TARGET = re.compile(r"[\n;|/]|(?<=\d)\s?[:(\[]|\s[-–—]\s|(?<!\w)(?=[^\W\d]{2})")
_TILES_LABEL = re.compile(
    r"(?:numbers|nums|tiles|cards|digits|selection|available|given|use|using|with|from|out of"
    r"|the|these|your|following|are|can you|how (?:do|can) (?:you|i)"
    r"|plaques|nombres|chiffres|cartes|tirage|avec|les)" + _END_OF_LABEL,
    re.IGNORECASE,
)
_SIZE_LABEL = re.compile(
    r"\b(?:larges?|bigs?|smalls?|grande?s|petite?s)(?: (?:numbers|tiles|plaques|nombres))?"
    r"\s?:?\s?(?=[\d(\[])",
    re.IGNORECASE,
)
_TILE = re.compile(r"\d|\b[AJQK]\b")
_LIST = re.compile(r"\d[\s,;]++\d++[\s,;]++\d")
_BOLD = re.compile(r"\*\*([^*]++)\*\*")
_AND = re.compile(r"\b(?:and|et)\b", re.IGNORECASE)
_AROUND_A_PART = " \n.,;|/?!{}\"'“”‘’"
_NUMBERED = re.compile(
    r"(?:(?:round|game|puzzle|question|problem|no\.?)\s?#?\d+|#\s?\d+|r\d+|q\d+)"
    r"(?:[.):,]|\s?[-–—:])?\s",
    re.IGNORECASE,
)
_LIST_MARK = re.compile(r"\d{1,3}[.)]\s(?!\d+[.)])")
_ASSIGNED = re.compile(r"[^\W\d]{2,}\s?=\s?(?=[(\[]|[^=]*+=)")
_MOST_LABELS = 8


def not_whole(numeral: str) -> InputError:
    return InputError(phrase("{text} is not a whole number.", text=quoted(numeral)))


def parse_numbers(text: str) -> Tiles:
    """Whole numbers, separated by spaces, commas, semicolons, lines or brackets."""
    return _numbers(_without_labels(tidy(text)))


def _numbers(text: str) -> Tiles:
    words = _words(_BETWEEN_WORDS.split(text.strip().removesuffix(".")))
    for before, word in pairwise(words):
        if _is_padded(word) and is_grouped(f"{before} {word}"):
            raise _ambiguous(f"{before} {word}", [before, word])
    return tuple(number for word in words for number in _in_word(word, alone=len(words) == 1))


def _words(pieces: list[str]) -> list[str]:
    return [word for piece in pieces if (word := piece.strip(f",'’{NARROW_SPACE}"))]


def _is_padded(digits: str) -> bool:
    """Nobody writes a tile as 050."""
    return len(digits) == 3 and digits.startswith("0")


def _in_word(word: str, *, alone: bool) -> list[int]:
    """A comma or a narrow space may part two numbers, or group the digits of one."""
    parts = _WITHIN_WORDS.split(word)
    if len(parts) == 1:
        return [_number(word)]
    padded = any(map(_is_padded, parts[1:]))
    if is_grouped(word.lstrip("-−")) and (padded or not alone or set(word) & set(SURE_MARKS)):
        if "," in word:
            raise _ambiguous(word, parts)
        return [_number(word)]
    if padded:
        raise _ambiguous(word, parts)
    if "," in word:
        return [
            number for each in _words(word.split(",")) for number in _in_word(each, alone=False)
        ]
    return [_number(part) for part in parts]


def _number(word: str) -> int:
    number = COURT_CARDS.get(word.upper()) or read_integer(word)
    # In a list, a dot groups digits only for those who write them so: 25.000 may be 25.
    if number is None or (
        word.count(localisation().decimal_point) == 1 and is_grouped(word.lstrip("-"))
    ):
        raise not_whole(word)
    return number


def _ambiguous(word: str, parts: list[str]) -> InputError:
    several = ", ".join(part.lstrip("0") or "0" for part in parts)
    return InputError(
        phrase(
            "{text} is ambiguous: write {one} or {several}.",
            text=quoted(word),
            one=quoted("".join(parts)),
            several=quoted(several),
        )
    )


def _without_labels(text: str) -> str:
    """Such as `R06:`, `Round 6.` or `Numbers:`."""
    for _ in range(_MOST_LABELS):
        if _SIZE_LABEL.match(text):
            return _SIZE_LABEL.sub(" ", text)
        if label := _TILES_LABEL.match(text) or _NUMBERED.match(text) or _LIST_MARK.match(text):
            text = text[label.end() :]
        elif _is_label(*text.partition(":")[::2]):
            text = text.partition(":")[2].strip()
        elif label := _ASSIGNED.match(text):
            text = text[label.end() :]
        else:
            break
    return text


def _is_label(before: str, after: str) -> bool:
    """A colon may also come before the target, which is one number and ends the puzzle."""
    if _BEFORE_TARGET.search(before) or _LIST.search(before) or _target_in(after) is not None:
        return False
    tiles, *target = _BEFORE_TARGET.split(after, maxsplit=1)
    try:
        return len(_numbers(before)) == 1 and bool(target) and len(_numbers(tiles)) > 1
    except InputError:
        return bool(after.strip()) and (bool(target) or not before[:1].isdecimal())


def _target_in(text: str) -> int | None:
    text = text.strip(f"{_WRAPPING}.,;|!? \n{NARROW_SPACE}")
    return COURT_CARDS.get(text.upper()) or read_integer(text)


def _target_last(text: str) -> str:
    """Put a target that is named by a word after an `=`: `Goal 9 from 4, 5` is `from 4, 5 = 9`."""
    before, *after = _TARGET_LABEL.split(text)
    if len(after) != 1:
        return " = ".join([before, *after])
    tiles, target = before.rstrip(f"{_AROUND_A_PART}-–—=>→:("), after[0]
    if not _TILE.search(_without_labels(before)) and (end := _AFTER_TARGET.search(target, 1)):
        tiles, target = target[end.end() :], target[: end.start()]
    return f"{_AND.sub(' ', tiles).strip(_AROUND_A_PART)} = {target}"


def split_puzzle(text: str) -> tuple[Tiles, int | None]:
    """The numbers, and the target if one is marked as such by `=`, `->`, `:` or a word."""
    text = _BOLD.sub(r"\1", tidy(text))
    before, *after = _BEFORE_TARGET.split(_without_labels(_target_last(text)))
    if not after:
        return _numbers(before), None
    if len(after) > 1:
        raise InputError(phrase("A puzzle has one target, after a single =, -> or :."))
    written = after[0].strip()
    if (target := _target_in(written)) is not None:
        return _numbers(before), target
    if not _numbers(written):
        raise InputError(phrase("The target is missing."))
    raise InputError(phrase("The target must be one number, not {text}.", text=quoted(written)))


def parse_puzzle(text: str) -> tuple[Tiles, int]:
    """The tiles and the target, which follows `=`, `->` or `:`, or else is the last number."""
    numbers, target = split_puzzle(text)
    if target is not None:
        return numbers, target
    if len(numbers) < 2:
        raise InputError(phrase("Give the tiles and then the target, as in 25 50 75 100 3 6 952."))
    return numbers[:-1], numbers[-1]


def parse_target_range(text: str, most: int) -> range:
    """`100-999`, `100 to 999`, `100..999` or `100 999`."""
    ends = re.split(r"[-–—−…:]|\.{2,3}|to|à", text := tidy(text))
    for between in (r"[,;]? ", r"[,;]?\s"):
        if len(ends) == 1:
            ends = re.split(between, text)
    if len(ends) != 2:
        raise InputError(
            phrase(
                "Give the first and last target, such as 100-999, not {text}.", text=quoted(text)
            )
        )
    first, last = (parse_number(end, phrase("A target"), 1, LARGEST_TARGET) for end in ends)
    return target_range(first, last, most)
