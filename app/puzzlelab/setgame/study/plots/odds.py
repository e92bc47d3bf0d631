"""The main plot: each experiment's Set:NoSet ratio as it settles, beside kept runs and a class."""

import math
from collections.abc import Sequence
from dataclasses import replace

from puzzlelab.common import figures
from puzzlelab.common.charts import Axis, Chart, ReferenceLine, Series, round_down, round_up
from puzzlelab.common.report import finite
from puzzlelab.common.wording import Phrase, ntr, phrase, tr
from puzzlelab.setgame.facts import BOOKLET_RATIOS
from puzzlelab.setgame.reports import simulation_report
from puzzlelab.setgame.simulation.runs import Result
from puzzlelab.setgame.simulation.tally import Tally, against_one, chance
from puzzlelab.setgame.study.plots import digits
from puzzlelab.setgame.study.plots.page import (
    CLASS_STYLE,
    LOOKS,
    PRESS_RUN,
    TURN_ON_AN_EXPERIMENT,
    UP_IS_FEWER_SETS,
    HeadlineFigure,
    NumberTable,
    PlotPage,
    PlottedResult,
    answers,
    caption,
    chance_band,
    chance_title,
    class_answers,
    class_tally,
    experiment_name,
    is_stuck,
    kept_style,
    plotted_results,
    source,
    tally_numbers,
    title_of_runs,
)
from puzzlelab.setgame.study.study import Study
from puzzlelab.setgame.variants import USUAL

_SETTLED = 100
"""With this many NoSets, a ratio is good to about a fifth."""
_WIDEST_BAND = 2
"""A band is drawn once its ends are within this factor. Before that it would fill the plot."""
_MOST_BANDS = 2
_HEADROOM = 1.4
"""Extra room above the curves for their first swings, which go further up than down."""

Track = list[Tally]
"""An experiment's tallies at one size, as they grew."""


def odds_plot(study: Study) -> PlotPage:
    options, own, kept = study.options, _own_results(study), kept_results(study)
    tracks = [(plotted, _track(plotted.result, plotted.size)) for plotted in (*kept, *own)]
    ours = [class_tally(study)] if study.class_groups else []
    latest = [track[-1] for _, track in tracks if track] + ours
    banded = sum(not plotted.previous for plotted, _ in tracks) <= _MOST_BANDS

    def readout(layouts: float) -> list[str]:
        lines = [ntr("After {count:n} layout", "After {count:n} layouts", round(layouts))]
        named = [(plotted.name, track) for plotted, track in tracks]
        # The kept runs come last, since a long readout is cut short.
        for name, track in (*named[len(kept) :], (tr("Our class"), ours), *named[: len(kept)]):
            if so_far := [tally for tally in track if tally.layouts <= round(layouts)]:
                form = {"as_chance": options.as_chance, "by_hand": track is ours}
                lines.append(digits.reading(name, so_far[-1], **form))
        return lines

    dots = class_dot(study)
    chart = Chart(
        _layouts_axis(study, latest, dots, banded=banded),
        _odds_axis(study, latest, [track[-1] for _, track in tracks[: len(kept)] if track] + ours),
        [_curve(*each, as_chance=options.as_chance, banded=banded) for each in tracks],
        dots=dots,
        guides=_guides(study, own),
        readout=readout,
        notice=_notice(study, latest),
        legend=False,
        title=title_of_runs([*study.earlier, study.current]),
        caption=_caption(study, own),
        source=source(study, study.earlier),
    )
    return odds_page(study, [*answers(study), *class_answers(study)], chart)


def odds_page(study: Study, headline: Sequence[HeadlineFigure], chart: Chart) -> PlotPage:
    results = study.run.results(study.plan.experiments)
    return PlotPage(
        headline, chart, lambda: _numbers(study), lambda: simulation_report(study.run.seed, results)
    )


def _track(result: Result, size: int) -> Track:
    moments = (*(tallies for _, tallies in result.history), result.tallies)
    met = {t.layouts: t for tallies in moments for t in tallies if t.size == size and t.layouts}
    return list(met.values())


def _exact(result: Result, size: int) -> float | None:
    """The true ratio, if it is known and can be drawn."""
    tally = result.tally(size)
    return finite(tally.exact) if tally else None


def _claim(study: Study) -> int | None:
    """The rule book speaks only of its own game."""
    return BOOKLET_RATIOS.get(study.options.size) if study.plan.variant == USUAL else None


def _claimed(claim: int, *, as_chance: bool) -> str:
    return figures.percent(chance(claim), 2) if as_chance else _odds_label(claim)


def _height(ratio: float, *, as_chance: bool) -> float:
    return chance(ratio) if as_chance else ratio


def _curve(plotted: PlottedResult, track: Track, *, as_chance: bool, banded: bool) -> Series:
    """A curve starts once layouts of both kinds have come: until then it is off the plot."""
    points = [tally for tally in track if not digits.is_one_sided(tally)]
    return Series(
        plotted.name,
        plotted.look.style,
        [tally.layouts for tally in points],
        [_height(tally.sets / tally.no_sets, as_chance=as_chance) for tally in points],
        band=_band(points, as_chance=as_chance) if banded and not plotted.previous else (),
        labels=plotted.label.split("\n") if points and plotted.label else (),
        thin=plotted.kept,
        faint=plotted.previous,
    )


def _band(points: Track, *, as_chance: bool) -> list[tuple[float, float]]:
    band: list[tuple[float, float]] = []
    for low, high in (tally.interval for tally in points if tally.interval):
        if band or high < _WIDEST_BAND * low:
            band.append((chance(high), chance(low)) if as_chance else (low, high))
    return [(math.nan, math.nan)] * (len(points) - len(band)) + band if band else []


def _guides(study: Study, drawn: Sequence[PlottedResult]) -> list[ReferenceLine]:
    size, as_chance = study.options.size, study.options.as_chance
    guides = []
    for plotted in () if study.options.hide_answers else drawn:
        # The true odds wait for the first count, or the question would come with its answer.
        if plotted.result.position and (exact := _exact(plotted.result, size)):
            value = digits.exactly(exact, as_chance=as_chance)
            label = tr("exactly {value}", value=value)
            if study.earlier:  # among other names, it must say whose it is
                label = tr(
                    "{experiment}, exact {value}", experiment=plotted.look.short, value=value
                )
            guides.append(
                ReferenceLine(label, _height(exact, as_chance=as_chance), plotted.look.style)
            )
    if claim := _claim(study):
        label = tr("rule book {value}", value=_claimed(claim, as_chance=as_chance))
        guides.append(ReferenceLine(label, _height(claim, as_chance=as_chance), claim=True))
    return guides


def _layouts_axis(study: Study, latest: Track, dots: Sequence[Series], *, banded: bool) -> Axis:
    """From where curves can begin to the run's end, or for a very long run a little ahead of it.

    While someone steps through the first few layouts, it is those that it shows.
    """
    done = study.run.done
    high = min(study.plan.trials, max(10**6, round_up(done + 1)))
    if 0 < done <= digits.FEW_LAYOUTS and not study.under_way:
        high = min(high, 10 * digits.FEW_LAYOUTS)
    high = max(10, high, *(tally.layouts for tally in latest))
    # A curve begins with its first NoSet, and the odds say about how long that takes.
    wait = min((_exact(result, study.options.size) or 1 for result in study.results), default=1)
    low = max(digits.FEW_LAYOUTS, 10 ** math.floor(math.log10(wait)))
    low = min(low, max(1, round_down(high / 100)), *(round_down(dot.x[0] / 2) for dot in dots))
    name = tr("Layouts counted (shaded: 95% range)") if banded else tr("Layouts counted")
    return Axis(name, low, high, _count_label, log=True)


def _odds_axis(study: Study, latest: Track, still: Track) -> Axis:
    """An axis close around where the curves settle, so that it keeps still and gaps show."""
    size = study.options.size
    anchors = [ratio for result in study.results if (ratio := _exact(result, size))]
    claim, foreseen = _claim(study), study.plan.variant == USUAL and size == USUAL.table
    if claim:
        anchors += [claim, claim / 2] if foreseen else [claim]  # half is room for a game
    followed = still if foreseen and study.under_way else latest
    anchors += [t.sets / t.no_sets for t in followed if not digits.is_one_sided(t)]
    anchors = anchors or [10]
    low, high = round_down(min(anchors) / 1.25), _HEADROOM * round_up(max(anchors))
    if study.options.as_chance:
        ends = chance(high), chance(low)
        return Axis(chance_title(study.plan.variant), *ends, figures.round_percent, log=True)
    return Axis(tr("Odds of a set"), low, high, _odds_label, log=True)


def _count_label(value: float) -> str:
    return figures.compact(value) if value > 1e6 else figures.plain(value)


def _odds_label(value: float) -> str:
    return against_one(_count_label(value))


def _notice(study: Study, latest: Track) -> str:
    if not study.plotted:
        return TURN_ON_AN_EXPERIMENT.shown()
    if not latest and study.run.done:
        return tr("No layout of {cards} cards yet", cards=study.options.size)
    if not latest:
        return PRESS_RUN.shown()
    if not any(tally.no_sets for tally in latest):
        return tr("Every layout so far has held a set")
    if not any(tally.sets for tally in latest):
        return tr("No layout so far has held a set")
    return ""


def _caption(study: Study, drawn: Sequence[PlottedResult]) -> str:
    size, as_chance, said = study.options.size, study.options.as_chance, list[Phrase]()
    if claim := _claim(study):
        odds = _claimed(claim, as_chance=as_chance)
        said.append(phrase("The rule book claims {odds} for {cards} cards.", odds=odds, cards=size))
    said.append(_conclusion(study, drawn))
    if size > study.plan.variant.table and any(each.result.experiment.has_turns for each in drawn):
        said.append(phrase("A game has {cards} cards only after a table with no set.", cards=size))
    elif not study.class_luck:
        said.append(UP_IS_FEWER_SETS if as_chance else phrase("Higher means a set more often."))
    return caption(study, *said, luck.finding if (luck := study.class_luck) else None)


def _conclusion(study: Study, drawn: Sequence[PlottedResult]) -> Phrase:
    findings = [
        plotted.look.finding(digits.sampled(tally, as_chance=study.options.as_chance, most=2))
        for plotted in drawn
        if (tally := plotted.result.tally(study.options.size))
        and min(tally.sets, tally.no_sets) >= _SETTLED
    ]
    if study.options.hide_answers or not (findings or study.finished):
        return phrase("Where will the odds settle?")
    if findings and study.options.as_chance:
        return phrase("The chance of no set here is {findings:and}.", findings=findings)
    if findings:
        return phrase("This run gives {findings:and}.", findings=findings)
    return phrase("This run was too short for the odds to settle.")


_LONGEST_NAME = 14
_MOST_NAMED_TWICE = 3
"""With more kept runs, only the first curve of each is named, or the names would not fit."""


def _curve_label(run: str, plotted: PlottedResult) -> str:
    """A long one takes two lines, so that the plot keeps its width."""
    stuck = is_stuck(plotted.result.experiment, plotted.size)
    short = phrase("stuck") if stuck else plotted.look.short
    label = tr("{run}, {experiment}", run=run, experiment=short)
    return label.replace(", ", ",\n", 1) if ", " in run else label


def _own_results(study: Study) -> list[PlottedResult]:
    """Beside the answers to other questions, its curves too say which they answer."""
    current, own = study.current, plotted_results(study)
    if all(each.question == current.question for each in study.earlier):
        return own
    return [replace(each, label=_curve_label(study.title_of(current), each)) for each in own]


def kept_results(study: Study) -> list[PlottedResult]:
    """The experiments of each earlier run on show, of those that are ticked now."""
    results, earlier = [], study.earlier
    for kept in earlier:
        label = title = study.title_of(kept)
        if kept.is_named and len(title) > _LONGEST_NAME:
            label = f"{title[:_LONGEST_NAME]}…"
        previous = kept is study.previous
        for key, result in kept.results.items():
            if key in study.plan.ticked and result.tally(kept.size):
                experiment = experiment_name(result.experiment, kept.size)
                name = tr("{run}: {experiment}", run=title, experiment=experiment)
                look = LOOKS[key] if previous else replace(LOOKS[key], style=kept_style(kept))
                plotted = PlottedResult(look, result, kept.size, name, "", True, previous)
                results.append(replace(plotted, label=label and _curve_label(label, plotted)))
                label = label if len(earlier) <= _MOST_NAMED_TWICE else ""
    return results


def class_dot(study: Study) -> list[Series]:
    """One dot for all our class's groups together, with their 95% range."""
    tally, as_chance = class_tally(study), study.options.as_chance
    if digits.is_one_sided(tally) or not tally.interval:
        return []
    name, height = tr("Our class"), tally.no_set_share if as_chance else tally.sets / tally.no_sets
    band = chance_band(tally) if as_chance else tally.interval
    labels = [name, tr("(line: 95% range)")]
    return [Series(name, CLASS_STYLE, [tally.layouts], [height], [band], labels, outline=True)]


def _numbers(study: Study) -> NumberTable:
    kept = kept_results(study)
    as_chance, hidden = study.options.as_chance, study.options.hide_answers
    named = [
        (result.experiment.title.shown(), tally.size, tally)
        for result in study.run.results(study.plan.experiments)
        for tally in result.tallies
    ]
    named.append((tr("Our class"), study.options.size, ours := class_tally(study)))
    named += [(s.name, s.size, tally) for s in kept if (tally := s.result.tally(s.size))]
    rows = [
        digits.row(name, size, tally, as_chance=as_chance, hidden=hidden, by_hand=tally is ours)
        for name, size, tally in named
        if tally.layouts
    ]
    return tally_numbers(rows, as_chance=as_chance)
