import math
from collections import Counter

import numpy as np
import pytest

from puzzlelab.countdown import (
    InputError,
    explain_puzzle,
    parse_puzzle,
    result_of,
    solve,
    solve_rounds,
)
from puzzlelab.countdown.explain.answers import place_answer
from puzzlelab.countdown.explain.difficulty import (
    HANDICAPS,
    chance_at,
    chance_in_words,
    difficulties,
    level_of,
)
from puzzlelab.countdown.explain.ranking import rank
from puzzlelab.countdown.explain.targets import map_difficulty
from puzzlelab.countdown.explain.techniques import TECHNIQUES
from puzzlelab.countdown.puzzle import GAME_24, TELEVISION

HAND = {"use_all": True, "fractions": True}


def ranked(puzzle, **options):
    return result_of(rank(result_of(solve(*parse_puzzle(puzzle), **options))))


# Quantum Tombola (elocemearg/numsolver) and mhfan/inrust agree on these counts.
@pytest.mark.parametrize(
    ("puzzle", "options", "listed", "folded"),
    [
        ("75 100 25 50 1 8 = 807", {}, 13, 7),
        ("75 5 8 3 9 10 = 731", {}, 23, 20),
        ("1 1 2 8 = 24", HAND, 6, 1),
    ],
)
def test_mirror_images_fold_into_one(puzzle, options, listed, folded):
    ranking = ranked(puzzle, **options)
    assert (len(ranking.mirror), len(ranking.order)) == (listed, folded)
    assert np.count_nonzero(ranking.mirror) == listed - folded
    assert ranking.family_sizes.sum() == folded


@pytest.mark.parametrize(
    ("puzzle", "options"),
    [("75 5 8 3 9 10 = 731", {}), ("1 2 3 4 4 = 24", HAND), ("2 4 6 8 50 = 777", {})],
)
def test_the_arrays_say_what_each_solution_says_of_itself(puzzle, options):
    ranking = ranked(puzzle, **options)
    each = [ranking.explained(row) for row in range(len(ranking.mirror))]
    assert ranking.effort.tolist() == [solution.effort for solution in each]
    assert [TECHNIQUES[place] for place in ranking.technique] == [one.technique for one in each]
    efforts = ranking.effort[ranking.order].tolist()
    assert efforts == sorted(efforts)
    total = sum(math.exp(-effort) for effort in efforts)
    large = sum(tile > 13 for tile in ranking.search.puzzle.tiles)
    expected = HANDICAPS[large] / 100 - math.log(total)
    assert expected <= ranking.difficulty <= expected + 0.0101

    ideas = [str(solution.heading) for solution in each]
    families = list(dict.fromkeys(ideas[row] for row in ranking.order))
    assert ranking.family.tolist() == list(map(families.index, ideas))
    members = [[row for row in ranking.order if ideas[row] == family] for family in families]
    assert [rows.tolist() for rows in ranking.family_rows()] == members
    assert ranking.family_leaders.tolist() == [rows[0] for rows in members]
    shares = [np.exp(-ranking.effort[rows]).sum() / total for rows in members]
    assert ranking.family_shares == pytest.approx(shares, abs=1e-6)


@pytest.mark.parametrize(
    ("tiles", "target", "heading"),
    [((100, 50, 2, 3, 5, 10), 150, "100 + 50"), ((100, 25, 8, 3, 5, 6), 792, "132 × 6")],
)
def test_one_heading_is_one_family(tiles, target, heading):
    ranking = result_of(rank(result_of(solve(tiles, target))))
    headings = [str(ranking.explained(row).heading) for row in ranking.family_leaders]
    assert [each for each in headings if sorted(each.split()) == sorted(heading.split())] == [
        heading
    ]


def test_many_solutions_rank_alike_on_any_number_of_threads():
    search = result_of(solve([1, 2, 3, 5, 7, 9, 25, 50], 347))
    one, two = (result_of(rank(search, threads)) for threads in (1, 2))
    assert len(search.solutions) > 4000
    assert one == two
    last = len(search.solutions) - 1
    assert one.expression(last) == one.explained(last).expression


def test_the_solution_that_a_person_would_find_comes_first():
    explanation = explain_puzzle([25, 8, 3, 7, 10, 2], 459)
    assert str(explanation.easiest.expression) == "25 * (10 + 8) + 7 + 2"
    assert explanation.families[0].solutions[0] == explanation.easiest


@pytest.mark.parametrize(
    ("hand", "level"), [("1 1 11 11", 1), ("1 1 3 8", 1), ("3 3 8 8", 5), ("1 3 4 6", 5)]
)
def test_hands_have_the_levels_that_players_would_give_them(hand, level):
    assert ranked(f"{hand} 24", **HAND).level == level


def test_more_ways_in_make_a_round_easier():
    efforts = np.array([500, 500, 500, 500, 4000], np.int32)
    assert difficulties(efforts, np.array([0, 1, 3])).tolist() == [500, 500 - 69, 500]


@pytest.mark.parametrize(
    ("puzzle", "options", "chance"),
    [
        ("100 25 8 3 5 6 792", {}, 0.953),
        ("25 50 75 100 3 6 952", {}, 0.006),
        ("100 1 1 2 2 3 100", {}, 0.999),
        ("1 1 2 2 3 3 999", {}, 0),
        ("100 25 8 3 5 6 99", {}, None),
        ("100 25 8 3 5 6 1000", {}, None),
        ("100 25 8 3 5 792", {}, None),
        ("100 25 8 3 5 6 1 792", {}, None),
        ("100 100 8 3 5 6 792", {}, None),
        ("100 8 8 8 5 6 792", {}, None),
        ("100 37 8 3 5 6 792", {}, None),
        ("100 25 8 3 5 6 792", {"use_all": True}, None),
        ("100 25 8 3 5 6 792", {"fractions": True}, None),
        ("100 25 8 3 5 6 792", {"operations": "+-*"}, None),
    ],
)
def test_only_a_television_round_has_a_chance(puzzle, options, chance):
    tiles, target = parse_puzzle(puzzle)
    (solved,) = solve_rounds([(tiles, target)], **options)
    assert (explain_puzzle(tiles, target, **options).chance, solved.chance) == (chance, chance)


def test_the_chance_falls_with_difficulty_along_a_logistic_curve():
    hundredths = range(-100, 6000, 7)
    chances = list(map(chance_at, hundredths))
    curve = [1 / (1 + math.exp(0.74 * (each / 100 - 13.46))) for each in hundredths]
    assert chances == pytest.approx(curve, abs=0.003)
    assert chances == sorted(chances, reverse=True)
    assert (chances[0], chances[-1]) == (0.999, 0.001)


def test_a_chance_is_said_in_words():
    chances = 0, 0.049, 0.05, 0.35, 0.449, 0.949, 0.95
    assert [str(chance_in_words(chance)) for chance in chances] == [
        "Nobody can get this round exactly.",
        "Contestants almost never get such a round.",
        "Contestants get about 1 in 10 such rounds.",
        "Contestants get about 4 in 10 such rounds.",
        "Contestants get about 4 in 10 such rounds.",
        "Contestants get about 9 in 10 such rounds.",
        "Contestants almost always get such a round.",
    ]


def test_most_people_take_the_easiest_family():
    shares = [family.share for family in explain_puzzle([100, 25, 8, 3, 5, 6], 792).families]
    assert (round(shares[0], 2), round(shares[1], 2), sum(shares)) == (0.96, 0.04, pytest.approx(1))


def test_a_level_starts_at_its_cut():
    assert [level_of(each, 6, TELEVISION) for each in (987, 988, 1511, 1512)] == [1, 2, 4, 5]
    assert [level_of(each, 4, GAME_24) for each in (637, 638, 862, 863)] == [1, 2, 4, 5]
    assert (level_of(700, 5, GAME_24), level_of(700, 4, TELEVISION)) == (1, 1)


@pytest.mark.parametrize(("puzzle", "options"), [("100 25 8 3 5 6 792", {}), ("3 4 6 8 24", HAND)])
def test_going_through_a_number_is_a_step_that_gives_it(puzzle, options):
    ranking = ranked(puzzle, **options)
    steps = [[s.result for s in ranking.explained(row).steps] for row in range(len(ranking.mirror))]
    for number in {0, 100, 10**30, *(int(result) for results in steps for result in results)}:
        found = result_of(ranking.goes_through(number))
        assert found.tolist() == [number in results for results in steps]


@pytest.mark.parametrize(
    ("answer", "heading", "rank", "listed"),
    [
        ("8 x 100 - 3 - 5", "800 − 8", 1, True),
        ("5 + 3 = 8; 100 x 8 = 800; 800 - 8 = 792", "800 − 8", 1, True),
        ("100 - 6 = 94 + 5 = 99 x 8 = 792", "99 × 8", 3, True),
        ("25 + 6 = 31, 100 * 8 = 800, 800 - 5 - 3", "800 − 8", 1, True),
        ("100 * 8 - 6 - 5 + 3", "800 − 8", 2, False),
    ],
)
def test_an_answer_finds_its_place(answer, heading, rank, listed):
    ranking = ranked("100 25 8 3 5 6 792")
    place = place_answer(answer, ranking)
    leader = ranking.explained(ranking.family_leaders[place.family])
    assert (str(place.explained.heading), str(leader.heading)) == (heading, heading)
    assert place.distance == 0
    if answer.startswith("5 + 3"):  # the made 8 or the tile may be the multiplier
        assert place.rank in (1, 2)
    else:
        assert (place.rank, place.row) == (rank, ranking.order[rank - 1] if listed else None)


def test_every_solution_finds_itself_or_its_mirror_image():
    ranking = ranked("1 2 3 4 4 = 24", **HAND)
    places = [place_answer(str(solution), ranking) for solution in ranking.search.solutions]
    assert Counter(place.rank for place in places).keys() == set(range(1, len(ranking.order) + 1))
    assert [place.row == row for row, place in enumerate(places)] == (~ranking.mirror).tolist()


@pytest.mark.parametrize(
    "answer", ["1/5 = 1/5; 5 - (1/5) = 24/5; (24/5) * 5", "1/5 = 0.2; 5 - 0.2 = 4.8; 4.8 * 5"]
)
def test_steps_may_name_earlier_fractions(answer):
    assert place_answer(answer, ranked("1 5 5 5 24", **HAND)).rank == 1


def test_a_miss_is_ranked_only_if_nothing_gets_nearer():
    wide = place_answer("100 * 8 - 6", ranked("100 25 8 3 5 6 792"))
    assert (wide.distance, wide.rank, wide.family) == (2, None, None)
    near = place_answer("100 * 8", ranked("100 8 792"))
    assert (near.distance, near.rank, near.family) == (8, 1, 0)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [("7 * 5", "no tile 7"), ("1 - 5 - 5 - 5", "positive whole"), ("5 +", "missing")],
)
def test_an_answer_that_cannot_score_is_refused(answer, reason):
    with pytest.raises(InputError, match=reason):
        explain_puzzle([1, 5, 5, 5], 24, answer=answer, **HAND)


@pytest.mark.parametrize(
    ("tiles", "targets", "rules"),
    [
        ((3, 6, 25, 50, 75, 100), range(840, 960), TELEVISION),
        ((1, 2, 3, 4), range(20, 45), GAME_24),
        ((7,), range(5, 10), TELEVISION),
        ((1, 1, 2, 2, 3, 3, 4), range(190, 200), TELEVISION),
    ],
)
def test_the_map_by_difficulty_agrees_with_each_target_alone(tiles, targets, rules):
    found = result_of(map_difficulty(tiles, targets, rules))
    expected = []
    for target in targets:
        ranking = explain_puzzle(tiles, target, **vars(rules)).ranking
        solved = len(ranking.order), ranking.difficulty, ranking.level
        expected.append((0, math.nan, 0) if ranking.search.distance else solved)
    np.testing.assert_array_equal(np.c_[found.solutions, found.difficulty, found.level], expected)
    assert found.progress == 1
    assert 0 < np.count_nonzero(found.solutions) < len(targets)
