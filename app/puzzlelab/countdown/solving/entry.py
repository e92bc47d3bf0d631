"""A puzzle as it is being typed: a field for each tile, and one for the target.

A space after the first tile begins a new round, which is typed *straight through* and read as
`parse_puzzle` reads a line. Any other edit changes one field and leaves the rest alone.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from puzzlelab.common.errors import InputError, check_range, not_a_whole_number
from puzzlelab.common.numerals import parse_number
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.countdown.notation import parse_numbers, parse_puzzle, split_puzzle
from puzzlelab.countdown.puzzle import LARGEST_TILE, MOST_TILES, Tiles

TARGET = -1
"""The place of the target's field. Those of the tiles count from 0."""

_SIGNS = "=:>→"
_ANY_SIZE = 10**100


class FieldError(InputError):
    """A fault that lies in one field."""

    def __init__(self, reason: Phrase | str, place: int) -> None:
        super().__init__(reason)
        self.place = place


@dataclass(frozen=True)
class TypedPuzzle:
    tiles: tuple[str, ...]
    target: str
    cursor: int = 0
    """The place that the next key goes to."""
    straight: bool = False
    """Whether a round is being typed straight through, with no sign yet before its target."""

    @classmethod
    def of(cls, tiles: Iterable[object], target: object) -> "TypedPuzzle":
        """Numbers go in as plain digits, which read back in every locale."""
        texts = tuple(map(str, tiles))
        check_range(phrase("The number of tiles"), len(texts), 1, MOST_TILES)
        return cls(texts, str(target))

    @classmethod
    def parse(cls, text: str) -> "TypedPuzzle":
        if " " not in text.strip() and _one_number(text) is not None:
            raise InputError(phrase("That is one number. Give the tiles and then the target."))
        return cls.of(*parse_puzzle(text))

    @property
    def texts(self) -> list[str]:
        return [*self.tiles, self.target]

    def with_one_more_tile(self) -> "TypedPuzzle":
        return TypedPuzzle((*self.tiles, ""), self.target, len(self.tiles))

    def with_one_fewer_tile(self) -> "TypedPuzzle":
        return TypedPuzzle(self.tiles[:-1], self.target)

    def edited(self, place: int, text: str) -> "TypedPuzzle":
        texts = self.texts
        texts[place] = text
        *tiles, target = texts
        return TypedPuzzle(tuple(tiles), target, place, self.straight and place == self.cursor)

    def typed(self, place: int, text: str) -> "TypedPuzzle":
        """A key has left this text in a field. A space or a sign moves the cursor on."""
        entry = self.edited(place, text)
        if not text.endswith((" ", *_SIGNS)) or (place == TARGET and not entry.straight):
            return entry
        if text == " ":  # it was typed over the field's number, or after another space
            passed = entry.edited(place, self.texts[place])
            return replace(passed, cursor=self._after(place)) if self.texts[place] else passed
        if len(text) == 1 and not entry.straight:
            return TypedPuzzle(self.tiles, self.target, TARGET)
        try:
            return entry._moved_on(*_finished(text, first=place == 0))
        except InputError:  # perhaps half a label; if not, Enter will say what is wrong
            return entry

    def _after(self, place: int) -> int:
        return place + 1 if 0 <= place < len(self.tiles) - 1 else TARGET

    def _moved_on(self, numbers: Tiles, target_is_next: bool) -> "TypedPuzzle":
        before = self.tiles if self.cursor == TARGET else self.tiles[: self.cursor]
        done = (*before, *map(str, numbers))
        straight = self.straight or self.cursor == 0
        if target_is_next:
            return replace(TypedPuzzle.of(done, "" if straight else self.target), cursor=TARGET)
        if straight:
            moved = TypedPuzzle.of(done + ("",) * (len(self.tiles) - len(done)), "")
        else:
            moved = TypedPuzzle.of(done + self.tiles[self.cursor + 1 :], self.target)
        cursor = len(done) if len(done) < len(moved.tiles) else TARGET
        return replace(moved, cursor=cursor, straight=straight)

    def read_tiles(self, check: Callable[[int], int]) -> Tiles:
        """Blank fields do not count."""
        places = (place for place, text in enumerate(self.tiles) if text.strip())
        return tuple(self._read(place, phrase("A tile"), check) for place in places)

    def read_target(self, check: Callable[[int], int]) -> int:
        return self._read(TARGET, phrase("The target"), check)

    def _read(self, place: int, name: Phrase, check: Callable[[int], int]) -> int:
        text = _without_sign(self.texts[place]) if place == TARGET else self.texts[place]
        try:
            if not text.strip():
                raise InputError(phrase("The target is missing."))
            if (number := _one_number(text)) is None:
                raise not_a_whole_number(name, text.strip())
            return check(number)
        except InputError as error:
            raise FieldError(error.reason, place) from None

    def submitted(self) -> "TypedPuzzle":
        """As Enter leaves it: a line or a whole puzzle in one field is dealt out to the fields."""
        words = [text for text in self.texts if text.strip()]
        try:
            if self.straight and len(words) > 1:
                if _one_number(words[-1]) is not None:
                    return TypedPuzzle.of(words[:-1], words[-1])
                return TypedPuzzle.parse(" ".join(words))
            if is_puzzle(text := self.texts[self.cursor], self.cursor):
                return TypedPuzzle.parse(text)
        except InputError as error:
            raise FieldError(error.reason, self.cursor) from None
        return self


def is_puzzle(text: str, place: int) -> bool:
    """Whether text that came to a field is meant as a whole puzzle, and not as its number."""
    number = _one_number(_without_sign(text))
    if number is not None:
        # No tile is as large as `25 100 952`, so there the spaces separate.
        return place != TARGET and number > LARGEST_TILE and " " in text.strip()
    try:
        numbers, target = split_puzzle(text)
    except InputError:
        return len(text.split()) > 2
    return len(numbers) > (2 if target is None else 0)


def _without_sign(text: str) -> str:
    return text.strip().removeprefix("->").lstrip(f" {_SIGNS}")


def _one_number(text: str) -> int | None:
    """In a field a comma groups digits where it can, though in a line it would separate."""
    try:
        return parse_number(text.strip().rstrip(",;."), "", -_ANY_SIZE, _ANY_SIZE)
    except InputError:
        pass
    try:
        (number,) = parse_numbers(text)  # a playing card, or 25.0
    except ValueError:
        return None
    return number


def _finished(text: str, *, first: bool) -> tuple[Tiles, bool]:
    """The tiles that a space or a sign has just ended, and whether the target comes next.

    To ask the grammar of puzzles, a 1 stands in for the number to come, and another for any
    tiles that came before.
    """
    if (number := _one_number(text.removesuffix("->").rstrip(f" {_SIGNS}"))) is not None:
        return (number,), not text.endswith(" ")
    numbers, target = split_puzzle(f"{text} 1" if first else f"1 {text} 1")
    if target not in (None, 1):
        raise InputError(phrase("The target came first."))
    return numbers[0 if first else 1 : None if target else -1], target is not None
