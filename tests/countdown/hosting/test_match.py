import io
import json
import random
import wave

import numpy as np
import pytest

from puzzlelab.common.clock import Clock
from puzzlelab.common.errors import InputError
from puzzlelab.common.work import result_of
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.hosting.gong import gong
from puzzlelab.countdown.hosting.match import HostedMatch, Phase
from puzzlelab.countdown.hosting.players import read_names
from puzzlelab.countdown.hosting.programme import Playlist, read_playlist
from puzzlelab.countdown.hosting.scores import Scoring
from puzzlelab.countdown.hosting.script import cue, read_aloud, scores_report, title
from puzzlelab.countdown.play.rounds import Game
from puzzlelab.countdown.play.selection import Selection
from puzzlelab.countdown.puzzle import GAME_24, Puzzle

EASY, MISS = Puzzle((100, 25, 8, 3, 5, 6), 792), Puzzle((1, 1, 2, 2, 3, 3), 88)
NAMES = ("Ann", "Bo", "Cy", "Di")


def listed(*puzzles, names=(), scoring=Scoring.EVERYONE, clock=None):
    match = HostedMatch(1, clock)
    match.seat(names, scoring)
    match.play_from(Playlist.of("club", puzzles))
    return match


def go_on(match, times=1):
    for _ in range(times):
        if match.round or match.finished:
            match.go_on()
        else:
            match.turn_tiles(result_of(match.dealing()))


def declare(match, *texts):
    """In the next round that takes declarations."""
    go_on(match)
    while match.moment.phase is not Phase.DECLARING:
        match.end_clock()
        go_on(match)
    for player, text in enumerate(texts):
        match.declare(player, text)


def totals(match):
    return [each.total for each in sorted(match.standings, key=lambda each: each.player)]


def test_one_key_goes_through_a_round_and_shows_nothing_early():
    match, seen = listed(EASY, MISS), []
    for place in range(10):
        seen.append((cue(match).onward, read_aloud(match).splitlines()[-1]))
        match.end_clock() if place == 4 else go_on(match)
    assert seen == [
        ("Turn the tiles", "Here are the tiles"),
        ("Roll the target", "100, 25, 8, 3, 5, 6"),
        ("Start the clock", "Target 792"),
        ("Pause", "Target 792"),
        ("Resume", "Paused"),
        ("Show the idea", "Time’s up!"),
        ("Show step 1", "800 is near. Take off 5 and 3."),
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
    assert (cue(match).onward, match.seconds_left) == ("Resume", 18)
    go_on(match)
    now[0] = 103
    again = HostedMatch.from_json(match.to_json())
    assert (again.running, again.seconds_left) == (False, 15)
    now[0] = 200
    match.end_clock()
    match.go_back()
    assert (cue(match).onward, match.seconds_left) == ("Start the clock", 30)


@pytest.mark.parametrize(
    ("scoring", "texts", "points"),
    [
        (Scoring.EVERYONE, ("792", "797", "782", "803"), [10, 7, 5, 0]),
        (Scoring.EVERYONE, (" ７９１ ", "786", "-", ""), [7, 5, 0, 0]),
        (Scoring.NEAREST, ("792", "791", "792", ""), [10, 0, 10, 0]),
        (Scoring.NEAREST, ("790", "794", "795", "0"), [7, 7, 0, 0]),
        (Scoring.NEAREST, ("781", "1,000", "", ""), [0, 0, 0, 0]),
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
    match = listed(EASY, MISS, names=NAMES[:2], scoring=Scoring.NEAREST)
    declare(match, "792", "790")
    match.strike(0)
    with pytest.raises(InputError, match="must be a whole number, not '79o'"):
        match.declare(1, "79o")
    go_on(match, 6)
    assert (title(match), totals(match)) == ("Round 2 of 2", [0, 7])
    match.undo()
    assert (match.moment[:2], totals(match)) == ((0, Phase.DECLARING), [10, 0])
    match.redo()
    assert totals(match) == [0, 7]


def test_a_round_with_no_exact_answer_says_so_and_names_who_claimed_one():
    match = listed(MISS, names=NAMES[:2])
    declare(match, "81", "88")
    assert "81" not in read_aloud(match)
    assert totals(match) == [5, 10]
    go_on(match)
    assert "There is no exact answer. The nearest is 81." in read_aloud(match)
    assert cue(match).aside == "Struck out as impossible: Bo."
    assert totals(match) == [5, 0]


@pytest.mark.parametrize("end", [go_on, HostedMatch.finish])
def test_an_impossible_declaration_gives_the_round_to_the_next_nearest(end):
    match = listed(MISS, names=NAMES[:2], scoring=Scoring.NEAREST)
    declare(match, "81", "85")
    end(match)
    match = HostedMatch.from_json(match.to_json())
    assert totals(match) == [5, 0]
    assert "".join(scores_report(match).csv()).splitlines()[-1].endswith("Bo,85,true,0,0")


def test_a_list_ends_in_standings_whose_export_keeps_names_as_text():
    match = listed(EASY, EASY, names=("=1+1", "<b>A&B</b>", "Cy"))
    declare(match, "792", "790", "790")
    declare(match, "790", "792", "792")
    match.strike(2)
    go_on(match, 9)
    assert (title(match), cue(match).headline) == ("After 2 rounds", "A tie: =1+1 and <b>A&B</b>")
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
    match.seat(("Anne", "Cy", "Bo", "Late"), Scoring.EVERYONE)
    assert totals(match) == [10, 5, 7, 0]
    match.seat((), Scoring.EVERYONE)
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
    match.change(game=Game.NO_LARGE, selection=Selection(technique=Technique.SUM))
    assert Game.NO_LARGE not in (match.programme.game, *match.programme.games)
    match.change(game=Game.THREE_LARGE, selection=Selection(technique=Technique.FACTORISE))
    go_on(match)
    dealt = match.round
    assert sum(tile > 10 for tile in dealt.puzzle.tiles) == 3
    assert (dealt.explained.technique, dealt.distance) == (Technique.FACTORISE, 0)
    match.go_back()
    assert cue(match).headline == "How many large tiles?"
    go_on(match)
    assert match.round == dealt


def test_a_long_file_gives_its_first_rounds_and_says_so(tmp_path):
    (tmp_path / "long.txt").write_text("1 2 x 4 5 6 100\n" + "1 2 3 4 5 6 100\n" * 2000)
    playlist = result_of(read_playlist(tmp_path / "long.txt"))
    assert playlist.summary.startswith(
        "500 rounds. No more are taken from one list. 1 row cannot be used. Row 1: "
    )
    assert "'x'" in playlist.first_fault


def test_whatever_the_host_does_the_match_can_be_kept_and_read_back():
    dice, match = random.Random(1), listed(EASY, MISS, EASY, names=NAMES, clock=Clock(lambda: 0))

    def say():
        if match.moment.phase is Phase.DECLARING:
            match.declare(0, dice.choice(("", "792", "85")))

    moves = [
        *[lambda: go_on(match), match.end_clock, say] * 6,
        *[match.go_back] * 4,
        *(match.undo, match.redo, match.finish),
        lambda: match.seat(NAMES[: dice.randrange(4)], Scoring.NEAREST),
        lambda: dice.random() < 0.2 and match.play_from(Playlist.of("more", [MISS])),
    ]
    phases = set()
    for _ in range(500):
        dice.choice(moves)()
        saved = json.loads(json.dumps(match.to_json()))
        again = HostedMatch.from_json(saved)
        assert (again.to_json(), totals(again)) == (saved, totals(match))
        phases.add(match.moment.phase)
    assert phases == set(Phase)


def test_the_gong_is_a_loud_wav_that_dies_away():
    with wave.open(io.BytesIO(gong())) as sound:
        samples = np.frombuffer(sound.readframes(sound.getnframes()), np.int16)
        assert round(len(samples) / sound.getframerate(), 1) == 2.2
    assert (abs(samples).max() > 27_000, abs(samples[-50:]).max() < 50) == (True, True)
