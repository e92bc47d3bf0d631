"""A search being explored: the model of the Solve view."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from puzzlelab.common.errors import InputError
from puzzlelab.common.undo import History
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.common.work import Work
from puzzlelab.countdown.explain.answers import Place, place_answer
from puzzlelab.countdown.explain.ranking import Ranking
from puzzlelab.countdown.explain.techniques import TECHNIQUES, Technique
from puzzlelab.countdown.puzzle import TELEVISION, Puzzle, Rules, Tiles
from puzzlelab.countdown.solving.branches import Branches
from puzzlelab.countdown.solving.entry import Entry, FieldError
from puzzlelab.countdown.solving.findings import Findings, Listing
from puzzlelab.countdown.solving.methods import DISTINCT, METHODS, Method, Question
from puzzlelab.countdown.solving.reach import parse_range, range_text, targets_around
from puzzlelab.countdown.solving.showing import Showing, verdict_on
from puzzlelab.countdown.solving.sieve import Sieve, Sort, SortColumn

FAMOUS_ROUND = Question((25, 50, 75, 100, 3, 6), 952)


class Exploration:
    """The entry, rules and method are a draft of the next question. The history holds those asked.

    Searching, ranking and listing are long work, which the caller runs and hands back.
    """

    def __init__(self, entry: Entry, rules: Rules = TELEVISION, method: Method = DISTINCT) -> None:
        self.entry, self.rules, self.method = entry, rules, method
        self.history = History(self.draft or FAMOUS_ROUND)
        self.sort = Sort()
        self.own_range: range | None = None
        """Of the target map, if the user has given one."""
        self._warned_of: Question | None = None
        self._forget()

    def _forget(self) -> None:
        self.findings: Findings | None = None
        self.listing: Listing | None = None
        self.sieve = Sieve()
        self.chosen: int | None = None
        """The entry that the user picked. Until they do, the first row is on show."""
        self.mine: Showing | None = None
        """The user's own working, while that is on show."""
        self.notice = phrase("Press Solve.")
        """Said in place of the solutions while there are none."""

    @property
    def question(self) -> Question:
        return self.history.present

    def tiles(self) -> Tiles:
        """Those in the entry."""
        tiles = self.entry.read_tiles(self.method.check_tile)
        try:
            return self.method.check_tiles(tiles)
        except InputError as error:
            raise FieldError(error.reason, 0) from None

    def _read(self) -> Question:
        tiles = self.tiles()
        target = self.entry.read_target(self.method.check_target)
        return Question(tiles, target, self.rules, self.method)

    @property
    def draft(self) -> Question | None:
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
            self.entry, self.rules = Entry.of(item.tiles, item.target), item.rules
        elif isinstance(item, tuple):
            self.entry, self.rules = Entry.of(item, self.entry.target), TELEVISION
        else:
            self.entry, self.rules = Entry.of(self.entry.tiles, item), TELEVISION
        if not self.method.takes_rules:
            self.method = DISTINCT

    def ask(self) -> None:
        """Make the draft the question. A FieldError leaves the last one, and its findings, be."""
        self.entry = self.entry.submitted()
        self.move_to(self._read())

    def move_to(self, question: Question) -> None:
        if question.target != self.question.target and question.target not in self.map_range:
            self.own_range = None
        self.history.move_to(question)
        self._return_to_question()

    def _return_to_question(self) -> None:
        asked = self.question
        self.entry = Entry.of(asked.tiles, asked.target)
        self.rules, self.method = asked.rules, asked.method
        self._forget()

    def search(self, *, outright: bool) -> Work[Findings] | None:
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
        assert self.findings is not None
        return self.findings.listed(self.sort, self.sieve, self.chosen)

    @property
    def is_as_found(self) -> bool:
        """Whether listing them takes no work."""
        return not (self.ranking or self.sieve.uses) and self.sort == Sort()

    @property
    def ranking(self) -> Ranking | None:
        return None if self.findings is None else self.findings.ranking

    @property
    def technique_counts(self) -> dict[Technique, int]:
        if not (ranking := self.ranking):
            return {}
        counts = np.bincount(ranking.technique[ranking.family_leaders], ranking.family_sizes)
        return {TECHNIQUES[place]: int(counts[place]) for place in np.flatnonzero(counts)}

    def branches(self, room: int) -> Branches | None:
        if self.listing is None or not (ranking := self.listing.findings.ranking):
            return None
        return Branches(ranking, self.listing, room)

    def choose(self, entry: int | None) -> None:
        self.chosen, self.mine = entry, None

    def sift(self, sieve: Sieve) -> None:
        self.sieve, self.mine = sieve, None

    def open_family(self, family: int) -> None:
        """Narrow the list to it. If it is open already, close it."""
        self.sift(replace(self.sieve, family=None if family == self.sieve.family else family))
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
        entry, ranking = self.entry_on_show, self.ranking
        return None if entry is None or ranking is None else int(ranking.family[entry])

    @property
    def showing(self) -> Showing | None:
        if self.mine or not self.listing:
            return self.mine
        return self.listing.findings.showing(self.listing.entry_at(self.row or 0))

    def find_mine(self, working: str) -> Work[Place]:
        """Where the user's own working stands. What is not legal raises InputError."""
        if not (ranking := self.ranking):
            raise InputError(phrase("There are no ranked solutions to compare it with yet."))
        yield place_answer(working, ranking)

    def show_mine(self, place: Place) -> Phrase:
        """Put it on show, and say where it stands."""
        assert self.ranking is not None
        self.sieve, self.chosen = Sieve(), place.row
        self.mine = Showing.of(place.explained, self.question.target, phrase("Yours"))
        return verdict_on(place, len(self.ranking.order))

    def status(self, *, running: bool) -> Phrase:
        return self.notice if self.findings is None else self.findings.summary(running=running)

    def to_json(self) -> dict[str, Any]:
        """Without the findings, which the question gives again."""
        return {
            "entry": self.entry.texts,
            "rules": asdict(self.rules),
            "method": self.method.key,
            "questions": [question.to_json() for question in self.history.states],
            "position": self.history.position,
            "filter": self.sieve.to_json(),
            "sort": asdict(self.sort),
            "chosen": self.chosen,
            "map_range": range_text(self.own_range),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Exploration":
        *tiles, target = data["entry"]
        made = cls(Entry.of(tiles, target), Rules(**data["rules"]), METHODS[data["method"]])
        questions = map(Question.from_json, data["questions"])
        made.history = History.restored(questions, data["position"])
        made.sieve, made.chosen = Sieve.from_json(data["filter"]), data["chosen"]
        made.sort = Sort(SortColumn(data["sort"]["column"]), data["sort"]["descending"])
        made.own_range = parse_range(data["map_range"])
        return made
