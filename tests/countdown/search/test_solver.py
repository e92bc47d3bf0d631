from fractions import Fraction
from itertools import combinations_with_replacement, permutations

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from puzzlelab.common.work import result_of
from puzzlelab.countdown import InputError, check, solve
from puzzlelab.countdown.puzzle import OPERATIONS
from puzzlelab.countdown.search.solutions import Filter
from support import brute_force
from support.countdown_figures import HANDS_OF_24, PUZZLES, SOLVABLE_HANDS

TEN_TILES = [1, 2, 3, 5, 7, 9, 25, 50, 75, 100]


def audited_forms(search):
    """Read every printed solution afresh: it is legal, right, tidy and listed once."""
    puzzle, forms = search.puzzle, []
    rules = vars(puzzle.rules)
    for solution, value in search.solutions.with_values():
        text = str(solution)
        form, steps = brute_force.read(text)
        assert brute_force.value(form) == value
        assert abs(value - puzzle.target) == search.distance
        assert all(step > 0 and (rules["fractions"] or step.denominator == 1) for step in steps)
        assert solution.largest_step == max(steps, default=value)
        for answer in (text, "\n".join(map(str, solution.steps())) or text):
            verdict = check(answer, puzzle.tiles, puzzle.target, **rules)
            assert (verdict.legal, verdict.value) == (True, value), answer
        forms.append(form)
    assert len(set(forms)) == len(forms)
    return set(forms)


@pytest.mark.parametrize("case", PUZZLES, ids=lambda case: f"{case['tiles']} {case['target']}")
def test_the_reference_puzzles(case):
    rules = {name: case.get(name, False) for name in ("use_all", "fractions")}
    search = result_of(solve(case["tiles"], case["target"], **rules))
    forms = audited_forms(search)
    assert (search.distance, len(forms), search.complete) == (case["distance"], case["count"], True)
    if "solutions" in case:
        assert forms == set(map(brute_force.flattened, case["solutions"]))
    if "count_with_padded" in case:
        padded = audited_forms(result_of(solve(case["tiles"], case["target"], padded=True)))
        assert len(padded) == case["count_with_padded"]
        assert forms == {form for form in padded if not brute_force.is_padded(form)}


def assert_same_as_brute_force(tiles, target, **rules):
    search = result_of(solve(tiles, target, **rules))
    assert (search.distance, audited_forms(search)) == brute_force.solve(tiles, target, **rules)


small = st.sampled_from([1, 1, 2, 2, 3, 4, 5, 6, 7, 10, 25, 100])


@pytest.mark.parametrize("operations", OPERATIONS)
@settings(max_examples=150)
@given(
    st.lists(small, min_size=1, max_size=4),
    st.integers(1, 150),
    st.booleans(),
    st.booleans(),
    st.booleans(),
)
def test_small_puzzles_against_brute_force(operations, tiles, target, use_all, fractions, padded):
    rules = {"use_all": use_all, "fractions": fractions, "operations": operations}
    assert_same_as_brute_force(tiles, target, padded=padded, **rules)


@pytest.mark.parametrize(
    ("tiles", "target", "operations"),
    [
        ([1, 2, 3, 5, 7, 9, 25, 50], 41, "+-"),
        ([2, 2, 4, 4, 6, 6, 8, 8, 10], 21, "+-"),
        ([2, 2, 2, 3, 3, 7], 43, "+-*"),
        ([25, 50, 75, 3, 6], 952, "+-*"),
    ],
)
@pytest.mark.parametrize("use_all", [False, True])
def test_fewer_operations_beyond_the_tables(tiles, target, operations, use_all):
    assert_same_as_brute_force(tiles, target, use_all=use_all, operations=operations)


def test_the_nearest_value_is_the_nearest_without_the_barred_signs():
    tiles = [25, 50, 75, 100, 3, 6]
    nearest = [result_of(solve(tiles, 952, operations=each)).nearest for each in OPERATIONS]
    assert nearest == [259, 953, 952]


@settings(max_examples=8)
@given(st.lists(small, min_size=5, max_size=5), st.integers(1, 999), st.booleans())
@example([2, 2, 2, 2, 2, 2], 8, True)  # twin terms: 2 + 2 and 2 * 2
@example([1, 1, 1, 2, 2, 2], 9, True)
def test_larger_puzzles_against_brute_force(tiles, target, padded):
    assert_same_as_brute_force(tiles, target, padded=padded)


@pytest.mark.parametrize("fractions", [False, True])
@pytest.mark.parametrize(
    "tiles",
    [[10**6, 999_999, 999_983], [32_749, 32_719, 32_717, 32_713], [10**6, 10**6, 1000, 999]],
)
def test_the_largest_tiles_never_overflow(tiles, fractions):
    reachable = sorted(
        int(value)
        for value in map(
            brute_force.value, brute_force.forms_by_size(tiles, True, fractions)[len(tiles)]
        )
        if value <= 10**9
    )
    for target in {1, 10**9, *reachable[::7], *(value + 1 for value in reachable[:-1:11])}:
        assert_same_as_brute_force(tiles, target, use_all=True, fractions=fractions)


@pytest.mark.parametrize(
    ("tiles", "targets"),
    [
        ([3, 5, 7, 11, 100], (24, 2693, 38_467, 115_499)),
        ([2, 2, 3, 3, 8], (17, 101, 287)),
        ([4093, 4091, 4079, 4073, 4057], (1, 4093 * 4091, 999_999_999)),
    ],
)
def test_sketches_lose_no_solution(tiles, targets, monkeypatch):
    monkeypatch.setattr("puzzlelab.countdown.search.plan._SKETCHED_FROM", 3)
    for target in targets:
        assert_same_as_brute_force(tiles, target, use_all=True, fractions=True)


def test_fractions_with_large_denominators_cancel_exactly():
    search = result_of(
        solve([999, 1009, 1013, 1013, 997, 10], 997 * 1013, use_all=True, fractions=True)
    )
    assert brute_force.flattened("997 * 10 / (1009 / 1013 - 999 / 1013)") in audited_forms(search)


def test_the_famous_round_is_printed_with_small_steps():
    simplest = result_of(solve([25, 50, 75, 100, 3, 6], 952)).solutions.simplest_first()[0]
    assert str(simplest) == "75 * 6 / 50 * (100 + 3) + 25"
    assert [step.result for step in simplest.steps()] == [450, 9, 103, 927, 952]


@pytest.mark.parametrize(
    ("tiles", "target", "signs"), [([9, 8, 7, 5, 4], 9, "+-"), ([12, 10, 9, 6, 4], 45, "*/")]
)
def test_no_legal_order_of_a_run_has_a_smaller_largest_step(tiles, target, signs):
    search = result_of(solve(tiles, target, use_all=True))
    runs = [each for each in search.solutions if set(each.tokens) - set(tiles) <= set(signs)]
    assert runs
    for solution in runs:
        words = f"{signs[0]} {solution}".split()
        peaks = []
        for order in permutations(zip(words[::2], words[1::2], strict=True)):
            if order[0][0] == signs[0]:
                _, steps = brute_force.read(" ".join(word for term in order for word in term)[2:])
                if all(step > 0 and step.denominator == 1 for step in steps):
                    peaks.append(max(steps))
        assert solution.largest_step == min(peaks)


@pytest.mark.parametrize("fractions", [False, True])
def test_solutions_stream_by_tiles_and_end_simplest_first(fractions):
    solutions = result_of(solve([1, 3, 7, 10, 25, 50, 75], 831, fractions=fractions)).solutions
    sizes = [len(each.tiles) for each in solutions]
    simplicity = [
        (len(each.tiles), Fraction(each.largest_step)) for each in solutions.simplest_first()
    ]
    assert (sizes, simplicity) == (sorted(sizes), sorted(simplicity))


def test_the_24_game_has_its_known_solvable_hands():
    hands = list(combinations_with_replacement(range(1, 14), 4))
    distances = [
        result_of(solve(hand, 24, use_all=True, fractions=True, threads=1)).distance
        for hand in hands
    ]
    assert (len(hands), distances.count(0)) == (HANDS_OF_24, SOLVABLE_HANDS)


def test_ten_ones_reach_only_36():
    search = result_of(solve([1] * 10, 10**9))
    assert (search.nearest, len(audited_forms(search))) == (36, 2)


def test_the_nearest_value_is_provisional_until_it_is_proved():
    snapshots = list(solve([2, 3, 5, 7, 9, 11, 25, 50, 100], 987_654_319))
    distances = [each.distance for each in snapshots if each.nearest]
    assert distances == sorted(distances, reverse=True)
    assert len(set(distances)) > 3
    assert not any(each.solutions for each in snapshots if each.provisional)
    assert not snapshots[-1].provisional
    assert audited_forms(snapshots[-1])
    progress = [each.progress for each in snapshots]
    assert progress == sorted(progress)


def test_what_a_limit_keeps_does_not_depend_on_the_threads():
    one, many = (result_of(solve(TEN_TILES, 947, limit=60_000, threads=n)) for n in (1, 7))
    assert (len(one.solutions), one.finished, one.complete) == (60_000, True, False)
    assert one.solutions.rows.tobytes() == many.solutions.rows.tobytes()


def test_a_limit_that_is_just_enough_is_complete():
    assert [result_of(solve([2, 2], 4, limit=limit)).complete for limit in (1, 2)] == [False, True]


@pytest.mark.parametrize(
    ("only", "passes"),
    [
        (Filter(without_operators=frozenset("/")), lambda e: "/" not in e.tokens),
        (Filter(with_operators=frozenset("-*")), lambda e: {"-", "*"} <= set(e.tokens)),
        (Filter(with_tiles=frozenset({4})), lambda e: 10 in e.tiles),
        (Filter(without_tiles=frozenset({3})), lambda e: e.tiles.count(10) < 2),
        (
            Filter(frozenset({3, 4}), frozenset({0})),
            lambda e: e.tiles.count(10) == 2 and 8 not in e.tiles,
        ),
    ],
)
def test_filters_keep_what_they_say(only, passes):
    solutions = result_of(solve([8, 7, 2, 10, 10, 6], 120)).solutions
    kept = list(solutions.in_order(solutions.arrange(only=only)))
    assert 0 < len(kept) < len(solutions)
    assert kept == list(filter(passes, solutions.simplest_first()))


@pytest.mark.parametrize(
    ("tiles", "target", "cause"),
    [
        ([], 1, "number of tiles"),
        ([1] * 11, 1, "number of tiles"),
        ([0], 1, "tile"),
        ([2.5], 1, "2.5"),
        ([10**6 + 1], 1, "1,000,000"),
        ([1], 0, "target"),
        ([1], 10**9 + 1, "target"),
        ([63] * 10, 1, r"2\^60"),
    ],
)
def test_a_puzzle_beyond_the_limits_is_refused_at_once(tiles, target, cause):
    with pytest.raises(InputError, match=cause):
        solve(tiles, target)
