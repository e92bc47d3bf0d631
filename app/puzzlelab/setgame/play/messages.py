"""What is said to a player."""

from dataclasses import dataclass
from typing import Literal

from puzzlelab.common.clock import clock_text
from puzzlelab.common.figures import decimal
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.setgame.cards import Layout, Words
from puzzlelab.setgame.features import card_phrase
from puzzlelab.setgame.variants import Rule, Variant


@dataclass(frozen=True)
class Message:
    text: Phrase
    tone: Literal["", "muted", "good", "error"] = ""


@dataclass(frozen=True)
class Calls:
    """The messages that name the thing to find."""

    how: Message
    found: Message
    none: Message
    nothing_to_hint: Message


CALLS: dict[Rule, Calls] = {
    "set": Calls(
        Message(phrase("Click three cards that make a set, or type their letters."), "muted"),
        Message(phrase("A set!"), "good"),
        Message(phrase("Right: there was no set. Here are three more cards."), "good"),
        Message(phrase("There is no set here.")),
    ),
    "superset": Calls(
        Message(phrase("Pick two pairs that need the same third card."), "muted"),
        Message(phrase("A SuperSet!"), "good"),
        Message(phrase("Right: there was no SuperSet. Here are more cards."), "good"),
        Message(phrase("There is no SuperSet here.")),
    ),
}
UNDONE, REDONE = Message(phrase("Undone."), "muted"), Message(phrase("Redone."), "muted")


def hint_message(hinted: Layout, variant: Variant, words: Words) -> Message:
    """The cards are named only where that is short. They are marked in any case."""
    if variant.is_superset:
        return Message(
            nphrase(
                "Look for a SuperSet that has the marked card.",
                "Look for a SuperSet that has the marked cards.",
                len(hinted),
            )
        )
    return Message(
        nphrase(
            "Look for a set that has this card: {cards:and}.",
            "Look for a set that has these cards: {cards:and}.",
            len(hinted),
            cards=[card_phrase(card, words) for card in hinted],
        )
    )


def summary(variant: Variant, found: int, seconds: float, hints: int, mistakes: int) -> Message:
    how = {
        "sets": variant.amount(found),
        "time": clock_text(seconds),
        "hints": nphrase("{count:n} hint", "{count:n} hints", hints),
        "mistakes": nphrase("{count:n} mistake", "{count:n} mistakes", mistakes),
    }
    text = phrase("Finished! {sets} in {time}, with {hints} and {mistakes}.", **how)
    if found > 1:
        text = phrase(
            "Finished! {sets} in {time}, {pace} seconds each, with {hints} and {mistakes}.",
            pace=decimal(seconds / found, 1),
            **how,
        )
    return Message(text, "good")
