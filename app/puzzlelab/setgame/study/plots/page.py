"""A plot's page, and the headlines, captions and axes that several plots share."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from puzzlelab.common import figures
from puzzlelab.common.charts import Axis, Chart, Series
from puzzlelab.common.report import DataReport
from puzzlelab.common.wording import Phrase, phrase, tr
from puzzlelab.setgame.simulation.counts import pooled
from puzzlelab.setgame.simulation.experiments import Experiment, GameExperiment
from puzzlelab.setgame.simulation.runs import Result
from puzzlelab.setgame.simulation.tally import Tally, chance
from puzzlelab.setgame.study.plots.digits import (
    UNKNOWN,
    counted,
    in_counts,
    in_plain_words,
    sampled,
)
from puzzlelab.setgame.study.runs import KeptRun
from puzzlelab.setgame.study.study import Study
from puzzlelab.setgame.variants import USUAL, Variant

PRESS_RUN = phrase("Press Run to start dealing")
TURN_ON_A_GAME = phrase("Turn on a game under Show")
TURN_ON_AN_EXPERIMENT = phrase("Turn on an experiment under Show")
UP_IS_FEWER_SETS = phrase("Here, higher means no set more often.")
CLASS_STYLE = 4
"""The colour of our class. Experiments have the lower numbers, and kept runs the higher."""


@dataclass(frozen=True)
class ExperimentLook:
    """How the plots colour, name and describe one experiment."""

    style: int
    """Its colour, the same in every plot."""
    short: Phrase
    """Its name where there is no room for its title."""
    about: Phrase
    finding: Callable[[str], Phrase]


LOOKS = {
    "opening": ExperimentLook(
        0,
        phrase("fresh"),
        phrase("Shuffle the whole deck, and look at the first cards."),
        lambda odds: phrase("{odds} in a fresh deal", odds=odds),
    ),
    "game_first": ExperimentLook(
        1,
        phrase("game"),
        phrase("Play on, always taking the first set in the order dealt."),
        lambda odds: phrase("{odds} during a game", odds=odds),
    ),
    "game_random": ExperimentLook(
        2,
        phrase("random"),
        phrase("The same games, taking any set by chance."),
        lambda odds: phrase("{odds} choosing at random", odds=odds),
    ),
    "after_no_set": ExperimentLook(
        3,
        phrase("3 more"),
        phrase("Only deals with no set before their last three cards."),
        lambda odds: phrase("{odds} after no set and 3 more cards", odds=odds),
    ),
}


@dataclass(frozen=True)
class PlottedResult:
    """One experiment as a plot draws it."""

    look: ExperimentLook
    result: Result
    size: int
    name: str
    label: str
    """The text beside the end of its curve."""
    kept: bool = False
    previous: bool = False


@dataclass(frozen=True)
class HeadlineFigure:
    """One of the large figures above the plot."""

    name: str
    style: int
    figure: str
    plain_words: str


@dataclass(frozen=True)
class NumberTable:
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class PlotPage:
    """All that Simulate shows of one plot. Its numbers and report are made on demand."""

    answers: Sequence[HeadlineFigure]
    chart: Chart
    numbers: Callable[[], NumberTable]
    report: Callable[[], DataReport]


def is_stuck(experiment: Experiment, size: int) -> bool:
    """Whether it is the game, with more cards than it has until its players are stuck."""
    variant = experiment.variant
    return experiment == GameExperiment("first", variant) and size > variant.table


def experiment_name(experiment: Experiment, size: int) -> str:
    """A game's name says when its layouts are not those of ordinary play."""
    variant = experiment.variant
    if is_stuck(experiment, size):
        return tr("In a game, once stuck")
    if experiment == GameExperiment("first", variant) and variant.table != variant.usual_table:
        return tr("In a game of {cards} cards", cards=variant.table)
    return experiment.title.shown()


def plotted_results(study: Study) -> list[PlottedResult]:
    plotted, size = study.plotted, study.layout_size
    return [
        PlottedResult(look, study.run.result(plotted[key]), size, name, name)
        for key, look in LOOKS.items()
        if key in plotted and (name := experiment_name(plotted[key], size))
    ]


def tally_answer(
    name: str, style: int, tally: Tally, variant: Variant, *, as_chance: bool
) -> HeadlineFigure:
    figure = sampled(tally, as_chance=as_chance, most=2) if tally.layouts else UNKNOWN
    words = in_plain_words(tally, as_chance=as_chance, supersets=variant.is_superset)
    return HeadlineFigure(name, style, figure, words)


def answer(study: Study, result: Result, style: int) -> HeadlineFigure:
    tally = result.tally(study.layout_size)
    assert tally
    name = experiment_name(result.experiment, tally.size)
    return tally_answer(name, style, tally, result.variant, as_chance=study.options.as_chance)


def class_tally(study: Study) -> Tally:
    return pooled(group.tally for group in study.class_groups)


def class_answers(study: Study) -> list[HeadlineFigure]:
    if not study.class_groups:
        return []
    tally, as_chance = class_tally(study), study.options.as_chance or study.options.data != "odds"
    words = in_counts(tally, supersets=study.plan.variant.is_superset)
    figure = counted(tally, as_chance=as_chance)
    return [HeadlineFigure(tr("Our class"), CLASS_STYLE, figure, words)]


def chance_band(tally: Tally) -> tuple[float, float]:
    """The 95% interval of the chance of no set."""
    low, high = tally.interval or (0, math.inf)
    return chance(high), chance(low)


def answers(study: Study) -> list[HeadlineFigure]:
    """The odds in every ticked experiment that meets layouts of the plot's size."""
    offered = study.plan.offered
    return [
        answer(study, study.run.result(offered[key]), look.style)
        for key, look in LOOKS.items()
        if key in study.plan.ticked and study.layout_size in offered[key].tallied_sizes
    ]


def tally_numbers(rows: Sequence[Sequence[str]], *, as_chance: bool) -> NumberTable:
    """Put headings over rows from `digits.row`."""
    counts = (tr("Experiment"), tr("Cards"), tr("With a set"), tr("With no set"))
    measure = tr("Chance of no set") if as_chance else tr("Set:NoSet")
    return NumberTable((*counts, measure, tr("95% range"), tr("Exactly")), rows)


def question(variant: Variant, sizes: Iterable[int]) -> str:
    said = {
        "cards": phrase("{amounts:and}", amounts=sorted(set(sizes))),
        "features": variant.features,
    }
    if variant.has_usual_sets:
        return tr("How often do {cards} cards hold a set?", **said)
    if not variant.is_superset:
        return tr("With {features} features, how often do {cards} cards hold a set?", **said)
    if variant.features == USUAL.features:
        return tr("How often do {cards} cards hold a SuperSet?", **said)
    return tr("With {features} features, how often do {cards} cards hold a SuperSet?", **said)


def title_of_runs(runs: Sequence[KeptRun]) -> str:
    """The question that they answer between them, or else a list of what they are."""
    variant = runs[0].plan.variant
    if all(each.plan.variant.name == variant.name for each in runs):
        return question(variant, (each.size for each in runs))
    games = dict.fromkeys(", ".join(each.differences(runs)) for each in runs)
    return tr("How often is there a set? {games:;}", games=list(games))


def chance_title(variant: Variant) -> str:
    return tr("Chance of none") if variant.is_superset else tr("Chance of no set")


def amounts(results: Iterable[Result]) -> str:
    """'1,000,000 deals and 40,000 games'."""
    said = {
        str(text): text for r in results if r.trials and (text := r.experiment.amount(r.trials))
    }
    return tr("{amounts:and}", amounts=list(said.values())) if said else ""


def source(study: Study, kept: Sequence[KeptRun] = ()) -> str:
    seed, trials = study.run.seed, amounts(study.results)
    said = [] if study.plan.variant == USUAL else [study.plan.variant.title.shown()]
    if trials:
        said.append(tr("Seed {seed}: {trials}", seed=seed, trials=trials))
    else:
        said.append(tr("Seed {seed}", seed=seed))
    for each in kept:
        whose = tr("{run}: seed {seed}", run=study.title_of(each), seed=each.run.seed)
        if each.run.done != study.run.done:
            said.append(f"{whose}, {amounts(each.results.values())}")
        elif each.run.seed != seed:
            said.append(whose)
    return "; ".join(said)


def caption(study: Study, *sentences: Phrase | None) -> str:
    """Beside runs of sets, those of SuperSets say so in their names."""
    others = study.earlier if study.options.data == "odds" else ()
    supersets = all(each.plan.variant.is_superset for each in (study, *others))
    meaning = phrase("“Set” here means SuperSet.") if supersets else None
    return " ".join(each.shown() for each in (*sentences, meaning) if each)


def share_axis(name: str, series: Sequence[Series], least: float) -> Axis:
    """An axis that grows in steps of 5%, so that it keeps still while the shares settle."""
    top = max([least, *(1.1 * y for each in series for y in each.y)])
    return Axis(name, 0, math.ceil(20 * min(top, 1.1)) / 20, figures.round_percent)


def kept_style(kept: KeptRun) -> int:
    return CLASS_STYLE + kept.number
