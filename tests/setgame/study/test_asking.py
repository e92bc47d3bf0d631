"""Changing the question, and the answers that are then compared."""

import pytest

from puzzlelab.common.work import result_of
from puzzlelab.setgame import find_sets, simulate
from puzzlelab.setgame.study.plots import plot_of
from puzzlelab.setgame.study.plots.side_by_side import stuck_findings
from puzzlelab.setgame.variants import USUAL, Variant
from support.stored import reopened
from support.studies import SEED, finished, look, planned, replan, work


def asked(study, *question):
    study.ask(*question)
    work(study)
    return study


def said(study):
    return [(answer.name, answer.figure) for answer in plot_of(study).answers]


def titles(study):
    return [study.title_of(run) for run in (*study.earlier, study.current)]


def test_an_estimate_comes_at_once_and_grows_into_the_same_run_as_any_other():
    study = planned()
    replan(study, pace="watch")
    study.ask(9)
    assert [result.trials for result in study.results] == [5000, 200]
    assert float(said(study)[0][1].removesuffix(":1")) == pytest.approx(2.364, abs=0.2)
    work(study)
    assert said(study) == [("Fresh deal", "2.4:1"), ("In a game of 9 cards", "1.1:1")]
    assert study.results == (
        result_of(simulate("opening", 10**6, seed=SEED, table=9)),
        result_of(simulate("game", 40_000, seed=SEED, table=9)),
    )
    assert reopened(study).results == study.results


def test_a_class_that_is_guessing_gets_no_answer_until_it_runs():
    study = asked(planned(hide_answers=True), 9)
    assert {figure for _, figure in said(study)} == {"?"}
    assert not any("90:1" in words for words in stuck_findings(study))


def test_cards_are_dealt_in_and_out_and_the_others_stay():
    study = planned(100)
    twelve = study.table.places.cards
    thirteen = asked(study, 13).table.places.cards
    assert (thirteen[:12], len(set(thirteen))) == (twelve, 13)
    assert asked(study, 10).table.places.cards == twelve[:10]
    small = asked(study, 9, Variant(3)).table.places.cards
    assert len(set(small) & set(Variant(3).deck)) == 9


def test_fifteen_cards_are_those_of_the_rule_books_own_game():
    study = asked(planned(), 15)
    (_, fresh), (name, stuck) = said(study)
    assert (study.plan.variant, name) == (USUAL, "In a game, once stuck")
    assert float(stuck.removesuffix(":1")) == pytest.approx(90, abs=8)
    assert float(fresh.removesuffix(":1").replace(",", "")) == pytest.approx(2741, abs=300)
    assert "rule book 2,500:1" in [guide.label for guide in plot_of(study).chart.guides]
    assert study.tables == [3, 6, 9, 12, 15]


def test_a_game_that_keeps_fifteen_is_named_so_and_never_meets_the_rule_books_claim():
    study = asked(planned(10_000), 15, Variant(table=15))
    chart = plot_of(study).chart
    assert said(study)[1][0] == "In a game of 15 cards"
    assert "rule book" not in f"{chart.caption}{chart.guides}"
    assert asked(planned(100, plot="turn"), 15).plan.variant == Variant(table=15)


def test_the_finding_leads_to_a_table_on_which_players_were_stuck():
    study = planned(10_000, ["opening"], variant=Variant(5), plot="histogram")
    finding = "No set? Deal to 15 cards: claimed 2,500:1, really about 90:1"
    assert stuck_findings(study)[0] == finding
    study.ask_about_being_stuck()
    work(study)
    layout = study.table.sample.layout
    assert (study.is_stuck, len(layout), find_sets(layout[:12])) == (True, 15, [])


@pytest.mark.parametrize("rule", ["set", "superset"])
@pytest.mark.parametrize("features", [2, 3, 4, 5])
def test_every_number_of_every_deck_is_answered(features, rule):
    study, variant = planned(10), Variant(features, rule)
    study.ask(variant.table, variant)
    for cards in range(3, variant.most_cards + 1):
        study.ask(cards)
        assert (study.layout_size, len(study.table.places.cards)) == (cards, cards)
        assert said(study)[0][1] != "?"
    assert len(study.run.all_results) == 2


def test_a_long_run_outlasts_other_questions():
    study = finished(2 * 10**6, ["opening"])
    results = study.results
    for cards in (11, 10, 12):
        study.ask(cards)
    assert (study.results, study.work()) == (results, None)


def test_the_previous_answer_stays_faintly_until_it_is_kept():
    study = finished(20_000)
    twelve = [(curve.x, curve.y) for curve in plot_of(study).chart.curves]
    study.ask(11)
    asked(study, 10)  # before 11 was answered, as when a key is held
    curves = plot_of(study).chart.curves
    assert [(curve.x, curve.y) for curve in curves if curve.faint] == twelve
    assert [curve.labels for curve in curves] == [
        ["12 cards, fresh"], ["12 cards, game"], ["10 cards, fresh"], ["10 cards, game"],
    ]  # fmt: skip
    study.keep_previous()
    asked(asked(study, 9), 15)
    chart = plot_of(study).chart
    assert [(curve.x, curve.y) for curve in chart.curves[:2]] == twelve
    assert [curve.faint for curve in chart.curves] == [False, False, True, True, False, False]
    assert chart.title == "How often do 9, 12 and 15 cards hold a set?"
    assert chart.curves[-1].labels == ["15 cards, stuck"]


def test_a_new_seed_leaves_the_answer_as_the_previous_one():
    study = finished(20_000)
    before = [curve.y for curve in plot_of(study).chart.curves]
    replan(study, seed=42, trials=1000)
    study.start()
    work(study)
    chart = plot_of(study).chart
    assert [curve.y for curve in chart.curves if curve.faint] == before
    assert chart.source == (
        "Seed 42: 1,000 deals and 40 games; Previous run: seed 9, 20,000 deals and 800 games"
    )


@pytest.mark.parametrize(
    ("cards", "variant", "then"),
    [
        (12, Variant(5), 15),
        (14, Variant(5), 14),
        (14, Variant(3), 9),
        (6, Variant(4, "superset"), 6),
        (3, Variant(4, "superset"), 8),
    ],
)
def test_a_chosen_number_stays_for_another_deck_unless_the_answer_is_foregone(cards, variant, then):
    study = asked(planned(100), cards)
    study.ask_of(variant)
    assert (study.layout_size, study.plan.variant.name) == (then, variant.name)


def test_set_is_said_to_mean_superset_only_where_it_always_does():
    study = asked(finished(100), 8, Variant(4, "superset"))
    assert "SuperSet" not in plot_of(study).chart.caption
    study.previous = None
    assert plot_of(study).chart.caption.endswith("“Set” here means SuperSet.")


def test_runs_are_named_by_what_differs():
    study = planned(100)
    asked(study, 15, Variant(5)).keep_run()
    assert titles(study) == ["15 cards"]
    assert titles(asked(study, 16)) == ["15 cards", "16 cards"]
    study.keep_run()
    assert titles(study) == ["15 cards", "16 cards"]
    replan(study, seed=1)
    assert titles(study) == ["15 cards", "16 cards", "16 cards, now"]
    assert titles(asked(study, 8, Variant(4, "superset"))) == [
        "5 features, 15 cards", "5 features, 16 cards", "SuperSet, 8 cards",
    ]  # fmt: skip
    study.comparisons.edit(1, "Monday", shown=True)
    assert titles(asked(study, 15, Variant(table=15)))[::3] == ["Monday", "15 cards, game of 15"]
    assert plot_of(study).chart.title == (
        "How often is there a set? 5 features, 15 cards; 5 features, 16 cards; "
        "SuperSet, 8 cards; 15 cards, game of 15"
    )


def bars(study):
    chart = plot_of(study).chart
    return [(bar.name.partition(":")[0], *bar.labels, bar.x[0]) for bar in chart.lying_bars]


def test_runs_stand_side_by_side_in_proportion():
    study = asked(finished(), 9)
    look(study, plot="runs")
    assert bars(study) == [
        ("9 cards", "Fresh deal: 30% (2.4:1)", pytest.approx(0.2972, rel=0.02)),
        ("9 cards", "In a game of 9 cards: 47% (1.1:1)", pytest.approx(0.47, rel=0.03)),
        ("12 cards", "Fresh deal: 3.2% (30:1)", pytest.approx(0.0323, rel=0.02)),
        ("12 cards", "During a game: 6.3% (15:1)", pytest.approx(1 / 16, rel=0.02)),
    ]
    chart = plot_of(study).chart
    assert [bar.faint for bar in chart.lying_bars] == [False, False, True, True]
    assert (chart.source.count("eed"), chart.legend) == (1, False)
    assert plot_of(finished(100, plot="runs")).chart.caption == (
        "A longer bar means no set more often. Change the question to see another answer here."
    )
    study.comparisons.edit(study.keep_run().number, "Monday", shown=True)
    assert [run for run, *_ in bars(study)] == ["Monday", "Monday", "12 cards", "12 cards"]
    study.comparisons.remove(1)
    look(study, as_chance=True)
    assert bars(study)[0] == ("9 cards", "Fresh deal: 30%", pytest.approx(0.2972, rel=0.01))
    assert plot_of(study).chart.x.low == 0
    assert bars(asked(study, 21))[-2][1:] == ("Fresh deal: 0 of 1,000,000 had no set", 0)


def test_the_whole_result():
    """The exact odds are from Knuth's counts, and the games' from twenty million others."""
    study = finished(plot="whole")
    twelve, fifteen, eighteen = (bars(study)[first : first + 4] for first in (0, 4, 8))
    assert twelve == [
        ("12 cards", "Rule book: 33:1", 1),
        ("12 cards", "Fresh deal: 29.96:1", pytest.approx(29.958 / 33, rel=1e-4)),
        ("12 cards", "During a game: 15:1", pytest.approx(15 / 33, rel=0.02)),
        ("12 cards", "No set in 9, then 3 more: 8.201:1", pytest.approx(0.2485, rel=1e-3)),
    ]
    assert [2741.09 * length for *_, length in fifteen] == pytest.approx(
        [2500, 2741, 90, 87.6], rel=0.08
    )
    assert plot_of(study).chart.caption.startswith("The rule book is close for a fresh deal. But")
    games = study.results[1].tally(18)
    assert [label for _, label, _ in eighteen] == [
        "Fresh deal: 70,454,349:1",
        f"During a game: {games.no_sets} of {games.layouts} had no set",
        "No set in 15, then 3 more: 25,693:1",
    ]
    look(study, hide_answers=True)
    assert "70,454,349" not in str(bars(study))
    assert "During a game: 9 of 9 had a set" in str(bars(finished(20_000, plot="whole")))
