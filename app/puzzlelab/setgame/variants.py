"""A *variant* is the game with another deck, table size or rule, and answers for itself.

Under the rule `superset` the thing to find is a *SuperSet*: four cards that split into two pairs
with the same third card, the *missing card*. Wherever code says "set" of a variant, it means
whichever its rule asks for.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from puzzlelab.common.errors import check_range, one_of
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.setgame import cards
from puzzlelab.setgame.cards import USUAL_FEATURES, VARYING, WORDS, Card, Group, Layout, Words
from puzzlelab.setgame.features import (
    FEATURE_WORDS,
    FeatureCheck,
    card_phrase,
    check_features,
    not_a_set,
)

Rule = Literal["set", "superset"]
RULES: tuple[Rule, ...] = ("set", "superset")
FEATURE_COUNTS = tuple(VARYING)
EXTRA_CARDS = 3
"""Dealt when the table holds no set."""

_USUAL_TABLES = {"set": {2: 4, 3: 9, 4: 12, 5: 15}, "superset": {2: 4, 3: 6, 4: 8, 5: 10}}
_MOST_CARDS = {"set": {2: 9, 3: 27, 4: 21, 5: 46}, "superset": {2: 9, 3: 27, 4: 21, 5: 21}}
_SET_FREE_BOUNDS = {"set": {2: 4, 3: 9, 4: 20, 5: 45}, "superset": {2: 4, 3: 6, 4: 9, 5: 16}}
"""For sets, OEIS A090245. The 16 for SuperSets is only a bound. Take cards as vectors modulo 3: if
n hold no SuperSet, their n(n − 1) differences are distinct, except that the six within a set take
two values. No two such sets share a card, so n(n − 1) − 4⌊n/3⌋ is at most 242."""


@dataclass(frozen=True, init=False)
class Variant:
    features: int
    rule: Rule
    table: int
    """The cards that a game starts with, and fills up to."""

    def __init__(
        self, features: int = USUAL_FEATURES, rule: str = "set", table: int | None = None
    ) -> None:
        """With no table size, it has the usual one for its deck and rule."""
        vars(self).update(features=features, rule=rule, table=table)
        self.__post_init__()

    def __post_init__(self) -> None:
        """The checks are here because reading a stored variant does not call `__init__`."""
        object.__setattr__(self, "features", cards.check_feature_count(self.features))
        object.__setattr__(self, "rule", one_of(phrase("The rule"), self.rule, RULES))
        table, sizes = self.usual_table if self.table is None else self.table, self.table_sizes
        table = check_range(phrase("The table size"), table, sizes[0], sizes[-1])
        object.__setattr__(self, "table", table)

    @property
    def record(self) -> dict[str, Any]:
        """Its keys in an export or a stored experiment. The usual game goes without saying."""
        return {} if self == USUAL else asdict(self)

    @classmethod
    def in_record(cls, record: Mapping[str, Any]) -> "Variant":
        features, rule = record.get("features", USUAL.features), record.get("rule", USUAL.rule)
        return cls(features, rule, record.get("table"))

    # Its deck and its limits

    @property
    def deck(self) -> Layout:
        return cards.deck_of(self.features)

    @property
    def is_superset(self) -> bool:
        return self.rule == "superset"

    @property
    def has_usual_sets(self) -> bool:
        """Whether it differs from the usual game in its table size at most."""
        return self.features == USUAL_FEATURES and not self.is_superset

    @property
    def set_size(self) -> int:
        return 4 if self.is_superset else 3

    @property
    def usual_table(self) -> int:
        return _USUAL_TABLES[self.rule][self.features]

    @property
    def most_cards(self) -> int:
        """The largest layout that can be asked for. A game may grow a little past it."""
        return _MOST_CARDS[self.rule][self.features]

    @property
    def table_sizes(self) -> range:
        """A game leaves at least one card in the deck, or it would have nothing to tally."""
        return range(self.set_size, min(self.most_cards + 1, len(self.deck)))

    @property
    def set_free_bound(self) -> int:
        """Any more cards than this hold a set."""
        return _SET_FREE_BOUNDS[self.rule][self.features]

    @property
    def widest_table(self) -> int:
        """No game's table ever has more cards."""
        return max(self.table, self.set_free_bound + EXTRA_CARDS)

    # Its rule

    def find_sets(self, layout: Sequence[Card]) -> list[Group]:
        """Every set or SuperSet in the layout, in lexicographic order of position."""
        return cards.find_supersets(layout) if self.is_superset else [*cards.find_sets(layout)]

    def is_set(self, group: Sequence[Card]) -> bool:
        return len(group) == self.set_size and bool(self.find_sets(group))

    def missing_card(self, group: Sequence[Card]) -> Card | None:
        """The third card of both pairs of a SuperSet. Anything else has none."""
        pairs = cards.superset_pairs(group)
        return cards.third_card(*pairs[0]) if pairs else None

    def cards_to_deal(self, on_table: int, *, took_a_set: bool) -> int:
        """How many are dealt after a turn that leaves this many, if the deck has enough."""
        return max(0, self.table - on_table) if took_a_set else EXTRA_CARDS

    # In words

    @property
    def name(self) -> Phrase:
        """Its deck and rule: 'Set with 5 features'."""
        if self.is_superset:
            return phrase("SuperSet with {features} features", features=self.features)
        return phrase("Set with {features} features", features=self.features)

    @property
    def title(self) -> Phrase:
        """'Set, 5 features, 15 cards'."""
        said = {"features": self.features, "table": self.table}
        if self.is_superset:
            return phrase("SuperSet, {features} features, {table} cards", **said)
        return phrase("Set, {features} features, {table} cards", **said)

    @property
    def definition(self) -> Phrase:
        if self.is_superset:
            return phrase(
                "Four cards are a SuperSet when they split into two pairs that need the same "
                "third card to make a set. That card need not be on the table."
            )
        return phrase(
            "Three cards are a set when each of {features:and} is all the same or all different.",
            features=[FEATURE_WORDS[feature] for feature in VARYING[self.features]],
        )

    def amount(self, count: int) -> Phrase:
        if self.is_superset:
            return nphrase("{count:n} SuperSet", "{count:n} SuperSets", count)
        return nphrase("{count:n} set", "{count:n} sets", count)

    def check_features(self, three: Sequence[Card], words: Words = WORDS) -> list[FeatureCheck]:
        """Why three cards are a set, or are not, in each feature that varies in this deck."""
        checks = check_features(three, words)
        return [checks[feature] for feature in VARYING[self.features]]

    def verdict(self, group: Sequence[Card], words: Words = WORDS) -> Phrase:
        """Why `set_size` different cards are what the rule asks for, or are not."""
        if missing := self.missing_card(group):
            card = card_phrase(missing, words)
            return phrase("A SuperSet: both pairs make a set with {card}.", card=card)
        if self.is_superset:
            return phrase(
                "Not a SuperSet: however they are paired, the pairs need different third cards."
            )
        if self.is_set(group):
            return phrase("A set: each feature is all the same or all different.")
        return not_a_set(group, words)


USUAL = Variant()
