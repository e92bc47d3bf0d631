import io
from collections import Counter
from itertools import combinations_with_replacement, count, islice

import pytest

from puzzlelab.countdown import (
    InputError,
    check,
    draw_rounds,
    explain_puzzle,
    solve_file,
    solve_rounds,
)
from puzzlelab.countdown.lists.batch import solve_entries
from puzzlelab.countdown.lists.reader import ListedRound
from puzzlelab.countdown.puzzle import LARGE_TILES, SMALL_TILES, TELEVISION

AWKWARD = [
    ((1, 1, 2, 2, 3, 3), 999),
    ((25, 50, 75, 100, 9, 10), 987_654_321),
    ((5, 5, 5, 37, 2, 1), 412),
    ((100,), 100),
    ((100,), 3),
    ((2, 4), 7),
    ((1, 2, 3, 4, 5, 6, 7), 1000),
]


@pytest.fixture(scope="module")
def random_rounds():
    return draw_rounds(5000, solvable=False, seed=9)


@pytest.mark.parametrize("rules", [{}, {"use_all": True}, {"fractions": True}], ids=str)
def test_rounds_in_bulk_agree_with_each_alone(random_rounds, rules):
    """The later ones share their tables, unless they are awkward."""
    drawn = [
        (each.tiles, each.target) for each in random_rounds[: 20 if "fractions" in rules else 290]
    ]
    rounds = drawn + AWKWARD + drawn[:3]
    solved = list(solve_rounds(rounds, **rules))
    assert [(each.tiles, each.target) for each in solved] == rounds
    for each in solved[:5] + solved[-90:]:
        alone = explain_puzzle(each.tiles, each.target, threads=1, **rules)
        easiest = alone.easiest
        assert each[2:] == (
            easiest.expression.value,
            alone.ranking.search.distance,
            easiest.expression,
            easiest.technique,
            alone.difficulty,
            alone.level,
            alone.chance,
        )
        assert check(str(each.easiest), each.tiles, each.target, **rules).distance == each.distance


def test_other_is_rare_among_the_easiest_solutions(random_rounds):
    techniques = Counter(each.technique for each in random_rounds)
    assert techniques["other"] < 0.01 * len(random_rounds)
    assert techniques.most_common(1)[0][0] == "near-multiple"


def test_the_chances_are_those_of_real_contestants(random_rounds):
    """In the Countdown Database, of 6,466 rounds with one large tile and 2,064 with two."""
    for large, solved in ((1, 0.688), (2, 0.623)):
        chances = [
            each.chance
            for each in random_rounds
            if not each.distance and sum(tile > 10 for tile in each.tiles) == large
        ]
        assert sum(chances) / len(chances) == pytest.approx(solved, abs=0.03)


def test_each_level_holds_about_a_fifth(random_rounds):
    hands = ((hand, 24) for hand in combinations_with_replacement(range(1, 14), 4))
    for rounds in (random_rounds, solve_rounds(hands, use_all=True, fractions=True)):
        levels = Counter(each.level for each in rounds if not each.distance)
        shares = [levels[level] / levels.total() for level in range(1, 6)]
        assert shares == pytest.approx([0.2] * 5, abs=0.02)
    assert levels.total() == 1362


def test_rounds_are_read_only_a_little_ahead():
    read = count()
    solved = solve_rounds((((3, 4), 12) for _ in read), threads=1)
    assert [each.distance for each in islice(solved, 3)] == [0, 0, 0]
    solved.close()
    assert next(read) < 100


@pytest.mark.parametrize("bad", [((0, 1), 5), ((1, 2), 0), (1, 2, 3), 7, ("12", 3)], ids=str)
def test_a_bad_round_is_named(bad):
    with pytest.raises(InputError):
        list(solve_rounds([bad]))


def test_a_file_gives_each_row_its_solution_or_its_error():
    text = b"Tiles,Target,Who\n100 8,800,Ann\n100 x,800,Bo\n3 4,7,Cy\n"
    rows = [
        (entry.row, entry.carried, solved and str(solved.easiest), bool(entry.error))
        for entry, solved in solve_file(io.BytesIO(text))
    ]
    assert rows == [
        (2, ("Ann",), "100 * 8", False), (3, ("Bo",), None, True), (4, ("Cy",), "4 + 3", False),
    ]  # fmt: skip


def test_the_rows_before_a_break_are_done_first():
    def entries():
        yield ListedRound(1, (3, 4), 7, ())
        raise InputError("It is cut short.")

    rows = []
    with pytest.raises(InputError, match="cut short"):
        rows.extend(row for lot in solve_entries(entries(), TELEVISION) for row in lot)
    assert [(entry.row, solved.distance) for entry, solved in rows] == [(1, 0)]


def test_draws_are_as_on_television(random_rounds):
    targets = [each.target for each in random_rounds]
    assert (min(targets), max(targets)) == (100, 999)
    box = Counter(LARGE_TILES + SMALL_TILES)
    assert all(len(each.tiles) == 6 and Counter(each.tiles) <= box for each in random_rounds)
    assert any(each.distance for each in random_rounds)
    assert draw_rounds(3, solvable=False, seed=9) == random_rounds[:3]


def test_a_draw_is_what_was_asked_for():
    drawn = draw_rounds(40, large=2, level=3, technique="Split multiplication", seed=5)
    found = {(sum(t > 10 for t in r.tiles), r.level, r.technique, r.distance) for r in drawn}
    assert found == {(2, 3, "split-multiplication", 0)}
