import copy
import csv
import math
import pickle
import re
from itertools import combinations, permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlelab import setgame
from puzzlelab.setgame import DECK, InputError, Result, parse_cards, reports
from puzzlelab.setgame.cards import BorderedCard, deck_of, layout_text
from puzzlelab.setgame.facts import deck_facts
from puzzlelab.setgame.features import DEFINITION, card_phrase
from puzzlelab.setgame.simulation.experiments import GameExperiment, TableSizeExperiment
from puzzlelab.setgame.simulation.runs import run
from puzzlelab.setgame.variants import FEATURE_COUNTS, RULES, USUAL, Variant
from puzzlelab.storage.values import plain, typed

VARIANTS = [Variant(features, rule) for features in FEATURE_COUNTS for rule in RULES]


def is_line(cards):
    return all(len(set(values)) != 2 for values in zip(*cards, strict=True))


def completions(variant, a, b):
    return {card for card in variant.deck if is_line((a, b, card))}


def by_the_rule(variant, cards):
    if not variant.is_superset:
        return is_line(cards)
    return any(
        all((w + x - y - z) % 3 == 0 for w, x, y, z in zip(*order, strict=True))
        for order in permutations(cards)
    )


@given(st.data())
def test_sets_are_those_of_the_rule_in_order_of_position(data):
    variant = data.draw(st.sampled_from(VARIANTS))
    layout = data.draw(st.lists(st.sampled_from(variant.deck), unique=True, max_size=8))
    groups = list(combinations(layout, variant.set_size))
    wanted = [group for group in groups if by_the_rule(variant, group)]
    assert variant.find_sets(layout) == wanted == list(filter(variant.is_set, groups))


def test_a_superset_is_explained_by_its_missing_card():
    variant, cards = Variant(rule="superset"), parse_cards("1R@0 3G@0 2R@0 3P@0")
    missing = variant.missing_card(cards)
    assert {missing} == completions(variant, *cards[::2]) == completions(variant, *cards[1::2])
    assert str(variant.verdict(cards)).endswith("a set with three red solid ovals.")
    wrong = parse_cards("1R@0 3G@0 2R@0 3P@S")
    assert variant.missing_card(wrong) is None
    assert str(variant.verdict(wrong)).startswith("Not a SuperSet")
    assert not variant.is_set([*cards[:2], *cards[:2]])
    assert not variant.is_set(parse_cards("1R@0 2R@0 3R@0"))


def test_only_the_features_that_vary_are_explained():
    def explained(features, text):
        checks = Variant(features).check_features(parse_cards(text, features=features))
        return {str(check.title): str(check.reason) for check in checks}

    assert explained(2, "1R 2R 3R") == {"Number": "all different", "Colour": "all red"}
    assert list(explained(3, "1R0 2RS 3RD")) == ["Number", "Colour", "Shape"]
    assert explained(5, "1R@0W 2R@0W 3R@0W")["Border"] == "all wavy"
    verdict = Variant(5).verdict(parse_cards("1R@0W 2R@0P 3R@0W", features=5))
    assert str(verdict) == "Not a set: two have a wavy border and one has a plain one."
    assert str(USUAL.definition) == str(DEFINITION)
    assert "each of number, colour and shape is" in str(Variant(3).definition)


@pytest.mark.parametrize("features", FEATURE_COUNTS)
def test_every_card_is_read_back_from_its_code_and_its_name(features):
    deck = deck_of(features)
    assert len(set(deck)) == 3**features
    assert features == 5 or set(deck) <= set(DECK)
    assert parse_cards(layout_text(deck), features=features) == deck
    names = [str(card_phrase(card)) for card in deck]
    assert names == [card.name() for card in deck]
    assert parse_cards(" ".join(names[-81:]), features=features) == deck[-81:]


@pytest.mark.parametrize(
    ("features", "text", "codes"),
    [
        (2, "2g, three purple, 1R@0", "2G@0 3P@0 1R@0"),
        (3, "2GD 1ro two red ovals one solid green diamond", "2G@D 1R@0 2R@0 1G@D"),
        (5, "2g0dw; Dotted border 1 red solid oval", "2GODW 1R@0D"),
    ],
)
def test_other_decks_are_read_as_people_write_them(features, text, codes):
    assert layout_text(parse_cards(text, features=features)) == codes


@pytest.mark.parametrize(
    ("features", "text", "cause"),
    [
        (2, "1R@S", "solid ovals, and '1R@S' is not"),
        (3, "one red open oval", "solid, and 'one red open oval' is not"),
        (3, "1R@", "its shape must be 0, S or D"),
        (4, "1R@0W", "'1R@0W' has a border"),
        (4, "1R0", "'1R0' is not a card. Write one as 3R=0 or 'three red striped ovals'"),
        (5, "1R@0", "'1R@0' has no border"),
        (5, "1R@0X", "its border must be P, D or W"),
        (6, "1R@0", "features must be from 2 to 5"),
    ],
)
def test_a_card_of_another_deck_is_refused(features, text, cause):
    with pytest.raises(InputError, match=cause):
        parse_cards(text, features=features)


def test_a_bordered_card_is_a_whole_value():
    card = BorderedCard(2, 0, 2, 0, border=2)
    assert (card, card.face, card.border) == ((2, 0, 2, 0, 2), (2, 0, 2, 0), 2)
    assert card.name() == "three red striped ovals with a wavy border"
    assert repr(card) == "BorderedCard(number=2, colour=0, shading=2, shape=0, border=2)"
    assert str(card._replace(border=0, shape=1)) == "3R=SP"
    assert pickle.loads(pickle.dumps(card)) == copy.deepcopy(card) == card
    with pytest.raises(InputError):
        card._replace(border=3)


@pytest.mark.parametrize("variant", [*VARIANTS, Variant(5, "set", 46)], ids=str)
def test_a_variant_comes_back_from_json(variant):
    assert typed(plain(variant), Variant) == variant


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ((1,), "features must be from 2 to 5"),
        ((True,), "whole number"),
        ((4, "ultra"), "set or superset, not 'ultra'"),
        ((4, "superset", 3), "table size must be from 4 to 21"),
        ((2, "set", 9), "table size must be from 3 to 8"),
        ((4, "set", 0), "table size"),
    ],
)
def test_a_variant_that_cannot_be_played_is_refused(given, cause):
    with pytest.raises(InputError, match=cause):
        Variant(*given)


def test_the_public_functions_take_a_variants_cards_however_they_are_given():
    assert setgame.deck() == DECK
    assert str(setgame.third_card("1R0", (1, 1, 1), features=3)) == "3P@D"
    assert str(setgame.third_card((0, 0, 0, 0, 0), "2R@0D", features=5)) == "3R@0W"
    assert setgame.is_set((0, 0), (1, 0, 0, 0), DECK[54], features=2)
    four = ["1R@0", "3G@0", "2R@0", "3P@0"]
    assert setgame.is_set(*four, rule="superset")
    assert setgame.find_sets(four, rule="superset") == [parse_cards(four)]
    assert (str(setgame.missing_card(four)), setgame.missing_card(four[:3])) == ("3R@0", None)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: setgame.is_set(*DECK[:3], rule="superset"), "takes four"),
        (lambda: setgame.is_set(*DECK[:4]), "takes three"),
        (lambda: setgame.find_sets(DECK, features=3), "solid"),
        (lambda: setgame.find_sets(DECK, features=5), "no border"),
        (lambda: setgame.find_sets(setgame.deck(5)), "has a border"),
        (lambda: setgame.third_card((0, 0, 0), (1, 1, 1)), "not one card"),
    ],
)
def test_the_public_functions_refuse_the_cards_of_another_variant(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_reports_of_games_say_which_variant_they_are_of():
    variant = Variant(3, table=6)
    starts = [
        Result.start(kind("random", variant), 1) for kind in (GameExperiment, TableSizeExperiment)
    ]
    game, by_table = setgame.result_of(run(starts, [50, 50], 1))
    turns, endings = reports.turns_report(1, [game]), reports.endings_report(1, [game])
    sizes = reports.by_table_report(by_table)
    for report in (turns, endings, sizes):
        for row in csv.DictReader(report.csv()):
            assert (row["features"], row["rule"], row["table"]) == ("3", "set", "6")
    assert sum(row["no_sets"] for row in turns.records()) == game.tally(6).no_sets
    assert sum(row["endings"] for row in endings.records()) == 50
    six = {row["met"]: row for row in sizes.records() if row["size"] == 6}
    assert six["in play"]["no_sets"] == game.tally(6).no_sets
    assert six["fresh"]["exact"] == pytest.approx(math.comb(27, 6) / 107406 - 1)


def test_the_limits_in_the_manual_are_the_variants():
    page = (Path(__file__).parents[2] / "docs" / "set-rules.md").read_text()
    for each in VARIANTS:
        (row,) = re.findall(rf"\| {each.features} \| `{each.rule}` \|(.* to .*)", page)
        assert list(map(int, re.findall(r"\d+", row.replace(",", "")))) == [
            deck_facts(each).sets,
            each.set_free_bound,
            each.table,
            each.table_sizes[0],
            each.table_sizes[-1],
            each.most_cards,
        ]
