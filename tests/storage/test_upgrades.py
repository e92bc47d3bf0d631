"""Forms that release fd0ea16 could store, but that its files in tests/released do not hold."""

import json

import pytest

from puzzlelab.countdown.play.match import Match, Mode
from puzzlelab.countdown.puzzle import GAME_24, Puzzle, Scoring
from puzzlelab.countdown.rounds.draw import Selection, technique_named
from puzzlelab.countdown.rounds.game import preset
from puzzlelab.countdown.rounds.round import Round
from puzzlelab.countdown.rounds.source import RoundSource
from puzzlelab.storage.upgrades import SETTINGS, games_of_version_1, settings_in_session_1
from puzzlelab.storage.values import typed
from support.stored import from_json

HAND, ROUND = [[1, 2, 3, 4], 24, True, True], [[100, 8, 5, 3, 1, 1], 792, False, False]


def upgraded(settings):
    stored = {key: json.dumps(value) for key, value in settings.items()}
    return {key: json.loads(value) for key, value in SETTINGS.upgraded(stored, 1).items()}


@pytest.mark.parametrize(
    ("tiles", "word", "selection"),
    [
        ("0", "", Selection()),
        ("4", "solvable", Selection()),
        ("2", "any", Selection(solvable=False)),
        ("french", "easy", Selection(2)),
        ("french", "medium", Selection(3)),
        ("24", "hard", Selection(4)),
        ("24", "level-1", Selection(1)),
        ("3", "level-5", Selection(5)),
        ("1", "near-multiple", Selection(technique=technique_named("near-multiple"))),
    ],
)
@pytest.mark.parametrize(
    ("section", "keys"),
    [
        ("countdown/play", ("game", "selection", "rounds")),
        ("countdown/play", ("game", "level", "rounds")),
        ("packs/countdown", ("tiles", "level", "source")),
    ],
)
def test_the_chosen_rounds_stay_chosen(section, keys, tiles, word, selection):
    game, level, new = (f"{section}/{key}" for key in keys)
    settings = upgraded({game: tiles, level: word})
    assert list(settings) == [new]
    assert typed(settings[new], RoundSource) == RoundSource(preset(tiles), selection)


def test_a_level_alone_has_the_usual_tiles():
    source = upgraded({"countdown/play/level": "hard"})["countdown/play/rounds"]
    assert typed(source, RoundSource) == RoundSource(preset(1), Selection(4))


@pytest.mark.parametrize(
    ("old", "on_a_page", "pupils"),
    [
        ({"set/play/worksheet": 1}, {"packs/set/puzzles": 1}, 1),
        ({"set/play/worksheet": 7}, {"packs/set/puzzles": 3}, 3),
        ({"countdown/play/worksheet": 1}, {"packs/countdown/rounds": 1}, 0),
        ({"countdown/play/worksheet": 12}, {"packs/countdown/rounds": 12}, 0),
        ({"countdown/play/worksheet": 13}, {}, 2),
        ({"countdown/play/worksheet": 17}, {}, 3),
        ({"set/play/worksheet": 9, "packs/set/puzzles": 2}, {"packs/set/puzzles": 2}, 3),
        ({"packs/pupils": 200, "packs/set/pupils": 5}, {}, 200),
        ({"packs/pupils": 201, "packs/set/pupils": 5}, {}, 5),
        ({"packs/pupils": "many", "packs/countdown/pupils": 6}, {}, 6),
        ({"packs/pupils": -1}, {}, 0),
    ],
)
def test_a_worksheet_keeps_its_size(old, on_a_page, pupils):
    roster = {"packs/roster": {"groups": [{"pupils": pupils}]}} if pupils else {}
    assert upgraded(old) == on_a_page | roster


@pytest.mark.parametrize(("count", "across"), [(0, 4), (12, 4), (13, 5), (21, 7), (22, 4)])
def test_cards_with_no_stored_gaps_are_laid_in_order(count, across):
    cards = " ".join(map(str, range(count)))
    spread = {"cards": cards, "places": [*range(count)], "across": across, "room": count or 1}
    assert upgraded({"set/explore/layout": cards}) == {"set/explore/spread": spread}


def hosted(game, *rounds):
    old = {
        "programme": {"game": game, "selection": "solvable", "seconds": 45, "playlist": None},
        "rounds": [{"puzzle": puzzle, "answer": answer} for puzzle, answer in rounds],
        "sheet": {"players": ["Ann"], "scoring": "everyone", "declarations": []},
        "moment": [0, "tiles", 0],
        "seed": 1,
        "finished": False,
        "revealed": 0,
        "seconds_spent": 0,
    }
    settings = {"countdown/play/host_match": json.dumps(json.dumps(old))}
    return games_of_version_1(settings, []).get(("hosted match", ""))


@pytest.mark.parametrize(("game", "now", "large"), [("3", "mix", 3), ("french", "french", 1)])
def test_a_hosted_match_keeps_its_game(game, now, large):
    match = hosted(game)
    assert typed(match["source"], RoundSource).game == preset(now)
    assert (match["large"], match["length"], match["seconds"]) == (large, None, 45)


@pytest.mark.parametrize(
    ("puzzle", "answer", "scoring"),
    [
        (HAND, "(1 + 3) * (4 + 2)", Scoring.EXACT),
        ([[1, 2, 3, 4], 24, True, False], "2 * 3 * 4 / 1", Scoring.TELEVISION),
        ([*ROUND[:2], True, True], "100 * 8 - 5 - 3 + 1 - 1", Scoring.TELEVISION),
    ],
)
def test_an_old_round_keeps_its_answer_and_its_scoring(puzzle, answer, scoring):
    kept = typed(hosted("1", (puzzle, answer))["rounds"][0], Round)
    assert (str(kept.answer), kept.scoring, kept.distance) == (answer, scoring, 0)


def test_a_damaged_answer_drops_only_its_match():
    assert hosted("1", (ROUND, "100 *")) is None


def test_a_replay_or_practice_that_had_not_begun_is_kept():
    setup = {"game": "2", "selection": "easy", "timed": False, "seconds": 60}
    empty = {"setup": setup, "attempts": [], "day": None, "closed": False, "puzzles": []}
    others = [empty | {"mode": mode} for mode in ("practice", "match-5")]
    others.append(empty | {"mode": "replay", "puzzles": [HAND]})
    shown = empty | {"mode": "replay", "matches": others}
    session = {"format_version": 1, "countdown_match": shown}
    games = games_of_version_1({}, [session])
    assert list(games) == [("countdown", "train"), ("countdown", "match")]
    practice, replay = (from_json(Match, each) for each in games.values())
    assert (practice.mode, practice.setup.timed, practice.setup.seconds) == (Mode.TRAIN, False, 60)
    assert practice.setup.source == RoundSource(preset(2), Selection(2))
    assert replay.setup.source.playlist.puzzles == (Puzzle((1, 2, 3, 4), 24, GAME_24),)
    assert settings_in_session_1(session) == {"countdown/play/mode": "match"}
    assert games_of_version_1({}, [session | {"format_version": 2}]) == {}
