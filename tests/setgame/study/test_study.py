from functools import reduce
from operator import getitem
from types import SimpleNamespace

import pytest

from puzzlelab.common.work import result_of
from puzzlelab.setgame import InputError, find_sets, parse_cards, simulate
from puzzlelab.setgame.notation import parse_sizes
from puzzlelab.setgame.simulation.experiments import (
    AfterNoSetExperiment,
    DealExperiment,
    GameExperiment,
    HistogramExperiment,
)
from puzzlelab.setgame.simulation.replay import Sample, game_turns, shuffled_deck
from puzzlelab.setgame.study.our_class import ClassGroup
from puzzlelab.setgame.study.plan import sizes_text
from puzzlelab.setgame.study.study import Study
from puzzlelab.storage.values import DAMAGE
from support.stored import as_json, from_json
from support.studies import EVERYTHING, SEED, finished, look, planned, replan, run, work

GAME_1, GAME_2 = (list(game_turns(SEED, game, "first")) for game in (0, 1))


def where(study):
    return study.table.sample.trial, study.table.sample.turn


def layouts_counted(study, experiment):
    return sum(tally.layouts for tally in study.run.result(experiment).tallies)


def test_steps_pauses_pace_and_latecomers_change_no_tally(monkeypatch):
    monkeypatch.setattr("puzzlelab.setgame.simulation.runs.WATCH_SECONDS", 0.2)
    study = planned(1234)
    study.step(60)
    run(study)
    replan(study, trials=50_000, ticked=EVERYTHING, pace="watch")
    work(study)
    assert [result.trials for result in study.results] == [1234, 50, 1234, 50]
    assert run(study).results == (
        result_of(simulate("opening", 50_000, seed=SEED)),
        result_of(simulate("game", 2000, seed=SEED)),
        result_of(simulate("after-no-set", 50_000, seed=SEED)),
        result_of(simulate("game", 2000, seed=SEED, pick="random")),
    )
    assert (study.finished, study.work()) == (True, None)


def test_fewer_trials_give_the_same_run_cut_short():
    study = Study()
    replan(study, trials=5000, pace="full")
    seed = run(study).run.seed
    replan(study, trials=1000)
    work(study)
    assert study.results[0] == result_of(simulate("opening", 1000, seed=seed))


def test_a_new_seed_starts_again_and_a_typed_one_is_kept_for_the_next_run():
    study = finished(100)
    replan(study, seed=10)
    assert (study.run.seed, study.run.done) == (10, 0)
    run(study).start()
    assert (study.run.seed, study.run.done, study.under_way) == (10, 0, True)


def test_nothing_runs_with_nothing_ticked():
    study = planned()
    study.start()
    replan(study, ticked=frozenset())
    assert (study.under_way, study.finished, study.table.sample, study.work()) == (
        False,
        False,
        None,
        None,
    )
    study.step()
    assert (study.run.done, study.table.places.cards, study.table.marked_set) == (0, (), None)


@pytest.mark.parametrize(
    ("options", "plotted"),
    [
        ({}, [DealExperiment(), GameExperiment(), AfterNoSetExperiment()]),
        ({"size": 18}, [GameExperiment()]),
        ({"plot": "turn", "size": 15}, [GameExperiment()]),
        ({"plot": "histogram", "cards": 9}, [HistogramExperiment(9)]),
    ],
)
def test_a_plot_draws_only_what_is_ticked_and_meets_its_size(options, plotted):
    study = planned(ticked=EVERYTHING - {"game_random"}, **options)
    assert list(study.plotted.values()) == plotted
    assert set(study.experiments) == {
        DealExperiment(),
        GameExperiment(),
        AfterNoSetExperiment(),
        *plotted,
    }


def test_the_size_plotted_is_one_that_is_tallied():
    study = planned(size=18)
    replan(study, ticked=frozenset({"opening"}), sizes=(9, 10))
    assert (study.options.size, len(study.table.sample.layout)) == (9, 9)


def test_the_first_step_counts_the_cards_on_the_table_and_marks_their_set():
    study = planned()
    assert (where(study), study.table.conceals_sets, study.table.marked_set) == ((1, 1), True, None)
    study.step()
    assert (where(study), study.table.marked_set) == ((1, 1), find_sets(GAME_1[0].layout)[0])
    assert (study.run.done, layouts_counted(study, GameExperiment())) == (1, 1)


def test_a_step_is_one_turn_and_the_cards_that_stay_do_not_move():
    study, turns, before = planned(), [*GAME_1, *GAME_2], {}
    assert any(len(turn.layout) == 15 for turn in turns)
    for index, turn in enumerate(turns, 1):
        study.step()
        assert set(study.table.places.cards) == set(turn.layout)
        assert study.table.marked_set == next(iter(find_sets(turn.layout)), None)
        assert layouts_counted(study, GameExperiment()) == sum(
            bool(each.deck_left) for each in turns[:index]
        )
        now = {card: place for place, card in enumerate(study.table.places.spots) if card}
        if study.table.sample.turn > 1:
            staying = (card for card in now.keys() & before.keys() if before[card] < 12)
            assert all(now[card] == before[card] for card in staying)
            assert study.table.places.new == now.keys() - before.keys()
        before = now
    assert study.run.done == len(turns)


def test_the_set_marked_is_the_one_that_a_random_game_takes():
    study = planned(ticked=["game_random"])
    for turn in game_turns(SEED, 0, "random"):
        study.step()
        assert study.table.marked_set == turn.taken


def test_a_run_plays_one_game_to_its_end_and_then_the_newest():
    study = finished(1000)
    for turn in GAME_1:
        assert study.table.sample.layout == turn.layout
        study.table.move_on()
    assert where(study) == (40, 1)


def test_a_step_after_a_pause_plays_on_with_the_game_on_the_table():
    study = finished(1000)
    replan(study, trials=2000)
    study.table.move_on()
    study.step()
    assert (where(study), study.run.done, study.results[1].turns) == ((1, 3), 1001, 0)
    work(study)
    study.step(10)
    assert (where(study), study.run.done) == ((42, 10), 1011)


def test_steps_after_the_end_show_what_was_counted_and_count_no_more():
    study = finished(100, source="opening")
    results = study.results
    assert study.table.sample.layout == shuffled_deck(SEED, 99)[:12]
    study.step()
    assert (where(study), study.results) == ((99, None), results)


@pytest.mark.parametrize(("source", "coming"), [("opening", (2, None)), ("game_first", (1, 2))])
def test_a_class_that_is_guessing_sees_a_layout_before_it_is_counted(source, coming):
    study = planned(hide_answers=True, source=source)
    study.step()
    assert (where(study), study.table.marked_set) == (coming, None)
    study.table.mark_next_set()
    assert study.table.marked_set == find_sets(study.table.sample.layout)[0]
    study.step()
    assert study.table.conceals_sets


def test_hiding_answers_in_mid_game_skips_no_turn_and_hides_what_was_revealed():
    study = planned()
    study.step(3)
    study.table.mark_next_set()
    look(study, hide_answers=True)
    assert (where(study), study.table.marked_set) == ((1, 4), None)
    study.step()
    assert where(study) == (1, 5)
    study = finished(100)
    study.table.mark_next_set()
    look(study, hide_answers=True)
    assert study.table.marked_set is None


def test_a_deal_stays_on_the_table_until_it_is_moved_on():
    study = planned(1000, source="opening")
    study.start()
    for results in study.work():
        study.keep(results)
        if study.run.done == 100 and where(study) == (1, None):
            study.table.move_on()
    assert where(study) == (100, None)
    study.pause()
    assert where(study) == (1000, None)


def test_progress_follows_the_time_that_the_pace_takes():
    study = finished(5000)
    replan(study, trials=500_000)
    assert study.progress == 0.01
    replan(study, pace="watch")
    assert study.progress == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(("pace", "seconds"), [("watch", 10), ("full", 0)])
def test_a_watched_run_is_spread_over_ten_seconds(monkeypatch, pace, seconds):
    naps = []
    clock = SimpleNamespace(sleep=naps.append, monotonic=lambda: sum(naps))
    monkeypatch.setattr("puzzlelab.setgame.simulation.runs.time", clock)
    study = planned(5000)
    replan(study, pace=pace)
    assert (run(study).finished, sum(naps)) == (True, pytest.approx(seconds, abs=0.2))


def test_a_pinned_layout_stays_while_its_sets_are_marked_in_turn():
    study, layout = finished(1000), parse_cards("3R=0 2R=S 1R=D 1G=D 1P=D")
    study.table.pinned = Sample(layout)
    for expected in find_sets(layout) * 2:
        study.table.move_on()
        assert (study.table.places.cards, study.table.marked_set) == (layout, expected)
        study.table.mark_next_set()
    look(study, as_chance=True)
    assert study.table.pinned
    study.step()
    assert where(study) == (1, 2)


def test_layouts_on_show_are_ones_that_were_tallied():
    study = finished(100_000, EVERYTHING, source="after_no_set", size=15)
    assert (len(study.table.sample.layout), find_sets(study.table.sample.layout[:12])) == (15, [])
    look(study, size=18)
    assert len(study.table.sample.layout) == 18
    look(study, size=21)
    assert study.table.sample is None


def test_a_bar_stands_for_a_layout():
    study = finished(100_000, plot="histogram")
    dealt, built = (result_of(study.find_example(sets)) for sets in (7, 14))
    assert (len(find_sets(dealt.layout)), len(find_sets(built.layout))) == (7, 14)
    assert (dealt.layout, built.trial) == (shuffled_deck(SEED, dealt.trial - 1)[:12], None)
    look(study, plot="endings")
    ending = result_of(study.find_example(12)).layout
    assert (len(ending), find_sets(ending)) == (12, [])
    for cards, reason in ((3, "always a set"), (18, "No game so far has ended with 18")):
        with pytest.raises(InputError, match=reason):
            result_of(study.find_example(cards))


def test_exact_counts_are_wanted_only_where_they_can_be_had():
    assert [planned(plot="histogram", cards=n).lacks_exact for n in (15, 16)] == [True, False]
    assert not planned().lacks_exact


@pytest.mark.parametrize("sizes", [(12,), (12, 13), (9, 10, 11), (9, 12, 15)])
def test_sizes_are_written_as_they_are_read(sizes):
    assert parse_sizes(sizes_text(sizes)) == sizes


@pytest.fixture
def stored():
    study = finished(500, EVERYTHING, plot="histogram", cards=6, as_chance=True)
    study.keep_run()
    study.comparisons.edit(1, "<b>Ours</b>", shown=False)
    study.enter_class((ClassGroup("Ann", 29, 1), ClassGroup("Bo", 30)))
    replan(study, trials=5000)
    look(study, plot="odds", source="game_random")
    study.step(10)
    return study, as_json(study)


def test_a_study_comes_back_from_json_whole_and_runs_on(stored):
    study, text = stored
    opened = from_json(Study, text)
    for part in ("plan", "options", "results", "our_class"):
        assert getattr(opened, part) == getattr(study, part)
    (kept,), (reopened,) = study.comparisons.runs, opened.comparisons.runs
    assert (reopened.name, reopened.shown, reopened.results) == ("<b>Ours</b>", False, kept.results)
    assert (as_json(opened), opened.work()) == (text, None)
    for each in (study, opened):
        each.step()
    assert (opened.table.sample, opened.results) == (study.table.sample, study.results)
    assert run(opened).results == finished(5000, EVERYTHING).results


def test_the_tallies_come_from_the_file_and_not_from_the_seed(stored):
    study, text = stored
    text["runs"][0]["seed"] += 1
    assert from_json(Study, text).results[0].history == study.results[0].history
    assert from_json(Study, text).results[0].tallies == study.results[0].tallies


@pytest.mark.parametrize("damage", [None, "x", -1, [], {}])
@pytest.mark.parametrize(
    "path",
    [
        ("plan", "trials"),
        ("plan", "pace"),
        ("lens", "plot"),
        ("lens", "size"),
        ("runs",),
        ("runs", 0, "results", 1, "counts"),
        ("runs", 0, "results", 1, "turns"),
        ("runs", 0, "results", 1, "experiment"),
        ("runs", 0, "results", 1, "curve", 0, "tallies"),
    ],
)
def test_a_damaged_study_is_refused(path, damage):
    text = as_json(finished(25))
    reduce(getitem, path[:-1], text)[path[-1]] = damage
    with pytest.raises(DAMAGE):
        from_json(Study, text)
