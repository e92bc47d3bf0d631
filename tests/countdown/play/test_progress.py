from datetime import date

from puzzlelab.common.clock import Clock
from puzzlelab.common.work import result_of
from puzzlelab.countdown import Technique
from puzzlelab.countdown.play.coach import next_hint
from puzzlelab.countdown.play.match import Match, Mode, Setup
from puzzlelab.countdown.play.progress import entry_of, match_standing, practising, progress_of
from puzzlelab.countdown.play.rounds import Game, prepare_round
from puzzlelab.countdown.play.selection import Selection
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.storage.history.store import PlayHistory

NEAR_MULTIPLE = Puzzle((100, 8, 5, 3, 1, 1), 792)
FACTORS = Puzzle((7, 8, 10, 1, 1, 2), 560)
HOPELESS = Puzzle((1, 1, 2, 2, 3, 3), 500)


def begun(puzzle, now=(0,)):
    match = Match(Setup())
    match.lay_out(result_of(prepare_round(puzzle, 1)), Clock(lambda: now[0])).go_on()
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
    entry = entry_of(match, attempt, PlayHistory())
    assert entry.moves == (("100 * 8", 2), ("800 - 5", 4), ("hint", 10), ("declare 795", 30))
    assert (entry.outcome, entry.points, entry.seconds, entry.hints) == ("missed", 7, 30, 1)
    assert (entry.measure, entry.results, entry.details["technique"]) == (0, {}, "near-multiple")


def test_the_weakest_spot_needs_more_than_one_miss():
    history = PlayHistory()
    rounds = [(FACTORS, False), (HOPELESS, False), (NEAR_MULTIPLE, True)]
    for puzzle, solved in rounds + 5 * [(NEAR_MULTIPLE, False)]:
        match, attempt = begun(puzzle)
        attempt.working.write(str(attempt.round.easiest))
        attempt.go_on() if solved else attempt.give_up()
        history.record(entry_of(match, attempt, history))
    progress = progress_of(history, date(2026, 3, 1))
    assert [[f"{s.label}: {s.figure}" for s in each.spots] for each in progress.breakdowns] == [
        ["Near multiple: 1 of 6", "Factors: 0 of 1"],
        ["0 large: 0 of 1", "1 large: 1 of 6"],
    ]
    assert progress.weakest.key == Selection(technique=Technique.NEAR_MULTIPLE)
    assert [entry.puzzle for entry in progress.missed] == [str(NEAR_MULTIPLE), str(FACTORS)]


def test_the_plot_has_the_share_of_the_points_that_could_be_won():
    history, out_of_reach = PlayHistory(), Puzzle((100, 4), 403)
    for puzzle, working in ((NEAR_MULTIPLE, "100 × 8 − 5"), (out_of_reach, "100 × 4")):
        match, attempt = begun(puzzle)
        attempt.working.write(working)
        attempt.go_on()
        assert attempt.points == 7
        history.record(entry_of(match, attempt, history))
    assert progress_of(history, date(2026, 3, 1)).trend.y == [0.7, 1]


def test_a_match_without_a_point_sets_no_record():
    history, match = PlayHistory(), Match(Setup(), Mode.FIVE)
    for seed in range(5):
        attempt = match.lay_out(result_of(match.next_round(seed)))
        attempt.go_on()
        attempt.give_up()
        history.record(entry_of(match, attempt, history))
    assert match.over
    assert match_standing(match, history) is None


def test_practice_with_other_tiles_keeps_a_level_but_not_a_drill():
    level, drill = Selection(level=2), Selection(technique=Technique.TRICK_937)
    assert practising(Setup(selection=level), Game.NO_LARGE) == Setup(Game.NO_LARGE, level)
    assert practising(Setup(Game.FOUR_LARGE, drill), Game.FOUR_LARGE) == Setup(Game.FOUR_LARGE)
