"""Each report of a simulation, against its games and deals counted again by hand."""

import csv
import json
from collections import Counter

import pytest

from puzzlelab.common.work import result_of
from puzzlelab.setgame import find_sets, reports, simulate
from puzzlelab.setgame.simulation.replay import PICKS, shuffled_deck
from support.studies import SEED, twelves

GAMES = 40


@pytest.fixture(scope="module")
def games():
    return [result_of(simulate("game", GAMES, seed=SEED, pick=pick)) for pick in PICKS]


def rows(report):
    """As JSON has them, which the CSV must repeat."""
    records = json.loads("".join(report.json()))["rows"]
    as_text = [{key: str(value) for key, value in record.items()} for record in records]
    assert list(csv.DictReader(report.csv())) == as_text
    return records


def test_turns_tell_cards_just_dealt_from_those_left_by_fifteen(games):
    expected = Counter()
    for pick in PICKS:
        for (turn, before, no_set), layouts in twelves(GAMES, pick)[0].items():
            expected[pick, turn, "shrunk" if before == 15 else "dealt", no_set] += layouts
    reported = Counter()
    for row in rows(reports.turns_report(SEED, games)):
        assert (row["seed"], row["games"]) == (SEED, GAMES)
        reported[row["pick"], row["turn"], row["origin"], False] = row["sets"]
        reported[row["pick"], row["turn"], row["origin"], True] = row["no_sets"]
    assert +reported == expected


def test_endings_are_by_the_cards_left(games):
    assert [
        (row["pick"], row["cards_left"], row["endings"])
        for row in rows(reports.endings_report(SEED, games))
    ] == [(pick, n, twelves(GAMES, pick)[1][n]) for pick in PICKS for n in range(0, 22, 3)]


def test_tallies_come_with_their_ratio_interval_and_exact_value(games):
    deals = result_of(simulate("opening", 500, seed=SEED))
    none = sum(not find_sets(shuffled_deck(SEED, deal)[:12]) for deal in range(500))
    report = json.loads("".join(reports.simulation_report(SEED, [deals, games[1]]).json()))
    opening, game = report["experiments"]
    twelve, fifteen = opening["rows"]
    assert (twelve["size"], twelve["sets"], twelve["no_sets"]) == (12, 500 - none, none)
    assert twelve["low"] < twelve["ratio"] == (500 - none) / none < twelve["high"]
    assert (round(twelve["exact"], 3), fifteen["ratio"], fifteen["high"]) == (29.958, None, None)
    met, endings = twelves(GAMES, "random")
    assert (game["pick"], game["trials"], game["extra_turns"]) == ("random", GAMES, 0)
    assert game["rows"][0]["no_sets"] == sum(n for (*_, no_set), n in met.items() if no_set)
    assert {int(left): n for left, n in game["cards_left"].items() if n} == endings
