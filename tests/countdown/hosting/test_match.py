import io
import random
import wave

import numpy as np
import pytest

from puzzlelab.common.clock import Clock
from puzzlelab.common.errors import InputError
from puzzlelab.common.work import result_of
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.hosting.captions import captions, read_aloud, scores_report, title
from puzzlelab.countdown.hosting.gong import gong
from puzzlelab.countdown.hosting.match import HostedMatch, HostingPhase, SavedMatch
from puzzlelab.countdown.hosting.players import read_names
from puzzlelab.countdown.hosting.scores import WhoScores
from puzzlelab.countdown.lists.listing import opening
from puzzlelab.countdown.puzzle import GAME_24, Puzzle
from puzzlelab.countdown.rounds.draw import Selection
from puzzlelab.countdown.rounds.game import preset
from puzzlelab.countdown.rounds.source import Playlist, RoundSource, read_playlist
from puzzlelab.storage.values import typed
from support.stored import as_json

EASY, MISS = Puzzle((100, 25, 8, 3, 5, 6), 792), Puzzle((1, 1, 2, 2, 3, 3), 88)
NAMES = ("Ann", "Bo", "Cy", "Di")


def a_list(*puzzles):
    return RoundSource(playlist=Playlist.of("club", puzzles))


def listed(*puzzles, names=(), scoring=WhoScores.EVERYONE, clock=None):
    match = HostedMatch(1, clock)
    match.set_players(names, scoring)
    match.choose_rounds(a_list(*puzzles))
    return match


def loaded(match):
    again = HostedMatch()
    again.load(typed(as_json(match), SavedMatch))
    return again


def go_on(match, times=1):
    for _ in range(times):
        if match.round or match.finished:
            match.go_on()
        else:
            match.turn_tiles(result_of(match.dealing()))


def declare(match, *texts):
    """In the next round that takes declarations."""
    go_on(match)
    while match.slide.phase is not HostingPhase.DECLARING:
        match.end_clock()
        go_on(match)
    for player, text in enumerate(texts):
        match.declare(player, text)


def totals(match):
    return [each.total for each in sorted(match.standings, key=lambda each: each.player)]


def test_one_key_goes_through_a_round_and_shows_nothing_early():
    match, seen = listed(EASY, MISS), []
    for place in range(10):
        seen.append((captions(match).onward, read_aloud(match).splitlines()[-1]))
        match.end_clock() if place == 4 else go_on(match)
    assert seen == [
        ("Turn the tiles", "Here are the tiles"),
        ("Roll the target", "100, 25, 8, 3, 5, 6"),
        ("Start the clock", "Target 792"),
        ("Pause", "Target 792"),
        ("Resume", "Paused"),
        ("Show the idea", "Time’s up!"),
        ("Show step 1", "100 × 8 is 800, which is 8 too many. Take off 5 and 3."),
        ("Show step 2", "100 × 8 = 800"),
        ("Show step 3", "800 − 5 = 795"),
        ("Next round", "795 − 3 = 792"),
    ]
    assert title(match) == "Round 2 of 2"


def test_the_clock_pauses_survives_an_early_end_and_comes_back_stopped():
    now = [0.0]
    match = listed(EASY, clock=Clock(lambda: now[0]))
    go_on(match, 3)
    now[0] = 12
    go_on(match)
    now[0] = 100
    match.end_clock()
    match.go_back()
    assert (captions(match).onward, match.seconds_left) == ("Resume", 18)
    go_on(match)
    now[0] = 103
    again = loaded(match)
    assert (again.running, again.seconds_left, loaded(again).seconds_left) == (False, 15, 15)
    now[0] = 200
    match.end_clock()
    match.go_back()
    assert (captions(match).onward, match.seconds_left) == ("Start the clock", 30)


@pytest.mark.parametrize(
    ("scoring", "texts", "points"),
    [
        (WhoScores.EVERYONE, ("792", "797", "782", "803"), [10, 7, 5, 0]),
        (WhoScores.EVERYONE, (" ７９１ ", "786", "-", ""), [7, 5, 0, 0]),
        (WhoScores.NEAREST, ("792", "791", "792", ""), [10, 0, 10, 0]),
        (WhoScores.NEAREST, ("790", "794", "795", "0"), [7, 7, 0, 0]),
        (WhoScores.NEAREST, ("781", "1,000", "", ""), [0, 0, 0, 0]),
    ],
)
def test_scorings(scoring, texts, points):
    match = listed(EASY, names=NAMES, scoring=scoring)
    declare(match, *texts)
    assert totals(match) == points


def test_the_24_game_is_right_or_wrong():
    match = listed(Puzzle((3, 3, 8, 8), 24, GAME_24), names=NAMES[:2])
    declare(match, "22", "24")
    assert totals(match) == [0, 10]


def test_six_tiles_under_the_24_games_rules_score_for_nearness_as_in_play():
    match = listed(Puzzle(EASY.tiles, 792, GAME_24), names=NAMES[:2])
    declare(match, "790", "792")
    assert totals(match) == [7, 10]


def test_striking_out_the_nearest_gives_the_round_to_the_next_and_undo_goes_back_to_it():
    match = listed(EASY, MISS, names=NAMES[:2], scoring=WhoScores.NEAREST)
    declare(match, "792", "790")
    match.strike(0)
    with pytest.raises(InputError, match="must be a whole number, not '79o'"):
        match.declare(1, "79o")
    go_on(match, 6)
    assert (title(match), totals(match)) == ("Round 2 of 2", [0, 7])
    match.undo()
    assert (match.slide[:2], totals(match)) == ((0, HostingPhase.DECLARING), [10, 0])
    match.redo()
    assert totals(match) == [0, 7]


def test_a_round_with_no_exact_answer_says_so_and_names_who_claimed_one():
    match = listed(MISS, names=NAMES[:2])
    declare(match, "81", "88")
    assert "81" not in read_aloud(match)
    assert totals(match) == [5, 10]
    go_on(match)
    assert "There is no exact answer. The nearest is 81." in read_aloud(match)
    assert captions(match).aside == "Struck out as impossible: Bo."
    assert totals(match) == [5, 0]


@pytest.mark.parametrize("end", [go_on, HostedMatch.finish])
def test_an_impossible_declaration_gives_the_round_to_the_next_nearest(end):
    match = listed(MISS, names=NAMES[:2], scoring=WhoScores.NEAREST)
    declare(match, "81", "85")
    end(match)
    match = loaded(match)
    assert totals(match) == [5, 0]
    assert "".join(scores_report(match).csv()).splitlines()[-1].endswith("Bo,85,true,0,0")


def test_a_list_ends_in_standings_whose_export_keeps_names_as_text():
    match = listed(EASY, EASY, names=("=1+1", "<b>A&B</b>", "Cy"))
    declare(match, "792", "790", "790")
    declare(match, "790", "792", "792")
    match.strike(2)
    go_on(match, 9)
    assert (title(match), captions(match).headline) == (
        "After 2 rounds",
        "A tie: =1+1 and <b>A&B</b>",
    )
    assert [each.rank for each in match.standings] == [1, 1, 3]
    assert "".join(scores_report(match).csv()).splitlines()[-3:] == [
        "2,100 25 8 3 5 6,792,'=1+1,790,false,7,17",
        "2,100 25 8 3 5 6,792,<b>A&B</b>,792,false,10,17",
        "2,100 25 8 3 5 6,792,Cy,792,true,0,7",
    ]
    match.start_afresh()
    assert (title(match), totals(match)) == ("Round 1 of 2", [0, 0, 0])


def test_scores_follow_players_who_are_respelt_moved_or_joined():
    match = listed(EASY, names=NAMES[:3])
    declare(match, "792", "790", "785")
    match.set_players(("Anne", "Cy", "Bo", "Late"), WhoScores.EVERYONE)
    assert totals(match) == [10, 5, 7, 0]
    match.set_players((), WhoScores.EVERYONE)
    match.undo()
    assert totals(match) == [10, 5, 7, 0]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (" \n", ()),
        ("Ann, Bo ,Cy,", NAMES[:3]),
        ("Lee, Ann; Bo", ("Lee, Ann", "Bo")),
        ("Ann\tBo\r\n", NAMES[:2]),
        ("\ufeffLee, Ann\r\n\r\nBo\tKim\n", ("Lee, Ann", "Bo Kim")),
        ("1. Ann\n2) Bo\n• Cy", NAMES[:3]),
        ("-1\n- Bo\nx²", ("-1", "- Bo", "x²")),
    ],
)
def test_names_as_they_are_pasted(text, names):
    assert read_names(text) == names


@pytest.mark.parametrize(
    ("text", "why"), [("a,b,c,d,e,f,g,h,i", "room for 8 .* not 9"), ("Ann\nann", "'ann' .* twice")]
)
def test_names_that_are_refused(text, why):
    with pytest.raises(InputError, match=why):
        read_names(text)


def test_a_draw_follows_the_choice_and_going_back_keeps_the_round():
    match = HostedMatch(5)
    match.choose_rounds(match.source.with_selection(Selection(technique=Technique.SUM)))
    assert match.large_choices == [1, 2, 3, 4]
    match.choose_rounds(match.source.with_selection(Selection(technique=Technique.FACTORISE)))
    match.choose_large(3)
    go_on(match)
    dealt = match.round
    assert sum(tile > 10 for tile in dealt.puzzle.tiles) == 3
    assert (dealt.explained.technique, dealt.distance) == (Technique.FACTORISE, 0)
    match.go_back()
    assert captions(match).headline == "How many large tiles?"
    go_on(match)
    assert match.round == dealt


def test_a_long_file_gives_its_first_rounds_and_says_so(tmp_path):
    (tmp_path / "long.txt").write_text("1 2 x 4 5 6 100\n" + "1 2 3 4 5 6 100\n" * 2000)
    playlist = result_of(read_playlist(result_of(opening(tmp_path / "long.txt")).plain))
    assert playlist.summary.startswith(
        "500 rounds. No more are taken from one list. 1 row cannot be used. Row 1: "
    )
    assert "'x'" in playlist.first_fault


def test_whatever_the_host_does_the_match_can_be_kept_and_read_back():
    dice, match = random.Random(1), listed(EASY, MISS, EASY, names=NAMES, clock=Clock(lambda: 0))

    def say():
        if match.slide.phase is HostingPhase.DECLARING:
            match.declare(0, dice.choice(("", "792", "85", "100*8-5-3", "3*3; 9/2")))

    moves = [
        *[lambda: go_on(match), match.end_clock, say] * 6,
        *[match.go_back] * 4,
        *(
            lambda: match.earlier and match.return_to(0),
            lambda: match.set_length(dice.randrange(4)),
        ),
        *(match.undo, match.redo, match.finish),
        lambda: match.set_players(NAMES[: dice.randrange(4)], WhoScores.NEAREST),
        lambda: dice.random() < 0.2 and match.choose_rounds(a_list(MISS, EASY)),
    ]
    phases = set()
    for _ in range(500):
        dice.choice(moves)()
        saved = as_json(match)
        again = loaded(match)
        assert (as_json(again), totals(again)) == (saved, totals(match))
        phases.add(match.slide.phase)
    assert phases == set(HostingPhase)


def test_the_clock_keeps_its_time_through_any_number_of_restarts():
    now = [0.0]
    match = listed(EASY, clock=Clock(lambda: now[0]))
    go_on(match, 3)
    now[0] = 12
    for _ in range(3):
        match = loaded(match)
        assert match.seconds_left == 18


def test_the_scores_do_not_give_away_the_answer_of_a_round_that_is_dealt_again():
    match = listed(MISS, names=NAMES[:1])
    declare(match)
    go_on(match)
    while match.round:
        match.go_back()
    declare(match, "88")
    assert (totals(match), match.impossible(0)) == ([10], [])


def test_a_drawn_match_ends_after_its_length_which_can_be_raised():
    match = HostedMatch(1)
    match.set_players(NAMES[:1], WhoScores.EVERYONE)
    assert title(match) == "Round 1 of 5"
    match.set_length(2)
    for _ in range(2):
        declare(match)
    go_on(match, len(match.round.answer.tiles) + 1)
    assert title(match) == "After 2 rounds"
    match.set_length(1)
    assert (match.length, match.finished) == (2, True)
    match.set_length(3)
    go_on(match)
    assert title(match) == "Round 3 of 3"
    match.set_length(2)
    assert (title(match), captions(match).onward) == ("Round 2 of 2", "Final standings")
    match.set_length(None)
    assert title(match) == "Round 2"


def test_a_list_may_be_cut_short_but_not_stretched():
    match = listed(EASY, MISS, EASY)
    for length, heading in ((2, "Round 1 of 2"), (9, "Round 1 of 3"), (None, "Round 1 of 3")):
        match.set_length(length)
        assert title(match) == heading
    match.choose_rounds(RoundSource())
    assert title(match) == "Round 1 of 5"


def test_a_new_list_starts_afresh_and_the_match_before_it_can_be_had_back():
    match = listed(EASY, MISS, names=NAMES[:2])
    declare(match, "792", "790")
    match.choose_rounds(a_list(MISS, MISS, MISS))
    assert (title(match), totals(match)) == ("Round 1 of 3", [0, 0])
    match.start_afresh()
    match = loaded(match)
    declare(match, "", "81")
    match.return_to(0)
    assert (title(match), totals(match)) == ("Round 1 of 2", [10, 7])
    match.return_to(0)
    assert (title(match), totals(match)) == ("Round 1 of 3", [0, 5])


@pytest.mark.parametrize(
    ("game", "question", "rules"),
    [
        ("mix", "How many large tiles?", ""),
        ("awkward", "How many large tiles?", ""),
        ("2", "Here are the tiles", ""),
        ("french", "Here are the tiles", ""),
        ("24", "Here are the tiles", "Use every tile; fractions are allowed."),
        ("junior", "Here are the tiles", "Use only +, − and ×."),
        ("starter", "Here are the tiles", "Use only + and −."),
    ],
)
def test_what_the_room_is_asked_and_told_in_each_game(game, question, rules):
    match = HostedMatch(1)
    match.choose_rounds(RoundSource(preset(game)))
    assert captions(match).headline == question
    go_on(match)
    assert captions(match).headline == rules


def test_another_game_replaces_a_round_that_has_not_been_timed_and_scores_in_its_own_way():
    match = HostedMatch(1)
    match.set_players(NAMES[:2], WhoScores.EVERYONE)
    go_on(match, 2)
    match.choose_rounds(RoundSource(preset("starter")))
    declare(match)
    target = match.round.puzzle.target
    match.declare(0, str(target))
    match.declare(1, str(target + 3))
    assert (title(match), target <= 20, totals(match)) == ("Round 1 of 5", True, [10, 0])


@pytest.mark.parametrize("text", ["8/3", "3-8"])
def test_working_that_ends_in_a_fraction_or_below_one_earns_nothing(text):
    match = listed(Puzzle((3, 3, 8, 8), 24, GAME_24), names=NAMES[:1])
    declare(match)
    match.declare(0, text)
    verdict = match.check.verdict
    assert (verdict.legal, verdict.value, verdict.points) == (False, None, 0)


def steps_of(check):
    return [str(each.step) for each in check.steps[: check.steps_shown]]


@pytest.mark.parametrize(
    ("declared", "text", "steps", "verdict", "points"),
    [
        ("", "100 x 8 - 5 - 3", 3, "That makes 792 exactly.", 10),
        ("", "100×8=800, 800−6=794", 2, "That makes 794, which is 2 from 792.", 7),
        ("794", "100*8-6; 5+3", 3, "That makes 794, which is 2 from 792.", 7),
        ("792", "100*8-6", 2, "792 was declared, but the working makes 794.", 0),
        ("792", "100*8-5-4+1", 2, "There is no tile 4.", 0),
        ("792", "100*8=795; 795-3", 1, "100 × 8 is 800, not 795.", 0),
        ("", "100*8-8", 1, "8 is used too often: it can be used once.", 0),
        ("", "100/3", 0, "100 ÷ 3 is not a whole number.", 0),
    ],
)
def test_typed_working_is_shown_step_by_step_and_then_scored(
    declared, text, steps, verdict, points
):
    match = listed(EASY, names=NAMES[:1])
    declare(match, declared)
    before = totals(match)
    match.declare(0, text)
    go_on(match, steps)
    match = loaded(match)
    assert (len(steps_of(match.check)), captions(match).onward) == (steps, "Give the verdict")
    assert totals(match) == before
    go_on(match)
    assert (match.check.verdict.shown(), totals(loaded(match))) == (verdict, [points])
    go_on(match)
    assert (match.check, totals(match)) == (None, [points])
    match.undo()
    assert totals(match) == before


def test_a_fraction_from_an_earlier_line_is_no_step_of_its_own():
    match = listed(Puzzle((3, 3, 8, 8), 24, GAME_24), names=NAMES[:1])
    declare(match, "8/3 = 8/3; 3 - 8/3 = 1/3; 8 / (1/3) = 24")
    go_on(match, 4)
    assert steps_of(match.check) == ["8 ÷ 3 = 8/3", "3 − (8/3) = 1/3", "8 ÷ (1/3) = 24"]
    assert totals(match) == [10]


def test_a_clicked_slip_is_named_and_can_be_taken_back_after_a_restart():
    match = listed(EASY, names=NAMES[:1])
    declare(match, "792")
    match.check_working(0)
    match.check.pick_place(0), match.check.pick_sign("*"), match.check.pick_place(2)
    match.check.pick_sign("/"), match.check.pick_place(3)
    assert (match.check.verdict.shown(), totals(match)) == ("800 ÷ 3 is not a whole number.", [0])
    match = loaded(match)
    match.undo()
    assert (steps_of(match.check), totals(match)) == (["100 × 8 = 800"], [10])


def test_working_that_is_left_unjudged_is_kept_and_its_own_number_binds_no_one():
    match = listed(EASY, names=NAMES[:1])
    declare(match, "100*8")
    match.go_back()
    match.check_working(0)
    go_on(match, 2)
    assert totals(match) == [5]
    match.declare(0, "100*8-5-3")
    go_on(match, 4)
    assert totals(match) == [10]


def test_a_check_gives_away_neither_the_answer_nor_that_another_number_is_impossible():
    match = listed(MISS, names=NAMES[:2])
    declare(match, "88", "3*3*2")
    go_on(match, 3)
    assert match.check.verdict.shown() == "That makes 18, which is 70 from 88."
    assert (totals(match), "81" in read_aloud(match)) == ([10, 0], False)


def test_the_gong_is_a_loud_wav_that_dies_away():
    with wave.open(io.BytesIO(gong())) as sound:
        samples = np.frombuffer(sound.readframes(sound.getnframes()), np.int16)
        assert round(len(samples) / sound.getframerate(), 1) == 2.2
    assert (abs(samples).max() > 27_000, abs(samples[-50:]).max() < 50) == (True, True)
