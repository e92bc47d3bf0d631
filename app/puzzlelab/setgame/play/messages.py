"""What is said to a player."""

from dataclasses import dataclass
from typing import Literal

from puzzlelab.common.figures import decimal
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.setgame.cards import VARYING, Layout, Words
from puzzlelab.setgame.features import card_phrase, third_card_reasons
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
