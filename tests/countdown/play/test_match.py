from contextlib import suppress
from dataclasses import replace
from datetime import date

import pytest

from puzzlelab.common.clock import Clock
from puzzlelab.common.work import result_of
from puzzlelab.countdown import InputError
from puzzlelab.countdown.play import commentary
from puzzlelab.countdown.play.attempt import Phase
from puzzlelab.countdown.play.coach import next_hint
from puzzlelab.countdown.play.match import Match, MatchSetup, Mode
from puzzlelab.countdown.play.matches import MatchesByMode
from puzzlelab.countdown.play.summary import rounds_report
from puzzlelab.countdown.puzzle import GAME_24, TELEVISION, Puzzle, Rules
from puzzlelab.countdown.rounds.draw import Selection
from puzzlelab.countdown.rounds.game import preset
from puzzlelab.countdown.rounds.round import prepare_round
from puzzlelab.countdown.rounds.source import Playlist, RoundSource
from puzzlelab.storage.values import DAMAGE
from support.stored import as_json, from_json, reopened

FAMOUS = Puzzle((25, 50, 75, 100, 3, 6), 952)
HOPELESS = Puzzle((1, 1, 2, 2, 3, 3), 88)  # 81 is the nearest
HAND = Puzzle((3, 3, 8, 8), 24, GAME_24)
HARD, HANDS = RoundSource(selection=Selection(4)), RoundSource(preset(24))
NEAR = "(100 + 6) * 3 * 75 / 25"


@pytest.fixture
def now():
    return [0]


@pytest.fixture
def matches():
    return MatchesByMode(MatchSetup())


@pytest.fixture
def match(matches):
    return matches.present


@pytest.fixture
def begin(match, now):
    def begin(puzzle=FAMOUS):
        attempt = match.lay_out(result_of(prepare_round(puzzle)), Clock(lambda: now[0]))
        attempt.go_on()
        return attempt

    return begin


def pick(working, *keys):
    for key in keys:
        working.pick_sign(key) if isinstance(key, str) else working.pick_place(key)


def hint(attempt):
    text = attempt.working.text
    attempt.take_hint(result_of(next_hint(attempt.round.puzzle, text, attempt.hint)), text)


def hand_in(attempt, text):
    attempt.working.write(text)
    attempt.go_on()


def test_the_phases_of_a_round_that_runs_out(match, now):
    attempt = match.lay_out(result_of(prepare_round(FAMOUS)), Clock(lambda: now[0]))
    assert (match.phase, commentary.target_text(attempt)) == (Phase.READY, "?")
    assert match.open_working is None
    attempt.go_on()
    now[0] = 29.5
    assert (match.phase, commentary.target_text(attempt)) == (Phase.THINKING, "952")
    assert attempt.seconds_left == 0.5
    attempt.working.write("100 + 6")
    now[0] = 30.9
    attempt.go_on("106")  # an Enter that was meant for the working
    assert (match.phase, match.open_working, attempt.declarable) == (Phase.DECLARING, None, 106)
    assert commentary.prompt(attempt) == "Time is up. What number did you get?"
    now[0] = 31
    with pytest.raises(InputError, match="Your number is missing"):
        attempt.go_on("")
    attempt.go_on("954")
    with pytest.raises(InputError, match="missing"):
        hand_in(attempt, "(100 + ")
    assert commentary.prompt(attempt).startswith("You declared 954. Now show")
    hand_in(attempt, NEAR)
    assert commentary.prompt(attempt) == "That makes 954, which is 2 from 952.\nYou score 7."
    assert (match.phase, attempt.places) == (Phase.SCORED, list(FAMOUS.tiles))


def test_working_that_makes_another_number_scores_nothing(begin, now):
    attempt = begin()
    now[0] = 40
    attempt.go_on("952")
    hand_in(attempt, NEAR)
    assert commentary.prompt(attempt) == (
        "You declared 952, but the working makes 954.\nYou score 0."
    )


def test_the_score_runs_on_against_the_best_that_was_possible(match, begin):
    hand_in(begin(), NEAR)
    begin(HAND)  # abandoned
    hand_in(begin(HOPELESS), "(2 + 1) * (2 + 1) * 3 * 3")
    begin().give_up()
    begin()
    assert commentary.score_line(match) == "Score 12 of 35"
    records = list(rounds_report(match).records())
    points = [(each["points"], each["best_points"]) for each in records]
    assert points == [(7, 10), (0, 10), (5, 5), (0, 10), (None, None)]
    assert (records[0]["answer"], records[-1]["simplest"]) == (NEAR, None)


def test_a_helped_round_is_marked_and_only_news_counts_as_a_hint(match, begin):
    attempt = begin(Puzzle((100, 8, 5, 3), 792))
    assert commentary.hint_given(attempt) == ("", "")
    for _ in range(9):
        hint(attempt)
    title, lines = commentary.hint_given(attempt)
    assert (title, " ".join(lines.split()[-5:]), attempt.hints) == ("Hint", "795 − 3 = 792", 5)
    attempt.working.write("100 * 8 - 5 - 3")
    assert commentary.hint_given(attempt)[0] == "Hint, for your working as it was"
    hint(attempt)
    attempt.go_on()
    assert commentary.prompt(attempt).endswith("10, helped by 5 hints, so it sets no record.")
    assert commentary.caption(match) == "A level 1 round · 1 round helped"


def test_the_24_game_is_right_or_wrong_and_hides_its_hand(match, begin):
    attempt = match.lay_out(result_of(prepare_round(HAND)))
    assert (commentary.target_text(attempt), commentary.hand_is_hidden(attempt)) == ("24", True)
    hand_in(attempt := begin(HAND), "3+3+8+8")
    assert commentary.prompt(attempt) == "That makes 22, not 24.\nYou score 0."
    hand_in(begin(HAND), "8 / (3 - 8 / 3)")
    hand_in(begin(replace(HAND, tiles=(9, 1, 1, 11))), "11 + 9 + 1 + 1")  # as near as can be
    assert match.score == (10, 20)
    hint(attempt := begin(replace(HAND, tiles=(9, 1, 1, 11))))
    assert commentary.hint_given(attempt) == ("Hint", "This hand cannot make 24.")


def test_six_tiles_are_never_a_hand(begin):
    assert MatchSetup(HANDS).read_puzzle(str(FAMOUS)) == FAMOUS
    attempt = begin(Puzzle((1, 2, 3, 4, 5, 6), 24, GAME_24))
    assert commentary.prompt(attempt).endswith("Use every tile; fractions are allowed.")


@pytest.mark.parametrize(
    ("rules", "ending"),
    [
        (TELEVISION, "type your working."),
        (GAME_24, "Use all four numbers; fractions are allowed."),
        (Rules(use_all=True), "Use every tile."),
        (Rules(fractions=True), "Fractions are allowed."),
    ],
)
def test_the_prompt_gives_the_rules_that_apply(begin, rules, ending):
    assert commentary.prompt(begin(replace(HAND, rules=rules))).endswith(ending)


def test_picked_steps_can_pass_through_fractions(begin):
    working = begin(HAND).working
    pick(working, 2, "/", 0)
    assert working.picked_place == 0
    pick(working, 1, "-", 0, 3, "/", 0)
    assert working.text == "8 ÷ 3 = 8/3\n3 − (8/3) = 1/3\n8 ÷ (1/3) = 24"
    assert working.rack.places == [24, None, None, None]


@pytest.mark.parametrize(
    ("puzzle", "text", "keys", "message"),
    [
        (FAMOUS, "", ["+"], "Pick a number first"),
        (FAMOUS, "", [3, "/", 4], "100 ÷ 3 is not a whole number"),
        (FAMOUS, "7 + 1", [3, "+", 4], "Mend the working first. There is no tile 7"),
        (FAMOUS, "25 + 50", [0], "That place is empty"),
        (HAND, "", [0, "-", 2], "3 − 8 is negative; take them the other way round"),
    ],
)
def test_a_pick_that_cannot_be_made_changes_nothing(begin, puzzle, text, keys, message):
    working = begin(puzzle).working
    working.write(text)
    with pytest.raises(InputError, match=message):
        pick(working, *keys)
    assert working.text == text


def test_undo_takes_back_a_pick_a_step_a_typed_line_or_a_deletion(begin):
    working = begin().working
    assert (working.can_undo, working.can_redo) == (False, False)
    for key in "25+50\n75+75":
        working.write(working.text + key)
    pick(working, 3, "+", 4)
    typed = "25+50\n75+75"
    working.write("")
    pick(working, 0, "*")
    seen = []
    while working.can_undo:
        working.undo()
        seen.append(working.text)
    assert seen == ["", f"{typed}\n100 + 3 = 103", typed, "25+50", ""]
    working.redo()
    assert (working.text, working.rack.value) == ("25+50", 75)
    working.write("25*50")
    assert not working.can_redo


def test_a_change_of_setup_reaches_only_what_has_not_been_settled(match, now):
    attempt = match.lay_out(result_of(match.next_round(1)), Clock(lambda: now[0]))
    assert match.change_setup(MatchSetup(HARD))
    assert not match.change_setup(MatchSetup(HARD, seconds=90))
    assert attempt.seconds_left == 90
    attempt.go_on()
    assert not match.change_setup(MatchSetup(HANDS, seconds=10))
    assert match.setup.read_puzzle("3 3 8 8 24") == HAND
    now[0] = 11
    match.change_setup(MatchSetup(timed=False))
    assert match.phase is Phase.DECLARING


def test_a_match_turns_into_json_and_back(match, begin, now):
    match.change_setup(MatchSetup(HANDS, True, 45))
    hand_in(begin(HAND), "8 / 3 + 3 + 8")
    attempt = begin()
    pick(attempt.working, 3, "+", 4, "*", 5)
    attempt.working.undo()
    pick(attempt.working, 0, "-")
    hint(attempt)
    now[0] = 20
    saved, again = as_json(match), reopened(match)
    assert (again.attempt.id, again.attempt.hint) == (attempt.id, attempt.hint)
    assert (again.setup, again.score, again.phase) == (match.setup, (0, 10), Phase.READY)
    assert again.attempts[0].verdict == match.attempts[0].verdict
    assert again.attempt.round == attempt.round
    assert (again.attempt.seconds_left, again.attempt.paused, as_json(again)) == (
        25,
        True,
        saved,
    )
    assert again.attempts[0].verdict.why
    assert not again.change_setup(MatchSetup())
    again.attempt.go_on()
    again.open_working.redo()
    assert again.open_working.rack.value == 618


def spoilt(value):
    """Copies of some JSON, each with one value of another kind."""
    yield from (None, "", "x", -1, 0, 1.5, 10**30, [], {}, [0, 0])
    if isinstance(value, dict):
        yield from (value | {key: bad} for key in value for bad in spoilt(value[key]))
    elif isinstance(value, list):
        for at, item in enumerate(value):
            yield from ([*value[:at], bad, *value[at + 1 :]] for bad in spoilt(item))


def test_damaged_json_is_refused_or_can_be_played(matches, begin):
    hand_in(begin(), NEAR)
    pick(begin().working, 3, "+", 4, "*")
    hint(matches.present.attempt)
    free, loaded = as_json(matches.present), []
    matches.play_list(Playlist("club", (HAND,)))
    for saved in (*spoilt(free), *spoilt(as_json(matches.present))):
        with suppress(*DAMAGE):
            loaded.append(from_json(Match, saved))
    for again in loaded:
        for attempt in again.attempts:
            said = commentary.prompt(attempt), commentary.hint_given(attempt)
            assert all((*said, attempt.seconds_left >= 0, commentary.score_line(again)))
        assert "".join(rounds_report(again).json())


def test_train_scores_its_latest_hundred_rounds(match):
    drawn = result_of(prepare_round(FAMOUS))
    for number in range(105):
        attempt = match.lay_out(drawn)
        attempt.go_on()
        hand_in(attempt, str(drawn.simplest)) if number < 10 else attempt.give_up()
    assert commentary.score_line(match) == "Score 50 of 1,000"
    assert commentary.caption(match).startswith("Latest 100 rounds")
    assert len(match.saved().attempts) == 101


@pytest.mark.parametrize(
    ("text", "declared", "answer", "points"),
    [
        ("75*4\n300+25\n8+9", None, "75 * 4 + 25", 7),
        ("75*4\n300+25\n8+9", 17, "75*4\n300+25\n8+9", 0),
        ("75*4\n25+1\n8+9", 26, "25 + 1", 0),
        ("75*4+25+1\n9-8", None, "75 * 4 + 25 + 1", 7),
        ("8+9", None, "75", 0),
    ],
)
def test_the_nearest_or_declared_number_on_the_rack_counts(
    match, begin, now, text, declared, answer, points
):
    attempt = begin(Puzzle((75, 4, 25, 1, 8, 9), 327))
    attempt.working.write(text)
    if declared:
        now[0] = 40
        attempt.go_on(str(declared))
    button = commentary.action(match, date(2026, 3, 1))
    attempt.go_on()
    assert (attempt.answer, attempt.points) == (answer, points)
    assert button == f"Hand in {attempt.verdict.value}"


@pytest.mark.parametrize(
    ("puzzle", "text", "fault"),
    [
        (FAMOUS, " \n", "Write your working first, or give up."),
        (FAMOUS, "100+3\n103*7", "There is no tile 7."),
        (FAMOUS, "100+3=104", "is 103, not 104."),
        (HAND, "3*8", "Every tile must be used"),
    ],
)
def test_working_that_breaks_a_rule_is_refused_at_no_cost(match, begin, puzzle, text, fault):
    with pytest.raises(InputError, match=fault):
        hand_in(begin(puzzle), text)
    assert (match.phase, match.score) == (Phase.THINKING, (0, 0))


def test_a_list_sets_a_match_aside_until_it_is_over(matches):
    today = date(2026, 3, 1)
    matches.turn_to(Mode.MATCH, today)
    attempt = matches.present.lay_out(result_of(prepare_round(FAMOUS)))
    attempt.go_on()
    matches.play_list(Playlist("club", (HAND,)))
    assert (attempt.paused, list(matches.newly_ended())) == (True, [])
    matches.take_up(reopened(matches.present))
    matches.present.lay_out(result_of(matches.present.next_round(0))).give_up()
    matches.move_on(today)
    assert commentary.action(matches.present, today) == "Back to your match"
    matches.move_on(today)
    assert (matches.present.attempt.id, matches.present.length) == (attempt.id, 5)


def test_a_list_is_played_through_as_one_match_in_any_order(matches):
    def play(answer=None):
        attempt = matches.present.lay_out(result_of(matches.present.next_round(0)))
        attempt.go_on()
        if answer:
            hand_in(attempt, answer)
        return attempt.round.puzzle

    easy, rows = Puzzle((2, 3), 6), (FAMOUS, HOPELESS, HAND)
    matches.play_list(Playlist("club.csv", (HAND, easy)))
    assert play("8 / (3 - 8 / 3)") == HAND
    matches.play_list(Playlist("club.csv", (*rows, easy)))
    assert (play(), commentary.caption(matches.present)) == (FAMOUS, "club.csv · Round 2 of 4")
    matches.play_list(Playlist("club.csv", (*rows, easy)))
    assert (matches.present.in_mid_round, matches.present.length) == (True, 4)
    matches.take_up(reopened(matches.present))
    matches.play_list(Playlist("club.csv", (easy,)))
    assert (play("2 * 3"), matches.present.score, matches.present.over) == (easy, (20, 30), True)
    for _ in range(2):
        matches.move_on(date(2026, 3, 1))
    assert (matches.present.kind, matches.saved()) == ("match-5", {})
    matches.play_list(Playlist("club.csv", rows))
    play(NEAR)
    matches.play_list(Playlist("other.csv", rows))
    assert (matches.present.score, matches.present.length) == ((0, 0), 3)


def test_a_near_miss_at_a_small_target_scores_in_proportion(match):
    match.change_setup(MatchSetup(RoundSource(preset("starter"))))
    for answer, points in (("9", 0), ("9 + 6 + 3", 5)):
        puzzle = match.setup.read_puzzle("9 6 3 1 = 19")
        attempt = match.lay_out(result_of(match.setup.prepare(puzzle)))
        assert commentary.prompt(attempt).startswith("With + −, get as near")
        attempt.go_on()
        hand_in(attempt, answer)
        assert attempt.points == points


def test_yesterdays_daily_round_can_be_finished(matches):
    yesterday, today = date(2026, 3, 1), date(2026, 3, 2)
    matches.turn_to(Mode.DAILY, yesterday)
    attempt = matches.present.lay_out(result_of(prepare_round(FAMOUS)))
    attempt.go_on()
    for mode in (Mode.TRAIN, Mode.DAILY):
        matches.turn_to(mode, today)
    assert (matches.present.day, matches.present.attempt, attempt.verdict) == (
        yesterday,
        attempt,
        None,
    )
    attempt.give_up()
    matches.turn_to(Mode.DAILY, today)
    assert matches.present.day == today
