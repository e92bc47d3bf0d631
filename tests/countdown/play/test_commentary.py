"""What a player reads during a match and at its end."""

from datetime import date, timedelta

import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.common.work import result_of
from puzzlelab.countdown.expression import pretty
from puzzlelab.countdown.play import commentary, records
from puzzlelab.countdown.play.coach import next_hint
from puzzlelab.countdown.play.match import Match, MatchSetup, Mode
from puzzlelab.countdown.play.matches import MatchesByMode
from puzzlelab.countdown.play.rating import round_rating
from puzzlelab.countdown.play.summary import rounds_report, summary_of
from puzzlelab.countdown.puzzle import GAME_24, Puzzle, Rules
from puzzlelab.countdown.rounds.game import preset
from puzzlelab.countdown.rounds.source import Playlist, RoundSource
from support.player import Player, hundreds

TODAY = date(2026, 3, 1)
HAND, NO_HAND = Puzzle((1, 2, 3, 4), 24, GAME_24), Puzzle((1, 1, 1, 1), 24, GAME_24)
HOPELESS = Puzzle((1, 1, 2, 2, 3, 3), 88)
STARTER = Puzzle((9, 6, 2, 1), 13, Rules(operations="+-"))
HOW = "Click a number, an operator and another number, or type your working."
HAND_RULE = "Use all four numbers; fractions are allowed."


@pytest.fixture
def player():
    return Player()


def keys(match, today=TODAY):
    return commentary.action(match, today), commentary.way_out(match)


def test_each_phase_says_what_to_do(player):
    match, attempt = player.match, player.lay_out(hundreds(8))

    def shown():
        return *keys(match), commentary.target_text(attempt), commentary.prompt(attempt)

    assert (commentary.score_line(match), commentary.caption(match)) == ("No score yet", "")
    aim = (
        "With + − × ÷, get as near to the target as you can. Use each tile at most once. "
        "Press Start to see the target."
    )
    assert shown() == ("Start", "", "?", aim)
    attempt.go_on()
    assert shown() == ("Hand in", "", "800", HOW)
    attempt.pause()
    waits = "This round was left unfinished. Its clock waits for you."
    assert shown() == ("Go on", "", "?", waits)
    attempt.go_on()
    player.now = 31
    assert shown() == ("Declare", "", "800", "Time is up. What number did you get?")
    attempt.pause()
    assert shown() == ("Go on", "", "?", "Time is up. Go on, and declare your number.")
    attempt.go_on()
    attempt.go_on("801")
    show_how = "You declared 801. Now show how you made it. Take your time."
    assert shown() == ("Hand in", "", "800", show_how)
    with pytest.raises(InputError, match=r"^Write your working first, or give up\.$"):
        attempt.go_on()
    attempt.working.write("100 × 8 + 1")
    assert (keys(match), attempt.declarable) == (("Hand in 801", ""), 801)
    attempt.go_on()
    assert shown() == ("Next round", "", "800", f"{attempt.verdict.shown()}\nYou score 7.")
    assert (commentary.score_line(match), commentary.example(attempt)) == ("Score 7 of 10", "")


def test_a_hand_is_hidden_and_its_target_is_not(player):
    attempt = player.lay_out(HAND)
    assert (commentary.target_text(attempt), commentary.hand_is_hidden(attempt)) == ("24", True)
    assert commentary.prompt(attempt) == (
        f"With + − × ÷, make 24 exactly. {HAND_RULE} Press Start to see the hand."
    )
    attempt.go_on()
    assert not commentary.hand_is_hidden(attempt)
    assert commentary.prompt(attempt) == f"{HOW} {HAND_RULE}"
    attempt.working.write("1 + 2 + 3 + 4")
    attempt.go_on()
    assert commentary.prompt(attempt) == "That makes 10, not 24.\nYou score 0."


@pytest.mark.parametrize(
    ("puzzle", "example"),
    [
        (HAND, "(7 − 3) × (4 + 2)"),
        (STARTER, "9 + 6 − 2"),
        (HOPELESS, "(5 + 3) × 4"),
        (hundreds(2), "(100 + 3) × 9"),
    ],
)
def test_the_example_suits_the_game(player, puzzle, example):
    assert commentary.example(player.lay_out(puzzle)) == f"{example}\nor a step on each line"


def test_a_hint_says_when_it_is_stale_and_what_it_costs(player):
    attempt = player.lay_out(puzzle := hundreds(8))
    attempt.go_on()
    assert commentary.hint_given(attempt) == ("", "")
    attempt.take_hint(hint := result_of(next_hint(puzzle, "")), "")
    assert commentary.hint_given(attempt) == ("Hint", str(hint.lines[0]))
    attempt.working.write("100 × 8")
    assert commentary.hint_given(attempt)[0] == "Hint, for your working as it was"
    attempt.go_on()
    assert commentary.hint_given(attempt) == ("", "")
    assert commentary.prompt(attempt).splitlines()[-1] == (
        "You score 10, helped by 1 hint, so it sets no record."
    )
    assert commentary.caption(player.match) == "A level 1 round · 1 round helped"
    player.play(hundreds(7), hint=True)
    assert commentary.caption(player.match) == "A level 1 round · 2 rounds helped"


def test_a_hint_tells_of_a_hand_that_cannot_be_made(player):
    attempt = player.lay_out(NO_HAND)
    attempt.go_on()
    attempt.take_hint(result_of(next_hint(NO_HAND, "")), "")
    assert commentary.hint_given(attempt) == ("Hint", "This hand cannot make 24.")


def test_a_match_leads_to_its_summary_and_then_to_another(player):
    matches = MatchesByMode(MatchSetup())
    matches.turn_to(Mode.MATCH, TODAY)
    player.match = match = matches.present
    assert (keys(match), commentary.caption(match)) == (("Start", ""), "Round 1 of 5")
    player.play(hundreds(2))
    assert keys(match) == ("Next round", "End match")
    for times in range(3, 7):
        player.play(hundreds(times))
    assert keys(match) == ("See the summary", "")
    assert commentary.caption(match) == "Round 5 of 5 · A level 1 round"
    matches.move_on(TODAY)
    assert keys(matches.present) == ("New match", "")
    matches.move_on(TODAY)
    assert (matches.present.mode, matches.present.score) == (Mode.MATCH, (0, 0))


@pytest.mark.parametrize(
    ("days", "action", "mode"),
    [(0, "Go to Train", Mode.TRAIN), (1, "Today’s round", Mode.DAILY)],
)
def test_what_follows_the_daily_round(player, days, action, mode):
    matches, today = MatchesByMode(MatchSetup()), TODAY + timedelta(days)
    matches.turn_to(Mode.DAILY, TODAY)
    player.match = matches.present
    assert commentary.caption(player.match) == "2026-03-01"
    player.play(hundreds(2))
    assert keys(player.match, today) == (action, "")
    matches.move_on(today)
    assert (matches.present.mode, matches.present.day) == (mode, today if days else None)


def test_a_list_leads_to_a_match_of_drawn_rounds(player):
    matches = MatchesByMode(MatchSetup())
    matches.play_list(Playlist("club", (hundreds(2),)))
    player.match = matches.present
    assert commentary.caption(player.match) == "club · Round 1 of 1"
    assert keys(player.match) == ("Start", "End match")
    attempt = player.play(hundreds(2))
    matches.move_on(TODAY)
    matches.move_on(TODAY)
    assert (player.match.kind, matches.present.kind) == ("list", "match-5")
    assert list(matches.newly_ended()) == [(player.match, attempt)]
    assert list(matches.newly_ended()) == []


@pytest.mark.parametrize(("rounds", "kept"), [(1, {"match"}), (5, set())])
def test_clearing_the_history_clears_scores_but_no_match_in_play(player, rounds, kept):
    matches = MatchesByMode(MatchSetup())
    for mode in (Mode.TRAIN, Mode.MATCH):
        matches.turn_to(mode, TODAY)
        player.match = matches.present
        for _ in range(rounds):
            player.play(hundreds(2))
    assert set(matches.saved()) == {"train", "match"}
    matches.forget()
    assert set(matches.saved()) == kept


@pytest.mark.parametrize(("begun", "game"), [(True, 1), (False, 24)])
def test_a_new_game_reaches_only_a_match_that_has_not_begun(player, begun, game):
    matches = MatchesByMode(MatchSetup(rounds=10))
    matches.turn_to(Mode.MATCH, TODAY)
    player.match = matches.present
    if begun:
        player.play(hundreds(2))
    matches.turn_to(Mode.TRAIN, TODAY)
    assert matches.change_setup(MatchSetup(RoundSource(preset(24)), seconds=60))
    assert player.match.setup == MatchSetup(RoundSource(preset(game)), seconds=60, rounds=10)


def test_the_summary_tells_each_round(player):
    player.match = match = Match(MatchSetup(), Mode.MATCH)
    player.play(hundreds(2), seconds=4.5)
    player.play(hundreds(3), hint=True)
    player.play(hundreds(4), "100 × 4 + 10")
    player.play(hundreds(5), "", seconds=29.5)
    nearest = pretty(str(player.play(HOPELESS, "", seconds=30).round.easiest))
    summary = summary_of(match, player.history)
    assert [line.split("\t") for line in summary.text.splitlines()] == [
        ["25 of 45"],
        ["A match with hints sets no record."],
        ["2 of 5 rounds exact · 1 helped · 1:14 in all"],
        ["Tiles", "Target", "You made", "Time", "Points", "Easiest way"],
        ["100  2  10  10  1  1", "200", "200 ✓", "4.5 s", "10", "100 × 2"],
        ["100  3  10  10  1  1", "300", "300 ✓", "5.0 s", "10 (helped)", "100 × 3"],
        ["100  4  10  10  1  1", "400", "410", "5.0 s", "5", "100 × 4"],
        ["100  5  10  10  1  1", "500", "abandoned", "29.5 s", "0", "100 × 5"],
        ["1  1  2  2  3  3", "88", "nothing", "30.0 s", "0", f"{nearest} = 81"],
    ]


def test_a_round_is_exported_and_kept_whole(player):
    attempt = player.play(hundreds(4), "100 × 4 + 10", seconds=4.26, seed=7)
    shared = {"seed": 7, "target": 400, "answer": "100 × 4 + 10", "best_points": 10}
    shared |= {"use_all": False, "fractions": False, "operations": "+-*/"}
    rest = {"hints": 0, "points": 5, "simplest": "100 * 4", "seconds": 4.3, "abandoned": False}
    assert dict(rounds_report(player.match).fields()) == {
        "points": 5,
        "best_points": 10,
        "rounds": [shared | rest | {"tiles": (100, 4, 10, 10, 1, 1)}],
    }
    (entry,) = player.history.latest("countdown", 2)
    assert (entry.id, entry.mode, entry.seconds) == (attempt.id, "train", 4.3)
    assert entry.details == shared | {
        "tiles": [100, 4, 10, 10, 1, 1],
        "kind": "1",
        "level": 1,
        "technique": attempt.round.technique.value,
        "solvable": True,
        "time_limit": 30,
        "declared": None,
        "rating": round_rating(attempt.round),
        "rated": True,
        "ratings_before": {},
    }


def test_a_match_is_set_against_the_best(player):
    assert player.play_five(2, "100 × 6 + 1") == "Your best match yet!"
    assert player.play_five(2) == "Your best is 47."
    assert player.history.best("countdown", "match-5", highest=True).value == 47
    player.match = Match(MatchSetup(rounds=10), Mode.MATCH)
    player.play(hundreds(9))
    player.match.close()
    summary = summary_of(player.match, player.history)
    assert summary.standing == "A match that is ended early sets no record."
    assert summary.facts == "1 of 1 round exact · 0:05 in all"


@pytest.mark.parametrize(
    ("times", "how", "fastest", "why"),
    [
        (3, {"seconds": 4}, True, None),
        (3, {"seconds": 6}, False, None),
        (3, {"seconds": 4, "hint": True}, False, None),
        (2, {"seconds": 4}, False, "You have played this round before, so it sets no record."),
        (3, {"seconds": 4, "seed": None}, False, "You chose this round, so it sets no record."),
        (3, {"seconds": 31}, False, "The clock had run out, so it sets no record for speed."),
    ],
)
def test_only_a_fair_round_can_be_the_fastest(player, times, how, fastest, why):
    player.play(hundreds(2))
    attempt = player.play(hundreds(times), **how)
    said = records.why_no_record(attempt, player.history)
    assert (records.is_fastest(attempt, player.history), said and str(said)) == (fastest, why)
