"""A *sitting* is one player at one deal: the moves, the picks, the clock, hints and mistakes."""

import hashlib
from collections.abc import Mapping
from functools import partial
from itertools import chain, pairwise, repeat
from typing import Any, Literal, NamedTuple

from puzzlelab.common.clock import Clock
from puzzlelab.common.report import Report
from puzzlelab.common.undo import History
from puzzlelab.common.wording import phrase
from puzzlelab.setgame.cards import WORDS, Card, Layout, Words, layout_text
from puzzlelab.setgame.notation import parse_cards
from puzzlelab.setgame.play.deals import Deal
from puzzlelab.setgame.play.finishes import Move, Spent, Standing, stored_count
from puzzlelab.setgame.play.messages import CALLS, REDONE, UNDONE, Message, hint_message, summary
from puzzlelab.setgame.play.tables import MoveError, Table, WrongCallError
from puzzlelab.setgame.reports import layout_report
from puzzlelab.storage.history.entries import new_id

Stage = Literal["ready", "playing", "paused", "over"]


class _Turn(NamedTuple):
    table: Table
    spent: Spent | None


class Sitting:
    def __init__(self, deal: Deal, clock: Clock | None = None) -> None:
        self.deal, self.variant = deal, deal.variant
        self._calls = CALLS[self.variant.rule]
        self.id = new_id()
        self.standing: Standing | None = None
        """Given at the first finish, as it goes into the history."""
        self.touched = False
        """Whether a card has been picked, a call made or a hint asked for, since it was opened."""
        self._history = History(_Turn(deal.table(), Spent()))
        self._clock = clock or Clock()
        self._earlier_seconds: float | None = None
        """Spent before this clock was started. None until the cards are first turned up."""
        self.picked: Layout = ()
        self.wrong: Layout = ()
        """The last cards picked, if they were no set and nothing has been done since."""
        self.hinted: Layout = ()
        self.hints = 0
        self.mistakes = 0
        self._said: Message | None = self._calls.how
        """None while the hint is what there is to say."""

    @property
    def table(self) -> Table:
        return self._history.present.table

    @property
    def moves(self) -> list[Move]:
        """Those that led to the present table."""
        return self._all_moves()[: self._history.position]

    def _all_moves(self) -> list[Move]:
        return [
            Move(after.found[-1] if after.found != before.found else (), spent)
            for (before, _), (after, spent) in pairwise(self._history.states)
        ]

    @property
    def spent(self) -> Spent:
        return Spent(round(1000 * self.seconds), self.hints, self.mistakes)

    @property
    def seconds(self) -> float:
        return (self._earlier_seconds or 0.0) + self._clock.seconds

    @property
    def stage(self) -> Stage:
        if self._clock.running:
            return "playing"
        if self._earlier_seconds is None:
            return "ready"
        return "over" if self.table.over else "paused"

    @property
    def unfinished(self) -> bool:
        return self.stage in ("playing", "paused")

    @property
    def face_up(self) -> bool:
        return self.stage in ("playing", "over")

    @property
    def found_on_show(self) -> tuple[Layout, ...]:
        """A puzzle's sets are still on the table, so a pause hides them too."""
        return self.table.found if self.face_up or self.deal.mode != "puzzle" else ()

    def start(self) -> None:
        self._earlier_seconds = self._earlier_seconds or 0.0
        if not self.table.over:
            self._clock.start()

    def pause(self) -> None:
        self._clock.stop()

    def pick(self, card: Card) -> None:
        """Pick a card or put it back. The last is a claim that they are a set."""
        if self.stage != "playing" or card not in self.table.layout:
            return
        self.touched = True
        if self.wrong:
            self.wrong, self._said = (), self._calls.how
        others = tuple(each for each in self.picked if each != card)
        self.picked = others if card in self.picked else (*others, card)
        if len(self.picked) == self.variant.set_size:
            self._claim(self.picked)

    def call_no_set(self) -> None:
        if self.stage == "playing" and self.deal.may_hold_no_set:
            self._claim(())

    def _claim(self, cards: Layout) -> None:
        try:
            table = _after(self.table, cards)
        except MoveError as error:
            self._say(Message(error.reason, "error"))
            if isinstance(error, WrongCallError):
                self.mistakes += 1
                self.wrong = cards
        else:
            self.pause()  # first, so that the last move's time is the final time
            self._history.move_to(_Turn(table, self.spent))
            self._moved(self._calls.found if cards else self._calls.none)

    def hint(self) -> None:
        """One more card of a set each time. A hint that tells nothing new is free."""
        if self.stage != "playing":
            return
        sets = self.table.sets_to_find
        if len(self.hinted) < self.variant.set_size and self._said != self._calls.nothing_to_hint:
            self.hints += 1
        self.hinted = sets[0][: len(self.hinted) + 1] if sets else ()
        self._say(None if sets else self._calls.nothing_to_hint)

    @property
    def can_undo(self) -> bool:
        """A finished deal stays finished."""
        return self.stage == "playing" and (bool(self.picked) or self._history.can_undo)

    @property
    def can_redo(self) -> bool:
        return self.stage == "playing" and self._history.can_redo

    def undo(self) -> None:
        """Put back the last card picked or, with none, take back the last move."""
        if self.can_undo and self.picked:
            self.picked = self.picked[:-1]
        elif self.can_undo:
            self._history.undo()
            self._moved(UNDONE)

    def redo(self) -> None:
        if self.can_redo:
            self._history.redo()
            self._moved(REDONE)

    def _say(self, message: Message | None) -> None:
        self.picked, self.wrong, self._said = (), (), message
        self.touched = True

    def _moved(self, message: Message) -> None:
        self.hinted = ()
        self._say(message)
        self.pause()
        self.start()
        if self.standing and self.table.over:
            self.standing = Standing(void="again")

    @property
    def explained(self) -> Layout:
        """A SuperSet that has just been taken, whose missing card is to be shown."""
        just_found = self._said == self._calls.found and self.stage == "playing"
        return self.table.found[-1] if just_found and self.variant.is_superset else ()

    def message(self, words: Words = WORDS) -> Message:
        """With the colours called by these words."""
        if not self.face_up:  # a hint would name hidden cards
            aim = self.deal.aim
            return Message(
                phrase("{aim} {definition}", aim=aim, definition=self.variant.definition), "muted"
            )
        if self.stage == "over":
            return summary(
                self.variant, len(self.table.found), self.seconds, self.hints, self.mistakes
            )
        if self.wrong:
            return Message(self.variant.verdict(self.wrong, words), "error")
        if self.explained:
            return Message(self.variant.verdict(self.explained, words), "good")
        return self._said or hint_message(self.hinted, self.variant, words)

    def report(self) -> Report:
        """The layout, and what repeats the deal: its seed, or else the cards that it began from."""
        deal = self.deal
        # `cards` is named here so that its column keeps its place, before any that are added.
        known: dict[str, object] = {"mode": deal.mode, "seed": deal.seed, "cards": None}
        if deal.seed is None:
            known["opening"] = [str(card) for card in deal.opening]
        if deal.differing:
            known["differing"] = deal.differing
        return layout_report(self.table.layout, self.variant, **known)

    def to_json(self) -> dict[str, Any]:
        moves = self._all_moves()
        return {
            "id": self.id,
            "deal": self.deal.to_json(),
            "moves": [layout_text(cards) for cards, _ in moves],
            "spent": [spent and list(spent) for _, spent in moves],
            "standing": self.standing and self.standing.to_json(),
            "position": self._history.position,
            "picked": layout_text(self.picked),
            "hinted": len(self.hinted),
            "hints": self.hints,
            "mistakes": self.mistakes,
            "milliseconds": None if self.stage == "ready" else self.spent.milliseconds,
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Sitting":
        """It opens paused. The moves are played again, so none that breaks the rules gets in."""

        def count(key: str, most: int = 10**12) -> int:
            return stored_count(stored[key], most)

        sitting = cls(Deal.from_json(stored["deal"]))
        history, cards = sitting._history, partial(parse_cards, features=sitting.variant.features)
        times = chain(stored.get("spent", ()), repeat(None))
        for move, spent in zip(stored["moves"], times, strict=False):
            table = _after(sitting.table, cards(move))
            history.move_to(_Turn(table, Spent(*map(stored_count, spent)) if spent else None))
        history.position = count("position", history.position)
        on_table = (card for card in cards(stored["picked"]) if card in sitting.table.layout)
        sitting.picked = tuple(on_table)[: sitting.variant.set_size - 1]
        sitting.hinted = next(iter(sitting.table.sets_to_find), ())[
            : count("hinted", sitting.variant.set_size)
        ]
        sitting.hints, sitting.mistakes = count("hints"), count("mistakes")
        if stored["milliseconds"] is not None:
            sitting._earlier_seconds = count("milliseconds") / 1000
        # One from before there were ids gets the same each time that it is opened.
        sitting.id = str(stored.get("id") or hashlib.sha256(str(stored).encode()).hexdigest()[:24])
        if stored.get("standing"):
            sitting.standing = Standing.from_json(stored["standing"])
        elif sitting.table.over:
            sitting.standing = Standing(void="earlier")
        return sitting


def _after(table: Table, cards: Layout) -> Table:
    return table.take(cards) if cards else table.call_no_set()
