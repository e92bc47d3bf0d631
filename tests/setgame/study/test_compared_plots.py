"""What is read off the plots of kept runs, repeats and a class's tallies."""

import csv
from collections import Counter

import pytest

from puzzlelab.common.work import result_of
from puzzlelab.setgame.study.our_class import ClassGroup
from puzzlelab.setgame.study.plots import plot_of
from support.studies import finished, look, planned, replan, run

TRUE_CHANCE = 2_284_535_476_080 / 70_724_320_184_700
"""Knuth's count of layouts of 12 with no set, of all there are."""
CLASS = (ClassGroup("Ann", 96, 4), ClassGroup("=Bo", 100, 0), ClassGroup("", 170, 30))


def repeated(**options):
    study = planned(**options)
    study.keep_repeats(result_of(study.repeats.work()))
    return study


def test_a_kept_run_stays_on_the_plot_under_its_name():
    study = finished(10_000)
    before = plot_of(study).chart.curves
    study.keep_run()
    study.comparisons.edit(1, "Monday", shown=True)
    replan(study, seed=1)
    plot = plot_of(run(study))
    kept, own = plot.chart.curves[:2], plot.chart.curves[2:]
    assert [(c.x, c.y) for c in kept] == [(c.x, c.y) for c in before] != [(c.x, c.y) for c in own]
    assert [(c.name, *c.labels) for c in kept] == [
        ("Monday: Fresh deal", "Monday, fresh"),
        ("Monday: During a game", "Monday, game"),
    ]
    assert {c.style for c in kept}.isdisjoint({0, 1, 2, 3, 4})
    assert plot.chart.guides[0].label == "fresh, exact 29.96:1"
    assert plot.chart.source.endswith("; Monday: seed 9")
    assert plot.numbers().rows[-2][:2] == ("Monday: Fresh deal", "12")
    assert plot.chart.readout(10_000)[3].startswith("Monday: Fresh deal: ")
    replan(study, ticked=frozenset({"opening"}))
    assert [c.name for c in plot_of(study).chart.curves] == ["Monday: Fresh deal", "Fresh deal"]
    study.comparisons.edit(1, "Monday", shown=False)
    assert [c.name for c in plot_of(study).chart.curves] == ["Fresh deal"]


def test_twelve_runs_have_a_colour_and_one_name_each():
    study = planned(2000)
    for seed in range(12):
        replan(study, seed=seed)
        run(study).keep_run()
    replan(study, seed=12)
    curves = plot_of(study).chart.curves[:24]
    assert len({curve.style for curve in curves}) == 12
    assert [label for c in curves for label in c.labels] == [
        f"Run {n}, fresh" for n in range(1, 13)
    ]


@pytest.mark.parametrize(("as_chance", "height"), [(False, 366 / 34), (True, 34 / 400)])
def test_a_class_is_pooled_on_the_plot(as_chance, height):
    study = planned(as_chance=as_chance)
    study.enter_class(CLASS)
    plot = plot_of(study)
    (dot,), y = plot.chart.dots, plot.chart.y
    assert (dot.x, dot.y, dot.labels[0]) == ([400], [height], "Our class")
    assert dot.band[0][0] < height < dot.band[0][1]
    assert y.low < height < y.high
    assert (plot.answers[-1].name, plot.answers[-1].plain_words) == (
        "Our class",
        "34 of 400 had no set",
    )
    assert plot.answers[-1].figure == ("8.5%" if as_chance else "11:1")
    assert plot.numbers().rows[0][:4] == ("Our class", "12", "366", "34")
    assert study.class_summary.startswith("3 groups: 34 of 400 deals had no set. ")


def test_a_class_has_one_figure_wherever_it_is_shown():
    study = planned()
    study.enter_class((ClassGroup("", 225, 10),))
    plot = plot_of(study)
    assert (plot.answers[-1].figure, plot.answers[-1].plain_words) == (
        "23:1",
        "10 of 235 had no set",
    )
    assert plot.numbers().rows[0][4] == "23:1"
    assert plot.chart.readout(235)[1].startswith("Our class: 23:1 ")
    look(study, plot="runs")
    assert plot_of(study).chart.lying_bars[-1].labels == ["12 cards: 4.3% (23:1)"]


def test_each_sample_and_group_is_a_dot_at_its_share_of_no_sets():
    study = repeated(plot="repeats", deals=100)
    study.enter_class(CLASS)
    plot, no_sets = plot_of(study), [tally.no_sets for tally in study.repeats.tallies]
    samples, groups = plot.chart.dots
    assert samples.x == pytest.approx([none / 100 for none in no_sets])
    assert samples.y == [no_sets[: index + 1].count(none) for index, none in enumerate(no_sets)]
    stacks = Counter(no_sets)
    assert groups.x == pytest.approx([0.04, 0, 0.15])
    assert (groups.y, groups.outline) == ([stacks[4] + 1, stacks[0] + 1, 1], True)
    assert plot.chart.x.low < 0 < 0.15 < plot.chart.x.high
    assert plot.chart.y.high > max(stacks.values())
    (truth,) = plot.chart.guides
    assert (truth.label, truth.value, truth.upright) == (
        "truly 3.2%",
        pytest.approx(TRUE_CHANCE),
        1,
    )
    assert plot.answers[0].figure == f"{min(no_sets)}%–{max(no_sets)}%"
    assert plot.answers[1].figure == "8.5%"
    _, dealt, ann = plot.chart.readout(groups.x[0])
    assert (dealt, ann) == (f"Samples: {stacks[4]}", "Ann: 4% (95% range: 2% to 10%)")
    assert plot.numbers().rows[0] == ("Ann", "96", "4", "4%", "2% to 10%", "yes")
    rows = list(csv.DictReader(plot.report().csv()))
    assert [int(row["no_sets"]) for row in rows] == [*no_sets, 4, 0, 30]
    assert [row["name"] for row in rows[-3:]] == ["Ann", "'=Bo", "Group 3"]


def test_larger_samples_close_in():
    small, large = (plot_of(repeated(plot="repeats", deals=n)).chart for n in (100, 10_000))
    assert large.x.high - large.x.low < (small.x.high - small.x.low) / 5
    assert (len(large.dots[0].x), len(set(large.dots[0].x)) <= 42) == (100, True)


def test_about_95_ranges_hold_the_truth_and_the_rest_are_marked():
    held = []
    for batch in range(10):
        study = repeated(plot="ranges", deals=1000, batch=batch)
        plot = plot_of(study)
        for series in plot.chart.dots:
            holds = {low <= TRUE_CHANCE <= high for low, high in series.band}
            assert (holds, series.outline) == (
                {series.name == "Contains it"},
                series.name != "Contains it",
            )
            tallies = [study.repeats.tallies[place - 1] for place in series.x]
            assert series.y == [tally.no_sets / 1000 for tally in tallies]
        held.append(len(plot.chart.dots[0].x))
        assert plot.answers[0].figure == f"{held[-1]} of 100"
        assert Counter(row[-1] for row in plot.numbers().rows)["yes"] == held[-1]
    assert (930 < sum(held) < 970, len(set(held)) > 1) == (True, True)
    assert plot.chart.source == "Seed 9, batch 10: 100 samples of 1,000 deals"


def test_hidden_answers_hide_the_truth_and_a_game_does_not_claim_to_know_it():
    study = repeated(plot="ranges", source="game_first", deals=2000)
    assert plot_of(study).chart.guides[0].label.startswith("all 100: 6.")
    look(study, hide_answers=True)
    plot = plot_of(study)
    assert (plot.chart.guides, len(plot.chart.dots), plot.answers[0].figure) == ([], 1, "?")
