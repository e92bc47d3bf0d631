"""The chance of no set against the size of the table, in fresh deals and in play."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from puzzlelab.common import figures
from puzzlelab.common.charts import Axis, Chart, Series, round_down
from puzzlelab.common.report import DataReport
from puzzlelab.common.wording import Phrase, phrase, tr
from puzzlelab.setgame.reports import by_table_report
from puzzlelab.setgame.simulation.tally import Tally, chance
from puzzlelab.setgame.study.plots import digits
from puzzlelab.setgame.study.plots.digits import UNKNOWN
from puzzlelab.setgame.study.plots.page import (
    LOOKS,
    PRESS_RUN,
    TURN_ON_A_GAME,
    UP_IS_FEWER_SETS,
    HeadlineFigure,
    NumberTable,
    PlotPage,
    caption,
    chance_band,
    chance_title,
    source,
    tally_answer,
    tally_numbers,
)
from puzzlelab.setgame.study.study import Study

_FEWEST_NO_SETS = 10
"""A point that rests on fewer is left to the numbers: on a log axis it would only be noise."""
_SETTLED = 100
_LEAST_CHANCE = 0.002


@dataclass(frozen=True)
class _SizeCurve:
    name: str
    style: int
    tallies: dict[int, Tally]
    """By table size."""


def _lines(study: Study) -> tuple[list[_SizeCurve], list[_SizeCurve]]:
    """The curve of fresh deals if they are ticked, and the curves of the games."""
    fresh, played = [], []
    for key, experiment in study.plan.by_table.items():
        points = experiment.points(study.run.result(experiment).counts)
        name = study.plan.offered[key].title.shown()
        played.append(_SizeCurve(name, LOOKS[key].style, {p.size: p.in_play for p in points}))
        if "opening" in study.plan.ticked:
            name = study.plan.offered["opening"].title.shown()
            fresh = [_SizeCurve(name, LOOKS["opening"].style, {p.size: p.fresh for p in points})]
    return fresh, played


def table_plot(study: Study) -> PlotPage:
    variant, (fresh, played) = study.plan.variant, _lines(study)
    lines, hidden = fresh + played, study.options.hide_answers
    curves = list(map(_curve, lines))
    sizes, lowest = _frame(lines, variant.table)
    factor = (
        _factor(fresh[0].tallies[variant.table], played[0].tallies[variant.table])
        if fresh
        else None
    )

    def readout(size: float) -> list[str]:
        met = ((line.name, line.tallies[round(size)]) for line in lines)
        readings = (digits.reading(*each, as_chance=True) for each in met if each[1].layouts)
        return [tr("{cards} cards", cards=round(size)), *readings]

    notice = (
        "" if any(t.layouts for line in lines for t in line.tallies.values()) else PRESS_RUN.shown()
    )
    chart = Chart(
        Axis(tr("Cards on the table"), sizes[0] - 0.5, sizes[-1] + 0.5, ticks=sizes),
        Axis(chance_title(variant), lowest, 1.1, figures.round_percent, log=True),
        curves,
        dots=[] if hidden else [dots for line in fresh if (dots := _exact(line, lowest)).x],
        readout=readout,
        notice=notice if lines else TURN_ON_A_GAME.shown(),
        legend=False,
        title=tr("How does the size of the table change the chance of no set?"),
        caption=caption(study, _conclusion(study, None if hidden else factor), UP_IS_FEWER_SETS),
        source=source(study),
    )
    answers = [
        tally_answer(line.name, line.style, line.tallies[variant.table], variant, as_chance=True)
        for line in lines
    ]
    if fresh and len(played) == 1:
        times = tr("{factor}×", factor=factor) if factor else UNKNOWN
        answers.append(HeadlineFigure(tr("Play makes it"), played[0].style, times, tr("as likely")))
    return PlotPage(answers, chart, lambda: _numbers(lines, hidden=hidden), lambda: _report(study))


def _frame(lines: Sequence[_SizeCurve], table: int) -> tuple[list[int], float]:
    """The sizes and the least chance in view. Rarer ones would squeeze the gap between curves."""
    own = [line.tallies[table].no_set_share for line in lines]
    lowest = round_down(min([_LEAST_CHANCE, *(share / 2 for share in own if share)]))
    sizes = list(lines[0].tallies) if lines else [table]
    seen = [size for line in lines for size, t in line.tallies.items() if t.no_set_share >= lowest]
    return [size for size in sizes if size <= max(table, *seen or sizes) + 1], lowest


def _curve(line: _SizeCurve) -> Series:
    known = {size: t for size, t in line.tallies.items() if t.no_sets >= _FEWEST_NO_SETS}
    shares, band = [t.no_set_share for t in known.values()], list(map(chance_band, known.values()))
    return Series(line.name, line.style, list(known), shares, band, [line.name] if known else ())


def _exact(fresh: _SizeCurve, lowest: float) -> Series:
    ratios = {size: t.exact for size, t in fresh.tallies.items() if t.exact is not None}
    chances = {size: chance(ratio) for size, ratio in ratios.items() if chance(ratio) >= lowest}
    name = tr("dots: exact")
    return Series(name, fresh.style, list(chances), list(chances.values()), labels=[name])


def _factor(fresh: Tally, in_play: Tally) -> str | None:
    """How many times likelier no set is in play, once both chances have settled."""
    if min(fresh.no_sets, in_play.no_sets) < _SETTLED:
        return None
    factor = in_play.no_set_share / fresh.no_set_share
    doubts = (math.log(high / low) / 2 for low, high in map(chance_band, (fresh, in_play)))
    return figures.justified(factor, max(0.1, factor * math.hypot(*doubts)), 2)


def _conclusion(study: Study, factor: str | None) -> Phrase:
    if factor is None:
        return phrase("Does play change the chance of no set, whatever the size of the table?")
    said = {"cards": study.plan.variant.table, "factor": factor}
    return phrase(
        "With {cards} cards, a table with no set is {factor} times as likely in play.", **said
    )


def _numbers(lines: Sequence[_SizeCurve], *, hidden: bool) -> NumberTable:
    rows = [
        digits.row(line.name, size, tally, as_chance=True, hidden=hidden)
        for line in lines
        for size, tally in line.tallies.items()
        if tally.layouts
    ]
    return tally_numbers(rows, as_chance=True)


def _report(study: Study) -> DataReport:
    reports = list(map(by_table_report, study.results))
    rows = [row for report in reports for row in report.records()]
    columns = reports[0].columns if reports else ("size",)
    return DataReport.of({"seed": study.run.seed, "rows": rows}, columns, rows)
