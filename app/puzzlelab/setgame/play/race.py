"""A *race* is a game for two to four *racers*, who call "Set!" and then have a moment to pick.

All times are milliseconds on the game's clock. What the computer does, and when, follows from the
seed and the calls so far, so it is the same however often the race is advanced, paused or reopened.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from msgspec import structs

from puzzlelab.common.clock import Clock
from puzzlelab.common.seeds import Dice
from puzzlelab.common.text import one_line
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.setgame.cards import WORDS, Card, Group, Layout, Words
from puzzlelab.setgame.play.deals import Deal
from puzzlelab.setgame.play.game import Message, SetGame, Spent
from puzzlelab.setgame.play.tables import differing
from puzzlelab.storage.values import Count, Seconds, require

FEWEST_RACERS, MOST_RACERS = 2, 4
PACES = {"slow": 30.0, "medium": 15.0, "fast": 7.0}
"""The computer's seconds for a set of average difficulty."""
TIME_TO_PICK = 5000

_EFFORT = {1: 0.7, 2: 0.85, 3: 1.05, 4: 1.3}
"""The time for a set as a share of the pace, by the number of features in which it differs."""
_FEWEST_FOR_A_PACE, _MOST_FOR_A_PACE = 10, 100
_SHOWING_A_CARD, _SHOWING_A_SET = 500, 1500
_QUICKEST_CALL = 1000

_HOW = Message(phrase("See a set? Press the key beside your name, then pick its cards."), "muted")
_CALL_FIRST = Message(phrase("Call “Set!” first, with the key beside your name."))


def own_pace(sets: Sequence[tuple[int, float]]) -> float:
    """From the differing features and the seconds of the sets found alone, the newest first."""
    if len(sets) < _FEWEST_FOR_A_PACE:
        return PACES["medium"]
    return median(seconds / _EFFORT[kind] for kind, seconds in sets[:_MOST_FOR_A_PACE])


@dataclass(frozen=True)
class Racer:
    name: str = ""
    """As typed, if any was."""
    pace: Seconds | None = None
    """The computer's seconds for a set. A person has None."""

    @property
    def is_person(self) -> bool:
        return self.pace is None


def seating(player: str, racers: list[Racer]) -> list[Racer]:
    """The present player is the first person with no name, unless a racer has theirs."""
    names = [one_line(each.name).casefold() for each in racers]
    for seat, racer in enumerate(racers):
        if racer.is_person and not names[seat] and player.casefold() not in names:
            return [*racers[:seat], Racer(player, None), *racers[seat + 1 :]]
    return racers


class Call(NamedTuple):
    racer: Count
    at: Count


class Verdict(NamedTuple):
    """How a call ended."""

    call: Call
    at: Count
    right: bool


class RaceScore(NamedTuple):
    sets: int
    wrong_calls: int

    @property
    def points(self) -> int:
        return self.sets - self.wrong_calls


class SavedRace(SetGame.Saved):
    """A game played alone reads as one with no racers."""

    racers: tuple[Racer, ...] = ()
    verdicts: tuple[Verdict, ...] = ()
    call: Call | None = None


class Race(SetGame):
    def __init__(self, deal: Deal, racers: Sequence[Racer], clock: Clock | None = None) -> None:
        super().__init__(deal, clock)
        self.racers = tuple(racers)
        self.people = [index for index, racer in enumerate(racers) if racer.is_person]
        self.verdicts: list[Verdict] = []
        self.call: Call | None = None
        """The call whose cards are being picked."""
        self._said = _HOW if self.people else Message(deal.aim, "muted")

    def name(self, racer: int) -> Phrase:
        if typed := one_line(self.racers[racer].name):
            return phrase("{name}", name=typed)
        if racer in self.people:
            return phrase("Player {number:n}", number=racer + 1)
        if len(self.racers) - len(self.people) == 1:
            return phrase("Computer")
        return phrase("Computer {number:n}", number=racer + 1)

    def score(self, racer: int) -> RaceScore:
        calls = [each.right for each in self.verdicts if each.call.racer == racer]
        return RaceScore(calls.count(True), calls.count(False))

    @property
    def takers(self) -> list[int]:
        """Who took each set."""
        return [each.call.racer for each in self.verdicts if each.right]

    @property
    def result(self) -> Phrase:
        points = [self.score(racer).points for racer in range(len(self.racers))]
        best = [self.name(racer) for racer, each in enumerate(points) if each == max(points)]
        if len(best) == 1:
            return phrase("{name} wins", name=best[0])
        return phrase("{names:and} tie", names=best)

    # Calls

    def call_set(self, racer: int) -> None:
        """Only the first to call may pick."""
        self.advance()
        if self.stage == "playing" and not self.call and racer in self.people:
            self._open(Call(racer, self.spent.milliseconds))

    def pick(self, card: Card) -> None:
        """Where only one person plays, a pick is a call too."""
        late = self.call
        self.advance()
        if self.stage != "playing" or (late and late != self.call):
            return
        if len(self.people) == 1:
            self.call_set(self.people[0])
        if self._person_is_picking:
            super().pick(card)
        elif self.people and not self.call:
            self._say(_CALL_FIRST)

    @property
    def _person_is_picking(self) -> bool:
        return self.call is not None and self.call.racer in self.people

    @property
    def share_left(self) -> float:
        """Of the caller's time to pick."""
        spent = self.spent.milliseconds - self.call.at if self.call else TIME_TO_PICK
        return max(0, 1 - spent / TIME_TO_PICK)

    def _open(self, call: Call) -> None:
        self.call = call
        self._say(_HOW)

    def _claim(self, cards: Layout) -> None:
        self._settle(cards, self.spent.milliseconds)

    def _settle(self, cards: Layout, at: int) -> None:
        """With no cards, the caller's time has run out."""
        assert self.call
        name, right = self.name(self.call.racer), self.variant.is_set(cards)
        self.verdicts.append(Verdict(self.call, at, right))
        self.call = None
        if right:
            said = Message(phrase("A set for {name}!", name=name), "good", fleeting=True)
            self._move_to(self.table.take(cards), Spent(at, 0, self.mistakes), said)
            if self.table.over:
                self._clock.reset(at / 1000)
        else:
            self.mistakes += 1
            self._say(Message(phrase("Too slow: {name} loses a point.", name=name), "error"))
            self.wrong = cards

    # The clock and the computer

    def advance(self) -> bool:
        """Play out what has fallen due, each thing at its own time. True if anything has."""
        before = self.call, len(self.verdicts), self.picked
        while self.stage == "playing" and self._step(self.spent.milliseconds):
            pass
        return before != (self.call, len(self.verdicts), self.picked)

    def _step(self, now: int) -> bool:
        """Open or settle one call, if that is due."""
        if not self.call:
            call = self._next_call()
            if call and call.at <= now:
                self._open(call)
            return self.call is not None
        cards: Group = ()
        end = self.call.at + TIME_TO_PICK
        if not self._person_is_picking:
            cards, end = self._plan(self.call.racer)[0], self.call.at + _SHOWING_A_SET
            self.picked = cards[: 1 + (now - self.call.at) // _SHOWING_A_CARD]
        if end <= now:
            self._settle(cards, end)
        return end <= now

    def _plan(self, racer: int) -> tuple[Group, int]:
        """The set that a computer will see on this table, and how long it must look for it."""
        dice = Dice(f"set race {racer} {len(self.table.found)}", self.deal.seed or 0)
        sets = self.table.sets_to_find
        cards = sets[dice.weighted([round(100 / _EFFORT[differing(each)]) for each in sets])]
        luck = 500 + dice.below(501) + dice.below(501)  # in thousandths
        taking = round((self.racers[racer].pace or 0) * _EFFORT[differing(cards)] * luck)
        return cards, max(_QUICKEST_CALL, taking - _SHOWING_A_SET)

    def _next_call(self) -> Call | None:
        """The first computer's. None of them looks while somebody is picking."""
        began = 0
        for call, at, right in self.verdicts:
            began = at if right else began + at - call.at
        computers = (racer for racer in range(len(self.racers)) if racer not in self.people)
        calls = (Call(racer, began + self._plan(racer)[1]) for racer in computers)
        return min(calls, key=lambda call: call.at, default=None)

    def pause(self) -> None:
        self.advance()
        super().pause()

    # What only someone who plays alone may do

    def hint(self) -> None:
        """It would help whoever is quickest."""

    @property
    def takes_no_set_calls(self) -> bool:
        return False

    @property
    def can_undo(self) -> bool:
        """A pick can be put back, but a call stands."""
        return self.stage == "playing" and self._person_is_picking and bool(self.picked)

    def message(self, words: Words = WORDS) -> Message:
        if self.stage == "over":
            wrong = nphrase("{count:n} wrong call", "{count:n} wrong calls", self.mistakes)
            sets = self.variant.amount(len(self.table.found))
            return Message(
                phrase("Finished! {sets}, with {wrong}.", sets=sets, wrong=wrong), "good"
            )
        if self.face_up and self.call:
            return Message(phrase("{name} calls “Set!”", name=self.name(self.call.racer)))
        said = super().message(words)
        if self.face_up and self.wrong:
            name = self.name(self.verdicts[-1].call.racer)
            text = phrase("{name} loses a point. {reason}", name=name, reason=said.text)
            return Message(text, "error")
        return said

    def saved(self) -> SavedRace:
        alone = structs.asdict(super().saved())
        return SavedRace(**alone, racers=self.racers, verdicts=(*self.verdicts,), call=self.call)


def restored_game(saved: SetGame.Saved) -> SetGame:
    """A race, or a game played alone. It opens paused."""
    if saved.deal.mode != "race":
        return SetGame.restored(saved)
    assert isinstance(saved, SavedRace)
    race = Race(Deal.restored(saved.deal), saved.racers)
    race.replay(saved)
    race.verdicts, race.call = list(saved.verdicts), saved.call
    calls = [each.call for each in race.verdicts] + ([race.call] if race.call else [])
    require(FEWEST_RACERS <= len(race.racers) <= MOST_RACERS, "two to four racers")
    require(all(call.racer < len(race.racers) for call in calls), "a racer for each call")
    require(len(race.takers) == len(race.table.found), "a call for each set")
    return race
