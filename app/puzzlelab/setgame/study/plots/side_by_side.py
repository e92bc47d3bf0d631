"""Answers as bars: the runs that are compared, and the whole result of Norvig's notebook."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from puzzlelab.common import figures
from puzzlelab.common.charts import Axis, Chart, Series, round_up
from puzzlelab.common.wording import Phrase, phrase, tr
from puzzlelab.setgame.facts import BOOKLET_RATIOS, chance_of_no_set
from puzzlelab.setgame.reports import simulation_report
from puzzlelab.setgame.simulation.tally import Tally, against_one, odds
from puzzlelab.setgame.study.plots import digits
from puzzlelab.setgame.study.plots.odds import odds_page
from puzzlelab.setgame.study.plots.page import (
    CLASS_STYLE,
    LOOKS,
    PRESS_RUN,
    TURN_ON_AN_EXPERIMENT,
    NumberTable,
    PlotPage,
    caption,
    chance_title,
    class_tally,
    experiment_name,
    question,
    source,
    tally_numbers,
    title_of_runs,
)
from puzzlelab.setgame.study.runs import PREVIOUS
from puzzlelab.setgame.study.study import STUCK_CARDS, Study
from puzzlelab.setgame.variants import EXTRA_CARDS, USUAL

_BETWEEN_GROUPS = 0.6
"""In rows."""
_briefly = partial(digits.sampled, most=2)


@dataclass(frozen=True)
class _Bar:
    name: str
    style: int | None
    length: float
    figure: str
    reading: str
    faint: bool = False


def _chart(groups: Sequence[tuple[str, Sequence[_Bar]]], x: Axis) -> Chart:
    """The groups from top to bottom, with a row for each bar."""
    series, names, row = [], {}, 0.0
    readings: dict[float, list[str]] = {}
    for name, bars in groups:
        names[row - (len(bars) - 1) / 2] = name
        for bar in bars:
            label = tr("{name}: {value}", name=bar.name, value=bar.figure)
            whole_name = tr("{run}: {experiment}", run=name, experiment=bar.name)
            series.append(
                Series(whole_name, bar.style, [bar.length], [row], labels=[label], faint=bar.faint)
            )
            readings.setdefault(bar.length, []).extend([name, bar.reading])
            row -= 1
        row -= _BETWEEN_GROUPS
    # A few bars keep a sensible thickness, at the top.
    low = min(row + 0.5 + _BETWEEN_GROUPS / 2, -6)
    y = Axis("", low, 0.5 + _BETWEEN_GROUPS / 2, lambda at: names.get(at, ""), ticks=sorted(names))
    return Chart(x, y, lying_bars=series, readout=lambda x: readings.get(x, []), legend=False)


def runs_plot(study: Study) -> PlotPage:
    """A bar is the chance of no set, since odds would dwarf most bars, and be endless for some."""
    runs, groups = [*study.earlier, study.current], []
    for run in sorted(runs, key=lambda run: (str(run.plan.variant.name), run.size)):
        results = {key: each for key, each in run.results.items() if key in study.plan.ticked}
        bars = [
            replace(_chance_bar(name, look.style, tally, study), faint=run.number == PREVIOUS)
            for key, look in LOOKS.items()
            if key in results and (tally := results[key].tally(run.size)) and tally.layouts
            for name in [experiment_name(results[key].experiment, run.size)]
        ]
        if bars:
            groups.append((study.title_of(run), bars))
    if study.class_groups:
        name = tr("{cards} cards", cards=study.layout_size)
        ours = _chance_bar(name, CLASS_STYLE, class_tally(study), study, by_hand=True)
        groups.append((tr("Our class"), [ours]))
    longest = max((bar.length for _, bars in groups for bar in bars), default=0) or 1
    end = math.ceil(longest / (step := round_up(longest / 5))) * step
    x = Axis(chance_title(study.plan.variant), 0, end, figures.round_percent)
    invitation = (
        None if study.earlier else phrase("Change the question to see another answer here.")
    )
    notice = PRESS_RUN if study.plotted else TURN_ON_AN_EXPERIMENT
    chart = replace(
        _chart(groups, x),
        notice="" if groups else notice.shown(),
        title=title_of_runs(runs),
        caption=caption(study, phrase("A longer bar means no set more often."), invitation),
        source=source(study, study.earlier),
    )
    return odds_page(study, [], chart)


def _chance_bar(
    name: str, style: int, tally: Tally, study: Study, *, by_hand: bool = False
) -> _Bar:
    as_chance, written = study.options.as_chance, digits.counted if by_hand else _briefly
    figure = written(tally, as_chance=True)
    if digits.is_one_sided(tally):
        figure = digits.in_counts(tally, supersets=study.plan.variant.is_superset)
    elif not as_chance:
        figure = f"{figure} ({written(tally, as_chance=False)})"
    reading = digits.reading(name, tally, as_chance=as_chance, by_hand=by_hand)
    return _Bar(name, style, tally.no_set_share, figure, reading)


def _odds_bar(name: str, style: int, tally: Tally, study: Study) -> _Bar:
    """Odds that rest on a few layouts of one kind could be out many times over, so get no bar."""
    reading = digits.reading(name, tally, as_chance=False)
    if min(tally.sets, tally.no_sets) < digits.FEW_OF_A_KIND:
        counts = digits.in_counts(tally, supersets=study.plan.variant.is_superset)
        if not tally.no_sets:
            counts = tr("{layouts:n} of {layouts:n} had a set", layouts=tally.layouts)
        return _Bar(name, style, 0, counts, reading)
    return _Bar(name, style, tally.sets / tally.no_sets, _briefly(tally, as_chance=False), reading)


def whole_plot(study: Study) -> PlotPage:
    """Odds grow a thousandfold from one size to the next, so each size has its own scale."""
    variant, results = study.plan.variant, study.results
    sizes = study.plotted["opening"].tallied_sizes
    counted = any(result.position for result in results)
    groups = []
    for size in sizes if counted else ():
        bars = _bars_of_size(study, size)
        longest = max((bar.length for bar in bars), default=0) or 1
        scaled = [replace(bar, length=bar.length / longest) for bar in bars]
        groups += [(tr("{cards} cards", cards=size), scaled)] if bars else []
    x = Axis(tr("A scale for each size"), 0, 1, lambda _: "", ticks=[0])
    chart = replace(
        _chart(groups, x),
        notice="" if groups else PRESS_RUN.shown(),
        title=question(variant, sizes),
        caption=caption(study, _about_the_whole(study)),
        source=source(study),
    )
    return PlotPage(
        [], chart, lambda: _numbers(study), lambda: simulation_report(study.run.seed, results)
    )


def _bars_of_size(study: Study, size: int) -> list[_Bar]:
    bars = []
    if study.plan.variant == USUAL and (claim := BOOKLET_RATIOS.get(size)):
        figure = against_one(figures.integer(claim))
        bars.append(
            _Bar(tr("Rule book"), None, claim, figure, tr("rule book {value}", value=figure))
        )
    for key, experiment in study.plotted.items():
        name, style = experiment.title.shown(), LOOKS[key].style
        if key == "after_no_set":
            name = tr("No set in {cards}, then 3 more", cards=size - EXTRA_CARDS)
        tally = study.run.result(experiment).tally(size)
        if tally and tally.exact and math.isfinite(tally.exact) and not study.options.hide_answers:
            figure = digits.exactly(tally.exact, as_chance=False)
            exactly = tr("exactly {value}", value=figure)
            reading = tr("{name}: {value}", name=name, value=exactly)
            bars.append(_Bar(name, style, tally.exact, figure, reading))
        elif tally and tally.layouts:
            bars.append(_odds_bar(name, style, tally, study))
    return bars


def _about_the_whole(study: Study) -> Phrase:
    if study.plan.variant != USUAL or study.options.hide_answers or not study.is_counted:
        return phrase("Does it matter that a game deals three more only after a table with no set?")
    return phrase(
        "The rule book is close for a fresh deal. But a game deals three more only after a table "
        "with no set, and such cards are far less likely to hold one. "
        "Deals are exact, and games sampled."
    )


def _numbers(study: Study) -> NumberTable:
    hidden = study.options.hide_answers
    rows = [
        digits.row(result.experiment.title.shown(), size, tally, as_chance=False, hidden=hidden)
        for size in study.plotted["opening"].tallied_sizes
        for result in study.results
        if (tally := result.tally(size)) and tally.layouts
    ]
    return tally_numbers(rows, as_chance=False)


def stuck_findings(study: Study) -> list[str]:
    """The notebook's most startling figure, from the exact chances, in fewer and fewer words."""
    real = odds(chance_of_no_set(STUCK_CARDS) / chance_of_no_set(USUAL.table))
    said = {
        "cards": STUCK_CARDS,
        "claim": against_one(figures.integer(BOOKLET_RATIOS[STUCK_CARDS])),
        "real": against_one(figures.justified(real, real)),
    }
    shortest = tr("No set? Deal to {cards}", **said)
    if study.options.hide_answers:
        return [tr("No set? Deal to {cards} cards: is it really {claim}?", **said), shortest]
    return [
        tr("No set? Deal to {cards} cards: claimed {claim}, really about {real}", **said),
        tr("Deal to {cards}: {real}, not {claim}", **said),
        shortest,
    ]
