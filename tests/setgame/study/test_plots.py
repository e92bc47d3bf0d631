"""Whatever is read off a plot, against published figures or trials counted again by hand."""

import math
from collections import Counter

import pytest

from puzzlelab.common.work import result_of
from puzzlelab.setgame import exact_counts, find_sets
from puzzlelab.setgame.simulation.replay import game_turns, shuffled_deck
from puzzlelab.setgame.study.plan import PLOTS
from puzzlelab.setgame.study.plots import plot_of
from support.set_figures import CARDS_LEFT, GAMES, LAYOUTS_BY_SETS
from support.studies import EVERYTHING, SEED, finished, look, planned, replan, twelves

FIRST, RANDOM = "During a game", "Game, random choice"


def said(plot):
    return [(answer.name, answer.figure, answer.plain_words) for answer in plot.answers]


def guides(chart):
    return [(guide.label, pytest.approx(guide.value, rel=1e-3)) for guide in chart.guides]


def per_cent(text):
    return float(text.removesuffix("%")) / 100


def test_the_headline_and_caption_give_each_experiment_its_own_odds():
    plot = plot_of(finished(4 * 10**6, EVERYTHING))
    assert said(plot) == [
        ("Fresh deal", "30:1", "1 layout in 31 has no set"),
        (FIRST, "15:1", "1 layout in 16 has no set"),
        (RANDOM, "14:1", "1 layout in 15 has no set"),
        ("No set, then 3 more", "8.2:1", "1 layout in 9.2 has no set"),
    ]
    chart = plot.chart
    assert chart.caption == (
        "The rule book claims 33:1 for 12 cards. This run gives 30:1 in a fresh deal, 15:1 during "
        "a game, 14:1 choosing at random and 8.2:1 after no set and 3 more cards. "
        "Higher means a set more often."
    )
    assert chart.title == "How often do 12 cards hold a set?"
    assert chart.source == "Seed 9: 4,000,000 deals and 160,000 games"
    ends = [curve.y[-1] for curve in chart.curves]
    assert ends == pytest.approx([29.958, 14.99, 14.08, 8.201], rel=0.01)
    named = [(curve.name, *curve.labels, curve.style) for curve in chart.curves]
    assert named == [(answer.name, answer.name, answer.style) for answer in plot.answers]
    assert [curve.style for curve in chart.curves] == [0, 1, 2, 3]
    assert all(chart.y.low < end < chart.y.high for end in ends)
    assert not any(curve.band for curve in chart.curves)


def test_a_curve_is_the_ratio_after_so_many_layouts():
    plot = plot_of(finished(1000))
    deals, games = plot.chart.curves
    stuck = [not find_sets(shuffled_deck(SEED, deal)[:12]) for deal in range(1000)]
    assert deals.x[0] > stuck.index(True)
    assert deals.y == [(x - sum(stuck[:x])) / sum(stuck[:x]) for x in deals.x]
    met = twelves(40, "first")[0]
    none = sum(layouts for (*_, no_set), layouts in met.items() if no_set)
    assert (games.x[-1], games.y[-1]) == (met.total(), (met.total() - none) / none)
    assert [row[:4] for row in plot.numbers().rows if row[1] == "12"] == [
        ("Fresh deal", "12", str(1000 - sum(stuck)), str(sum(stuck))),
        (FIRST, "12", str(met.total() - none), str(none)),
    ]
    early = sum(stuck[:79])
    heading, fresh, _ = plot.chart.readout(79)
    assert heading == "After 79 layouts"
    assert fresh.startswith(f"Fresh deal: {79 - early}:{early} (95% range: ")


def test_the_plot_starts_where_there_is_something_to_see_and_keeps_still():
    study = planned()
    study.start()
    frames = set()
    for results in study.work():
        study.keep(results)
        chart = plot_of(study).chart
        frames.add((chart.x.low, chart.x.high, chart.y.low, chart.y.high))
    assert frames == {(100, 10**6, 10, 70)}
    assert (chart.x.log, chart.y.log, chart.y.label(30)) == (True, True, "30:1")
    for curve in chart.curves:
        drawn = [(y, *band) for y, band in zip(curve.y, curve.band, strict=True) if band[0] > 0]
        assert len(drawn) > 80
        assert all(low < y < high < 2.2 * low for y, low, high in drawn)
    assert plot_of(planned(ticked=["opening"], size=15)).chart.x.low == 1000


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [("exactly 29.96:1", 29.958), ("rule book 33:1", 33)]),
        ({"size": 15}, [("exactly 2,741:1", 2741.09), ("rule book 2,500:1", 2500)]),
        ({"as_chance": True}, [("exactly 3.230%", 0.0323), ("rule book 2.9%", 1 / 34)]),
        ({"hide_answers": True}, [("rule book 33:1", 33)]),
        ({"size": 18}, []),
        ({"plot": "turn"}, [("Fresh deal 3.2%", 0.0323)]),
        ({"plot": "histogram"}, [("exact average 2.785", 220 / 79)]),
    ],
)
def test_guides_stand_at_the_values_that_they_name(options, expected):
    assert guides(plot_of(finished(25, **options)).chart) == expected


def test_as_a_chance_the_plot_turns_over_and_says_so():
    plot = plot_of(finished(4 * 10**6, as_chance=True))
    assert [figure for _, figure, _ in said(plot)] == ["3.2%", "6.3%"]
    chart = plot.chart
    assert [curve.y[-1] for curve in chart.curves] == pytest.approx([0.0323, 0.0625], rel=0.01)
    assert all(c.band[-1][0] < c.y[-1] < c.band[-1][1] for c in chart.curves)
    assert (chart.y.title, chart.y.low < 0.029, chart.y.high > 0.07) == ("Chance of no set", 1, 1)
    assert "no set here is 3.2% in a fresh deal and 6.3% during a game." in chart.caption
    assert chart.caption.endswith("Here, higher means no set more often.")
    numbers = plot.numbers()
    assert (numbers.columns[4], numbers.rows[0][6]) == ("Chance of no set", "3.230%")
    assert per_cent(numbers.rows[0][4]) == pytest.approx(0.0323, abs=3e-4)


def test_the_numbers_have_no_empty_rows():
    numbers = plot_of(finished(100_000)).numbers()
    assert numbers.columns == (
        "Experiment", "Cards", "With a set", "With no set", "Set:NoSet", "95% range", "Exactly",
    )  # fmt: skip
    assert [(row[0], row[1], row[6]) for row in numbers.rows] == [
        ("Fresh deal", "12", "29.96:1"),
        ("Fresh deal", "15", "2,741:1"),
        *((FIRST, size, "not known") for size in ("12", "15", "18")),
    ]
    for row, truth in ((numbers.rows[0], 29.958), (numbers.rows[2], 14.99)):
        low, high = map(float, row[5].split(" to "))
        assert low <= float(row[4].removesuffix(":1")) <= high
        assert (low, high) == pytest.approx((truth, truth), rel=0.08)
    assert not any(plot_of(planned(plot=plot)).numbers().rows for plot in PLOTS)


def test_the_first_step_shows_in_the_headline():
    study = planned()
    assert {answer[1:] for answer in said(plot_of(study))} == {("?", "Not counted yet")}
    assert plot_of(study).chart.notice == "Press Run to start dealing"
    assert [guide.label for guide in plot_of(study).chart.guides] == ["rule book 33:1"]
    study.step()
    assert {answer[1:] for answer in said(plot_of(study))} == {("1:0", "0 of 1 had no set")}
    assert plot_of(study).chart.notice == "Every layout so far has held a set"


def test_a_short_run_draws_no_conclusion():
    assert "Where will the odds settle?" in plot_of(planned()).chart.caption
    assert "too short" in plot_of(finished(1000)).chart.caption
    assert "This run gives 14:1 choosing" in plot_of(finished(10**5, ["game_random"])).chart.caption


def share_of_no_set(met, wanted):
    chosen = {key: layouts for key, layouts in met.items() if wanted(*key[:2])}
    return sum(layouts for key, layouts in chosen.items() if key[2]), sum(chosen.values())


def test_turn_by_turn_ends_at_the_last_turn_that_every_game_reaches():
    plot = plot_of(finished(1000, EVERYTHING, plot="turn"))
    rows = iter(plot.numbers().rows)
    for curve, pick, name in zip(
        plot.chart.curves, ("first", "random"), (FIRST, RANDOM), strict=True
    ):
        met = twelves(40, pick)[0]
        counts = [share_of_no_set(met, lambda turn, _, x=x: turn == x) for x in range(1, 24)]
        assert (curve.labels, curve.x) == ([name], list(range(1, 24)))
        assert curve.y == [none / layouts for none, layouts in counts]
        assert all(low <= y < high for y, (low, high) in zip(curve.y, curve.band, strict=True))
        for turn, (none, layouts) in enumerate(counts, 1):
            assert next(rows)[:4] == (f"Turn {turn}", name, str(layouts), str(none))
    decks = [[turn.deck_left for turn in game_turns(SEED, game, "first")] for game in range(10)]
    assert (all(deck[22] for deck in decks), all(deck[23] for deck in decks)) == (True, False)
    assert plot.chart.caption.startswith("Only turn 1 is a fresh deal.")
    assert plot.chart.caption.endswith("no set more often.")


def test_the_three_ways_in_which_twelve_cards_come_about():
    # From a separate simulation of 2,000,000 games with the random pick.
    plot = plot_of(finished(4 * 10**6, ["game_random"], plot="origin"))
    (bars,) = plot.chart.bars
    assert bars.y == pytest.approx([0.0323, 0.05146, 0.3004], rel=0.03)
    assert list(map(per_cent, bars.labels)) == pytest.approx(bars.y, rel=0.02)
    names = ["Opening deal", "9 left + 3 new", "12 left from 15"]
    assert list(map(plot.chart.x.label, bars.x)) == names
    heading, line = plot.chart.readout(2)
    assert (heading, per_cent(line.removeprefix(f"{RANDOM}: "))) == (names[2], round(bars.y[2], 3))
    assert [per_cent(row[4]) for row in plot.numbers().rows] == pytest.approx(bars.y, rel=0.02)
    assert "most of the 12 are ones that had no set" in plot.chart.caption
    met = twelves(40, "first")[0]
    counts = [share_of_no_set(met, lambda _, cards, n=n: cards == n) for n in (0, 12, 15)]
    assert [row[:4] for row in plot_of(finished(1000, plot="origin")).numbers().rows] == [
        (name, FIRST, str(layouts), str(none))
        for name, (none, layouts) in zip(names, counts, strict=True)
    ]


def test_how_games_end():
    plot = plot_of(finished(4 * 10**6, EVERYTHING, plot="endings"))
    for bars, pick in zip(plot.chart.bars, ("first", "random"), strict=True):
        assert bars.x == [0, 3, 6, 9, 12, 15, 18]
        assert bars.y == pytest.approx([CARDS_LEFT[pick][n] / GAMES for n in bars.x], abs=0.004)
        assert (bars.labels[1], per_cent(bars.labels[2])) == ("", round(bars.y[2], 2))
    assert plot.chart.caption.startswith("Most games end with 6 or 9 cards, and none with 3")
    assert [row[:4] for row in plot_of(finished(1000, plot="endings")).numbers().rows] == [
        (f"{cards} cards left", FIRST, "40", str(games))
        for cards, games in sorted(twelves(40, "first")[1].items())
    ]


def test_the_histogram_grows_onto_the_exact_counts():
    study = finished(1000, plot="histogram", cards=9)
    study.keep_exact(result_of(exact_counts(9)))
    plot, exact = plot_of(study), LAYOUTS_BY_SETS[9]
    by_sets = Counter(len(find_sets(shuffled_deck(SEED, deal)[:9])) for deal in range(1000))
    dealt, outline = plot.chart.bars
    assert (list(dealt.x), dealt.y) == (list(range(13)), [by_sets[n] / 1000 for n in range(13)])
    assert per_cent(dealt.labels[1]) == pytest.approx(by_sets[1] / 1000, abs=0.0051)
    assert (outline.outline, outline.y) == (True, [n / math.comb(81, 9) for n in exact])
    assert plot.chart.readout(0) == ["0 sets", f"Dealt: {by_sets[0]}", "Exactly: 1 layout in 3.36"]
    rows = plot.numbers().rows
    assert [(row[0].split()[0], row[1], row[3]) for row in rows] == [
        (str(sets), str(by_sets[sets]), f"{layouts:,}")
        for sets, layouts in enumerate(exact)
        if layouts
    ]
    assert (per_cent(rows[0][2]), rows[0][4]) == (round(by_sets[0] / 1000, 2), "29.72%")
    assert plot.chart.caption == (
        "9 cards make 84 threes, each a set one time in 79: 1.063 sets on average."
    )
    odds, mean = plot.answers
    assert odds.figure == f"{1000 / by_sets[0] - 1:.1f}:1"
    assert mean.figure == f"{sum(by_sets.elements()) / 1000:.2f}"


@pytest.mark.parametrize("name", ["odds", "turn", "origin", "endings"])
def test_no_plot_draws_an_experiment_that_is_switched_off(name):
    study = finished(1000, EVERYTHING, plot=name)
    replan(study, ticked=frozenset({"game_first"}))
    plot = plot_of(study)
    assert [series.name for series in (*plot.chart.curves, *plot.chart.bars)] == [FIRST]
    assert [answer.name for answer in plot.answers] == [FIRST]
    assert all(guide.claim for guide in plot.chart.guides)
    assert "random" not in f"{plot.numbers()}{''.join(plot.report().csv())}"
    replan(study, ticked=frozenset())
    plot = plot_of(study)
    assert (plot.chart.stops, plot.chart.notice[:9]) == ([], "Turn on a")
    assert len(list(plot.report().csv())) == 1


@pytest.mark.parametrize("name", ["odds", "turn", "origin", "endings", "histogram"])
def test_with_answers_hidden_each_plot_asks_its_question(name):
    study = finished(10_000, plot=name, cards=6, hide_answers=True)
    study.keep_exact(result_of(exact_counts(6)))
    plot = plot_of(study)
    assert all(guide.claim for guide in plot.chart.guides)
    assert not any(bars.outline for bars in plot.chart.bars)
    assert "?" in plot.chart.caption
    assert not any(exact in str(plot.numbers()) for exact in ("29.96", "247,615,056"))


@pytest.mark.parametrize("trials", [1, 30, 3000])
@pytest.mark.parametrize("size", [3, 12, 20, 21])
def test_every_plot_has_sound_axes_and_plain_words(size, trials):
    study = finished(trials, EVERYTHING, (size,), plot="histogram", size=size, cards=size)
    for name in PLOTS:
        for as_chance in (False, True):
            look(study, plot=name, as_chance=as_chance)
            if study.repeats and not study.repeats.complete:
                study.keep_repeats(result_of(study.repeats.work()))
            plot = plot_of(study)
            chart = plot.chart
            for axis in (chart.x, chart.y):
                assert (0 if axis.log else -20) < axis.low < axis.high < math.inf
            readouts = [chart.readout(x) for x in chart.stops[-1:]]
            text = f"{plot.answers}{plot.numbers()}{chart.caption}{chart.x.title}{readouts}"
            jargon = ("inf", "nan", "no data", "first pick", "booklet", "counts as", "Just dealt")
            assert not [word for word in jargon if word in text]


def test_the_tables_caption_says_where_the_game_stands():
    study = planned()
    assert study.table.caption == "Game 1, turn 1: is there a set?"
    for game in (1, 2):
        for number, turn in enumerate(game_turns(SEED, game - 1, "first"), 1):
            study.step()
            sets = len(find_sets(turn.layout))
            stuck = "no set, so deal 3 more" if turn.deck_left else "no set, game over"
            verdict = {0: stuck, 1: "1 set"}.get(sets, f"{sets} sets")
            assert study.table.caption == f"Game {game}, turn {number}: {verdict}"
    look(study, source="opening")
    assert study.table.caption.startswith(f"Deal {study.run.done}: ")
