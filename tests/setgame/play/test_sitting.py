import json
from itertools import combinations

import numpy as np
import pytest

from puzzlelab.common.clock import Clock
from puzzlelab.common.work import result_of
from puzzlelab.setgame import DECK, InputError, make_puzzle, parse_cards
from puzzlelab.setgame.cards import deck_of, find_sets, layout_text
from puzzlelab.setgame.play.deals import Deal, deal_puzzle
from puzzlelab.setgame.play.sitting import Sitting
from support.set_figures import SET_FREE_15

NO_SET = parse_cards(SET_FREE_15)
ONE_SET = parse_cards("1R@0 2R@0 3G@0 3R@0")


def sit(deal, now=lambda: 0.0):
    sitting = Sitting(deal, Clock(now))
    sitting.start()
    return sitting


def pick(sitting, cards):
    for card in cards:
        sitting.pick(card)


def move(sitting):
    if sets := sitting.table.sets_to_find:
        pick(sitting, sets[0])
    else:
        sitting.call_no_set()


def said(sitting):
    return str(sitting.message().text), sitting.message().tone


def test_a_wrong_pick_is_a_mistake_and_is_explained():
    sitting = sit(Deal.from_cards(ONE_SET, "puzzle"))
    pick(sitting, ONE_SET[:3])
    assert (sitting.mistakes, sitting.wrong, sitting.picked) == (1, ONE_SET[:3], ())
    assert said(sitting) == ("Not a set: two are red and one is green.", "error")
    sitting.pick(ONE_SET[0])
    assert (sitting.wrong, sitting.picked, sitting.can_redo) == ((), ONE_SET[:1], False)


def test_a_puzzle_that_has_sets_takes_no_call_of_no_set():
    sitting = sit(Deal.from_cards(ONE_SET, "puzzle"))
    sitting.call_no_set()
    assert (sitting.deal.may_hold_no_set, sitting.mistakes) == (False, 0)
    assert Deal.from_cards(NO_SET, "puzzle").may_hold_no_set


def test_the_second_hint_works_out_the_third_card():
    sitting = sit(Deal.from_cards(parse_cards("1R@0 1G@0 1P@0"), "puzzle"))
    sitting.hint()
    sitting.hint()
    assert said(sitting)[0] == (
        "Hint: work out the third card. Number: one and one, so one. "
        "Colour: red and green, so purple. Shading: solid and solid, so solid. "
        "Shape: an oval and an oval, so an oval."
    )


def test_a_false_call_of_no_set_is_a_mistake_and_deals_nothing():
    sitting = sit(deal := Deal("game", 1))
    sitting.call_no_set()
    assert (sitting.table, sitting.mistakes, sitting.can_undo) == (deal.table(), 1, False)
    assert said(sitting)[0].startswith("There is a set")


def test_a_true_call_of_no_set_deals_three():
    sitting = sit(Deal.from_cards(NO_SET[:12], "game"))
    sitting.call_no_set()
    assert (len(sitting.table.layout), sitting.mistakes) == (15, 0)
    assert said(sitting) == ("Right: there was no set. Here are three more cards.", "good")


def test_a_set_found_twice_is_no_mistake_and_no_score():
    sitting = sit(result_of(deal_puzzle(6, 1)))
    cards = sitting.table.sets_to_find[0]
    pick(sitting, cards + cards[::-1])
    assert said(sitting) == ("You have found that set already.", "error")
    assert (sitting.mistakes, sitting.wrong) == (0, ())
    assert (str(sitting.table.score), str(sitting.table.remaining)) == ("1 of 6", "5 sets to find")


def test_hints_come_a_card_at_a_time():
    sitting, hinted = sit(Deal.from_cards(ONE_SET, "puzzle")), []
    sitting.hint()
    assert said(sitting)[0] == "Hint: the marked card, one red solid oval, is in a set here."
    for _ in range(3):
        sitting.hint()
        hinted.append(layout_text(sitting.hinted))
    assert (hinted, sitting.hints) == (["1R@0 2R@0", "1R@0 2R@0 3R@0", "1R@0 2R@0 3R@0"], 3)


def test_the_hint_that_there_is_no_set_counts_once():
    sitting = sit(Deal.from_cards(NO_SET, "game"))
    sitting.hint()
    sitting.hint()
    assert (sitting.hints, sitting.hinted, said(sitting)[0]) == (1, (), "There is no set here.")


@pytest.mark.parametrize("act", [move, Sitting.undo, Sitting.redo])
def test_a_hint_ends_with_its_move(act):
    sitting = sit(Deal("game", 1))
    move(sitting)
    move(sitting)
    sitting.undo()
    sitting.hint()
    assert len(sitting.hinted) == 1
    act(sitting)
    assert (sitting.hinted, sitting.hints) == ((), 1)
    assert "Look for" not in said(sitting)[0]


def test_undo_puts_back_picks_and_then_moves():
    sitting = sit(Deal("game", 1))
    start = sitting.table
    move(sitting)
    after = sitting.table
    pick(sitting, after.layout[:2])
    sitting.undo()
    assert (sitting.picked, sitting.table) == (after.layout[:1], after)
    sitting.undo()
    sitting.undo()
    assert (sitting.table, sitting.can_undo) == (start, False)
    sitting.redo()
    assert (sitting.table, sitting.can_redo) == (after, False)


def test_nothing_can_be_done_while_the_cards_are_face_down():
    sitting = Sitting(Deal("game", 1))
    assert sitting.stage == "ready"
    sitting.start()
    move(sitting)
    move(sitting)
    sitting.undo()
    sitting.pause()
    before = sitting.to_json()
    for act in (move, Sitting.hint, Sitting.call_no_set, Sitting.undo, Sitting.redo):
        act(sitting)
        assert (sitting.stage, sitting.to_json()) == ("paused", before)


def test_the_summary_counts_only_the_time_in_play():
    time = [0.0]
    sitting = sit(result_of(deal_puzzle(4, 1)), lambda: time[0])
    pick(sitting, next(c for c in combinations(sitting.table.layout, 3) if not find_sets(c)))
    sitting.hint()
    sitting.hint()
    for now, act in ((30, Sitting.pause), (500, Sitting.start), *[(540, move)] * 4):
        time[0] = now
        act(sitting)
    time[0] = 900
    assert (sitting.stage, said(sitting)[0]) == (
        "over",
        "Finished! 4 sets, 17.5 seconds each, with 2 hints and 1 mistake.",
    )


@pytest.mark.parametrize(
    ("wanted", "cards", "mode", "on_table"),
    [
        ("game", 6, "game", 12),
        ("game", 15, "game", 15),
        ("game", 7, "puzzle", 7),
        ("five", 6, "game", 12),
        ("superset", 5, "superset", 8),
        ("beginner", 9, "puzzle", 9),
        ("puzzle", 21, "puzzle", 21),
    ],
)
def test_given_cards_begin_a_game_if_they_can(wanted, cards, mode, on_table):
    deal = Deal.from_cards(DECK[:cards], wanted)
    layout = deal.table().layout
    assert (deal.mode, layout[:cards], len(layout)) == (mode, DECK[:cards], on_table)


@pytest.mark.parametrize("cards", [2, 22])
def test_too_few_or_too_many_cards_are_refused(cards):
    with pytest.raises(InputError, match=f"from 3 to 21, not {cards}"):
        Deal.from_cards(DECK[:cards], "game")


def test_the_export_of_a_game_from_given_cards_repeats_all_of_it():
    sitting = sit(Deal.from_cards(NO_SET[:6], "game"))
    dealt = sitting.table
    move(sitting)
    report = sitting.report()
    exported = json.loads("".join(report.json()))
    assert exported["seed"] is None
    assert Deal.from_cards(parse_cards(exported["opening"]), exported["mode"]).table() == dealt
    assert report.columns[3:] == ("mode", "seed", "cards", "opening")
    assert Deal.from_cards(NO_SET[5::-1], "game").table().deck != dealt.deck


@pytest.mark.parametrize(
    "deal",
    [
        Deal("game", 0),
        Deal("beginner", 2**64 - 1),
        Deal("five", 1),
        Deal("superset", 1),
        Deal.from_cards(deck_of(5)[:7], "game"),
        Deal.from_cards(NO_SET, "game"),
        result_of(deal_puzzle(6, 0)),
    ],
)
def test_a_sitting_comes_back_from_json(deal):
    time = [0.0]
    sitting = sit(deal, lambda: time[0])
    assert Sitting.from_json(Sitting(deal).to_json()).stage == "ready"
    for _ in range(3):
        move(sitting)
    sitting.undo()
    sitting.call_no_set()
    sitting.hint()
    sitting.pick(sitting.table.layout[0])
    time[0] = 12.5
    opened = Sitting.from_json(json.loads(json.dumps(sitting.to_json())))
    assert opened.stage == "paused"
    for name in ("deal", "table", "picked", "hinted", "hints", "mistakes", "seconds"):
        assert getattr(opened, name) == getattr(sitting, name)
    opened.start()
    for each in (opened, sitting):
        each.redo()
    assert opened.table == sitting.table


@pytest.mark.parametrize(
    "damage",
    [
        {"moves": [""]},
        {"moves": ["1ROD 1G@0 3G@S"]},
        {"position": 1},
        {"mistakes": -1},
        {"deal": {"mode": "snap", "seed": 1, "opening": ""}},
    ],
)
def test_json_that_breaks_the_rules_is_refused(damage):
    with pytest.raises(InputError):
        Sitting.from_json(Sitting(Deal("game", 1)).to_json() | damage)


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int64, np.uint64])
def test_numpy_integers_make_the_same_puzzle(kind):
    puzzle = make_puzzle(kind(12), kind(5), seed=kind(0))
    assert (puzzle, type(puzzle.seed), puzzle.seed) == (make_puzzle(12, 5, seed=0), int, 0)


@pytest.mark.parametrize(
    ("mode", "deck", "table", "size"),
    [("beginner", 27, 9, 3), ("five", 243, 15, 3), ("superset", 81, 8, 4)],
)
def test_a_variant_is_played_to_its_end(mode, deck, table, size):
    sitting = sit(Deal(mode, 3))
    assert len(sitting.table.layout) == table
    while sitting.stage != "over":
        before = sitting.table
        move(sitting)
        left = len(before.layout) - size
        wanted = max(left, table) if before.sets_to_find else len(before.layout) + 3
        assert len(sitting.table.layout) == wanted or not sitting.table.deck
    taken = [card for group in sitting.table.found for card in group]
    assert (len(set(taken)) + len(sitting.table.layout), sitting.mistakes) == (deck, 0)
    assert len(taken) == size * len(sitting.table.found)


def test_a_superset_takes_four_picks_and_four_hints():
    cards = parse_cards("1R@0 2R@0 3R@0 1GOS")
    sitting = sit(Deal.from_cards(cards, "superset"))
    pick(sitting, cards[:3])
    assert (sitting.picked, sitting.table.found) == (cards[:3], ())
    sitting.pick(cards[3])
    assert (sitting.wrong, sitting.mistakes) == (cards, 1)
    assert said(sitting)[0].startswith("Not a SuperSet")
    for _ in range(5):
        sitting.hint()
    assert (sitting.hinted, sitting.hints) == (sitting.table.sets_to_find[0], 4)


@pytest.mark.parametrize("mode", ["beginner", "five", "superset"])
def test_a_variant_exports_what_its_rule_finds(mode):
    sitting = sit(Deal(mode, 1))
    report, size = sitting.report(), sitting.variant.set_size
    exported = json.loads("".join(report.json()))
    assert [" ".join(group) for group in exported["sets"]] == [
        layout_text(group) for group in sitting.table.sets_to_find
    ]
    assert (exported["mode"], exported["seed"], len(exported["sets"][0])) == (mode, 1, size)
    assert "mode seed cards" in " ".join(report.columns)
