from collections import Counter
from itertools import islice

import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import LARGEST_SEED, Dice
from puzzlelab.common.work import result_of
from puzzlelab.countdown import Technique, check, draw_rounds, explain_puzzle, solve
from puzzlelab.countdown.puzzle import LARGE_TILES, SMALL_TILES, Puzzle, Scoring
from puzzlelab.countdown.rounds import draw
from puzzlelab.countdown.rounds.draw import BY_LEVEL, DRILLS, Selection, cuts_among
from puzzlelab.countdown.rounds.game import PRESETS, game_named, preset, read_targets
from puzzlelab.countdown.rounds.round import Round, prepare_round
from puzzlelab.countdown.rounds.source import RoundSource
from puzzlelab.storage.values import plain, typed

ANY = Selection(solvable=False)


def dealt(game, selection, seed):
    return result_of(RoundSource(game, selection).deal(0, seed))


def throws(key, count):
    return list(islice(preset(key).draws(Dice("test", 1)), count))


@pytest.mark.parametrize("large", range(5))
def test_a_round_is_drawn_as_on_television(large):
    drawn = dealt(preset(large), Selection(), large)
    tiles = drawn.puzzle.tiles
    assert (len(tiles), sum(tile > 10 for tile in tiles)) == (6, large)
    assert Counter(tiles) <= Counter(LARGE_TILES + SMALL_TILES)
    search = result_of(solve(tiles, drawn.puzzle.target))
    assert (search.distance, drawn.simplest) == (0, search.solutions.simplest_first()[0])


def test_the_french_draw_takes_six_of_the_24_tiles_as_they_come():
    tiles, targets = zip(*throws("french", 5000), strict=True)
    assert all(len(t) == 6 and Counter(t) <= Counter(SMALL_TILES + LARGE_TILES) for t in tiles)
    assert (min(targets), max(targets)) == (101, 999)
    none_large = sum(max(each) <= 10 for each in tiles) / len(tiles)
    assert none_large == pytest.approx(38760 / 134596, abs=0.02)  # C(20, 6) of C(24, 6)
    assert str(dealt(preset("french"), ANY, 7).puzzle) == "8 5 75 1 7 50 -> 626"
    with pytest.raises(InputError, match="to chance"):
        draw_rounds(french=True, large=2)


def test_in_a_mix_every_number_of_large_tiles_is_as_likely():
    large = [tuple(tile for tile in tiles if tile > 10) for tiles, _ in throws("awkward", 2500)]
    assert list(Counter(map(len, large)).values()) == pytest.approx([500] * 5, abs=70)
    assert set().union(*large) == {12, 37, 62, 87}


@pytest.mark.parametrize(
    ("key", "signs", "low", "high"), [("junior", "+-*", 10, 99), ("starter", "+-", 5, 20)]
)
def test_small_sums_can_always_be_solved_and_the_target_is_no_tile(key, signs, low, high):
    drawn = draw_rounds(600, tiles=key, solvable=False, seed=1)
    for each in drawn:
        assert (len(each.tiles), max(each.tiles) <= 10, each.target in each.tiles) == (4, True, 0)
        assert check(str(each.easiest), each.tiles, each.target, operations=signs).points == 10
    targets = [each.target for each in drawn]
    assert (min(targets), max(targets)) == pytest.approx((low, high), abs=1)
    assert (dealt(preset(key), ANY, 1).scoring.points(10, 19), drawn[0].distance) == (0, 0)


@pytest.mark.parametrize(
    "game",
    [{"tiles": key} for key in ("mix", "24", "junior", "starter", "awkward")]
    + [{"tiles": 1, "size": 5, "targets": (50, 150)}],
    ids=str,
)
def test_each_level_has_about_a_fifth_of_a_games_own_rounds(game):
    counts = Counter(each.level for each in draw_rounds(700, seed=5, **game))
    slack = 105 if game["tiles"] in ("24", "starter") else 45  # they have few different rounds
    assert [counts[level] for level in range(1, 6)] == pytest.approx([140] * 5, abs=slack)


def test_ties_leave_some_rounds_for_every_level():
    assert cuts_among([1] * 60 + [2] * 30 + [3] * 6 + [4] * 3 + [5]) == (2, 3, 4, 5)
    assert cuts_among(range(100)) == (20, 40, 60, 80)


@pytest.mark.parametrize("key", PRESETS)
def test_every_preset_has_every_level_and_comes_back_from_storage(key):
    assert [dealt(preset(key), each, 3).level for each in BY_LEVEL] == [1, 2, 3, 4, 5]
    assert typed(plain(RoundSource(preset(key))), RoundSource).game.preset == key
    assert game_named(key.upper()).preset == key


@pytest.mark.parametrize("drill", DRILLS, ids=lambda drill: drill.technique)
def test_a_drill_gives_a_round_whose_easiest_solution_has_its_technique(drill):
    drawn = dealt(drill.suited(preset(0), preset(24)), drill, 2)
    assert (drawn.technique, drawn.easiest.value) == (drill.technique, drawn.puzzle.target)


@pytest.mark.parametrize("key", ["2", "24", "junior", "starter"])
def test_a_round_has_the_level_that_solve_gives_it_even_after_storage(key):
    drawn = typed(plain(dealt(preset(key), BY_LEVEL[3], 1)), Round)
    puzzle = drawn.puzzle
    assert (
        drawn.level == explain_puzzle(puzzle.tiles, puzzle.target, **vars(puzzle.rules)).level == 4
    )


def test_only_any_round_may_be_impossible_and_then_it_has_no_level():
    def distances(selection):
        return [dealt(preset(0), selection, seed).distance for seed in range(20)]

    assert (any(distances(ANY)), any(distances(Selection()))) == (True, False)
    hopeless = result_of(prepare_round(Puzzle((1, 1, 2, 2, 3, 3), 999)))
    assert (hopeless.level, hopeless.technique, hopeless.easiest.value) == (None, None, 81)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("level", [None, 3])
def test_one_seed_gives_one_round_however_many_are_drawn(level, threads):
    seeds = [LARGEST_SEED - 1, LARGEST_SEED, *range(10)]
    alone = [dealt(preset(2), Selection(level), seed).puzzle for seed in seeds]
    together = draw_rounds(12, large=2, level=level, seed=seeds[0], threads=threads)
    assert [Puzzle(each.tiles, each.target) for each in together] == alone


def test_a_small_game_gives_no_round_twice_and_says_when_it_has_run_out(monkeypatch):
    monkeypatch.setattr(draw, "_MOST_REPEATS", 3)
    game = {"tiles": "starter", "size": 3, "targets": (29, 29), "seed": 1}
    assert sorted(draw_rounds(**game)[0].tiles) == [9, 10, 10]
    with pytest.raises(InputError, match="Only 1 of the 2 rounds"):
        draw_rounds(2, **game)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ({"tiles": "starter", "targets": (100, 200)}, "Even 10 10 9 9 cannot make 100"),
        ({"tiles": "junior", "targets": (9001, 9009)}, "None of 2,000 rounds"),
        ({"tiles": "starter", "technique": "factorise"}, "need multiplication"),
        ({"tiles": "junior", "technique": "divide-down"}, "need division"),
        ({"tiles": "french", "technique": "937.5"}, "need four large tiles"),
        ({"tiles": 0, "technique": "sum"}, "need a large tile"),
        ({"technique": "fraction"}, "need Fractions"),
        ({"tiles": 4, "size": 3}, "large tiles must be from 0 to 3, not 4"),
        ({"technique": "guess"}, "There is no technique 'guess'"),
        ({"level": 6}, "The level must be from 1 to 5"),
        ({"count": 0}, "The number of rounds"),
        ({"size": 9}, "from 3 to 8, not 9"),
        ({"large_tiles": (5, 50)}, "A large tile must be from 11"),
        ({"targets": (50, 20)}, "The last target must be from 50"),
        ({"tiles": "snap"}, "junior or starter, not 'snap'"),
        ({"tiles": "24", "large": 0}, "one way only"),
    ],
)
def test_a_game_with_no_such_rounds_is_refused_with_the_reason(game, cause):
    with pytest.raises(InputError, match=cause):
        draw_rounds(**game)


def test_drawing_gives_up(monkeypatch):
    monkeypatch.setattr(draw, "_PATIENCE_ON_TELEVISION", 3)
    with pytest.raises(InputError, match="No such round turns up"):
        dealt(preset(0), Selection(technique=Technique.DIVIDE_DOWN), 1)


def test_house_rules(monkeypatch):
    monkeypatch.setattr(draw, "_sample_size", lambda game: 30)
    game = game_named("junior", (25,), 7, (20, 300), "+ − × ÷")
    drawn = dealt(game, BY_LEVEL[1], 1)
    assert (len(drawn.puzzle.tiles), drawn.puzzle.tiles[0], drawn.level) == (7, 25, 2)
    assert (str(game.label), drawn.scoring) == ("House rules", Scoring.PROPORTIONAL)
    assert str(game.description) == "7 tiles; 1 large, of 25; targets from 20 to 300"
    assert game_named(24, targets=(36, 36)).scoring is Scoring.EXACT
    assert game_named(24, targets=(20, 36)).scoring is Scoring.PROPORTIONAL
    assert [read_targets(text) for text in ("36", "10 99", "10–99")] == [(36, 36), *[(10, 99)] * 2]
