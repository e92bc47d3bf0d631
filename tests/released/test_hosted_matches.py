"""Hosted matches that release fd0ea16 wrote. It showed these titles and scores."""

import json

import pytest

from puzzlelab.common.work import result_of
from puzzlelab.countdown.hosting.captions import captions, title
from puzzlelab.countdown.hosting.match import HostedMatch, SavedMatch
from puzzlelab.storage.upgrades import games_of_version_1
from puzzlelab.storage.values import typed
from support.release import RELEASED


def opened(name):
    old = json.loads((RELEASED / "fd0ea16_hosted_matches.json").read_text())[name]
    games = games_of_version_1({"countdown/play/host_match": json.dumps(json.dumps(old))}, [])
    match = HostedMatch()
    match.load(typed(games["hosted match", ""], SavedMatch))
    return match


@pytest.mark.parametrize(
    ("name", "heading", "totals"),
    [("endless", "Round 3", [10, 7]), ("list from round 3", "Round 4 of 4", [17, 10])],
)
def test_the_round_and_the_scores(name, heading, totals):
    match = opened(name)
    assert (title(match), match.seconds) == (heading, 45)
    assert [each.total for each in match.standings] == totals


def test_a_drawn_match_still_asks_for_its_large_tiles_and_keeps_its_level():
    match = opened("endless")
    dealt = result_of(match.dealing())
    assert captions(match).headline == "How many large tiles?"
    assert (sum(tile > 10 for tile in dealt.puzzle.tiles), dealt.level) == (3, 2)


def test_a_list_that_began_in_mid_match_goes_on_from_where_it_was():
    assert result_of(opened("list from round 3").dealing()).puzzle.target == 792
