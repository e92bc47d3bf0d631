"""One player at one deal of Set: the moves, the clock, hints, and what is said of them."""

from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import Struct

from puzzlelab.common.clock import Clock, clock_text
from puzzlelab.common.figures import decimal
from puzzlelab.common.report import DataReport
from puzzlelab.common.undo import History
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.setgame.cards import VARYING, WORDS, Card, Group, Layout, Words, layout_text
from puzzlelab.setgame.features import card_phrase, third_card_reasons
from puzzlelab.setgame.notation import parse_cards
from puzzlelab.setgame.play.deals import Deal
from puzzlelab.setgame.play.tables import MoveError, SetTable, WrongCallError
from puzzlelab.setgame.reports import layout_report
from puzzlelab.setgame.variants import Rule, Variant
from puzzlelab.storage.history.entries import new_id
from puzzlelab.storage.values import Count, Seconds


@dataclass(frozen=True)
class Message:
    text: Phrase
    tone: Literal["", "muted", "good", "error"] = ""
    fleeting: bool = False
    """Whether it fades soon after the move that it tells of."""


@dataclass(frozen=True)
class RuleMessages:
    """The messages that name the thing to find."""

    how: Message
    found: Message
    none: Message
    nothing_to_hint: Message


RULE_MESSAGES: dict[Rule, RuleMessages] = {
    "set": RuleMessages(
        Message(phrase("Click three cards that make a set, or type their letters."), "muted"),
        Message(phrase("A set!"), "good", fleeting=True),
        Message(phrase("Right: there was no set. Here are three more cards."), "good"),
        Message(phrase("There is no set here.")),
    ),
    "superset": RuleMessages(
        Message(phrase("Pick two pairs that need the same third card."), "muted"),
        Message(phrase("A SuperSet!"), "good"),
        Message(phrase("Right: there was no SuperSet. Here are more cards."), "good"),
        Message(phrase("There is no SuperSet here.")),
    ),
}
UNDONE, REDONE = Message(phrase("Undone."), "muted"), Message(phrase("Redone."), "muted")


def hint_message(hinted: Layout, variant: Variant, words: Words) -> Message:
    """The cards are marked. Two of a set are a lesson in working out the third."""
    if variant.is_superset:
        return Message(
            nphrase(
                "Hint: the marked card is in a SuperSet here.",
                "Hint: the marked cards are in one SuperSet here.",
                len(hinted),
            )
        )
    card = card_phrase(hinted[-1], words)
    if len(hinted) == 1:
        return Message(phrase("Hint: the marked card, {card}, is in a set here.", card=card))
    if len(hinted) == 3:
        return Message(phrase("Hint: the third card is marked too: {card}.", card=card))
    said, reasons = phrase("Hint: work out the third card."), third_card_reasons(hinted, words)
    for feature in VARYING[variant.features]:
        said = phrase("{said} {reason}", said=said, reason=reasons[feature])
    return Message(said)


def with_extra_cards(said: Message, variant: Variant, count: int) -> Message:
    """Adds that the game has dealt more cards by itself."""
    reason = nphrase(
        "No set was on the table, so here is {count:n} more card.",
        "No set was on the table, so here are {count:n} more cards.",
        count,
    )
    if variant.is_superset:
        reason = nphrase(
            "No SuperSet was on the table, so here is {count:n} more card.",
            "No SuperSet was on the table, so here are {count:n} more cards.",
            count,
        )
    if said.tone != "good":
        return Message(reason)
    return Message(phrase("{said} {reason}", said=said.text, reason=reason), "good")


def summary(variant: Variant, found: int, seconds: float, hints: int, mistakes: int) -> Message:
    how = {
        "sets": variant.amount(found),
        "hints": nphrase("{count:n} hint", "{count:n} hints", hints),
        "mistakes": nphrase("{count:n} mistake", "{count:n} mistakes", mistakes),
    }
    text = phrase("Finished! {sets}, with {hints} and {mistakes}.", **how)
    if found > 1:
        text = phrase(
            "Finished! {sets}, {pace} seconds each, with {hints} and {mistakes}.",
            pace=decimal(seconds / found, 1),
            **how,
        )
    return Message(text, "good")


class Spent(NamedTuple):
    """The time, hints and mistakes that some play has taken."""

    milliseconds: Count = 0
    hints: Count = 0
    mistakes: Count = 0

    @property
    def seconds(self) -> float:
        return self.milliseconds / 1000

    def since(self, earlier: "Spent") -> "Spent":
        return Spent(*(max(0, now - then) for now, then in zip(self, earlier, strict=True)))


class TimedMove(NamedTuple):
    cards: Group
    """No cards for a call of "no set"."""
    spent: Spent
    """The totals from the start of the game."""


def laps(moves: list[TimedMove]) -> list[TimedMove]:
    """The sets, each with what was spent since the one before."""
    sets = [TimedMove((), Spent()), *(move for move in moves if move.cards)]
    return [TimedMove(cards, spent.since(before)) for (_, before), (cards, spent) in pairwise(sets)]


def time_text(seconds: float) -> Phrase:
    """'1:07.3'. Cut short and not rounded, to agree with the clock."""
    tenths = round(1000 * seconds) // 100
    point_and_tenth = decimal(tenths % 10 / 10, 1)[1:]
    return phrase("{time}", time=clock_text(tenths // 10) + point_and_tenth)


NoRecordReason = Literal["helped", "given", "seen", "again", "unread", "race"]
_NO_RECORD: dict[NoRecordReason, Phrase] = {
    "helped": phrase("Helped by a hint, so it sets no record."),
    "given": phrase("You chose the cards, so it sets no record."),
    "seen": phrase("You have played this deal before, so it sets no record."),
    "again": phrase("Only your first finish of this deal is kept."),
    "unread": phrase("Your history cannot be read, so this is compared with no best."),
    "race": phrase("A race sets no record."),
}


@dataclass(frozen=True)
class BestTimeResult:
    """How a finished game stands against the player's best time."""

    best: Seconds | None = None
    """The seconds to beat, as they were before this finish."""
    void: NoRecordReason | None = None
    """Why the finish cannot set a record."""

    def message(self, seconds: float) -> Message:
        if self.void and self.best is not None:
            why, best = _NO_RECORD[self.void], time_text(self.best)
            return Message(phrase("{why} Your best is {best}.", why=why, best=best), "muted")
        if self.void:
            return Message(_NO_RECORD[self.void], "muted")
        if self.best is None:
            return Message(phrase("Your first record: now there is a time to beat."), "good")
        tenths = round(1000 * seconds) // 100 - round(1000 * self.best) // 100
        gap = {"gap": decimal(abs(tenths) / 10, 1), "best": time_text(self.best)}
        if not tenths:
            return Message(phrase("Level with your best."), "good")
        if tenths < 0:
            return Message(phrase("A new best! {gap} seconds faster than {best}.", **gap), "good")
        return Message(phrase("{gap} seconds behind your best, {best}.", **gap))


GameStage = Literal["ready", "playing", "paused", "over"]


class _Turn(NamedTuple):
    table: SetTable
    spent: Spent


class SetGame:
    """A game, sprint or puzzle as one player plays it."""

    def __init__(self, deal: Deal, clock: Clock | None = None) -> None:
        self.deal, self.variant = deal, deal.variant
        self._calls = RULE_MESSAGES[self.variant.rule]
        self.id = new_id()
        self.standing: BestTimeResult | None = None
        """Given at the first finish, as it goes into the history."""
        self.touched = False
        """Whether a card has been picked, a call made or a hint asked for, since it was opened."""
        self._history = History(_Turn(deal.table(), Spent()))
        self._clock = clock or Clock()
        self._begun = False
        """Whether the cards have been turned up."""
        self.picked: Layout = ()
        self.wrong: Layout = ()
        """The last cards picked, if they were no set and nothing has been done since."""
        self.hinted: Layout = ()
        self.hints = 0
        self.mistakes = 0
        self._said: Message | None = self._calls.how
        """None while the hint is what there is to say."""
        self._calls_wanted = False
        self._extra_cards = 0
        """How many the game has just dealt by itself."""

    @property
    def table(self) -> SetTable:
        return self._history.present.table

    @property
    def moves(self) -> list[TimedMove]:
        """The moves that led to the present table."""
        return self._all_moves()[: self._history.position]

    def _all_moves(self) -> list[TimedMove]:
        return [
            TimedMove(after.found[-1] if after.found != before.found else (), spent)
            for (before, _), (after, spent) in pairwise(self._history.states)
        ]

    @property
    def spent(self) -> Spent:
        return Spent(round(1000 * self.seconds), self.hints, self.mistakes)

    @property
    def seconds(self) -> float:
        return self._clock.seconds

    @property
    def stage(self) -> GameStage:
        if self._clock.running:
            return "playing"
        if not self._begun:
            return "ready"
        return "over" if self.table.over else "paused"

    @property
    def unfinished(self) -> bool:
        return self.stage in ("playing", "paused")

    def is_outdated(self, today: date) -> bool:
        """Whether it is another day's daily puzzle, which is kept only while unfinished."""
        return self.deal.day not in (None, today) and not self.unfinished

    @property
    def face_up(self) -> bool:
        return self.stage in ("playing", "over")

    @property
    def found_on_show(self) -> tuple[Layout, ...]:
        """A puzzle's sets are still on the table, so a pause hides them too."""
        return self.table.found if self.face_up or self.deal.mode != "puzzle" else ()

    def start(self) -> None:
        self._begun = True
        self._clock.stop()
        self._deal_until_a_set()
        if not self.table.over:
            self._clock.start()

    def pause(self) -> None:
        self._clock.stop()

    def want_calls(self, wanted: bool) -> None:
        """Choose whether a table with no set waits for the player to say so."""
        self._calls_wanted = wanted
        if self.stage == "playing" and self._needs_cards(self.table):
            self.start()

    @property
    def takes_no_set_calls(self) -> bool:
        return self.deal.may_hold_no_set and (self._calls_wanted or self.deal.mode == "puzzle")

    def _needs_cards(self, table: SetTable) -> bool:
        return not (self.takes_no_set_calls or table.sets_to_find or table.over)

    def _deal_until_a_set(self) -> None:
        """Each deal is a move, like a call of "no set", so a game can go on under either rule."""
        while self._needs_cards(before := self.table):
            if self._history.can_redo:
                self._history.redo()
            else:
                self._history.move_to(_Turn(before.call_no_set(), self._history.present.spent))
            self._extra_cards += len(self.table.layout) - len(before.layout)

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
        if self.stage == "playing" and self.takes_no_set_calls:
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
            self._clock.stop()  # first, so that the last move's time is the final time
            self._move_to(table, self.spent, self._calls.found if cards else self._calls.none)

    def _move_to(self, table: SetTable, spent: Spent, message: Message) -> None:
        self._history.move_to(_Turn(table, spent))
        self._moved(message)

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
        earlier = self._history.states[: self._history.position]
        moved = not all(self._needs_cards(turn.table) for turn in earlier)
        return self.stage == "playing" and (bool(self.picked) or moved)

    @property
    def can_redo(self) -> bool:
        return self.stage == "playing" and self._history.can_redo

    def undo(self) -> None:
        """Put back the last card picked or, with none, take back the last move."""
        if self.can_undo and self.picked:
            self.picked = self.picked[:-1]
        elif self.can_undo:
            self._history.undo()
            while self._needs_cards(self.table):
                self._history.undo()
            self._moved(UNDONE)

    def redo(self) -> None:
        if self.can_redo:
            self._history.redo()
            self._moved(REDONE)

    def _say(self, message: Message | None) -> None:
        self.picked, self.wrong, self._said = (), (), message
        self.touched, self._extra_cards = True, 0

    def _moved(self, message: Message) -> None:
        self.hinted = ()
        self._say(message)
        self.start()
        if self.standing and self.table.over:
            self.standing = BestTimeResult(void="again")

    @property
    def explained(self) -> Layout:
        """A SuperSet that has just been taken, whose missing card is to be shown."""
        just_found = self._said == self._calls.found and self.stage == "playing"
        return self.table.found[-1] if just_found and self.variant.is_superset else ()

    def message(self, words: Words = WORDS) -> Message:
        """What to tell the player now, calling the colours by these words."""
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
        said = self._said or hint_message(self.hinted, self.variant, words)
        if self.explained:
            said = Message(self.variant.verdict(self.explained, words), "good")
        return (
            with_extra_cards(said, self.variant, self._extra_cards) if self._extra_cards else said
        )

    def report(self) -> DataReport:
        """The layout, and what repeats the deal: its seed, or else the cards that it began from."""
        deal = self.deal
        # `cards` is named here so that its column keeps its place, before any that are added.
        known: dict[str, object] = {"mode": deal.mode, "seed": deal.seed, "cards": None}
        if deal.seed is None:
            known["opening"] = [str(card) for card in deal.opening]
        if deal.differing:
            known["differing"] = deal.differing
        return layout_report(self.table.layout, self.variant, **known)

    class Saved(Struct):
        """Only a game that has begun is saved."""

        id: str
        deal: Deal.Saved
        moves: tuple[tuple[str, Spent], ...]
        """Includes any that were undone."""
        position: Count
        picked: str
        hinted: Count
        spent: Spent
        standing: BestTimeResult | None

    def saved(self) -> Saved:
        return SetGame.Saved(
            self.id,
            self.deal.saved(),
            tuple((layout_text(cards), spent) for cards, spent in self._all_moves()),
            self._history.position,
            layout_text(self.picked),
            len(self.hinted),
            self.spent,
            self.standing,
        )

    @classmethod
    def restored(cls, saved: Saved) -> "SetGame":
        game = cls(Deal.restored(saved.deal))
        game.replay(saved)
        return game

    def replay(self, saved: Saved) -> None:
        """It ends paused. The moves are played again, so none that breaks the rules gets in."""
        history, cards = self._history, partial(parse_cards, features=self.variant.features)
        for move, spent in saved.moves:
            history.move_to(_Turn(_after(self.table, cards(move)), spent))
        self._history = History.restored(history.states, saved.position)
        on_table = (card for card in cards(saved.picked) if card in self.table.layout)
        self.picked = tuple(on_table)[: self.variant.set_size - 1]
        self.hinted = next(iter(self.table.sets_to_find), ())[: saved.hinted]
        self.id, self.standing, self._begun = saved.id, saved.standing, True
        _, self.hints, self.mistakes = saved.spent
        self._clock.reset(saved.spent.seconds)


def _after(table: SetTable, cards: Layout) -> SetTable:
    return table.take(cards) if cards else table.call_no_set()


class OpenGames:
    """The latest game of each kind of deal, so that choosing another kind ends none."""

    def __init__(self, first: SetGame) -> None:
        self.current = first
        self._latest = {first.deal.kind: first}
        self._left: SetGame | None = None
        """The unfinished game that a new deal has just replaced."""

    def waiting(self, kind: str, today: date) -> SetGame | None:
        """The game of this kind to go back to: unfinished, at its summary, or today's daily."""
        game = self._latest.get(kind)
        if not game or game.unfinished:
            return game
        day = game.deal.day
        return game if (day == today if day else game.stage == "over") else None

    def turn_to(self, game: SetGame) -> None:
        if game is not self.current:
            self.current.pause()
        self.current = self._latest[game.deal.kind] = game
        self._left = None

    def begin(self, game: SetGame) -> None:
        replaced = self._latest.get(game.deal.kind)
        self.turn_to(game)
        self._left = replaced if replaced and replaced.unfinished else None

    @property
    def can_go_back(self) -> bool:
        """Until the new deal is touched, Undo brings back the one that it replaced."""
        return self._left is not None and not self.current.touched

    @property
    def can_undo(self) -> bool:
        return self.current.can_undo or self.can_go_back

    @property
    def can_redo(self) -> bool:
        return self.current.can_redo

    def undo(self) -> None:
        if self._left and self.can_go_back:
            self.turn_to(self._left)
        else:
            self.current.undo()

    def redo(self) -> None:
        self.current.redo()

    def saved(self) -> dict[str, SetGame.Saved]:
        """The games that have begun, by kind."""
        return {kind: each.saved() for kind, each in self._latest.items() if each.stage != "ready"}

    def take_up(self, game: SetGame) -> None:
        """Keep a restored game in place of the one of its kind."""
        self._latest[game.deal.kind] = game
