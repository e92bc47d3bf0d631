from dataclasses import replace
from itertools import islice

import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import Dice
from puzzlelab.countdown.puzzle import Puzzle, Scoring
from puzzlelab.countdown.rounds.draw import Selection, technique_named
from puzzlelab.countdown.rounds.game import (
    PRESETS,
    Game,
    game_named,
    one_game,
    preset,
    read_large_tiles,
    read_targets,
)
from puzzlelab.countdown.rounds.source import Playlist, RoundSource

USUAL = "of 25 50 75 100; targets from 100 to 999"
ROUND = Puzzle((25, 50, 75, 100, 3, 6), 952)


def refusal(function, *arguments, **options):
    with pytest.raises(InputError) as caught:
        function(*arguments, **options)
    return str(caught.value)


def test_the_presets():
    shown = {key: (str(g.label), str(g.description)) for key, (g, _) in PRESETS.items()}
    assert shown == {
        "0": ("0 large", "6 tiles; targets from 100 to 999"),
        **{large: (f"{large} large", f"6 tiles; {large} large, {USUAL}") for large in "1234"},
        "mix": ("Any number large", f"6 tiles; Any number large, {USUAL}"),
        "french": (
            "French draw",
            "6 tiles; Large as they come, of 25 50 75 100; targets from 101 to 999",
        ),
        "awkward": (
            "Awkward tiles",
            "6 tiles; Any number large, of 12 37 62 87; targets from 100 to 999",
        ),
        "24": ("24 game", "4 tiles; target 24; Every tile, fractions allowed"),
        "junior": ("Junior", "4 tiles; targets from 10 to 99; + − × only"),
        "starter": ("Starter", "4 tiles; targets from 5 to 20; + − only"),
    }
    assert [key for key in PRESETS if preset(key).always_solvable] == ["junior", "starter"]
    assert sorted(preset(24).small_tiles) == sorted(4 * [*range(1, 14)])


def test_house_rules_go_by_their_name():
    house = preset(1).adjusted(size=7)
    assert (str(house.label), str(replace(house, name="Club").label)) == ("House rules", "Club")


@pytest.mark.parametrize(
    ("key", "targets", "scoring"),
    [
        ("24", (36, 36), Scoring.EXACT),
        ("24", (20, 30), Scoring.PROPORTIONAL),
        ("2", (99, 999), Scoring.PROPORTIONAL),
        ("2", (100, 100), Scoring.TELEVISION),
        ("Junior", None, Scoring.PROPORTIONAL),
        ("junior", (100, 200), Scoring.TELEVISION),
    ],
)
def test_the_scoring_follows_the_targets(key, targets, scoring):
    game = game_named(key, targets=targets)
    assert (game.scoring, game.targets) == (scoring, targets or (10, 99))


def test_large_tiles_come_and_go_with_their_pile():
    assert game_named("junior", large_tiles=[20, 30]).large == 1
    assert game_named(3, large_tiles=[]).large == 0
    game = game_named(2, [11, 12, 13], 5, operations="+-*")
    assert (game.large, game.large_tiles, game.size) == (2, (11, 12, 13), 5)
    assert (game.rules.operations, game.adjusted(large=3).large) == ("+-*", 3)


@pytest.mark.parametrize(
    ("key", "large"), [(0, {0}), (3, {3}), ("mix", {0, 1, 2, 3, 4}), ("starter", {0})]
)
def test_draws_have_the_games_tiles_and_targets(key, large):
    game = preset(key)
    draws = list(islice(game.draws(Dice("test", 1)), 300))
    assert {sum(tile > 10 for tile in tiles) for tiles, _ in draws} == large
    assert {len(tiles) for tiles, _ in draws} == {game.size}
    assert all(game.targets[0] <= target <= game.targets[1] for _, target in draws)


def test_every_small_target_comes_up_but_never_as_a_tile():
    draws = list(islice(preset("starter").draws(Dice("test", 1)), 300))
    assert {target for _, target in draws} == set(range(5, 21))
    assert not any(target in tiles for tiles, target in draws)


@pytest.mark.parametrize(
    ("house", "said"),
    [
        ({"size": 2}, "The number of tiles must be from 3 to 8, not 2."),
        ({"large": 5}, "The number of large tiles must be from 0 to 4, not 5."),
        (
            {"large_tiles": tuple(range(11, 20))},
            "The number of large tiles must be from 0 to 8, not 9.",
        ),
        ({"large_tiles": (10,)}, "A large tile must be from 11 to 1,000,000, not 10."),
        ({"targets": (0, 9)}, "The first target must be from 1 to 100,000, not 0."),
        ({"targets": (200, 199)}, "The last target must be from 200 to 100,000, not 199."),
    ],
)
def test_a_game_that_cannot_be_is_refused(house, said):
    assert refusal(Game, **house) == said


def test_a_target_out_of_reach_is_refused():
    assert game_named("starter", targets=(38, 40)).targets == (38, 40)
    assert refusal(game_named, "starter", targets=(39, 40)) == (
        "Even 10 10 9 9 cannot make 39. Choose lower targets, or more or larger tiles."
    )
    assert refusal(game_named, 1, size=3, targets=(12_222, 12_222)).startswith("Even 100 10 10 ")
    assert refusal(game_named, "chess").startswith("The game is 0, 1, 2, ")


def test_a_game_is_named_in_one_way():
    assert [one_game("24", None, french=False), one_game(None, 0, french=False)] == ["24", 0]
    assert [one_game(None, None, french=each) for each in (True, False)] == ["french", None]
    assert refusal(one_game, None, 2, french=True) == (
        "The French draw leaves the number of large tiles to chance."
    )
    assert refusal(one_game, "24", 2, french=False) == "Choose the tiles in one way only."
    assert (
        refusal(one_game, None, 5, french=False)
        == "The number of large tiles must be from 0 to 4, not 5."
    )


def test_house_rules_as_they_are_typed():
    assert [read_large_tiles(text) for text in (" ", "12, 37")] == [(), (12, 37)]
    assert [read_targets(text) for text in (" 24 ", "10-99")] == [(24, 24), (10, 99)]


@pytest.mark.parametrize(
    ("rows", "summary"),
    [
        ([ROUND], "1 round."),
        (["Row 1: no.", ROUND, ROUND], "2 rounds. 1 row cannot be used. Row 1: no."),
        ([ROUND, "Row 2: no.", "Row 3: no."], "1 round. 2 rows cannot be used. Row 2: no."),
        (501 * [ROUND] + ["Row 502: no."], "500 rounds. No more are taken from one list."),
    ],
)
def test_a_playlist_says_what_it_left_out(rows, summary):
    assert Playlist.of("club", rows).summary == summary


def test_a_playlist_needs_a_round():
    none = "'club' has no round that can be played."
    assert refusal(Playlist.of, "club", []) == none
    assert refusal(Playlist.of, "club", ["Row 1: no."]) == f"{none} Row 1: no."


def drill(technique):
    return Selection(technique=technique_named(technique))


@pytest.mark.parametrize(
    ("key", "technique", "need"),
    [
        ("starter", "Factorize", "multiplication"),
        ("junior", " divide_down ", "division"),
        ("2", "fraction", "Fractions, as in the 24 game"),
        ("3", "937.5", "four large tiles"),
        ("0", "sum", "a large tile"),
        ("junior", "split multiplication", "a large tile"),
    ],
)
def test_a_drill_says_what_it_needs(key, technique, need):
    name = str(drill(technique).label).removeprefix("Drill: ")
    assert str(drill(technique).why_never(preset(key))) == f"Rounds for “{name}” need {need}."


def test_a_drill_brings_its_large_tiles_and_goes_when_they_go():
    none = RoundSource(preset(0))
    assert [none.with_selection(drill(each)).game.large for each in ("sum", "937.5")] == [2, 4]
    sums = RoundSource(selection=drill("sum"))
    assert sums.with_game(preset(0)) == none
    assert sums.with_game(preset(3)) == RoundSource(preset(3), drill("sum"))


def test_only_selections_that_a_game_can_meet_are_on_offer():
    starter, television = (RoundSource(preset(key)).selections for key in ("starter", 0))
    assert starter == [Selection(), *map(Selection, range(1, 6)), drill("sum")]
    assert (drill("937.5") in television, drill("fraction") in television) == (True, False)
    assert [str(television[at].label) for at in (0, -1)] == ["Any level", "Solvable or not"]
    assert str(television[2].label) == "Level 2: Easy"
