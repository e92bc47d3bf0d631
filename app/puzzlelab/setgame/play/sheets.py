"""What a worksheet says of a puzzle, and what its answer page says."""

from dataclasses import dataclass
from string import ascii_uppercase

from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.setgame.cards import Card
from puzzlelab.setgame.play.puzzles import Puzzle


@dataclass(frozen=True)
class Exercise:
    seed: int
    task: Phrase
    cards: dict[str, Card]
    """By their letters, in the order in which they lie."""
    answers: tuple[str, ...]
    """Each set's three letters."""


def exercise(number: int, puzzle: Puzzle) -> Exercise:
    letters = dict(zip(puzzle.cards, ascii_uppercase, strict=False))
    answers = tuple("".join(letters[card] for card in cards) for cards in puzzle.sets)
    task = phrase("{number:n}. Is there a set?", number=number)
    if answers:
        task = nphrase(
            "{number:n}. Find {count:n} set",
            "{number:n}. Find {count:n} sets",
            len(answers),
            number=number,
        )
    return Exercise(puzzle.seed, task, {letter: card for card, letter in letters.items()}, answers)
