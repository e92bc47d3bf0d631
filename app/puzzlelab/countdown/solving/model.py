"""A search being explored: the model of the Solve view."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from puzzlelab.common.errors import InputError
from puzzlelab.common.undo import History
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.common.work import Work
from puzzlelab.countdown.explain.answers import AnswerRank, place_answer
from puzzlelab.countdown.explain.difficulty import LEVEL_NAMES, chance_in_words
from puzzlelab.countdown.explain.ranking import Ranking
from puzzlelab.countdown.explain.techniques import TECHNIQUES, Technique
from puzzlelab.countdown.puzzle import TELEVISION, Puzzle, Rules, Tiles
from puzzlelab.countdown.solving.branches import Branches
from puzzlelab.countdown.solving.entry import FieldError, TypedPuzzle
from puzzlelab.countdown.solving.filters import SolutionFilter, Sort
from puzzlelab.countdown.solving.methods import DISTINCT, Method, SolveQuestion
from puzzlelab.countdown.solving.results import Listing, SearchResults
from puzzlelab.countdown.solving.shown import ShownSolution, verdict_on
from puzzlelab.countdown.solving.target_map import targets_around

FAMOUS_ROUND = SolveQuestion((25, 50, 75, 100, 3, 6), 952)


class SolveModel:
    """The entry, rules and method are a draft of the next question. The history holds those asked.

    Searching, ranking and listing are long work, which the caller runs and hands back.
    """

    def __init__(
        self, entry: TypedPuzzle, rules: Rules = TELEVISION, method: Method = DISTINCT
    ) -> None:
        self.entry, self.method = entry, method
        self.own_rules = rules
        """Those that the user chose."""
        self._given: tuple[Rules, int] | None = None
        """The rules that came with a puzzle, and its number of tiles."""
        self.history = History(self.draft or FAMOUS_ROUND)
        self.sort = Sort()
        self.own_range: range | None = None
        """Of the target map, if the user has given one."""
        self._warned_of: SolveQuestion | None = None
        self._forget()

    def _forget(self) -> None:
        self.results: SearchResults | None = None
        self.listing: Listing | None = None
        self.wanted = SolutionFilter()
        self.unfolded = False
        """Whether the map lists the rare families too."""
        self.chosen: int | None = None
        """The entry that the user picked. Until they do, the first row is on show."""
        self.mine: ShownSolution | None = None
        """The user's own working, while that is on show."""
        self.notice = phrase("Press Solve.")
        """Said in place of the solutions while there are none."""

    @property
    def rules(self) -> Rules:
        """Those of a drawn or opened puzzle hold only for as many tiles as it had."""
        count = sum(bool(str(tile).strip()) for tile in self.entry.tiles)
        return self._given[0] if self._given and self._given[1] == count else self.own_rules

    @rules.setter
    def rules(self, chosen: Rules) -> None:
        self.own_rules, self._given = chosen, None

    @property
    def question(self) -> SolveQuestion:
        return self.history.present

    def tiles(self) -> Tiles:
        """Those in the entry."""
        tiles = self.entry.read_tiles(self.method.check_tile)
        try:
            return self.method.check_tiles(tiles)
        except InputError as error:
            raise FieldError(error.reason, 0) from None

    def _read(self) -> SolveQuestion:
        tiles = self.tiles()
        target = self.entry.read_target(self.method.check_target)
        return SolveQuestion(tiles, target, self.rules, self.method)

    @property
    def draft(self) -> SolveQuestion | None:
        """None while the entry makes no puzzle."""
        with suppress(FieldError):
            return self._read()
        return None

    @property
    def is_stale(self) -> bool:
        """Whether the draft has moved on from the question that was asked."""
        return self.draft != self.question

    def take(self, item: Puzzle | Tiles | int) -> None:
        """A puzzle, or just tiles or just a target to go with what is there."""
        if isinstance(item, Puzzle):
            self.entry = TypedPuzzle.of(item.tiles, item.target)
        elif isinstance(item, tuple):
            self.entry = TypedPuzzle.of(item, self.entry.target)
        else:
            self.entry = TypedPuzzle.of(self.entry.tiles, item)
        self._given = item.rules if isinstance(item, Puzzle) else TELEVISION, len(self.entry.tiles)
        if not self.method.takes_rules:
            self.method = DISTINCT

    def ask(self) -> None:
        """Make the draft the question. A FieldError leaves the last one, and its results, be."""
        self.entry = self.entry.submitted()
        self.move_to(self._read())

    def move_to(self, question: SolveQuestion) -> None:
        if question.target != self.question.target and question.target not in self.map_range:
            self.own_range = None
        self.history.move_to(question)
        self._return_to_question()

    def _return_to_question(self) -> None:
        asked = self.question
        self.entry = TypedPuzzle.of(asked.tiles, asked.target)
        self._given, self.method = (asked.rules, len(asked.tiles)), asked.method
        self._forget()

    def search(self, *, outright: bool) -> Work[SearchResults] | None:
        """None if it could take long and was not asked for outright, or must be confirmed."""
        asked, warned_of, self._warned_of = self.question, self._warned_of, None
        if not (outright or asked.is_quick):
            return None
        if asked != warned_of and (warning := asked.method.warning(asked)):
            self.notice, self._warned_of = warning, asked
            return None
        self.notice = phrase("Searching…")
        return asked.method.search(asked)

    def give_up(self) -> None:
        """The search ended with nothing to show for it."""
        self.notice = phrase("Press Solve.")

    @property
    def map_range(self) -> range:
        return self.own_range or targets_around(self.question.target)

    @property
    def can_undo(self) -> bool:
        return self.is_stale or self.history.can_undo

    @property
    def can_redo(self) -> bool:
        return self.history.can_redo

    def undo(self) -> None:
        """A draft is dropped first."""
        if not self.is_stale:
            self.history.undo()
        self._return_to_question()

    def redo(self) -> None:
        self.history.redo()
        self._return_to_question()

    def listed(self) -> Work[Listing | None]:
        assert self.results is not None
        return self.results.listed(self.sort, self.wanted, self.chosen)

    @property
    def is_as_found(self) -> bool:
        """Whether listing them takes no work."""
        return not (self.ranking or self.wanted.uses) and self.sort == Sort()

    @property
    def ranking(self) -> Ranking | None:
        return None if self.results is None else self.results.ranking

    @property
    def technique_counts(self) -> dict[Technique, int]:
        if not (ranking := self.ranking):
            return {}
        counts = np.bincount(ranking.technique[ranking.order])
        return {TECHNIQUES[place]: int(counts[place]) for place in np.flatnonzero(counts)}

    def branches(self, room: int) -> Branches | None:
        if self.listing is None or not (ranking := self.listing.results.ranking):
            return None
        return Branches(ranking, self.listing, room, self.family, unfolded=self.unfolded)

    def choose(self, entry: int | None) -> None:
        self.chosen, self.mine = entry, None

    def filter_by(self, wanted: SolutionFilter) -> None:
        self.wanted, self.mine = wanted, None

    def open_family(self, family: int) -> None:
        """Narrow the list to it. If it is open already, close it."""
        self.filter_by(
            replace(self.wanted, family=None if family == self.wanted.family else family)
        )
        self.chosen = None

    @property
    def row(self) -> int | None:
        """Of the solution on show."""
        if not self.listing or (self.mine and self.chosen is None):
            return None
        return (None if self.chosen is None else self.listing.row_of(self.chosen)) or 0

    @property
    def entry_on_show(self) -> int | None:
        return None if (row := self.row) is None or not self.listing else self.listing.entry_at(row)

    @property
    def family(self) -> int | None:
        """Of the solution on show."""
        entry = self.entry_on_show
        ranking = self.listing.results.ranking if self.listing else None
        return None if entry is None or ranking is None else int(ranking.family[entry])

    @property
    def showing(self) -> ShownSolution | None:
        if self.mine or not self.listing:
            return self.mine
        return self.listing.results.showing(self.listing.entry_at(self.row or 0))

    def find_mine(self, working: str) -> Work[AnswerRank]:
        """Where the user's own working stands. What is not legal raises InputError."""
        if not (ranking := self.ranking):
            raise InputError(phrase("There are no ranked solutions to compare it with yet."))
        yield place_answer(working, ranking)

    def show_mine(self, place: AnswerRank) -> Phrase:
        """Put it on show, and say where it stands."""
        assert self.ranking is not None
        self.wanted, self.chosen = SolutionFilter(), place.row
        self.mine = ShownSolution.of(place.explained, self.question.target, phrase("Your method"))
        return verdict_on(place, len(self.ranking.order))

    def status(self, *, running: bool) -> Phrase:
        return self.notice if self.results is None else self.results.summary(running=running)

    @property
    def chance(self) -> Phrase | None:
        """Of a television round that can be solved, once all its solutions are known."""
        ranking = self.ranking
        known = ranking and ranking.search.complete and ranking.chance
        return chance_in_words(known) if known else None

    def note(self, *, ranking: bool) -> Phrase | None:
        """What else must be known to read the list rightly."""
        if self.results is None:
            return None
        if self.is_stale:
            tiles = " ".join(map(str, self.question.tiles))
            return phrase(
                "Press Enter to solve. These are for {tiles} → {target}.",
                tiles=tiles,
                target=self.question.target,
            )
        if ranking:
            return phrase("Ranking them, easiest first…")
        if self.wanted and self.listing is not None:
            count = len(self.listing)
            if self.wanted.is_a_family:
                return nphrase("{count:n} in this family.", "{count:n} in this family.", count)
            if not count:
                return phrase("None passes the filter.")
            return nphrase("{count:n} passes the filter.", "{count:n} pass the filter.", count)
        ranked = self.ranking
        if ranked and ranked.search.distance:
            return phrase("Getting that near: {level}.", level=LEVEL_NAMES[ranked.level])
        if folded := len(self.results) - len(ranked.order) if ranked else 0:
            return nphrase(
                "{count:n} trivial variant is left out.",
                "{count:n} trivial variants are left out.",
                folded,
            )
        return None
