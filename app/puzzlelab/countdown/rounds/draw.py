"""Drawing a game's rounds. One seed gives one round, wherever it is drawn.

A seed throws tiles and targets until a round fits the *selection*: a level, a technique or neither.
"""

import re
from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import count as counting
from itertools import islice
from typing import NamedTuple

from puzzlelab.common.errors import InputError, check_range, quoted
from puzzlelab.common.seeds import LARGEST_SEED, Dice
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.common.work import Work
from puzzlelab.countdown.explain.batch import Solved, solve_in_turn
from puzzlelab.countdown.explain.difficulty import LEVEL_NAMES, LEVELS
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.solution import explain_solution
from puzzlelab.countdown.explain.techniques import FOUR_LARGE_TRICKS, TECHNIQUES, Technique
from puzzlelab.countdown.puzzle import LARGE_TILES, ROUND_TARGETS, ROUND_TILES, Puzzle, Tiles
from puzzlelab.countdown.rounds.game import Game
from puzzlelab.countdown.rounds.round import Round

MOST_ROUNDS = 100_000
_PATIENCE_ON_TELEVISION = 200_000
"""Throws in a row that may fail to fit. The rarest drill on offer fits one in about 4,000."""
_MOST_REPEATS = 300
"""Seeds in a row that give nothing new, after which a game is taken to have run out."""
_NEED_A_LARGE_TILE = (Technique.SUM, Technique.SUM_OF_PARTS, Technique.SPLIT_MULTIPLICATION)
_NEED_A_DIVISION = (Technique.FRACTION, Technique.DIVIDE_DOWN, *FOUR_LARGE_TRICKS)

Cuts = tuple[float, ...]
"""The difficulties at which levels 2 to 5 begin."""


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


@dataclass(frozen=True)
class Selection:
    level: int | None = None
    technique: Technique | None = None
    """That of a round's easiest solution."""
    solvable: bool = True
    """With a level or a technique, a round always is."""

    def __post_init__(self) -> None:
        if self.level is not None:
            check_range(phrase("The level"), self.level, LEVELS[0], LEVELS[-1])

    @property
    def label(self) -> Phrase:
        if self.technique:
            return phrase("Drill: {technique}", technique=GUIDE[self.technique].name)
        if self.level:
            return phrase("Level {level:n}: {name}", level=self.level, name=LEVEL_NAMES[self.level])
        return phrase("Any level") if self.solvable else phrase("Solvable or not")

    def fits(self, solved: Solved, game: Game) -> bool:
        if solved.distance:
            return not (self.solvable or self.level or self.technique or game.always_solvable)
        return self.level in (None, solved.level) and self.technique in (None, solved.technique)

    def why_never(self, game: Game) -> Phrase | None:
        """Why the game has no such rounds, where that can be told without drawing."""
        technique, operations = self.technique, game.rules.operations
        if technique is None:
            return None
        name = GUIDE[technique].name
        if "*" not in operations and technique is not Technique.SUM:
            return phrase("Rounds for “{technique}” need multiplication.", technique=name)
        if "/" not in operations and technique in _NEED_A_DIVISION:
            return phrase("Rounds for “{technique}” need division.", technique=name)
        if technique is Technique.FRACTION and not game.rules.fractions:
            return phrase(
                "Rounds for “{technique}” need Fractions, as in the 24 game.", technique=name
            )
        if technique in FOUR_LARGE_TRICKS and (game.large, game.large_tiles) != (4, LARGE_TILES):
            return phrase("Rounds for “{technique}” need four large tiles.", technique=name)
        far = game.targets[0] >= ROUND_TARGETS[0] or technique is Technique.SPLIT_MULTIPLICATION
        if technique in _NEED_A_LARGE_TILE and not game.large and far:
            return phrase("Rounds for “{technique}” need a large tile.", technique=name)
        return None

    def suited(self, game: Game, *others: Game) -> Game:
        """The game if it has such rounds, perhaps with more large tiles, or else another."""
        counts = (large for large in (2, 4) if large in game.large_counts)
        games = (game, *(replace(game, large=large) for large in counts), *others)
        return next((each for each in games if not self.why_never(each)), game)


BY_LEVEL = tuple(Selection(level) for level in LEVELS)
DRILLS = tuple(Selection(technique=each) for each in Technique if each is not Technique.OTHER)


class Drawn(NamedTuple):
    seed: int
    solved: Solved
    """With its level among the game's own rounds."""

    def as_round(self, game: Game) -> Round:
        seed, solved = self
        puzzle = Puzzle(solved.tiles, solved.target, game.rules)
        answer = explain_solution(solved.easiest, solved.target).expression
        return Round(puzzle, answer, game.scoring, seed, solved.level)


@dataclass
class _Seed:
    seed: int
    throws: Iterator[tuple[Tiles, int]]
    found: Solved | None = None


def draw(
    game: Game, selection: Selection, seed: int, count: int = 1, threads: int | None = None
) -> Work[tuple[Drawn, ...]]:
    """Yield the rounds so far: those of the seed and the seeds after it, without repeats."""
    check_range(phrase("The number of rounds"), count, 1, MOST_ROUNDS)
    if reason := selection.why_never(game):
        raise InputError(reason)
    cuts = None
    with closing(own_cuts(game, threads)) as work:
        for cuts in work:  # noqa: B007 - the last is wanted
            yield ()
    seeds = ((seed + step) % (LARGEST_SEED + 1) for step in counting())
    waiting: deque[_Seed] = deque()
    drawn: dict[tuple[Tiles, int], Drawn] = {}
    misfits = repeats = 0
    # Rounds are solved fastest in bulk, so every waiting seed throws, and more often each time.
    for throws in (4**wave for wave in counting()):
        wanted = (count - len(drawn)) * (1 + repeats) - len(waiting)
        for new in islice(seeds, max(0, wanted)):
            waiting.append(_Seed(new, game.draws(Dice("countdown round", new))))
        with closing(_thrown(list(waiting), throws, game, threads)) as lots:
            for lot in lots:
                for thrower, solved in lot:
                    solved = _at_level(solved, cuts)
                    if not thrower.found:
                        thrower.found = solved if selection.fits(solved, game) else None
                        misfits = 0 if thrower.found else misfits + 1
                while waiting and (found := waiting[0].found) and len(drawn) < count:
                    key, first = (tuple(sorted(found.tiles)), found.target), waiting.popleft()
                    repeats = repeats + 1 if key in drawn else 0
                    drawn.setdefault(key, Drawn(first.seed, found))
                yield tuple(drawn.values())
                if len(drawn) == count:
                    return
                if misfits >= _patience(game) or repeats >= _MOST_REPEATS:
                    raise InputError(_why_given_up(len(drawn), count))


def _thrown(
    seeds: list[_Seed], throws: int, game: Game, threads: int | None
) -> Work[list[tuple[_Seed, Solved]]]:
    """Up to so many throws of each seed, in turn, for as long as it has no round."""
    asked: deque[_Seed] = deque()

    def questions() -> Iterator[tuple[Tiles, int]]:
        for _ in range(throws):
            if not (unlucky := [each for each in seeds if not each.found]):
                return
            for each in unlucky:
                asked.append(each)
                yield next(each.throws)

    with closing(solve_in_turn(questions(), game.rules, threads)) as lots:
        for lot in lots:
            yield [(asked.popleft(), solved) for solved in lot]


def _at_level(solved: Solved, cuts: Cuts | None) -> Solved:
    return solved._replace(level=1 + bisect_right(cuts, solved.difficulty)) if cuts else solved


def _sample_size(game: Game) -> int:
    """As many rounds as can be solved in a second or two."""
    slowness = max(0, game.size - ROUND_TILES + 2 * game.rules.fractions)
    return max(10, 2000 // 6**slowness)


def _patience(game: Game) -> int:
    on_television = game.preset and game.size == ROUND_TILES
    return _PATIENCE_ON_TELEVISION if on_television else 5 * _sample_size(game)


def _why_given_up(found: int, count: int) -> Phrase:
    if found:
        return phrase(
            "Only {found:n} of the {count:n} rounds could be drawn: no other turns up. "
            "Ask for fewer, or for another level, technique or game.",
            found=found,
            count=count,
        )
    return phrase("No such round turns up. Ask for another level, technique or game.")


_cuts: dict[Game, Cuts] = {}


def own_cuts(game: Game, threads: int | None = None) -> Work[Cuts | None]:
    """The last is None for a game whose levels `level_of` knows.

    Raises InputError if none of a sample of its rounds can be solved.
    """
    if game.preset and game.large_tiles in ((), LARGE_TILES):
        yield None
        return
    if game not in _cuts:
        sample: list[float] = []
        with closing(solved_sample(game, threads)) as lots:
            for lot in lots:
                sample += [solved.difficulty for solved in lot]
                yield None
        if not sample:
            raise InputError(
                phrase(
                    "None of {count:n} rounds of this game could be solved. Choose more tiles, "
                    "more operations or other targets.",
                    count=_sample_size(game),
                )
            )
        _cuts[game] = cuts_among(sample)
    yield _cuts[game]


def solved_sample(game: Game, threads: int | None = None) -> Work[list[Solved]]:
    """A lot at a time, the rounds that can be solved in a sample that is always the same."""
    sample = islice(game.draws(Dice("countdown levels", 0)), _sample_size(game))
    with closing(solve_in_turn(sample, game.rules, threads)) as lots:
        for lot in lots:
            yield [solved for solved in lot if not solved.distance]


def cuts_among(difficulties: Sequence[float]) -> Cuts:
    """Each level gets a fifth, or as near as ties allow while leaving some for every level."""
    in_order, cuts = sorted(difficulties), []
    free = sorted(set(in_order))[1:]
    for level in LEVELS[:-1]:
        fifth, later = level * len(in_order) / len(LEVELS), len(LEVELS) - 1 - level
        choices = free[: max(1, len(free) - later)] or [float("inf")]
        cuts.append(min(choices, key=lambda cut: abs(bisect_left(in_order, cut) - fifth)))
        free = [each for each in free if each > cuts[-1]]
    return tuple(cuts)
