"""A hundred small samples: how far their answers spread, and how often their ranges are right."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from puzzlelab.common import figures
from puzzlelab.common.charts import Axis, Chart, ReferenceLine, Series
from puzzlelab.common.report import DataReport
from puzzlelab.common.wording import phrase, tr
from puzzlelab.setgame.simulation.tally import Tally, chance
from puzzlelab.setgame.study.plots import digits
from puzzlelab.setgame.study.plots.digits import UNKNOWN
from puzzlelab.setgame.study.plots.page import (
    CLASS_STYLE,
    LOOKS,
    TURN_ON_AN_EXPERIMENT,
    UP_IS_FEWER_SETS,
    HeadlineFigure,
    NumberTable,
    PlotPage,
    caption,
    chance_band,
    chance_title,
    class_answers,
)
from puzzlelab.setgame.study.repeats import REPEATS, Repeats, covers
from puzzlelab.setgame.study.study import Study

_MOST_STACKS = 40


@dataclass(frozen=True)
class _Sample:
    """A sample or a group of pupils, at its place in the row of them all."""

    place: int
    name: str
    tally: Tally
    by_hand: bool


class _Samples:
    """The dealt samples and our class's groups, which both plots here draw."""

    def __init__(self, study: Study) -> None:
        self.study, self.repeats = study, study.repeats
        self.style = LOOKS[study.source].style if self.repeats else 0
        self.dealt = [
            _Sample(place, tr("Sample {number}", number=place), tally, by_hand=False)
            for place, tally in enumerate(self.repeats.tallies if self.repeats else (), 1)
            if tally.layouts
        ]
        self.groups = [
            _Sample(REPEATS + n, g.name or tr("Group {number}", number=n), g.tally, by_hand=True)
            for n, g in enumerate(study.class_groups, 1)
        ]
        self.entries = self.dealt + self.groups
        told = self.repeats and self.repeats.complete and not study.options.hide_answers
        self.truth = self.repeats.truth if self.repeats and told else None

    def holds_truth(self, entry: _Sample) -> bool:
        return self.truth is not None and covers(entry.tally, self.truth)

    def truth_guide(self, *, upright: bool) -> list[ReferenceLine]:
        if self.truth is None or not self.repeats:
            return []
        value = figures.percent(chance(self.truth), 2)
        known = self.repeats.exact is not None
        label = tr("truly {value}", value=value) if known else tr("all 100: {value}", value=value)
        return [ReferenceLine(label, chance(self.truth), self.style, upright=upright)]

    def plot(self, chart: Chart, answer: HeadlineFigure) -> PlotPage:
        notice = "" if self.repeats else TURN_ON_AN_EXPERIMENT.shown()
        if self.repeats and self.repeats.complete and not self.dealt:
            notice = tr("No sample met a layout of {cards} cards", cards=self.repeats.size)
        source = _source(self.repeats) if self.repeats else ""
        answers = [answer, *class_answers(self.study)] if self.repeats else []
        return PlotPage(
            answers, replace(chart, notice=notice, source=source), self.numbers, self.report
        )

    def numbers(self) -> NumberTable:
        columns = [tr("Sample"), tr("With a set"), tr("With no set"), tr("Chance of no set")]
        columns += [tr("95% range"), tr("Has the true chance")]
        rows = [
            (
                entry.name,
                *map(figures.integer, (entry.tally.sets, entry.tally.no_sets)),
                digits.sampled_chance(entry.tally),
                digits.likely_range(entry.tally, as_chance=True),
                UNKNOWN
                if self.truth is None
                else tr("yes")
                if self.holds_truth(entry)
                else tr("no"),
            )
            for entry in (*self.groups, *self.dealt)
        ]
        return NumberTable(columns, rows)

    def report(self) -> DataReport:
        repeats, known = self.repeats, dict[str, object]()
        if repeats:
            known = {"seed": repeats.seed, "experiment": repeats.experiment.label}
            known |= {"size": repeats.size, "trials": repeats.trials, "batch": repeats.batch}
        columns = ("sample", "name", "by_hand", "sets", "no_sets", "chance_low", "chance_high")
        rows = [
            dict(zip(columns, (*values, *chance_band(e.tally)), strict=True))
            for e in self.entries
            for values in [(e.place, e.name, e.by_hand, e.tally.sets, e.tally.no_sets)]
        ]
        return DataReport.of(
            known | {"rows": rows}, (*known, *columns), [known | row for row in rows]
        )


def _source(repeats: Repeats) -> str:
    each = repeats.experiment.amount(repeats.trials)
    said = {"seed": repeats.seed, "batch": repeats.batch + 1, "each": each}
    return tr("Seed {seed}, batch {batch}: 100 samples of {each}", **said)


def _stack_width(samples: _Samples) -> float:
    """A whole number of NoSets in a usual sample, and one if the stacks would be few enough."""
    entries = samples.dealt or samples.groups
    one = len(entries) / sum(entry.tally.layouts for entry in entries) if entries else 0.01
    shares = [entry.tally.no_set_share for entry in samples.entries] or [0]
    return one * max(1, math.ceil((max(shares) - min(shares)) / one / _MOST_STACKS))


def repeats_plot(study: Study) -> PlotPage:
    samples = _Samples(study)
    width, heights = _stack_width(samples), Counter[float]()
    stacked: dict[_Sample, tuple[float, int]] = {}
    for entry in samples.entries:
        x = round(entry.tally.no_set_share / width) * width
        heights[x] += 1
        stacked[entry] = x, heights[x]

    def dots(name: str, style: int, entries: Sequence[_Sample], *, outline: bool) -> Series:
        xs, ys = ([stacked[entry][axis] for entry in entries] for axis in (0, 1))
        return Series(name, style, xs, ys, outline=outline)

    def readout(x: float) -> list[str]:
        here = [entry for entry in samples.entries if stacked[entry][0] == x]
        dealt = sum(not entry.by_hand for entry in here)
        lines = [tr("About {share} had no set", share=figures.percent(x, 2))]
        lines.append(tr("Samples: {count}", count=dealt))
        return lines + [_reading(entry) for entry in here if entry.by_hand]

    series = [dots(tr("A sample"), samples.style, samples.dealt, outline=False)]
    if samples.groups:
        series.append(dots(tr("A group of ours"), CLASS_STYLE, samples.groups, outline=True))
    guides = samples.truth_guide(upright=True)
    marks = [*heights, *(guide.value for guide in guides)] or [0, 0.1]
    low, high = max(min(marks) - width, -0.6 * width), max(marks) + width
    chart = Chart(
        Axis(tr("Layouts with no set"), low, high, figures.round_percent),
        Axis(tr("Samples"), 0, max([9, *heights.values()]) + 1),
        dots=series,
        guides=guides,
        readout=readout,
        legend=bool(samples.groups),
        title=tr("How much do small samples differ?"),
        caption=caption(
            study, phrase("Each dot is one sample. Try larger ones: do the dots close in?")
        ),
    )
    return samples.plot(chart, _spread_answer(samples))


def _spread_answer(samples: _Samples) -> HeadlineFigure:
    figure = UNKNOWN
    if tallies := sorted((e.tally for e in samples.dealt), key=lambda tally: tally.no_set_share):
        low, high = (digits.sampled_chance(tally, 2) for tally in (tallies[0], tallies[-1]))
        figure = tr("{low}–{high}", low=low, high=high)
    name = samples.repeats.experiment.title.shown() if samples.repeats else ""
    return HeadlineFigure(name, samples.style, figure, tr("had no set, over 100 samples"))


def _reading(entry: _Sample) -> str:
    return digits.reading(entry.name, entry.tally, as_chance=True)


def ranges_plot(study: Study) -> PlotPage:
    samples = _Samples(study)
    missed = [e for e in samples.dealt if samples.truth is not None and not samples.holds_truth(e)]
    others = [entry for entry in samples.dealt if entry not in missed]
    hidden = samples.truth is None
    kinds = (
        (tr("A sample") if hidden else tr("Contains it"), samples.style, others, False),
        (tr("Misses it"), None, missed, True),
        (tr("A group of ours"), CLASS_STYLE, samples.groups, True),
    )
    series = [
        Series(
            name,
            style,
            [entry.place for entry in entries],
            [entry.tally.no_set_share for entry in entries],
            [chance_band(entry.tally) for entry in entries],
            outline=outline,
        )
        for name, style, entries, outline in kinds
        if entries
    ]
    low, high = zip(*[ends for each in series for ends in each.band] or [(0, 0.1)], strict=True)
    chart = Chart(
        Axis(tr("Sample"), 0, REPEATS + len(samples.groups) + 1),
        Axis(
            chance_title(study.plan.variant),
            0.9 * min(low),
            1.05 * max(high),
            figures.round_percent,
        ),
        dots=series,
        guides=samples.truth_guide(upright=False),
        readout=lambda x: [_reading(entry) for entry in samples.entries if entry.place == x],
        title=tr("How often does a 95% range contain the true chance?"),
        caption=caption(
            study,
            phrase("Each line is one sample's 95% range. How many will contain the true chance?")
            if hidden
            else phrase(
                "Each line is one sample's 95% range, so about 95 should cross the dashed line."
            ),
            UP_IS_FEWER_SETS,
        ),
    )
    held = tr("{held} of {all}", held=len(others), all=len(samples.dealt))
    words = tr("contain the true chance")
    answer = HeadlineFigure(tr("95% ranges"), samples.style, UNKNOWN if hidden else held, words)
    return samples.plot(chart, answer)
