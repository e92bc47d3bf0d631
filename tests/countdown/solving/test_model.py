import csv
import json

import pytest

from puzzlelab.common.errors import InputError
from puzzlelab.common.work import result_of
from puzzlelab.countdown.explain.difficulty import LEVEL_NAMES
from puzzlelab.countdown.explain.solution import explain_solution
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.expression import pretty
from puzzlelab.countdown.parser import parse_expression
from puzzlelab.countdown.puzzle import GAME_24, TELEVISION, Puzzle
from puzzlelab.countdown.search.solutions import Filter
from puzzlelab.countdown.solving.entry import TypedPuzzle
from puzzlelab.countdown.solving.filters import SolutionFilter, Sort, SortColumn
from puzzlelab.countdown.solving.methods import CHAINS, DISTINCT, PADDED, SolveQuestion
from puzzlelab.countdown.solving.model import SolveModel
from support.countdown_figures import CHAINS as CHAIN_MATCHES
from support.exploring import cells, explored, relisted, searched

ROUND = "100 25 8 3 5 6 = 792"
HUTTON = "1 3 7 10 25 50 765"
MIRRORED = "75 100 25 50 1 8 = 807"
"""Quantum Tombola also finds 7 solutions here, where the command lists 13."""
TEN = "1 2 3 5 7 9 25 50 75 100 947"


def plain(text):
    return parse_expression(text.translate(str.maketrans("−×÷", "-*/")))


def listed(model):
    target = model.question.target
    return [explain_solution(plain(text), target) for text in cells(model, SortColumn.SOLUTION)]


def find_mine(model, working):
    return model.show_mine(result_of(model.find_mine(working)))


def ask(model, puzzle):
    model.entry = TypedPuzzle.parse(puzzle)
    model.ask()


def test_solutions_are_listed_easiest_first_and_the_first_is_on_show():
    model = explored(ROUND)
    efforts = [each.effort for each in listed(model)]
    assert (efforts, len(set(efforts)) > 9) == (sorted(efforts), True)
    assert cells(model, SortColumn.RANK) == [str(rank) for rank in range(1, 19)]
    showing = model.showing
    assert (showing.text, str(showing.standing)) == (
        cells(model, SortColumn.SOLUTION)[0],
        "The easiest of 18",
    )
    assert (showing.technique, str(showing.idea)[:12]) == (Technique.NEAR_MULTIPLE, "100 × 8 is 8")
    families = len({str(each.heading) for each in listed(model)})
    level = LEVEL_NAMES[model.ranking.level]
    assert str(model.status(running=False)) == f"18 solutions in {families} families. {level}."


def test_each_cell_is_true_of_the_working_beside_it():
    model = explored("25 50 75 100 3 6 952")
    columns = (SortColumn.SOLUTION, SortColumn.TECHNIQUE, SortColumn.TILES, SortColumn.LARGEST)
    rows = zip(*(cells(model, column) for column in columns), strict=True)
    assert {row[1:] for row in rows} >= {("Divide down", "6", "23,850")}
    for model in (explored(HUTTON), explored("1000 2000 3000 400 500 = 98765432")):
        shown = [each.expression for each in listed(model)]
        assert cells(model, SortColumn.TILES) == [str(len(each.tiles)) for each in shown]
        assert cells(model, SortColumn.VALUE) == [f"{each.value:,}" for each in shown]
        assert cells(model, SortColumn.LARGEST) == [f"{each.largest_step:,}" for each in shown]


@pytest.mark.parametrize(
    "column", [SortColumn.RANK, SortColumn.VALUE, SortColumn.TILES, SortColumn.LARGEST]
)
def test_a_column_sorts_both_ways(column):
    model = explored(
        "1 3 7 10 25 50 831" if column is SortColumn.VALUE else "100 75 50 2 4 9 = 618"
    )
    model.sort = Sort(SortColumn.TECHNIQUE)
    for backwards in (False, True):
        model.sort = model.sort.by(column)
        numbers = [int(text.replace(",", "")) for text in cells(model, column)]
        assert (numbers, len(set(numbers)) > 1) == (sorted(numbers, reverse=backwards), True)


def test_sorting_by_technique_gathers_each():
    model = explored(ROUND)
    model.sort = Sort(SortColumn.TECHNIQUE)
    places = [list(Technique).index(each.technique) for each in listed(model)]
    assert places == sorted(places) != places[::-1]


def test_a_miss_says_how_far_off_it_is():
    model = explored("1 3 7 10 25 50 831")
    assert str(model.status(running=False)).startswith("No exact solution. The nearest is 1 away: ")
    level = LEVEL_NAMES[model.ranking.level]
    assert str(model.note(ranking=False)) == f"Getting that near: {level}."
    assert str(model.showing.standing) == "Easiest of 10 this near"
    assert str(explored("3 3 8 8 831").showing.standing) == "The only way to get this near"
    assert set(cells(model, SortColumn.VALUE)) == {"830", "832"}
    assert SortColumn.VALUE in model.results.columns
    assert SortColumn.VALUE not in explored(HUTTON).results.columns


def test_mirror_images_fold_unless_the_user_had_picked_one():
    model = explored(MIRRORED)
    assert (len(model.results), len(model.listing)) == (13, 7)
    assert str(model.note(ranking=False)) == "6 trivial variants are left out."
    model.choose(int(model.ranking.mirror.argmax()))
    assert (len(relisted(model).listing), model.entry_on_show) == (8, model.chosen)


FILTERS = {
    "operator": (
        SolutionFilter(Filter(without_operators=frozenset("/"))),
        lambda each: "/" not in each.expression.tokens,
    ),
    "tile": (SolutionFilter(Filter(frozenset([1]))), lambda each: 25 in each.expression.tiles),
    "technique": (
        SolutionFilter(technique=Technique.SPLIT_MULTIPLICATION),
        lambda each: each.technique is Technique.SPLIT_MULTIPLICATION,
    ),
    "through": (
        SolutionFilter(through=600),
        lambda each: 600 in [step.result for step in each.steps],
    ),
    "family": (SolutionFilter(family=0), lambda each: str(each.heading) == "800 − 8"),
    "two at once": (
        SolutionFilter(Filter(without_tiles=frozenset([1])), through=800),
        lambda each: 25 not in each.expression.tiles and 800 in [s.result for s in each.steps],
    ),
}


@pytest.mark.parametrize(("wanted", "passes"), FILTERS.values(), ids=FILTERS)
def test_the_list_and_its_exports_obey_the_filter(wanted, passes):
    model = explored(ROUND)
    expected = [each.expression for each in listed(model) if passes(each)]
    model.filter_by(wanted)
    assert [each.expression for each in listed(model)] == expected
    assert 0 < len(expected) < 18
    assert str(model.note(ranking=False)).startswith(f"{len(expected)} ")
    as_json, as_csv = model.results.report(wanted).json(), model.results.report(wanted).csv()
    for rows in (json.loads("".join(as_json))["solutions"], csv.DictReader(as_csv)):
        exported = [explain_solution(plain(row["expression"]), 792).expression for row in rows]
        assert sorted(exported, key=str) == sorted(expected, key=str)


def test_an_export_records_its_filter_after_the_released_columns():
    model = explored(ROUND)
    report = model.results.report(
        SolutionFilter(technique=Technique.NEAR_MULTIPLE, through=800, family=0)
    )
    wishes = {"with_technique": "near-multiple", "goes_through": 800, "in_family": "800 − 8"}
    assert list(report.columns) == [*model.results.report(SolutionFilter()).columns, *wishes]
    assert json.loads("".join(report.json())).items() >= wishes.items()
    assert next(csv.DictReader(report.csv()))["in_family"] == "800 − 8"


def test_techniques_are_counted():
    model = explored(ROUND)
    techniques = [each.technique for each in listed(model)]
    assert model.technique_counts == {each: techniques.count(each) for each in techniques}


def test_what_was_picked_stays_on_show_through_ranking_sorting_and_filtering():
    model = SolveModel(TypedPuzzle.parse(ROUND))
    model.results = result_of(model.search(outright=True))
    relisted(model).choose(11)
    picked = model.showing.text
    model.results = result_of(model.results.ranked())
    for model.sort in (Sort(), Sort(SortColumn.LARGEST, descending=True)):
        assert cells(model, SortColumn.SOLUTION)[model.row] == model.showing.text == picked
    rank, heading = cells(model, SortColumn.RANK)[model.row], listed(model)[model.row].heading
    assert str(model.showing.standing) == f"Rank {rank} of 18, in the family {heading}"


def test_find_mine_gives_rank_technique_and_family_and_selects_it():
    model = explored(ROUND)
    rank = cells(model, SortColumn.SOLUTION).index("(100 − 6 + 5) × 8") + 1
    model.filter_by(SolutionFilter(family=0))
    said = find_mine(model, "6 - 5 = 1; 100 - 1 = 99; 8 x 99 = 792")
    assert str(said) == f"Yours ranks {rank} of 18. Split multiplication, in the family 99 × 8."
    assert (relisted(model).row, str(model.showing.standing)) == (rank - 1, "Your method")


def test_find_mine_shows_a_miss_or_padded_working_with_no_row_selected():
    model = explored(ROUND)
    assert str(find_mine(model, "100*8-6")) == (
        "Yours is 2 away, so it has no rank. Near multiple, in the family 800 − 6."
    )
    assert (model.row, model.showing.text) == (None, "100 × 8 − 6")
    model = explored("100 10 5 105")
    assert str(find_mine(model, "100+10-5")).startswith("Yours is not listed, but would rank 2.")
    with pytest.raises(InputError, match="no tile 7"):
        find_mine(model, "100 + 7")


def test_methods_answer_for_themselves():
    assert cells(explored("100 10 5 105"), SortColumn.SOLUTION) == ["100 + 5"]
    padded = explored("100 10 5 105", method=PADDED)
    assert cells(padded, SortColumn.SOLUTION) == ["100 + 5", "100 + 10 − 5"]
    assert cells(explored("3 3 8 8 24", GAME_24), SortColumn.SOLUTION) == ["8 ÷ (3 − 8 ÷ 3)"]
    tiles, target, matches = CHAIN_MATCHES[0]
    chains = explored(f"{tiles} -> {target}", method=CHAINS)
    assert cells(chains, SortColumn.CHAIN) == [pretty(text) for text, _ in matches]
    chains.sort = Sort(SortColumn.TRY, descending=True)
    assert cells(chains, SortColumn.TRY) == [f"{number:,}" for _, number in reversed(matches)]
    assert str(chains.status(running=False)) == "5 solutions among 77,760 combinations."
    assert SolveQuestion((0, 5), -5, method=CHAINS).target == -5
    with pytest.raises(InputError, match="A tile"):
        SolveQuestion((0, 5), 5)


def test_a_long_search_waits_to_be_asked_for_and_long_chains_to_be_confirmed():
    assert SolveModel(TypedPuzzle.parse("1 2 3 4 5 6 7 99")).search(outright=False)
    assert not SolveModel(TypedPuzzle.parse("1 2 3 4 5 6 7 8 99")).search(outright=False)
    model = SolveModel(TypedPuzzle.parse(TEN), method=CHAINS)
    assert not model.search(outright=True)
    assert str(model.status(running=False)).startswith("This takes about")
    assert model.search(outright=True)


def test_undo_and_redo_go_between_the_puzzles_solved():
    model = SolveModel(TypedPuzzle.parse(ROUND))
    assert (model.can_undo, model.can_redo) == (False, False)
    model.take(Puzzle((3, 3, 8, 8), 24, GAME_24))
    model.ask()
    model.entry = model.entry.edited(0, "7")
    assert str(searched(model).note(ranking=False)) == (
        "Press Enter to solve. These are for 3 3 8 8 → 24."
    )
    model.undo()
    assert (model.entry.texts, model.rules) == (["3", "3", "8", "8", "24"], GAME_24)
    model.undo()
    assert (model.entry, model.rules, model.can_undo) == (
        TypedPuzzle.parse(ROUND),
        TELEVISION,
        False,
    )
    model.redo()
    assert (model.question, model.can_redo) == (SolveQuestion((3, 3, 8, 8), 24, GAME_24), False)


def test_it_takes_tiles_or_a_target_to_go_with_what_is_there():
    model = SolveModel(TypedPuzzle.parse("3 3 8 8 24"), GAME_24, CHAINS)
    model.take((1, 2, 3))
    model.take(7)
    model.ask()
    assert model.question == SolveQuestion((1, 2, 3), 7, TELEVISION, DISTINCT)


def test_the_target_maps_range_is_the_users_until_the_puzzle_leaves_it():
    model = SolveModel(TypedPuzzle.parse(ROUND))
    model.own_range = range(20, 31)
    for puzzle, targets in (
        ("1 2 792", range(20, 31)),
        ("1 2 24", range(20, 31)),
        ("1 2 31", range(1, 100)),
        ("1 2 100", range(100, 1000)),
        ("1 2 9473", range(9000, 10_000)),
        ("1 2 1e9", range(10**9, 10**9 + 1)),
    ):
        ask(model, puzzle)
        assert model.map_range == targets
