"""What the room reads and hears."""

import io
import wave

import numpy as np
import pytest

from puzzlelab.common.work import result_of
from puzzlelab.countdown.hosting.captions import captions, check_heading, gain, how_near, title
from puzzlelab.countdown.hosting.gong import gong
from puzzlelab.countdown.hosting.match import HostedMatch, HostingPhase
from puzzlelab.countdown.hosting.scores import Declaration, WhoScores
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.countdown.rounds.game import preset
from puzzlelab.countdown.rounds.source import Playlist, RoundSource

EASY, MISS = Puzzle((100, 25, 8, 3, 5, 6), 792), Puzzle((1, 1, 2, 2, 3, 3), 88)
NAMES = ("Ann", "Bo", "Cy", "Di")


def dealt(puzzle=EASY, names=NAMES):
    match = HostedMatch(1)
    match.set_players(names, WhoScores.EVERYONE)
    match.choose_rounds(RoundSource(playlist=Playlist.of("club", [puzzle])))
    match.turn_tiles(result_of(match.dealing()))
    return match


def declared(*texts, **how):
    match = dealt(**how)
    while match.slide.phase is not HostingPhase.DECLARING:
        match.end_clock()
        match.go_on()
    for player, text in enumerate(texts):
        match.declare(player, text)
    return match


def test_the_room_chooses_the_large_tiles_of_a_mixed_game():
    match = HostedMatch(1)
    match.choose_rounds(RoundSource(preset("mix")))
    keys = "Type the number, or use ↑ and ↓"
    assert captions(match) == ("How many large tiles?", "Turn the tiles", keys)
    match.set_length(None)
    assert title(match) == "Round 1"


def test_each_slide_tells_the_host_what_the_key_does():
    match = dealt()
    seen = [captions(match)]
    for step in (match.go_on, match.go_on, match.pause, match.go_on, match.end_clock, match.go_on):
        step()
        seen.append(captions(match))
    assert seen == [
        ("", "Roll the target", ""),
        ("", "Start the clock", "↑ and ↓ change the seconds"),
        ("", "Pause", ""),
        ("Paused", "Resume", ""),
        ("", "Pause", ""),
        ("Time’s up!", "Take declarations", ""),
        ("", "Show the idea", "Type each number, or its working, then Enter"),
    ]


@pytest.mark.parametrize(
    ("numbers", "headline"),
    [
        ((), "Thank you for playing"),
        (("700",), "Thank you for playing"),
        (("790", "792"), "First place: Bo"),
        (("792", "792", "792"), "A tie: Ann, Bo and Cy"),
        (("792", "792", "792", "792"), "It’s a tie"),
    ],
)
def test_the_last_slide_names_the_winners(numbers, headline):
    match = declared(*numbers)
    match.go_on()
    match.finish()
    assert (title(match), captions(match)) == ("After 1 round", (headline, "New match", ""))


def test_an_impossible_number_is_struck_out_by_name():
    match = declared("88", "81", "82", puzzle=MISS, names=(71 * "A", "Bo", 70 * "C"))
    match.go_on()
    assert captions(match).aside == f"Struck out as impossible: {69 * 'A'}… and {70 * 'C'}."


@pytest.mark.parametrize(
    ("said", "near"),
    [
        (None, ""),
        (Declaration(None), ""),
        (Declaration(792), "Exact"),
        (Declaration(789), "3 away"),
        (Declaration(792, True), "Struck out"),
    ],
)
def test_how_near_a_declaration_is(said, near):
    assert how_near(said, 792) == near


def test_only_a_gain_is_shown():
    assert (gain(7), gain(0)) == ("+7", "")


def test_working_is_gone_through_to_its_slip():
    match = declared("100 × 8 = 800; 800 − 8")
    match.check_working(0)
    check, seen = match.check, []
    check.go_back()
    for _ in range(3):
        seen.append((captions(match)[1:], check.rack))
        check.go_on()
    after = [None, 25, 800, 3, 5, 6], 2
    assert seen == [
        (("Show step 1", ""), ([100, 25, 8, 3, 5, 6], None)),
        (("Give the verdict", ""), after),
        (("Back to the declarations", "100 × 8 = 800; 800 − 8"), after),
    ]
    assert (check_heading(match), check.declaration.struck) == ("Ann", True)
    check.go_back()
    assert (check.judged, check.steps_shown, check.at_start) == (False, 1, False)
    check.go_back()
    assert check.at_start


@pytest.mark.parametrize(
    ("number", "struck"), [("800", None), ("792", "792 was declared, but the working makes 800.")]
)
def test_clicked_working_must_make_the_number_declared(number, struck):
    match = declared("", number)
    match.check_working(1)
    check = match.check
    assert check_heading(match) == f"Bo declared {number}"
    click = "Or click a number, a sign and a number"
    assert captions(match) == ("", "Back to the declarations", click)
    check.pick_place(0)
    assert check.rack == ([100, 25, 8, 3, 5, 6], 0)
    check.pick_sign("*")
    check.pick_place(2)
    assert captions(match) == ("", "Give the verdict", click)
    check.go_on()
    assert check.declaration[:2] == (int(number), bool(struck))
    assert (None if check.verdict.legal else check.verdict.reason) == struck


def test_the_gong_is_a_falling_chime():
    with wave.open(io.BytesIO(gong())) as sound:
        rate, samples = sound.getframerate(), np.frombuffer(sound.readframes(-1), np.int16)

    def loudest_pitch(start):
        fifth = samples[int(start * rate) :][: rate // 5]
        return 5 * np.abs(np.fft.rfft(fifth)).argmax()

    g, e, c = 784, 659, 523
    assert [loudest_pitch(at) for at in (0, 0.22, 0.44)] == pytest.approx([g, e, c], abs=5)
