"""Countdown's part in a class pack: the rounds, and what a sheet and the key say of them."""

from contextlib import closing
from dataclasses import dataclass, field, replace

from puzzlelab.common import figures
from puzzlelab.common.errors import InputError, check_range
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.common.work import Work
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.solution import Explained, explain_solution
from puzzlelab.countdown.expression import Expression, pretty
from puzzlelab.countdown.puzzle import Puzzle, Rules, Scoring
from puzzlelab.countdown.rounds.draw import draw
from puzzlelab.countdown.rounds.game import preset
from puzzlelab.countdown.rounds.source import RoundSource

_VERBS = {
    "+": phrase("add"),
    "-": phrase("subtract"),
    "*": phrase("multiply"),
    "/": phrase("divide"),
}
USUAL_ON_A_PAGE, MOST_ON_A_PAGE = 8, 12


@dataclass(frozen=True)
class PrintedRound:
    puzzle: Puzzle
    seed: int | None
    easiest: Explained
    """Its easiest solution, or else its nearest miss."""

    @classmethod
    def of(cls, puzzle: Puzzle, seed: int | None, easiest: Expression) -> "PrintedRound":
        return cls(puzzle, seed, explain_solution(easiest, puzzle.target))

    @property
    def working(self) -> str:
        expression = self.easiest.expression
        return f"{pretty(str(expression))} = {figures.exact(expression.value)}"

    @property
    def idea(self) -> Phrase:
        if self.easiest.expression.value != self.puzzle.target:
            return phrase("It cannot be made exactly. {idea}", idea=self.easiest.idea)
        technique = GUIDE[self.easiest.technique].name
        return phrase("{technique}: {idea}", technique=technique, idea=self.easiest.idea)


@dataclass(frozen=True)
class CountdownWorksheet:
    source: RoundSource = field(default_factory=RoundSource)
    per_page: int = USUAL_ON_A_PAGE

    def __post_init__(self) -> None:
        check_range(phrase("The number of rounds"), self.per_page, 1, MOST_ON_A_PAGE)
        if not self.listed and (reason := self.source.selection.why_never(self.source.game)):
            raise InputError(reason)

    def __hash__(self) -> int:
        """Leaves out the list, which is slow to hash once for every page."""
        return hash((self.source.game, self.source.selection, self.per_page))

    @property
    def level(self) -> int | None:
        return None if self.listed else self.source.selection.level

    @property
    def listed(self) -> int:
        return len(self.source.playlist.puzzles) if self.source.playlist else 0

    def at_level(self, level: int) -> "CountdownWorksheet":
        """A list is the same for every level."""
        if self.listed:
            return self
        selection = replace(self.source.selection, level=level)
        return replace(self, source=replace(self.source, selection=selection))

    @property
    def _rules(self) -> Rules:
        playlist = self.source.playlist
        return playlist.puzzles[0].rules if playlist else self.source.game.rules

    @property
    def _is_24(self) -> bool:
        if playlist := self.source.playlist:
            return all(each.is_hand and each.target == 24 for each in playlist.puzzles)
        return self.source.game == preset("24")

    @property
    def title(self) -> Phrase:
        return phrase("The 24 game") if self._is_24 else phrase("Countdown")

    @property
    def instructions(self) -> list[Phrase]:
        rules, game = self._rules, self.source.game
        exact = not self.listed and (game.always_solvable or game.scoring is Scoring.EXACT)
        return [
            phrase("Make each target.")
            if exact or self._is_24
            else phrase("Get as near the target as you can."),
            phrase("You may {verbs:and}.", verbs=[_VERBS[sign] for sign in rules.operations]),
            phrase("Use every tile exactly once.")
            if rules.use_all
            else phrase("Use each tile at most once."),
            phrase("Steps may give fractions.")
            if rules.fractions
            else phrase("Each step must give a whole number above zero."),
        ]

    @property
    def description(self) -> Phrase:
        source = self.source
        if self.listed:
            return source.label
        level = source.selection.label
        if source.selection.technique and self.level:
            by_level = replace(source.selection, technique=None).label
            level = phrase("{parts:;}", parts=[by_level, level])
        return phrase("{tiles} · {level}", tiles=source.label, level=level)

    @property
    def details(self) -> str:
        if self.source.playlist:
            return self.source.playlist.summary
        return "" if self.source.game.preset else self.source.game.description.shown()

    def puzzles(self, seed: int, count: int) -> Work[tuple[PrintedRound, ...]]:
        return self._listed_rounds(count) if self.listed else self._drawn_rounds(seed, count)

    def _listed_rounds(self, count: int) -> Work[tuple[PrintedRound, ...]]:
        rounds: tuple[PrintedRound, ...] = ()
        for place in range(min(count, self.listed)):
            with closing(self.source.deal(place, 0)) as search:
                for ready in search:
                    if ready:
                        rounds += (PrintedRound.of(ready.puzzle, None, ready.answer),)
                    yield rounds

    def _drawn_rounds(self, seed: int, count: int) -> Work[tuple[PrintedRound, ...]]:
        game = self.source.game
        rounds: tuple[PrintedRound, ...] = ()
        try:
            with closing(draw(game, self.source.selection, seed, count)) as search:
                for drawn in search:
                    for own_seed, solved in drawn[len(rounds) :]:
                        puzzle = Puzzle(solved.tiles, solved.target, game.rules)
                        rounds += (PrintedRound.of(puzzle, own_seed, solved.easiest),)
                        yield rounds
                    yield rounds
        except InputError:
            if not rounds:  # or else they have only run out
                raise
