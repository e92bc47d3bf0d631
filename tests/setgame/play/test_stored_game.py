"""No two counts here are equal, so none can stand in for another."""

from puzzlelab.common.clock import Clock
from puzzlelab.setgame.play.deals import Deal
from puzzlelab.setgame.play.game import SetGame
from support.stored import as_json, from_json


def test_each_count_is_stored_and_read_under_its_own_name():
    time = [0.0]
    game = SetGame(Deal("game", 1), Clock(lambda: time[0]))
    game.want_calls(True)
    game.start()
    for _ in range(5):
        game.call_no_set()
    for _ in range(2):
        game.hint()
    for card in game.table.sets_to_find[0]:
        game.pick(card)
    for _ in range(2):
        game.hint()
    time[0] = 7.25
    stored = as_json(game)
    counts = {"position": 1, "hinted": 2, "spent": [7250, 4, 5]}
    assert {name: stored[name] for name in counts} == counts
    opened = from_json(SetGame, stored)
    assert (len(opened.table.found), len(opened.hinted)) == (1, 2)
    assert (opened.hints, opened.mistakes, opened.seconds) == (4, 5, 7.25)
