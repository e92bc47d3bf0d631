import json
from itertools import combinations

import numpy as np
import pytest

from puzzlelab.common.clock import Clock
from puzzlelab.common.work import result_of
from puzzlelab.setgame import DECK, InputError, make_puzzle, parse_cards
from puzzlelab.setgame.cards import deck_of, find_sets, layout_text
from puzzlelab.setgame.play.deals import Deal, deal_puzzle
from puzzlelab.setgame.play.game import SetGame
from puzzlelab.storage.values import DAMAGE
from support.set_figures import SET_FREE_15
from support.stored import as_json, from_json, reopened

NO_SET = parse_cards(SET_FREE_15)
ONE_SET = parse_cards("1R@0 2R@0 3G@0 3R@0")


def sit(deal, now=lambda: 0.0, calls=True):
    game = SetGame(deal, Clock(now))
    game.want_calls(calls)
    game.start()
    return game


def pick(game, cards):
    for card in cards:
        game.pick(card)


def move(game):
    if sets := game.table.sets_to_find:
        pick(game, sets[0])
    else:
        game.call_no_set()


def said(game):
    return str(game.message().text), game.message().tone


def test_a_wrong_pick_is_a_mistake_and_is_explained():
    game = sit(Deal.from_cards(ONE_SET, "puzzle"))
    pick(game, ONE_SET[:3])
    assert (game.mistakes, game.wrong, game.picked) == (1, ONE_SET[:3], ())
    assert said(game) == ("Not a set: two are red and one is green.", "error")
    game.pick(ONE_SET[0])
    assert (game.wrong, game.picked, game.can_redo) == ((), ONE_SET[:1], False)


def test_a_puzzle_that_has_sets_takes_no_call_of_no_set():
    game = sit(Deal.from_cards(ONE_SET, "puzzle"))
    game.call_no_set()
    assert (game.deal.may_hold_no_set, game.mistakes) == (False, 0)
    assert Deal.from_cards(NO_SET, "puzzle").may_hold_no_set


def test_the_second_hint_works_out_the_third_card():
    game = sit(Deal.from_cards(parse_cards("1R@0 1G@0 1P@0"), "puzzle"))
    game.hint()
    game.hint()
    assert said(game)[0] == (
        "Hint: work out the third card. Number: one and one, so one. "
        "Colour: red and green, so purple. Shading: solid and solid, so solid. "
        "Shape: an oval and an oval, so an oval."
    )


def test_a_false_call_of_no_set_is_a_mistake_and_deals_nothing():
    game = sit(deal := Deal("game", 1))
    game.call_no_set()
    assert (game.table, game.mistakes, game.can_undo) == (deal.table(), 1, False)
    assert said(game)[0].startswith("There is a set")


def test_a_true_call_of_no_set_deals_three():
    game = sit(Deal.from_cards(NO_SET[:12], "game"))
    game.call_no_set()
    assert (len(game.table.layout), game.mistakes) == (15, 0)
    assert said(game) == ("Right: there was no set. Here are three more cards.", "good")


def test_a_table_with_no_set_gets_more_cards_by_itself():
    game = sit(Deal.from_cards(NO_SET[:12], "game"), calls=False)
    assert said(game) == ("No set was on the table, so here are 3 more cards.", "")
    game.call_no_set()
    assert (len(game.table.layout), game.mistakes) == (15, 0)
    assert (game.can_undo, game.touched) == (False, False)


def test_undo_and_redo_take_a_set_together_with_the_cards_dealt_after_it():
    extra = 0
    for seed in range(6):
        game = sit(Deal("game", seed), calls=False)
        tables = [game.table]
        while True:
            pick(game, game.table.sets_to_find[0])
            if game.stage == "over":
                break
            if len(game.table.layout) > len(tables[-1].layout):
                extra += 1
                assert said(game)[0].startswith("A set! No set was on the table, so here are ")
            tables.append(game.table)
            game.undo()
            assert game.table == tables[-2]
            game.redo()
            assert game.table == tables[-1]
        assert reopened(game).table == game.table
    assert extra


def test_a_set_found_twice_is_no_mistake_and_no_score():
    game = sit(result_of(deal_puzzle(6, 1)))
    cards = game.table.sets_to_find[0]
    pick(game, cards + cards[::-1])
    assert said(game) == ("You have found that set already.", "error")
    assert (game.mistakes, game.wrong) == (0, ())
    assert (str(game.table.score), str(game.table.remaining)) == ("1 of 6", "5 sets to find")


def test_hints_come_a_card_at_a_time():
    game, hinted = sit(Deal.from_cards(ONE_SET, "puzzle")), []
    game.hint()
    assert said(game)[0] == "Hint: the marked card, one red solid oval, is in a set here."
    for _ in range(3):
        game.hint()
        hinted.append(layout_text(game.hinted))
    assert (hinted, game.hints) == (["1R@0 2R@0", "1R@0 2R@0 3R@0", "1R@0 2R@0 3R@0"], 3)


def test_the_hint_that_there_is_no_set_counts_once():
    game = sit(Deal.from_cards(NO_SET, "game"))
    game.hint()
    game.hint()
    assert (game.hints, game.hinted, said(game)[0]) == (1, (), "There is no set here.")


@pytest.mark.parametrize("act", [move, SetGame.undo, SetGame.redo])
def test_a_hint_ends_with_its_move(act):
    game = sit(Deal("game", 1))
    move(game)
    move(game)
    game.undo()
    game.hint()
    assert len(game.hinted) == 1
    act(game)
    assert (game.hinted, game.hints) == ((), 1)
    assert "Look for" not in said(game)[0]


def test_undo_puts_back_picks_and_then_moves():
    game = sit(Deal("game", 1))
    start = game.table
    move(game)
    after = game.table
    pick(game, after.layout[:2])
    game.undo()
    assert (game.picked, game.table) == (after.layout[:1], after)
    game.undo()
    game.undo()
    assert (game.table, game.can_undo) == (start, False)
    game.redo()
    assert (game.table, game.can_redo) == (after, False)


def test_nothing_can_be_done_while_the_cards_are_face_down():
    game = SetGame(Deal("game", 1))
    assert game.stage == "ready"
    game.start()
    move(game)
    move(game)
    game.undo()
    game.pause()
    before = as_json(game)
    for act in (move, SetGame.hint, SetGame.call_no_set, SetGame.undo, SetGame.redo):
        act(game)
        assert (game.stage, as_json(game)) == ("paused", before)


def test_the_summary_counts_only_the_time_in_play():
    time = [0.0]
    game = sit(result_of(deal_puzzle(4, 1)), lambda: time[0])
    pick(game, next(c for c in combinations(game.table.layout, 3) if not find_sets(c)))
    game.hint()
    game.hint()
    for now, act in ((30, SetGame.pause), (500, SetGame.start), *[(540, move)] * 4):
        time[0] = now
        act(game)
    time[0] = 900
    assert (game.stage, said(game)[0]) == (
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
    game = sit(Deal.from_cards(NO_SET[:6], "game"))
    dealt = game.table
    move(game)
    report = game.report()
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
def test_a_game_comes_back_from_json(deal):
    time = [0.0]
    game = sit(deal, lambda: time[0])
    for _ in range(3):
        move(game)
    game.undo()
    game.call_no_set()
    game.hint()
    game.pick(game.table.layout[0])
    time[0] = 12.5
    opened = reopened(game)
    assert opened.stage == "paused"
    for name in ("deal", "table", "picked", "hinted", "hints", "mistakes", "seconds"):
        assert getattr(opened, name) == getattr(game, name)
    opened.want_calls(True)
    opened.start()
    for each in (opened, game):
        each.redo()
    assert opened.table == game.table


@pytest.mark.parametrize(
    "damage",
    [
        {"moves": [["", [0, 0, 0]]]},
        {"moves": [["1ROD 1G@0 3G@S", [0, 0, 0]]]},
        {"position": 1},
        {"spent": [0, 0, -1]},
        {"deal": {"mode": "snap", "seed": 1, "opening": ""}},
    ],
)
def test_json_that_breaks_the_rules_is_refused(damage):
    with pytest.raises(DAMAGE):
        from_json(SetGame, as_json(SetGame(Deal("game", 1))) | damage)


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int64, np.uint64])
def test_numpy_integers_make_the_same_puzzle(kind):
    puzzle = make_puzzle(kind(12), kind(5), seed=kind(0))
    assert (puzzle, type(puzzle.seed), puzzle.seed) == (make_puzzle(12, 5, seed=0), int, 0)


@pytest.mark.parametrize(
    ("mode", "deck", "table", "size"),
    [("beginner", 27, 9, 3), ("five", 243, 15, 3), ("superset", 81, 8, 4)],
)
def test_a_variant_is_played_to_its_end(mode, deck, table, size):
    game = sit(Deal(mode, 3))
    assert len(game.table.layout) == table
    while game.stage != "over":
        before = game.table
        move(game)
        left = len(before.layout) - size
        wanted = max(left, table) if before.sets_to_find else len(before.layout) + 3
        assert len(game.table.layout) == wanted or not game.table.deck
    taken = [card for group in game.table.found for card in group]
    assert (len(set(taken)) + len(game.table.layout), game.mistakes) == (deck, 0)
    assert len(taken) == size * len(game.table.found)


def test_a_superset_takes_four_picks_and_four_hints():
    cards = parse_cards("1R@0 2R@0 3R@0 1GOS")
    game = sit(Deal.from_cards(cards, "superset"))
    pick(game, cards[:3])
    assert (game.picked, game.table.found) == (cards[:3], ())
    game.pick(cards[3])
    assert (game.wrong, game.mistakes) == (cards, 1)
    assert said(game)[0].startswith("Not a SuperSet")
    for _ in range(5):
        game.hint()
    assert (game.hinted, game.hints) == (game.table.sets_to_find[0], 4)


@pytest.mark.parametrize("mode", ["beginner", "five", "superset"])
def test_a_variant_exports_what_its_rule_finds(mode):
    game = sit(Deal(mode, 1))
    report, size = game.report(), game.variant.set_size
    exported = json.loads("".join(report.json()))
    assert [" ".join(group) for group in exported["sets"]] == [
        layout_text(group) for group in game.table.sets_to_find
    ]
    assert (exported["mode"], exported["seed"], len(exported["sets"][0])) == (mode, 1, size)
    assert "mode seed cards" in " ".join(report.columns)
