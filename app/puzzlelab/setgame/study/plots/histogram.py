"""Sets per layout: the sampled histogram, growing onto the exact one."""

import math
from collections.abc import Sequence
from itertools import zip_longest

from puzzlelab.common import figures
from puzzlelab.common.charts import Axis, Chart, ReferenceLine, Series
from puzzlelab.common.wording import Phrase, nphrase, phrase, tr
from puzzlelab.setgame.facts import mean_sets
from puzzlelab.setgame.reports import histogram_report
from puzzlelab.setgame.simulation.runs import SampledCounts
from puzzlelab.setgame.simulation.tally import Z_95
from puzzlelab.setgame.study.plots.digits import UNKNOWN, sampled_share
from puzzlelab.setgame.study.plots.page import (
    PRESS_RUN,
    HeadlineFigure,
    NumberTable,
    PlotPage,
    answer,
    caption,
    share_axis,
    source,
)
from puzzlelab.setgame.study.study import Study
from puzzlelab.setgame.variants import Variant

_STYLE = 0
"""The colour of fresh deals."""
_LEAST_LABELLED = 0.005
_MOST_EMPTY_PLACES = 10


def histogram_plot(study: Study) -> PlotPage:
    (result,) = study.results
    dealt, hidden = SampledCounts.of(result), study.options.hide_answers
    variant, exact = study.plan.variant, () if hidden else study.exact_layouts
    places = _places(dealt, exact)
    bars = _bars(dealt, exact, places)
    chart = Chart(
        Axis(
            tr("Sets (click a bar to see a layout)"),
            places[0] - 0.6,
            places[-1] + 0.6,
            ticks=places,
        ),
        share_axis(tr("Share of layouts"), bars, 0.1),
        bars=bars,
        guides=[] if hidden else [_mean_guide(dealt.cards, variant)],
        readout=lambda sets: _readout(dealt, exact, variant, round(sets)),
        notice="" if dealt.trials else PRESS_RUN.shown(),
        clickable=True,
        title=tr("How many sets do {cards} cards hold?", cards=dealt.cards),
        caption=caption(study, _about_mean(dealt.cards, variant, hidden=hidden)),
        source=source(study),
    )
    return PlotPage(
        [answer(study, result, _STYLE), _mean_answer(dealt)],
        chart,
        lambda: _numbers(dealt, exact, variant),
        lambda: histogram_report(
            dealt.cards, dealt.layouts, variant, seed=dealt.seed, trials=dealt.trials
        ),
    )


def _places(dealt: SampledCounts, exact: Sequence[int]) -> range:
    """The numbers of sets on the x axis: from 0, unless every layout holds very many."""
    met = [
        sets for layouts in (dealt.layouts, exact) for sets, count in enumerate(layouts) if count
    ]
    first = min(met) - 1 if met and min(met) > _MOST_EMPTY_PLACES else 0
    return range(first, max(max(met, default=0) + 1, 2 if exact else dealt.cards - 1))


def _held(layouts: Sequence[int], sets: int) -> int:
    return layouts[sets] if sets < len(layouts) else 0


def _bars(dealt: SampledCounts, exact: Sequence[int], places: range) -> list[Series]:
    counts = [_held(dealt.layouts, sets) for sets in places]
    shares = [count / max(1, dealt.trials) for count in counts]
    labels = [
        sampled_share(count, dealt.trials, 2) if share >= _LEAST_LABELLED else ""
        for count, share in zip(counts, shares, strict=True)
    ]
    bars = [Series(tr("Dealt"), _STYLE, places, shares, labels=labels)]
    if exact:
        total = sum(exact)
        exact_shares = [layouts / total for layouts in exact[places[0] :]]
        name = tr("Every possible layout")
        bars.append(Series(name, _STYLE, places[: len(exact_shares)], exact_shares, outline=True))
    return bars


def _mean_guide(cards: int, variant: Variant) -> ReferenceLine:
    mean = float(mean_sets(cards, variant))
    label = tr("exact average {mean}", mean=figures.significant(mean, 4))
    return ReferenceLine(label, mean, upright=True)


def _mean_answer(dealt: SampledCounts) -> HeadlineFigure:
    figure = UNKNOWN
    if dealt.trials:
        shares = [layouts / dealt.trials for layouts in dealt.layouts]
        mean = sum(sets * share for sets, share in enumerate(shares))
        variance = sum((sets - mean) ** 2 * share for sets, share in enumerate(shares))
        figure = figures.justified(mean, Z_95 * math.sqrt(variance / dealt.trials), 3)
    words = tr("sets among {cards} cards", cards=dealt.cards)
    return HeadlineFigure(tr("On average"), _STYLE, figure, words)


def _readout(dealt: SampledCounts, exact: Sequence[int], variant: Variant, sets: int) -> list[str]:
    lines = [
        variant.amount(sets).shown(),
        tr("Dealt: {layouts:n}", layouts=_held(dealt.layouts, sets)),
    ]
    if layouts := _held(exact, sets):
        rarity = figures.significant(sum(exact) / layouts)
        lines.append(tr("Exactly: 1 layout in {layouts}", layouts=rarity))
    return lines


def _about_mean(cards: int, variant: Variant, *, hidden: bool) -> Phrase:
    if hidden:
        return phrase("How many sets do {cards} cards hold on average?", cards=cards)
    mean = figures.significant(float(mean_sets(cards, variant)), 4)
    if variant.is_superset:
        return phrase(
            "All the layouts of {cards} cards hold {mean} sets on average.", cards=cards, mean=mean
        )
    return nphrase(
        "{cards} cards make {count:n} three, a set one time in {n}: {mean} sets on average.",
        "{cards} cards make {count:n} threes, each a set one time in {n}: {mean} sets on average.",
        math.comb(cards, 3),
        cards=cards,
        n=len(variant.deck) - 2,
        mean=mean,
    )


def _numbers(dealt: SampledCounts, exact: Sequence[int], variant: Variant) -> NumberTable:
    columns = [tr("Layouts with"), tr("Dealt"), tr("Share")]
    if exact:
        columns += [tr("Of all possible layouts"), tr("Exact share")]
    rows = []
    for sets, (count, possible) in enumerate(zip_longest(dealt.layouts, exact, fillvalue=0)):
        row = [
            variant.amount(sets).shown(),
            figures.integer(count),
            sampled_share(count, dealt.trials),
        ]
        if exact:
            row += [figures.integer(possible), figures.percent(possible / sum(exact), 4)]
        if count or possible:
            rows.append(row)
    return NumberTable(columns, rows)
