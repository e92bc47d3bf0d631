from dataclasses import replace

from puzzlelab.common.clock import Clock
from puzzlelab.common.work import result_of
from puzzlelab.countdown.play.coach import next_hint
from puzzlelab.countdown.play.match import Match, MatchSetup, Mode
from puzzlelab.countdown.play.records import entry_of, match_standing
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.countdown.rounds.round import prepare_round
from support.histories import new_history

NEAR_MULTIPLE = Puzzle((100, 8, 5, 3, 1, 1), 792)


def begun(puzzle, now=(0,)):
    match = Match(MatchSetup())
    match.lay_out(replace(result_of(prepare_round(puzzle)), seed=1), Clock(lambda: now[0])).go_on()
    return match, match.attempt


def test_an_entry_has_the_moves_that_stood_with_their_times():
    now = [0]
    match, attempt = begun(NEAR_MULTIPLE, now)
    for now[0], text in enumerate(("100 + 8", "100 × 8", "100 × 8; 800 −", "100 × 8; 800 − 5"), 1):
        attempt.working.write(text)
    now[0] = 10
    attempt.take_hint(result_of(next_hint(NEAR_MULTIPLE, "")), "")
    now[0] = 45
    attempt.go_on("795")
    attempt.go_on()
    entry = entry_of(match, attempt, new_history())
    assert entry.moves == (("100 * 8", 2), ("800 - 5", 4), ("hint", 10), ("declare 795", 30))
    assert (entry.outcome, entry.points, entry.seconds, entry.hints) == ("missed", 7, 30, 1)
    assert (entry.results, entry.details["technique"]) == ({}, "near-multiple")


def test_a_match_without_a_point_sets_no_record():
    history, match = new_history(), Match(MatchSetup(), Mode.MATCH)
    for seed in range(5):
        attempt = match.lay_out(result_of(match.next_round(seed)))
        attempt.go_on()
        attempt.give_up()
        history.record(entry_of(match, attempt, history))
    assert match.over
    assert match_standing(match, history) is None
