"""The map of solutions and the target map."""

import csv
import json

import pytest

from puzzlelab.common.work import result_of
from puzzlelab.countdown.explain.difficulty import LEVEL_NAMES
from puzzlelab.countdown.expression import pretty
from puzzlelab.countdown.puzzle import GAME_24, TELEVISION
from puzzlelab.countdown.search.solutions import Filter
from puzzlelab.countdown.solving.branches import BranchKind
from puzzlelab.countdown.solving.filters import SolutionFilter, SortColumn
from puzzlelab.countdown.solving.methods import PADDED
from puzzlelab.countdown.solving.target_map import OUT_OF_REACH, Shading, map_reach
from support.exploring import cells, explored, relisted

ROUND = "100 25 8 3 5 6 = 792"
CROWDED = "100 75 50 25 2 4 = 300"
HUTTON = (1, 3, 7, 10, 25, 50)


def families(model):
    """Each family's solutions that pass the filter, easiest first."""
    listing, found = relisted(model).listing, {}
    for row in range(len(listing)):
        explained = model.ranking.explained(listing.entry_at(row))
        found.setdefault(model.ranking.family[listing.entry_at(row)], []).append(explained)
    return found


def of_kind(lines, kind):
    return [line for line in lines if line.kind is kind]


@pytest.mark.parametrize(
    "wanted", [SolutionFilter(), SolutionFilter(Filter(without_tiles=frozenset([4])))]
)
def test_families_come_likeliest_first_with_the_counts_and_the_best_that_pass_the_filter(wanted):
    model = explored(CROWDED)
    model.filter_by(wanted)
    model.unfolded, passing = True, families(model)
    branches = model.branches(9)
    lines = [branches.at(position) for position in range(len(branches))]
    heads = of_kind(lines, BranchKind.FAMILY)
    assert {line.family: (line.text, line.count) for line in heads} == {
        family: (str(each[0].heading), len(each)) for family, each in passing.items()
    }
    shares = [line.share for line in heads]
    assert shares == sorted(model.ranking.family_shares[list(passing)], reverse=True)
    bests = of_kind(lines, BranchKind.SOLUTION)
    assert len(bests) >= 3
    assert [line.text for line in bests] == [
        pretty(str(passing[line.family][0].expression)) for line in heads[: len(bests)]
    ]


def test_a_crowded_map_folds_its_rare_families_but_never_the_one_on_show():
    model = explored(CROWDED)
    count = len(model.ranking.family_leaders)
    *lines, fold = model.branches(7).window(0)
    assert [line.kind for line in lines] == [BranchKind.FAMILY, BranchKind.SOLUTION] * 3
    assert (fold.kind, fold.text) == (BranchKind.FOLD, f"{count - 3} rarer families")
    assert fold.share + sum(line.share for line in lines) == pytest.approx(1)
    rarest = model.ranking.family_shares.argmin()
    model.choose(int(model.ranking.family_leaders[rarest]))
    *_, family, best, fold = model.branches(7).window(0)
    assert (family.family, family.percent, best.text) == (rarest, "<1%", model.showing.text)


def test_the_chance_is_told_only_of_a_television_round_that_can_be_solved():
    assert str(explored("100 25 8 3 5 6 = 800").chance).startswith("Contestants almost always")
    assert explored("1 3 7 10 25 50 831").chance is None
    assert explored("3 8 24").chance is None


def test_a_few_solutions_are_all_shown():
    model = explored("25 50 75 100 3 6 952")
    lines = model.branches(4).window(0)
    assert [line.kind for line in lines] == [BranchKind.FAMILY, BranchKind.SOLUTION] * 2
    assert [line.text for line in lines[1::2]] == cells(model, SortColumn.SOLUTION)


def test_an_open_family_shows_its_solutions_and_counts_those_with_no_room():
    model = explored(ROUND)
    model.open_family(0)
    listed = cells(model, SortColumn.SOLUTION)
    twigs = [line for line in model.branches(30).window(0) if line.kind is BranchKind.SOLUTION]
    assert [line.text for line in twigs] == listed
    assert [line.entry for line in twigs] == model.listing.order.tolist()
    texts = [line.text for line in model.branches(8).window(0)]
    assert texts[texts.index("800 − 8") :][:5] == [
        "800 − 8",
        *listed[:3],
        f"{len(listed) - 3} more, in the list",
    ]
    model.open_family(0)
    assert len(relisted(model).listing) == 18


@pytest.mark.parametrize("room", [4, 9])
def test_however_it_is_scrolled_it_fills_its_room_and_accounts_for_every_solution(room):
    model = explored("100 75 50 25 2 4 = 300", method=PADDED)
    model.unfolded = True
    branches, total = model.branches(room), len(model.listing)
    assert len(branches) > 24
    for position in (*range(12), *range(len(branches) - 12, len(branches))):
        for first in (0, len(branches)):
            lines = branches.window(branches.first_to_show(first, range(position, position + 1)))
            assert position in [line.position for line in lines]
            counted = sum(line.count for line in lines if line.entry is None)
            assert (len(lines), counted) == (room, total)
    lines, families = branches.window(10), len(model.ranking.family_leaders)
    above = len(of_kind(map(branches.at, range(10)), BranchKind.FAMILY))
    assert (lines[0].text, lines[-1].text) == (
        f"{above} likelier families",
        f"{families - above - room + 2} rarer families",
    )


def reach(shading, tiles=HUTTON, targets=range(760, 840), rules=TELEVISION):
    return result_of(map_reach(tiles, targets, rules, shading))


def word(found, target):
    return found.legend[found.shades[target - found.found.targets.start]]


def test_the_map_of_tiles_needed():
    found = reach(Shading.TILES)
    assert (word(found, 765), found.shades[831 - 760]) == ("4", OUT_OF_REACH)
    assert [str(each) for each in (found.summary, found.about(765), found.about(831))] == [
        "78 of 80 can be made.",
        "765 needs 4 tiles.",
        "831 is out of reach, by 1.",
    ]


def test_the_maps_of_difficulty_and_solutions_agree_with_solving_each_target():
    targets = range(744, 766)
    by_level, by_count = (reach(each, targets=targets) for each in list(Shading)[1:])
    spans = {"1": (1, 1), "2 to 5": (2, 5), "6 to 20": (6, 20), "21 to 100": (21, 100)}
    assert by_count.legend == ["over 100", *reversed(spans)]
    rows = list(csv.DictReader(by_level.report().csv()))
    for target, row in zip(targets, rows, strict=True):
        ranking = explored(f"1 3 7 10 25 50 {target}").ranking
        count, level = len(ranking.order), LEVEL_NAMES[ranking.level]
        low, high = spans[word(by_count, target)]
        assert (word(by_level, target), low <= count <= high) == (str(level), True)
        assert (row["solutions"], row["level"]) == (str(count), str(ranking.level))
    hardest = max(rows, key=lambda row: float(row["difficulty"]))["target"]
    assert str(by_level.summary) == f"22 of 22 can be made; {hardest} is hardest."
    assert str(by_count.about(765)) == f"765 has 12 solutions. {level}."
    assert json.loads("".join(by_level.report().json()))["targets"][-1]["solutions"] == 12


def test_the_map_keeps_to_the_rules():
    for rules, shade in ((GAME_24, 3), (TELEVISION, 1)):
        assert reach(Shading.TILES, (3, 3, 8, 8), range(24, 25), rules).shades == [shade]
