"""Simulate with other decks, tables and rules.

The chances are from plain programs separate from this project, which played with the random pick.
"""

import csv
import json

import pytest

from puzzlelab.common.work import result_of
from puzzlelab.setgame import InputError
from puzzlelab.setgame.study.imported import study_of_export
from puzzlelab.setgame.study.our_class import ClassGroup
from puzzlelab.setgame.study.plan import PLOTS
from puzzlelab.setgame.study.plots import plot_of
from puzzlelab.setgame.variants import USUAL, Variant
from support.fit import cut_off
from support.hands import click, enter, settle
from support.simulate_view import ask, run_at_full_speed, select
from support.stored import reopened
from support.studies import EVERYTHING, finished, look, planned, work
from support.systems import LEAST

RANDOM = ("opening", "game_random")
FIVE, SUPERSET = Variant(5), Variant(4, "superset")


@pytest.mark.parametrize(
    ("variant", "fresh", "in_play", "question"),
    [
        (Variant(table=9), 0.29672, 0.48001, "How often do 9 cards hold a set?"),
        (
            Variant(3, table=6),
            0.36245,
            0.42236,
            "With 3 features, how often do 6 cards hold a set?",
        ),
        (FIVE, 0.12903, 0.41365, "With 5 features, how often do 15 cards hold a set?"),
        (SUPERSET, 0.02364, 0.02376, "How often do 8 cards hold a SuperSet?"),
    ],
)
def test_the_odds_of_a_variant(variant, fresh, in_play, question):
    study = finished(300_000, RANDOM, variant=variant, as_chance=True)
    chart = plot_of(study).chart
    assert [curve.y[-1] for curve in chart.curves] == pytest.approx([fresh, in_play], rel=0.04)
    assert all(chart.y.low < curve.y[-1] < chart.y.high for curve in chart.curves)
    exact = [] if variant == FIVE else [fresh]
    assert [guide.value for guide in chart.guides] == pytest.approx(exact, rel=0.02)
    assert (chart.title, "rule book" in chart.caption) == (question, False)
    assert chart.source.startswith(f"{variant.title}; Seed 9")
    assert ("SuperSet" in chart.caption) == variant.is_superset
    again = study_of_export(json.loads("".join(plot_of(study).report().json())))
    assert (again.plan.variant, again.plan.ticked) == (variant, study.plan.ticked)
    assert reopened(study).results == study.results


@pytest.mark.parametrize(
    ("variant", "chances", "factor"),
    [
        (USUAL, {9: (0.29672, 0.48001), 10: (0.16934, 0.30371), 12: (0.03231, 0.06638)}, 2.05),
        (FIVE, {15: (0.12903, 0.41365), 16: (0.07921, 0.30202)}, 3.2),
        (SUPERSET, {8: (0.02364, 0.02376)}, 1.0),
    ],
)
def test_play_doubles_the_chance_triples_it_or_leaves_it_alone(variant, chances, factor):
    plot = plot_of(finished(10**6, RANDOM, variant=variant, plot="table"))
    fresh, in_play = (dict(zip(curve.x, curve.y, strict=True)) for curve in plot.chart.curves)
    assert [curve.labels for curve in plot.chart.curves] == [
        ["Fresh deal"],
        ["Game, random choice"],
    ]
    for size, expected in chances.items():
        assert (fresh[size], in_play[size]) == pytest.approx(expected, rel=0.05)
    (exact,) = plot.chart.dots
    assert exact.y[:3] == pytest.approx([fresh[size] for size in exact.x[:3]], rel=0.01)
    shown = [float(answer.figure.removesuffix("%")) / 100 for answer in plot.answers[:2]]
    assert shown == pytest.approx(chances[variant.table], rel=0.06)
    said = plot.answers[2].figure.removesuffix("×")
    assert float(said) == pytest.approx(factor, abs=0.11)
    assert f"With {variant.table} cards, a table with no set is {said} times" in plot.chart.caption
    rows = {(row["met"], int(row["size"])): row for row in csv.DictReader(plot.report().csv())}
    played = rows["in play", variant.table]
    counts = (f"{int(played['sets']):,}", f"{int(played['no_sets']):,}")
    assert ("Game, random choice", str(variant.table), *counts) in [
        row[:4] for row in plot.numbers().rows
    ]
    assert plot.chart.readout(variant.table)[1].startswith("Fresh deal: ")


def test_the_plot_of_table_sizes_draws_only_what_is_ticked_or_may_be_told():
    chart = plot_of(finished(10**5, ["game_first"], plot="table")).chart
    assert ([curve.name for curve in chart.curves], chart.dots) == (["During a game"], [])
    chart = plot_of(finished(10**6, plot="table", hide_answers=True)).chart
    assert (len(chart.curves), chart.dots, "?" in chart.caption) == (2, [], True)


@pytest.mark.parametrize(
    "variant",
    [Variant(2), Variant(2, "superset", 8), Variant(3, table=26), Variant(3, "superset", 20), FIVE],
    ids=lambda variant: str(variant.title),
)
def test_every_plot_works_for_every_variant(variant):
    study = finished(300, EVERYTHING, variant=variant, deals=10)
    for name in PLOTS:
        look(study, plot=name)
        work(study)
        if study.repeats and not study.repeats.complete:
            study.keep_repeats(result_of(study.repeats.work()))
        plot = plot_of(study)
        assert plot.numbers().rows
        assert len(list(plot.report().csv())) > 1
        for axis in (plot.chart.x, plot.chart.y):
            assert axis.low < axis.high
        assert all(plot.chart.readout(x) for x in plot.chart.stops[-1:])


def test_the_game_plots_follow_the_variants_table_and_deck():
    study = finished(20_000, variant=Variant(3, table=6), plot="turn")
    chart = plot_of(study).chart
    assert (chart.curves[0].x, chart.x.title) == (list(range(1, 8)), "Turn (every game reaches 7)")
    assert chart.guides[0].value == pytest.approx(107_406 / 296_010)
    look(study, plot="origin")
    assert list(map(plot_of(study).chart.x.label, (1, 2))) == ["3 left + 3 new", "6 left from 9"]
    chart = plot_of(finished(2000, variant=SUPERSET, plot="endings")).chart
    assert (chart.bars[0].x, sum(chart.bars[0].y)) == ([1, 5, 9], pytest.approx(1))
    assert chart.caption.startswith("The commonest ending leaves 5 cards.")


def test_a_variants_histogram_has_its_own_exact_counts():
    study = finished(1000, variant=Variant(3), plot="histogram")
    study.keep_exact(result_of(study.count_exactly()))
    plot = plot_of(study)
    assert [row[3] for row in plot.numbers().rows[:2]] == ["2,106", "227,448"]
    assert plot.chart.caption.endswith("each a set one time in 25: 3.360 sets on average.")
    with pytest.raises(InputError, match="No deal so far has held 7 sets"):
        result_of(study.find_example(7))
    study.ask(9, Variant(table=9))
    assert study.lacks_exact
    assert not planned(variant=FIVE, plot="histogram", cards=8).lacks_exact


def test_a_kept_run_is_compared_at_its_own_table_size():
    study = finished(20_000, variant=SUPERSET)
    assert study.table.caption.endswith(("SuperSets", "SuperSet"))
    kept = study.keep_run()
    study.enter_class((ClassGroup("", 29, 1),))
    study.ask(12, USUAL)
    work(study)
    rows = plot_of(study).numbers().rows
    assert (study.options.size, study.title_of(kept)) == (12, "SuperSet, 8 cards")
    assert (rows[0][1], rows[-1][1], study.class_groups) == ("12", "8", ())


@pytest.mark.parametrize(("choice", "key"), [("features", 5), ("rule", "superset")])
def test_a_variant_is_chosen_in_the_question_fits_and_comes_back(launch, choice, key):
    window, variant = launch(LEAST), Variant(**{choice: key})
    view = window.view
    enter(view.run_menu.seed, "9")
    enter(view.run_menu.trials, "2000")
    select(view.question.deck if choice == "features" else view.question.rule, key)
    assert view.run_menu.sizes.text() == f"{variant.table}, {variant.table + 3}"
    run_at_full_speed(view, 2000)
    assert cut_off(window) == []
    for _ in range(8):
        click(view.step_button)
        settle(view)
        assert cut_off(window) == []
        assert len(view.cards.table.marks) in (0, variant.set_size)
    assert set(view.cards.table.cards) <= set(variant.deck)
    view.paste(view.as_text())
    assert view.study.table.pinned.variant == variant
    ask(view, 9)
    assert launch().view.study.plan.variant == Variant(**{choice: key}, table=9)
