"""Sets per layout: the sampled histogram, growing onto the exact one."""

import math
from collections.abc import Sequence
from itertools import zip_longest

from puzzlelab.common import figures
from puzzlelab.common.wording import ntr, tr
from puzzlelab.gui.plotting.chart import Axis, Chart, Guide, Series
from puzzlelab.gui.setgame.simulate.plots.digits import justified, sampled_share
from puzzlelab.gui.setgame.simulate.plots.plot import (
    PRESS_RUN,
    UNKNOWN,
    Answer,
    Numbers,
    Plot,
    answer,
    share_axis,
    source,
)
from puzzlelab.setgame.facts import mean_sets
from puzzlelab.setgame.reports import histogram_report
from puzzlelab.setgame.simulation.runs import SampledCounts
from puzzlelab.setgame.simulation.study import Study
from puzzlelab.setgame.simulation.tally import Z_95

_STYLE = 0
"""These are fresh deals."""
_LEAST_LABELLED = 0.005


def histogram_plot(study: Study) -> Plot:
    (result,) = study.results
    dealt, hidden = SampledCounts.of(result), study.lens.hide_answers
    exact = () if hidden else study.exact.get(dealt.cards, ())
    places = range(max(len(dealt.layouts), len(exact), 2 if exact else dealt.cards - 1))
    bars = _bars(dealt, exact, places)
    chart = Chart(
        Axis(tr("Sets (click a bar to see a layout)"), -0.6, len(places) - 0.4, ticks=places),
        share_axis(tr("Share of layouts"), bars, 0.1),
        bars=bars,
        guides=[] if hidden else [_mean_guide(dealt.cards)],
        readout=lambda sets: _readout(dealt, exact, round(sets)),
        notice="" if dealt.trials else PRESS_RUN.shown(),
        clickable=True,
        title=tr("How many sets do {cards} cards hold?", cards=dealt.cards),
        caption=_caption(dealt.cards, hidden=hidden),
        source=source(study),
    )
    return Plot(
        [answer(study, result, _STYLE), _mean_answer(dealt)],
        chart,
        lambda: _numbers(dealt, exact),
        lambda: histogram_report(dealt.cards, dealt.layouts, seed=dealt.seed, trials=dealt.trials),
    )


def _held(layouts: Sequence[int], sets: int) -> int:
    return layouts[sets] if sets < len(layouts) else 0


def _sets(count: int) -> str:
    return ntr("{count} set", "{count} sets", count)


def _bars(dealt: SampledCounts, exact: Sequence[int], places: range) -> list[Series]:
    counts = [_held(dealt.layouts, sets) for sets in places]
    shares = [count / max(1, dealt.trials) for count in counts]
    labels = [
        sampled_share(count, dealt.trials, 2) if share >= _LEAST_LABELLED else ""
        for count, share in zip(counts, shares, strict=True)
    ]
    bars = [Series(tr("Dealt"), _STYLE, places, shares, labels=labels)]
    if exact:
        exact_shares = [layouts / sum(exact) for layouts in exact]
        name = tr("Every possible layout")
        bars.append(Series(name, _STYLE, places[: len(exact)], exact_shares, outline=True))
    return bars


def _mean_guide(cards: int) -> Guide:
    mean = float(mean_sets(cards))
    label = tr("exact average {mean}", mean=figures.significant(mean, 4))
    return Guide(label, mean, upright=True)


def _mean_answer(dealt: SampledCounts) -> Answer:
    figure = UNKNOWN
    if dealt.trials:
        shares = [layouts / dealt.trials for layouts in dealt.layouts]
        mean = sum(sets * share for sets, share in enumerate(shares))
        variance = sum((sets - mean) ** 2 * share for sets, share in enumerate(shares))
        figure = justified(mean, Z_95 * math.sqrt(variance / dealt.trials), 3)
    words = tr("sets among {cards} cards", cards=dealt.cards)
    return Answer(tr("On average"), _STYLE, figure, words)


def _readout(dealt: SampledCounts, exact: Sequence[int], sets: int) -> list[str]:
    lines = [_sets(sets), tr("Dealt: {layouts:n}", layouts=_held(dealt.layouts, sets))]
    if layouts := _held(exact, sets):
        rarity = figures.significant(sum(exact) / layouts)
        lines.append(tr("Exactly: 1 layout in {layouts}", layouts=rarity))
    return lines


def _caption(cards: int, *, hidden: bool) -> str:
    if hidden:
        return tr("How many sets do {cards} cards hold on average?", cards=cards)
    return ntr(
        "{cards} cards make {count:n} trio, which is a set one time in 79: {mean} sets on average.",
        "{cards} cards make {count:n} trios, each a set one time in 79: {mean} sets on average.",
        math.comb(cards, 3),
        cards=cards,
        mean=figures.significant(float(mean_sets(cards)), 4),
    )


def _numbers(dealt: SampledCounts, exact: Sequence[int]) -> Numbers:
    columns = [tr("Layouts with"), tr("Dealt"), tr("Share")]
    if exact:
        columns += [tr("Of all possible layouts"), tr("Exact share")]
    rows = []
    for sets, (count, possible) in enumerate(zip_longest(dealt.layouts, exact, fillvalue=0)):
        row = [_sets(sets), figures.integer(count), sampled_share(count, dealt.trials)]
        if exact:
            row += [figures.integer(possible), figures.percent(possible / sum(exact), 4)]
        if count or possible:
            rows.append(row)
    return Numbers(columns, rows)
