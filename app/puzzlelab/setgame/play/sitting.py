"""A *sitting* is one player at one deal: the moves, the picks, the clock, hints and mistakes."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

from puzzlelab.common.clock import Clock, clock_text
from puzzlelab.common.errors import check_range
from puzzlelab.common.figures import decimal
from puzzlelab.common.report import Report
from puzzlelab.common.undo import History
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.setgame.cards import WORDS, Card, Layout, Words, layout_text
from puzzlelab.setgame.features import DEFINITION, card_phrase, not_a_set
from puzzlelab.setgame.notation import parse_cards
from puzzlelab.setgame.play.deals import AIMS, Deal
from puzzlelab.setgame.play.tables import MoveError, Table, WrongCallError
from puzzlelab.setgame.reports import layout_report

Stage = Literal["ready", "playing", "paused", "over"]


@dataclass(frozen=True)
class Message:
    text: Phrase
    tone: Literal["", "muted", "good", "error"] = ""


_HOW = Message(phrase("Click three cards that make a set, or type their letters."), "muted")
_A_SET = Message(phrase("A set!"), "good")
_NO_SET = Message(phrase("Right: there was no set. Here are three more cards."), "good")
_NOTHING_TO_HINT = Message(phrase("There is no set here."))
_UNDONE, _REDONE = Message(phrase("Undone."), "muted"), Message(phrase("Redone."), "muted")


class Sitting:
    def __init__(self, deal: Deal, clock: Clock | None = None) -> None:
        self.deal = deal
        self._history = History(deal.table())
        self._clock = clock or Clock()
        self._earlier_seconds: float | None = None
        """Spent before this clock was started. None until the cards are first turned up."""
        self.picked: Layout = ()
        self.wrong: Layout = ()
        """The last three picked, if they were no set and nothing has been done since."""
        self.hinted: Layout = ()
        self.hints = 0
        self.mistakes = 0
        self._said: Message | None = _HOW
        """None while the hint is what there is to say."""

    @property
    def table(self) -> Table:
        return self._history.present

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
    def face_up(self) -> bool:
        return self.stage in ("playing", "over")

    def start(self) -> None:
        self._earlier_seconds = self._earlier_seconds or 0.0
        if not self.table.over:
            self._clock.start()

    def pause(self) -> None:
        self._clock.stop()

    def pick(self, card: Card) -> None:
        """Pick a card or put it back. The third is a claim that they are a set."""
        if self.stage != "playing" or card not in self.table.layout:
            return
        if self.wrong:
            self.wrong, self._said = (), _HOW
        others = tuple(each for each in self.picked if each != card)
        self.picked = others if card in self.picked else (*others, card)
        if len(self.picked) == 3:
            self._claim(self.picked)

    def call_no_set(self) -> None:
        if self.stage == "playing":
            self._claim(())

    def _claim(self, cards: Layout) -> None:
        try:
            self._history.move_to(_after(self.table, cards))
        except MoveError as error:
            self._say(Message(error.reason, "error"))
            if isinstance(error, WrongCallError):
                self.mistakes += 1
                self.wrong = cards
        else:
            self._moved(_A_SET if cards else _NO_SET)

    def hint(self) -> None:
        """One more card of a set each time. A hint that tells nothing new is free."""
        if self.stage != "playing":
            return
        sets = self.table.sets_to_find
        if len(self.hinted) < 3 and self._said != _NOTHING_TO_HINT:
            self.hints += 1
        self.hinted = sets[0][: len(self.hinted) + 1] if sets else ()
        self._say(None if sets else _NOTHING_TO_HINT)

    @property
    def can_undo(self) -> bool:
        return self.face_up and (bool(self.picked) or self._history.can_undo)

    @property
    def can_redo(self) -> bool:
        return self.face_up and self._history.can_redo

    def undo(self) -> None:
        """Put back the last card picked or, with none, take back the last move."""
        if self.can_undo and self.picked:
            self.picked = self.picked[:-1]
        elif self.can_undo:
            self._history.undo()
            self._moved(_UNDONE)

    def redo(self) -> None:
        if self.can_redo:
            self._history.redo()
            self._moved(_REDONE)

    def _say(self, message: Message | None) -> None:
        self.picked, self.wrong, self._said = (), (), message

    def _moved(self, message: Message) -> None:
        self.hinted = ()
        self._say(message)
        self.pause()
        self.start()

    def message(self, words: Words = WORDS) -> Message:
        """With the colours called by these words."""
        if not self.face_up:  # a hint would name hidden cards
            aim = AIMS[self.deal.mode]
            return Message(phrase("{aim} {definition}", aim=aim, definition=DEFINITION), "muted")
        if self.stage == "over":
            return Message(self._summary(), "good")
        if self.wrong:
            return Message(not_a_set(self.wrong, words), "error")
        return self._said or Message(
            nphrase(
                "Look for a set that has this card: {cards:and}.",
                "Look for a set that has these cards: {cards:and}.",
                len(self.hinted),
                cards=[card_phrase(card, words) for card in self.hinted],
            )
        )

    def _summary(self) -> Phrase:
        sets = len(self.table.found)
        how = {
            "time": clock_text(self.seconds),
            "hints": nphrase("{count:n} hint", "{count:n} hints", self.hints),
            "mistakes": nphrase("{count:n} mistake", "{count:n} mistakes", self.mistakes),
        }
        if not sets:
            return phrase("Finished! No set, in {time}, with {hints} and {mistakes}.", **how)
        return nphrase(
            "Finished! {count:n} set in {time}, with {hints} and {mistakes}.",
            "Finished! {count:n} sets in {time}, {pace} seconds each, with {hints} and {mistakes}.",
            sets,
            pace=decimal(self.seconds / sets, 1),
            **how,
        )

    def report(self) -> Report:
        """The layout, and what repeats the deal: its seed, or else the cards that it began from."""
        layout, deal = self.table.layout, self.deal
        if deal.seed is not None:
            return layout_report(layout, mode=deal.mode, seed=deal.seed)
        opening = [str(card) for card in deal.opening]
        # `cards` is named so that its column keeps its place, before the opening's.
        return layout_report(layout, mode=deal.mode, seed=None, cards=None, opening=opening)

    def to_json(self) -> dict[str, Any]:
        """A move is a set that was taken, or no cards for a call of "no set"."""
        moves = [
            after.found[-1] if after.found != before.found else ()
            for before, after in pairwise(self._history.states)
        ]
        return {
            "deal": self.deal.to_json(),
            "moves": [layout_text(cards) for cards in moves],
            "position": self._history.position,
            "picked": layout_text(self.picked),
            "hinted": len(self.hinted),
            "hints": self.hints,
            "mistakes": self.mistakes,
            "milliseconds": None if self.stage == "ready" else round(1000 * self.seconds),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Sitting":
        """It opens paused. The moves are played again, so none that breaks the rules gets in."""

        def count(key: str, most: int = 10**12) -> int:
            return check_range(phrase("A stored count"), stored[key], 0, most)

        sitting = cls(Deal.from_json(stored["deal"]))
        history = sitting._history
        for move in stored["moves"]:
            history.move_to(_after(history.present, parse_cards(move)))
        history.position = count("position", history.position)
        on_table = (card for card in parse_cards(stored["picked"]) if card in sitting.table.layout)
        sitting.picked = tuple(on_table)[:2]
        sitting.hinted = next(iter(sitting.table.sets_to_find), ())[: count("hinted", 3)]
        sitting.hints, sitting.mistakes = count("hints"), count("mistakes")
        if stored["milliseconds"] is not None:
            sitting._earlier_seconds = count("milliseconds") / 1000
        return sitting


def _after(table: Table, cards: Layout) -> Table:
    return table.take(cards) if cards else table.call_no_set()
