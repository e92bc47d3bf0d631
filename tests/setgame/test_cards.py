from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlelab.setgame import DECK, InputError, find_sets, is_set, parse_cards, third_card
from puzzlelab.setgame.cards import completing_cards, layout_text
from puzzlelab.setgame.facts import deck_facts
from puzzlelab.setgame.features import card_phrase, check_features, not_a_set
from puzzlelab.setgame.notation import parse_sizes
from support.set_figures import SET_FREE_15

layouts = st.lists(st.sampled_from(DECK), unique=True, max_size=21)


def by_the_rule(cards):
    return len(set(cards)) == 3 and all(len(set(f)) != 2 for f in zip(*cards, strict=True))


def test_the_reference_examples():
    assert is_set(*parse_cards("3R=0 2R=S 1R=D"))
    assert not is_set(*parse_cards("3R=0 2R=S 1R@D"))
    assert str(third_card(*parse_cards("1G=D 1R@D"))) == "1POD"
    assert find_sets(parse_cards(SET_FREE_15)) == []


def test_one_card_three_times_is_no_set():
    assert not is_set(DECK[5], DECK[5], DECK[5])


@given(layouts)
def test_sets_are_those_of_the_rule_in_order_of_position(layout):
    assert find_sets(layout) == [cards for cards in combinations(layout, 3) if by_the_rule(cards)]


@given(layouts)
def test_a_card_completes_a_set_exactly_when_adding_it_makes_one(layout):
    before = len(find_sets(layout))
    adding = {
        card for card in DECK if card not in layout and len(find_sets([*layout, card])) > before
    }
    assert completing_cards(layout) == adding


def test_the_deck_has_its_known_counts():
    facts = deck_facts()
    assert (facts.cards, facts.sets, facts.sets_per_card) == (81, 1080, 40)
    assert facts.sets_by_differences == {1: 108, 2: 324, 3: 432, 4: 216}


@pytest.mark.parametrize(
    ("cards", "why"),
    [
        ("3R=0 2R=S 1R@D", "two are striped and one is solid"),
        ("1R@0 1G@S 2P@D", "two have one symbol and one has two"),
        ("1R@D 2R@D 3G@0", "two are red and one is green; two are diamonds and one is an oval"),
    ],
)
def test_a_wrong_pick_is_explained(cards, why):
    assert str(not_a_set(parse_cards(cards))) == f"Not a set: {why}."


def test_a_set_is_explained():
    reasons = [str(check.reason) for check in check_features(parse_cards("3R=0 2R=0 1R=0"))]
    assert reasons == ["all different", "all red", "all striped", "all ovals"]


def test_every_card_is_read_back_from_its_code_and_its_name():
    assert parse_cards(layout_text(DECK)) == DECK
    assert parse_cards(" ".join(card.name() for card in DECK)) == DECK
    assert [str(card_phrase(card)) for card in DECK] == [card.name() for card in DECK]


@pytest.mark.parametrize(
    "text",
    [
        "2GOD 1R@0",
        "2g0d,1r@o",
        "['2GOD', \"1R@0\"]",
        "\ufeff“2GOD”;\r\n1R@0\t\n",
        "two green open diamonds and 1 red solid oval.",
        "Diamond open GREEN 2\novals one red filled",
        "1. two green open diamonds\n2. 1R@0",
        "２ＧＯＤ\u00a01R@0",
    ],
)
def test_cards_are_read_as_people_write_them(text):
    assert layout_text(parse_cards(text)) == "2GOD 1R@0"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("1 PURPLE OBLONG SOLID", "1P@0"),
        ("purple-double-outline-capsule", "2PO0"),
        ("three red hatched waves", "3R=S"),
        ("2 green full pills", "2G@0"),
        ("a single violet blank rhombus", "1POD"),
        ("a pair of filled-in red peanuts", "2R@S"),
        ("3x green cross-hatched diamond shapes", "3G=D"),
        ("triple_lilac_lined_worm", "3P=S"),
        ("2/red/clear/ellipse", "2RO0"),
        ("deux carreaux verts rayés", "2G=D"),
    ],
)
def test_features_have_everyday_names(text, code):
    assert layout_text(parse_cards(text)) == code


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("4R=0", "'4R=0'.*number"),
        ("3X=0", "'3X=0'.*colour"),
        ("3R=0X", "'3R=0X' is not a card. Write one as"),
        ("3R=0WW", "'3R=0WW' is not a card. Write one as"),
        ("3R=0 3r=o", "3R=0.*twice"),
        ("two red open lozenges", "'lozenges' is not a card's shape, which must be an oval, a sq"),
        ("two red half filled ovals", "'half'"),
        (
            "two pink open ovals",
            "'pink' is not a card's colour, which must be red, green or purple",
        ),
        ("four red open ovals", "'four' is not a card's number, which must be one, two or three"),
        ("deux ovales bleus pleins", "'bleus' is not a card's colour"),
        ("two pink open stars", "'pink' is not a card. Write one as 3R=0"),
        ("two red ovals, 1R@0", "'two red ovals' has no shading"),
        ("two red one green open oval", "'two red' has no shading or shape"),
    ],
)
def test_a_bad_card_is_refused_by_name(text, named):
    with pytest.raises(InputError, match=named):
        parse_cards(text)


def test_sizes_are_read_as_lists_and_ranges():
    assert parse_sizes("15, 9 - 11;12 15") == (9, 10, 11, 12, 15)
    with pytest.raises(InputError, match="22"):
        parse_sizes("12,22")
