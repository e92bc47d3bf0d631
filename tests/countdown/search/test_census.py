from puzzlelab.common.work import result_of
from puzzlelab.countdown.search.census import take_census
from puzzlelab.countdown.search.targets import map_targets
from support.countdown_figures import CENSUS


def test_the_census_has_its_published_figures():
    census = result_of(take_census())
    assert {
        "selections": census.selections,
        "selections_by_large": census.selections_by_large,
        "solvable": sum(census.by_target.values()),
        "by_large": census.by_large,
        "chance_by_large": [round(chance, 4) for chance in census.chance_by_large],
        "selections_that_reach_every_target": census.perfect_selections,
        "hardest_target": dict(
            zip(("target", "selections"), census.hardest_targets(1)[0], strict=True)
        ),
    } == CENSUS


def test_a_census_of_other_large_tiles_agrees_with_the_map():
    census = result_of(take_census([12, 37, 62, 87], threads=3))
    for selection in range(0, census.total, 331):
        assert census.reached[selection] == result_of(map_targets(census.tiles(selection))).reached
