"""Drawing television rounds by level and technique. A seed gives the same ones in every release."""

import re
from collections.abc import Iterator
from contextlib import closing

from puzzlelab.common.errors import InputError, check_range, quoted
from puzzlelab.common.seeds import Dice
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.common.work import Work
from puzzlelab.countdown.explain.batch import Question, Solved, solve_in_turn
from puzzlelab.countdown.explain.difficulty import LEVELS
from puzzlelab.countdown.explain.techniques import FOUR_LARGE_TRICKS, TECHNIQUES, Technique
from puzzlelab.countdown.puzzle import (
    DRAWN_TARGETS,
    LARGE_TILES,
    ROUND_TILES,
    SMALL_TILES,
    TELEVISION,
)

MOST_ROUNDS = 100_000
PATIENCE = 100_000
"""How many draws in a row may fail to fit."""


def technique_named(key: str) -> Technique:
    plain = re.sub(r"[\s_–]+", "-", str(key).strip().casefold()).replace("factorize", "factorise")
    if plain not in TECHNIQUES:
        raise InputError(
            phrase(
                "There is no technique {text}. Choose {keys:or}.",
                text=quoted(str(key)),
                keys=TECHNIQUES,
            )
        )
    return Technique(plain)


def drawing(
    seed: int,
    count: int = 1,
    large: int | None = None,
    level: int | None = None,
    technique: str | None = None,
    threads: int | None = None,
    *,
    french: bool = False,
) -> Work[tuple[Solved, ...]]:
    """Yield the rounds so far, which all differ. With a level or a technique, which is that of
    the easiest solution, they can be solved exactly."""
    count = check_range(phrase("The number of rounds"), count, 1, MOST_ROUNDS)
    if french and large is not None:
        raise InputError(phrase("The French draw leaves the number of large tiles to chance."))
    if large is not None:
        large = check_range(phrase("The number of large tiles"), large, 0, len(LARGE_TILES))
    if level is not None:
        level = check_range(phrase("The level"), level, LEVELS[0], LEVELS[-1])
    wanted = None if technique is None else technique_named(technique)
    if wanted in FOUR_LARGE_TRICKS and large is None and not french:
        large = len(LARGE_TILES)
    if reason := _why_never(large, wanted):
        raise InputError(reason)
    candidates = _french_rounds(seed) if french else _random_rounds(seed, large)
    return _drawing(candidates, count, level, wanted, threads)


def _why_never(large: int | None, technique: Technique | None) -> Phrase | None:
    if technique is Technique.FRACTION:
        return phrase("No such round can be drawn: on television, every step is a whole number.")
    if technique in FOUR_LARGE_TRICKS and large != len(LARGE_TILES):
        return phrase("No such round can be drawn: {key} needs four large tiles.", key=technique)
    if large == 0 and technique in (Technique.SUM, Technique.SPLIT_MULTIPLICATION):
        return phrase("No such round can be drawn: {key} needs a large tile.", key=technique)
    return None


def french_draw(dice: Dice) -> Question:
    """As in *le compte est bon*: six of the 24 tiles, as they come."""
    pile = [*SMALL_TILES, *LARGE_TILES]
    tiles = tuple(pile.pop(dice.below(len(pile))) for _ in range(ROUND_TILES))
    return tiles, DRAWN_TARGETS[dice.below(len(DRAWN_TARGETS))]


def _french_rounds(seed: int) -> Iterator[Question]:
    dice = Dice("countdown draw", seed)
    while True:
        yield french_draw(dice)


def _random_rounds(seed: int, large: int | None) -> Iterator[Question]:
    dice = Dice("countdown draw", seed)

    def some(tiles: tuple[int, ...], count: int) -> list[int]:
        pile = list(tiles)
        return [pile.pop(dice.below(len(pile))) for _ in range(count)]

    while True:
        count = dice.below(len(LARGE_TILES) + 1) if large is None else large
        tiles = *some(LARGE_TILES, count), *some(SMALL_TILES, ROUND_TILES - count)
        yield tiles, DRAWN_TARGETS[dice.below(len(DRAWN_TARGETS))]


def _drawing(
    candidates: Iterator[Question],
    count: int,
    level: int | None,
    technique: Technique | None,
    threads: int | None,
) -> Work[tuple[Solved, ...]]:
    def fits(solved: Solved) -> bool:
        if solved.distance:
            return not (level or technique)
        return level in (None, solved.level) and technique in (None, solved.technique)

    drawn: dict[Question, Solved] = {}
    misfits = 0
    with closing(solve_in_turn(candidates, TELEVISION, threads)) as work:
        for lot in work:
            for solved in lot:
                misfits += 1
                key = tuple(sorted(solved.tiles)), solved.target
                if fits(solved) and key not in drawn:
                    drawn[key], misfits = solved, 0
                if len(drawn) == count:
                    yield tuple(drawn.values())
                    return
                if misfits == PATIENCE:
                    raise InputError(_why_given_up(len(drawn), count))
            yield tuple(drawn.values())


def _why_given_up(found: int, count: int) -> Phrase:
    if found:
        return phrase(
            "Only {found:n} of the {count:n} rounds could be drawn: no other turned up in "
            "{draws:n} tries. Ask for fewer, or for another level, technique or number of large "
            "tiles.",
            found=found,
            count=count,
            draws=PATIENCE,
        )
    return phrase(
        "No such round can be drawn: none turned up in {draws:n} tries. Ask for another level, "
        "technique or number of large tiles.",
        draws=PATIENCE,
    )
