"""No two counts here are equal, so none can stand in for another."""

import json

from puzzlelab.common.clock import Clock
from puzzlelab.setgame.play.deals import Deal
from puzzlelab.setgame.play.sitting import Sitting


def test_each_count_is_stored_and_read_under_its_own_name():
    time = [0.0]
    sitting = Sitting(Deal("game", 1), Clock(lambda: time[0]))
    sitting.start()
    for _ in range(5):
        sitting.call_no_set()
    for _ in range(2):
        sitting.hint()
    for card in sitting.table.sets_to_find[0]:
        sitting.pick(card)
    for _ in range(2):
        sitting.hint()
    time[0] = 7.25
    stored = json.loads(json.dumps(sitting.to_json()))
    counts = {"position": 1, "hinted": 2, "hints": 4, "mistakes": 5, "milliseconds": 7250}
    assert {name: stored[name] for name in counts} == counts
    opened = Sitting.from_json(stored)
    assert (len(opened.table.found), len(opened.hinted)) == (1, 2)
    assert (opened.hints, opened.mistakes, opened.seconds) == (4, 5, 7.25)
