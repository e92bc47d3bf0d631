"""The figures for the usual tiles are those of docs/countdown-solve.md."""

import json
from collections import Counter
from dataclasses import replace
from statistics import fmean, stdev

import numpy as np
import pytest

from puzzlelab.common.work import result_of
from puzzlelab.countdown.explain.batch import solve_in_turn
from puzzlelab.countdown.puzzle import LARGE_TILES, SMALL_TILES, TELEVISION
from puzzlelab.countdown.search.census import take_census
from puzzlelab.countdown.search.reports import census_report
from puzzlelab.countdown.whole_game import (
    CensusPage,
    Estimate,
    RankingEnd,
    WholeGame,
    count_and_sample,
    draw_rounds,
    take_sample,
)
from puzzlelab.gui.countdown.census import plots
from support.countdown_figures import CENSUS

PLAIN = ["76.7%", "95.1%", "96.2%", "91.8%", "88.4%"]
REAL = ["83.9%", "97.8%", "98.2%", "94.7%", "90.5%"]


@pytest.fixture(scope="module")
def census():
    return result_of(take_census())


@pytest.fixture(scope="module")
def sample():
    return result_of(take_sample())


def test_the_advice_is_for_contestants_with_the_perfect_solver_beside_it(census, sample):
    game = WholeGame(census, sample)
    assert str(game.advice.headline) == "Pick 1 large"
    assert str(game.advice.reason) == (
        "Contestants get 68% of those rounds.\nA perfect solver does best with 2 large."
    )
    assert game.contestants == pytest.approx([0.459, 0.674, 0.610, 0.539, 0.532], abs=0.01)
    assert max(sample[-1].margins) < 0.01
    assert str(game.extent).startswith("Of all draws, even those that cannot be solved.")
    assert str(game.extent).endswith("on 6,000 rounds of each pick.")


def test_the_advice_waits_for_the_census_and_for_a_clear_lead(census, sample):
    assert WholeGame(replace(census, total=census.total + 1), sample).advice is None
    assert WholeGame(census).advice is None
    chances = [0.5, 0.1, 0.2, 0.6, 0.3]
    advised = [
        WholeGame(census, (Estimate(rounds, chances, [margin] * 5),)).advice
        for rounds, margin in ((500, 0.04), (500, 0.06), (400, 0.04))
    ]
    assert [each and each.pick for each in advised] == [3, None, None]


def test_other_large_tiles_have_only_the_perfect_solver(census):
    game = WholeGame(*result_of(count_and_sample((12, 37, 62, 87))))
    assert (game.sample, game.advice.pick) == ((), np.argmax(game.census.chance_by_large))
    assert str(game.advice.reason).startswith("That is for a perfect solver, who gets 9")
    assert str(game.extent) == "13,243 selections × 900 targets = 11,918,700 rounds"
    assert WholeGame(replace(census, large=(100, 25, 75, 50))).for_contestants


def test_the_sample_averages_the_chances_that_batch_gives(sample):
    dice, first = np.random.default_rng(1), sample[0]
    for large in range(5):
        lots = solve_in_turn(draw_rounds(dice, large, 10), TELEVISION)
        chances = [solved.chance for lot in lots for solved in lot]
        assert first.chances[large] == pytest.approx(fmean(chances))
        assert first.margins[large] == pytest.approx(1.96 * stdev(chances) / 10**0.5)


def test_rounds_are_drawn_as_on_television():
    rounds = draw_rounds(np.random.default_rng(5), 4, 9500)
    assert all(Counter(tiles) <= Counter(LARGE_TILES + SMALL_TILES) for tiles, _ in rounds)
    assert {sum(tile > 10 for tile in tiles) for tiles, _ in rounds} == {4}
    assert {target for _, target in rounds} == set(range(100, 1000))
    pairs = sum(len(set(tiles)) == 5 for tiles, _ in rounds)
    assert pairs == pytest.approx(9500 / 19, rel=0.15)


def test_the_plot_shows_each_chance_settling(census, sample):
    chart = plots.CHARTS[CensusPage.LARGE](WholeGame(census, sample))
    assert [each.labels for each in chart.curves] == [[f"{large} large"] for large in range(5)]
    assert [each.y[-1] for each in chart.curves] == sample[-1].chances
    one = chart.curves[1]
    assert (one.x[0], one.x[-1]) == (chart.x.low, chart.x.high) == (10, 6000)
    assert one.band[-1] == pytest.approx((one.y[-1] - 0.008, one.y[-1] + 0.008), abs=0.0005)
    assert all(chart.y.low < y < chart.y.high for each in chart.curves for y in each.y)
    assert chart.readout(6000)[::2][:2] == ["After 6,000 rounds", "1 large: 68%"]


def test_selections_are_listed_from_either_end(census):
    worst = WholeGame(census).listed
    assert worst[:2] == [((3, 3, 2, 2, 1, 1), 0), ((4, 3, 2, 2, 1, 1), 1)]
    assert len(worst) == 30
    assert {count for _, count in WholeGame(census, end=RankingEnd.BEST).listed} == {900}
    for large in (0, 4):
        listed = WholeGame(census, end=RankingEnd.BEST, among=large).listed
        assert {sum(tile > 10 for tile in tiles) for tiles, _ in listed} == {large}
    assert plots.selections_table(WholeGame(census))[1][1] == ("4 3 2 2 1 1", "1")
    assert plots.selections_caption(census).startswith("1,226 selections make every target.")


def test_the_table_and_its_plot_tell_the_plain_share_from_a_real_draw(census):
    headings, rows = plots.summary_table(census)
    assert dict(zip(headings, map(list, zip(*rows, strict=True)), strict=True)) == {
        "Tiles": [f"{large} large" for large in range(5)],
        "Selections": ["2,850", "5,808", "3,690", "840", "55"],
        "Solvable": [f"{count:,}" for count in CENSUS["by_large"]],
        "Plain share": PLAIN,
        "Real draw": REAL,
    }
    other = replace(census, large=(12, 37, 62, 87))
    bars = plots.CHARTS[CensusPage.LARGE](WholeGame(other)).bars
    assert {each.name: each.labels for each in bars} == {"Real draw": REAL, "Plain share": PLAIN}
    assert [[f"{y:.1%}" for y in each.y] for each in bars] == [REAL, PLAIN]


def test_the_plot_by_target(census, sample):
    chart = plots.CHARTS[CensusPage.TARGETS](WholeGame(census, sample))
    faint, *bold = chart.curves
    assert (faint.name, faint.faint, faint.x[0], faint.y[0] > 0.999) == ("1 large", True, 100, True)
    assert [each.labels for each in bold] == [[f"{large} large"] for large in range(5)]
    assert [f"{sum(each.y) / len(each.y):.1%}" for each in bold] == PLAIN
    assert (bold[1].x[-1], bold[1].y[-1]) == (987, pytest.approx(sum(faint.y[-25:]) / 25))
    assert chart.y.low <= min(bold[0].y)
    heading, *lines = chart.readout(947)
    assert (heading, lines[1]) == ("Target 947", f"1 large: {faint.y[847]:.1%}")
    assert chart.source == "Every selection, with the large tiles 25 50 75 100"


def test_the_plot_of_the_hardest_targets(census):
    game = WholeGame(census, page=CensusPage.HARDEST)
    chart = plots.CHARTS[game.page](game)
    (bars,) = chart.bars
    assert (bars.y[0], bars.labels[0]) == (pytest.approx(1 - 9017 / 13243), "32%")
    assert list(bars.y) == sorted(bars.y, reverse=True)
    assert (chart.x.label(0), game.target_at(0.2), game.target_at(1)) == ("947", 947, 941)
    assert chart.readout(0) == ["Target 947", "Made by 9,017 selections"]
    assert chart.caption.startswith("The hardest target is 947, which 9,017 selections can make.")
    assert WholeGame(census).target_at(946.8) == 947


def test_the_report_has_each_target(census):
    report = census_report(census)
    record = list(report.records())[847]
    assert (record["target"], record["selections"]) == (947, 9017)
    assert sum(record[f"with_{large}_large"] for large in range(5)) == 9017
    fields = json.loads("".join(report.json()))
    assert [f"{chance:.1%}" for chance in fields["chance_by_large"]] == REAL
