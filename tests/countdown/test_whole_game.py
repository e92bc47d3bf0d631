"""The figures for the usual tiles are those of docs/countdown-whole-game.md."""

import json
from dataclasses import replace

import pytest

from puzzlelab.common.work import result_of
from puzzlelab.countdown.reports import census_report
from puzzlelab.countdown.search.census import take_census
from puzzlelab.countdown.whole_game import Advice, End, Page, WholeGame
from puzzlelab.gui.countdown.census import plots
from support.countdown_figures import CENSUS

PLAIN = ["76.7%", "95.1%", "96.2%", "91.8%", "88.4%"]
REAL = ["83.9%", "97.8%", "98.2%", "94.7%", "90.5%"]


@pytest.fixture(scope="module")
def census():
    return result_of(take_census())


def test_the_advice_goes_by_a_real_draw_and_waits_for_the_end(census):
    advice = WholeGame(census).advice
    assert (str(advice.headline), advice.order) == ("Pick 2 large", [2, 1, 3, 4, 0])
    assert str(advice.reason) == ("98.2% of those rounds can be solved.\nWith 0 large, only 83.9%.")
    assert str(Advice([0.5, 0.1, 0.2, 0.9, 0.3]).headline) == "Pick 3 large"
    assert str(WholeGame(census).extent) == "13,243 selections × 900 targets = 11,918,700 rounds"
    assert WholeGame(replace(census, total=census.total + 1)).advice is None


def test_selections_are_listed_from_either_end(census):
    worst = WholeGame(census).listed
    assert worst[:2] == [((3, 3, 2, 2, 1, 1), 0), ((4, 3, 2, 2, 1, 1), 1)]
    assert len(worst) == 30
    assert {count for _, count in WholeGame(census, end=End.BEST).listed} == {900}
    for large in (0, 4):
        listed = WholeGame(census, end=End.BEST, among=large).listed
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
    bars = plots.CHARTS[Page.LARGE](WholeGame(census)).bars
    assert {each.name: each.labels for each in bars} == {"Real draw": REAL, "Plain share": PLAIN}
    assert [[f"{y:.1%}" for y in each.y] for each in bars] == [REAL, PLAIN]


def test_the_plot_by_target(census):
    chart = plots.CHARTS[Page.TARGETS](WholeGame(census))
    faint, *bold = chart.curves
    assert (faint.name, faint.faint, faint.x[0], faint.y[0] > 0.999) == ("2 large", True, 100, True)
    assert [each.labels for each in bold] == [[f"{large} large"] for large in range(5)]
    assert [f"{sum(each.y) / len(each.y):.1%}" for each in bold] == PLAIN
    assert (bold[2].x[-1], bold[2].y[-1]) == (987, pytest.approx(sum(faint.y[-25:]) / 25))
    assert chart.y.low <= min(bold[0].y)
    heading, *lines = chart.readout(947)
    assert (heading, lines[2]) == ("Target 947", f"2 large: {faint.y[847]:.1%}")
    assert chart.source == "Every selection, with the large tiles 25 50 75 100"


def test_the_plot_of_the_hardest_targets(census):
    game = WholeGame(census, Page.HARDEST)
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


def test_the_whole_game_turns_into_json_and_back(census):
    for game in (WholeGame(census, Page.SELECTIONS, End.BEST, 3), WholeGame()):
        assert WholeGame.from_json(json.loads(json.dumps(game.to_json()))) == game
