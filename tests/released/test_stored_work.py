"""What release fd0ea16 stored opens whole. Its code wrote the files, and showed these values."""

import json
import shutil
from datetime import date
from unittest.mock import patch

import pytest

from puzzlelab.cli.main import run
from puzzlelab.countdown.play.match import Match
from puzzlelab.gui.shell.history import play_history
from puzzlelab.setgame.lesson.lesson import STEPS
from puzzlelab.storage.upgrades import SETTINGS, games_of_version_1
from support.hands import click
from support.lessons import ReadyLesson
from support.playing import turn_to
from support.release import RELEASED
from support.set_play import choose_kind
from support.stored import from_json

FILES = RELEASED / "fd0ea16"


@pytest.fixture
def files(tmp_path):
    return shutil.copytree(FILES, tmp_path, dirs_exist_ok=True)


@pytest.fixture(params=["at once", "after a restart", "after a launch that could write nothing"])
def window(request, launch, files):
    if request.param == "after a restart":
        assert launch().close()
    elif request.param != "at once":
        with patch("puzzlelab.storage.database._migrate", side_effect=OSError):
            launch().shut_down()
    return launch()


def test_the_games_of_set(window):
    play = window.open("set/play")
    assert (play.side.score.text(), play.side.pause_button.text()) == ("5 sets", "Resume")
    click(play.side.pause_button)
    dealt = " ".join(map(str, play.cards.cards))
    assert dealt == "3ROS 1PO0 3PO0 2R=D 3RO0 3P=0 1G@0 3GO0 1G=S 1R=0 2ROD 3R@S"
    game = play.game
    assert [str(card) for card in (*game.picked, *game.hinted)] == ["3PO0", "1PO0"]
    assert (game.hints, game.can_redo) == (1, True)
    found = {}
    for kind in ("sprint", "daily", "five"):
        choose_kind(play, kind)
        found[kind] = play.game.stage, len(play.game.moves), play.game.spent.milliseconds
    assert found == {
        "sprint": ("over", 10, 116),
        "daily": ("paused", 2, 68),
        "five": ("paused", 1, 85),
    }


def test_the_matches_of_countdown_and_the_history(window):
    play = window.view
    assert (play.desk.caption.text(), play.desk.score.text()) == (
        "Round 2 of 5 · 1 round helped",
        "Score 10 of 10",
    )
    click(play.first)
    assert (play.as_text(), play.desk.editor.toPlainText()) == (
        "25 8 1 4 1 3 -> 530",
        "25 + 8 = 33",
    )
    assert play.area.hint.words.toPlainText().splitlines()[-1] == "530 is 525 + 5."
    assert play.setup.picker.level.currentText() == "Level 3: Medium"
    turn_to(play, "train")
    assert play.desk.score.text() == "Score 17 of 20"
    turn_to(play, "daily")
    click(play.first)
    assert (play.as_text(), play.match.day) == ("100 50 6 3 8 5 -> 767", date(2026, 12, 31))
    assert [(each.mode, each.points) for each in play_history().entries()] == [
        ("sprint", None),
        ("free", 10),
        ("free", 7),
        ("match-5", 10),
    ]
    assert play_history().best("set", "sprint").value == 0.116


def test_the_hosted_match_the_lesson_and_the_document(window):
    window.open_page("host", after_restart=True)
    match = window.page.match
    assert (window.page.title.text(), round(match.seconds_left)) == ("Round 2 of 3", 18)
    assert [(match.sheet.players[each.player], each.total) for each in match.standings] == [
        ("Équipe bleue", 10),
        ("Reds", 7),
    ]
    assert str(match.rounds[0].answer) == "(100 + 3) * (75 * 6 / 50) + 25"
    page = window.open_page("lesson")
    assert (page.headline.text(), page.lesson.guess) == ("How often do 12 cards hold no set?", 1)
    assert window.isWindowModified()
    study = window.open("set/simulate").study
    assert [(each.name, each.sets, each.no_sets) for each in study.class_groups] == [
        ("Ann", 48, 2),
        ("Équipe 2", 29, 1),
    ]
    assert window.open("countdown/solve").results.mine.text() == "(100 + 6) × 3"


def test_a_lesson_opens_on_the_same_screen_though_the_last_seven_have_moved():
    def reopened(step, part):
        old = {"seed": 1, "step": step, "part": part, "picked": "", "pair": 0}
        stored = json.dumps(json.dumps(old | {"guesses": {"from-fifteen": 1, "which-kind": 2}}))
        games = games_of_version_1({"set/simulate/lesson": stored}, [])
        lesson = from_json(ReadyLesson, games["lesson", ""])
        guess = None if lesson.guess is None else lesson.screen.question.options[lesson.guess]
        return STEPS[lesson.step].screens[lesson.part].__name__, guess

    places = [(3, 5), (4, 0), (4, 1), (4, 2), (5, 0), (5, 1), (5, 2), (5, 3)]
    assert [reopened(*place) for place in places] == [
        ("refill", None),
        ("get_stuck", None),
        ("guess_from_fifteen", "1 in 10"),
        ("worse_still", None),
        ("guess_which_kind", "12 left from 15"),
        ("add_up", None),
        ("say_why", None),
        ("tell_why", None),
    ]


def test_the_settings_alone_keep_the_gaps_in_explore(launch, tmp_path):
    shutil.copy(FILES / "settings.ini", tmp_path)
    spots = launch().open("set/explore").table.places.spots
    assert list(map(str, spots[:5])) == ["3R=0", "None", "1R=D", "1G@0", "2PO0"]


def test_the_document(capsys):
    assert run(["show", str(FILES / "class.puzzlelab"), "--format", "json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert [tuple(each.values()) for each in shown["class"]] == [
        ("Ann", 48, 2),
        ("Équipe 2", 29, 1),
    ]
    kept = shown["runs"][1]
    tallies = [(each["trials"], each["rows"][0]["no_sets"]) for each in kept["experiments"]]
    assert (kept["name"], kept["seed"] > 0, tallies) == ("Monday", True, [(300, 13), (12, 16)])
    assert (shown["layout"]["cards"][1], shown["puzzle"]["target"]) == ("1R=D", 952)


def test_a_later_session_hides_only_the_games_that_it_had_begun():
    (path,) = FILES.glob("sessions/*.puzzlelab")
    older, newer = (json.loads(path.read_text(encoding="utf-8")) for _ in range(2))
    newer["set_game"] |= {"milliseconds": None}
    newer["set_game"]["others"][0]["id"] = "newer"
    newer["set_game"]["others"][1] = 7
    games = games_of_version_1({}, [older, newer])
    assert games["set", "game"]["position"] == 5
    assert (games["set", "sprint"]["id"], games["set", "daily"]["position"]) == ("newer", 2)


def test_a_round_in_play_in_each_of_the_six_modes_is_kept():
    (path,) = FILES.glob("sessions/*.puzzlelab")
    session = json.loads(path.read_text(encoding="utf-8"))
    old = session["countdown_match"]
    five = old["matches"][1]
    puzzles = [[[75, 10, 3, 8, 9, 3], 565, False, False], [[25, 8, 1, 4, 1, 3], 530, False, False]]
    old["matches"] += [five | {"mode": "practice"}, five | {"mode": "match-10"}]
    old["matches"].append(five | {"mode": "replay", "puzzles": puzzles})
    old["mode"] = "match-10"
    games = games_of_version_1({}, [session])
    assert {kind for game, kind in games if game == "countdown"} == {"train", "match", "daily"}
    assert from_json(Match, games["countdown", "train"]).score == (17, 20)
    match, found = from_json(Match, games["countdown", "match"]), []
    while match:
        found.append((match.kind, match.score, match.attempt.working.text))
        match = match.set_aside
    kinds = ("match-10", "match-5", "list", "list")
    assert found == [(kind, (10, 10), "25 + 8 = 33") for kind in kinds]


def test_a_layout_that_has_changed_since_its_gaps_were_stored_wins():
    spread = json.dumps(json.dumps({"cards": "3R=0 2R=S", "places": [0, 2]}))
    stored = {"set/explore/layout": '"1G@D"', "set/explore/spread": spread}
    upgraded = json.loads(SETTINGS.upgraded(stored, 1)["set/explore/spread"])
    assert (upgraded["cards"], upgraded["places"]) == ("1G@D", [0])
