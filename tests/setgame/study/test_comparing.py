"""Kept runs, repeats, and runs that come from elsewhere."""

import json

import pytest

from puzzlelab.common.work import result_of
from puzzlelab.setgame import InputError, find_sets, reports, simulate
from puzzlelab.setgame.simulation.replay import shuffled_deck
from puzzlelab.setgame.study.imported import study_of_export, study_of_results
from puzzlelab.setgame.study.our_class import ClassGroup
from support.release import pinned
from support.stored import reopened
from support.studies import SEED, finished, look, planned, replan, run, work


def names(study):
    return [kept.name for kept in study.comparisons.runs]


def test_a_kept_run_stays_as_it_was_while_the_next_runs():
    study = planned(1000)
    assert not study.can_keep
    results = run(study).results
    assert study.can_keep
    kept = study.keep_run()
    assert not study.can_keep
    replan(study, trials=2000)
    run(study)
    replan(study, seed=1)
    assert (tuple(kept.results.values()), kept.run.seed, kept.name) == (results, SEED, "Run 1")


def test_twelve_are_kept_and_each_change_can_be_undone():
    study = finished(25)
    for _ in range(12):
        study.keep_run()
    with pytest.raises(InputError, match="Up to 12"):
        study.keep_run()
    comparisons = study.comparisons
    comparisons.edit(2, "  =Ann\n& Bo\0 ", shown=False)
    comparisons.edit(3, " ", shown=True)
    comparisons.remove(1)
    assert (names(study)[:2], len(comparisons.shown)) == (["=Ann & Bo", "Run 3"], 10)
    comparisons.history.undo()
    assert names(study)[:2] == ["Run 1", "=Ann & Bo"]
    comparisons.history.redo()
    assert (study.keep_run().number, len(comparisons.runs)) == (1, 12)


def test_each_repeat_is_its_own_stretch_of_deals():
    study = planned(plot="repeats", deals=10, batch=1)
    repeats = result_of(study.repeats.work())
    stuck = [not find_sets(shuffled_deck(SEED, deal)[:12]) for deal in range(1000, 2000)]
    expected = [sum(stuck[first : first + 10]) for first in range(0, 1000, 10)]
    assert [(t.layouts, t.no_sets) for t in repeats.tallies] == [(10, none) for none in expected]
    assert repeats.truth == pytest.approx(29.958, abs=1e-3)
    study.keep_repeats(repeats)
    assert study.repeats.complete
    look(study, deals=11)
    assert not study.repeats.tallies


def test_repeated_games_are_held_against_all_of_them_together():
    repeats = result_of(planned(plot="ranges", deals=1000, source="game_first").repeats.work())
    assert repeats.truth == result_of(simulate("game", 4000, seed=SEED)).tallies[0].ratio


def test_a_class_is_plotted_only_with_the_layouts_that_it_dealt():
    study = planned()
    study.enter_class((ClassGroup("Ann", 29, 1),))
    look(study, size=15)
    assert not study.class_groups
    look(study, size=12, plot="repeats")
    assert [group.name for group in study.class_groups] == ["Ann"]


@pytest.mark.parametrize("name", ["opening", "game", "after-no-set"])
def test_a_commands_result_becomes_a_study_that_can_be_run_on(name):
    def simulated(trials):
        return result_of(simulate(name, trials, seed=3, sizes=(9, 12), pick="random"))

    study = reopened(study_of_results((simulated(77),)))
    assert (study.results, study.finished, study.work()) == ((simulated(77),), True, None)
    replan(study, trials=2 * study.plan.trials, pace="full")
    assert run(study).results == (simulated(154),)


@pytest.mark.parametrize("plot", ["odds", "turn", "endings", "histogram"])
def test_what_the_release_exported_opens_with_the_same_tallies(plot):
    export = pinned("exports")[f"simulate {plot}: Tallies.json"]
    study = study_of_export(export)
    work(study)
    assert (study.options.plot, study.run.seed, study.finished) == (plot, 2026, True)
    if plot == "histogram":
        assert study.results[0].counts.tolist()[:6] == export["layouts"]
    elif plot == "odds":
        assert [t.no_sets for result in study.results for t in result.tallies] == [
            row["no_sets"] for each in export["experiments"] for row in each["rows"]
        ]
    else:
        report = reports.turns_report if plot == "turn" else reports.endings_report
        now = json.loads("".join(report(2026, study.results).json()))["rows"]
        assert all(old.items() <= new.items() for old, new in zip(export["rows"], now, strict=True))
