"""The main plot: each experiment's Set:NoSet ratio as the trials go by."""

import math

from puzzlelab.common import figures
from puzzlelab.common.errors import listed
from puzzlelab.gui.plotting.chart import Axis, Chart, Guide, Series, round_down, round_up
from puzzlelab.gui.setgame.simulate.plots import HIDDEN, PRESS_RUN, Plot, Scene, style, title
from puzzlelab.setgame.facts import BOOKLET_RATIOS
from puzzlelab.setgame.reports import simulation_report
from puzzlelab.setgame.simulation.experiments import LAYOUTS_PER_GAME, Experiment, Game
from puzzlelab.setgame.simulation.runs import Result, Results
from puzzlelab.setgame.simulation.tally import Tally, chance, odds_text, ratio_text

_WHERE = ("in a fresh deal", "in a game", "with random picks", "just after no set")
_SETTLED = 100
"""With this many NoSets, a ratio is good to about a fifth."""

Track = dict[int, Tally]
"""An experiment's tallies at one size, by the number of trials."""


def _track(result: Result, size: int) -> Track:
    per_trial = result.experiment.layouts_per_trial
    moments = [(trials * per_trial, tallies) for trials, tallies in result.history]
    return {
        trials: tally
        for trials, tallies in (*moments, (result.position, result.tallies))
        for tally in tallies
        if tally.size == size and tally.layouts
    }


class _Reading:
    """A ratio as odds, or as the chance of no set."""

    def __init__(self, as_chance: bool) -> None:
        self._as_chance = as_chance

    def value(self, ratio: float | None) -> float:
        return math.nan if ratio is None else chance(ratio) if self._as_chance else ratio

    def text(self, ratio: float | None) -> str:
        if ratio is None or not self._as_chance:
            return ratio_text(ratio)
        return figures.percent(chance(ratio), 4)

    def interval(self, tally: Tally) -> str:
        if tally.interval is None:
            return ""
        low, high = sorted(map(self.value, tally.interval))
        show = figures.percent if self._as_chance else odds_text
        return f"{'≈ ' if tally.approximate else ''}{show(low)} – {show(high)}"

    def axis(self, size: int, curves: list[Series], guides: list[Guide]) -> Axis:
        """Room around the values that matter, and for the first wild swings."""
        shown = [[y for y in curve.y if 0 < y < math.inf] for curve in curves]
        points = [y for each in shown for y in each]
        latest = [each[-1] for each in shown if each]
        anchors = [guide.value for guide in guides] + latest or [self.value(10)]
        low = round_down(min([min(anchors) / 2.5, *points]))
        high = round_up(max([max(anchors) * 2, *points]))
        if self._as_chance:
            name = f"Chance of no set in {size} cards"
            return Axis(name, low, min(high, 1), figures.round_percent, log=True)
        return Axis(f"Set:NoSet, {size} cards", low, high, _odds_label, log=True)


def _odds_label(value: float) -> str:
    return f"{figures.compact(value) if value >= 1e6 else figures.plain(value)}:1"


def _curve(experiment: Experiment, track: Track, reading: _Reading) -> Series:
    tallies = list(track.values())
    intervals = (tally.interval for tally in tallies if tally.interval)
    return Series(
        title(experiment),
        style(experiment),
        list(track),
        [reading.value(tally.ratio) for tally in tallies],
        band=[(reading.value(low), reading.value(high)) for low, high in intervals],
        labels=[reading.text(latest.ratio) for latest in tallies[-1:] if latest.no_sets],
    )


def _guides(scene: Scene, results: Results, reading: _Reading) -> list[Guide]:
    guides = []
    for result in () if scene.hidden else results:
        if (tally := result.tally(scene.size)) and tally.exact and math.isfinite(tally.exact):
            label = f"exact {reading.text(tally.exact)}"
            guides.append(Guide(label, reading.value(tally.exact), style(result.experiment)))
    if claim := BOOKLET_RATIOS.get(scene.size):
        label = reading.text(claim) if scene.as_chance else f"{figures.integer(claim)}:1"
        guides.append(Guide(f"booklet {label}", reading.value(claim), claim=True))
    return guides


def _trials_axis(scene: Scene) -> Axis:
    """Up to the end of the run, or for a very long one, a little ahead of it."""
    end = min(scene.trials, max(10**6, round_up(scene.lab.done + 1)))
    name, least = "Trials", 10
    if any(isinstance(experiment, Game) for experiment in scene.ticked):
        name, least = f"Trials (a game counts as {LAYOUTS_PER_GAME})", LAYOUTS_PER_GAME
    return Axis(name, 1, max(least, end), figures.compact, log=True)


def _row(result: Result, tally: Tally, reading: _Reading, hidden: bool) -> tuple[str, ...]:
    exact = "" if tally.exact is None else HIDDEN if hidden else reading.text(tally.exact)
    counts = map(figures.integer, (tally.size, tally.sets, tally.no_sets))
    return (
        title(result.experiment),
        *counts,
        reading.text(tally.ratio),
        reading.interval(tally),
        exact,
    )


def odds_plot(scene: Scene) -> Plot:
    results, reading = scene.lab.results(scene.ticked), _Reading(scene.as_chance)
    tracks = {
        each.experiment: _track(each, scene.size) for each in results if each.tally(scene.size)
    }
    curves = [_curve(experiment, track, reading) for experiment, track in tracks.items()]
    guides = _guides(scene, results, reading)

    def readout(trials: float) -> list[str]:
        lines = [f"After {figures.counted(int(trials), 'trial')}"]
        for experiment, track in tracks.items():
            if tally := track.get(max((each for each in track if each <= trials), default=0)):
                value = f"{reading.text(tally.ratio)} ({reading.interval(tally)})"
                lines.append(f"{title(experiment)}: {value}")
        return lines

    y_axis = reading.axis(scene.size, curves, guides)
    notice = _notice(scene, results)
    chart = Chart(
        _trials_axis(scene), y_axis, curves, guides=guides, readout=readout, notice=notice
    )
    measure = "No set" if scene.as_chance else "Ratio"
    return Plot(
        chart,
        _sentence(scene, results),
        ("", "Size", "Sets", "NoSets", measure, "95%", "Exact"),
        [_row(each, tally, reading, scene.hidden) for each in results for tally in each.tallies],
        lambda: simulation_report(scene.lab.seed, results),
    )


def _notice(scene: Scene, results: Results) -> str:
    tallies = [tally for result in results if (tally := result.tally(scene.size))]
    if not scene.ticked:
        return "Tick an experiment to plot it"
    if not any(tally.layouts for tally in tallies):
        return f"No layout of {scene.size} cards yet" if scene.lab.done else PRESS_RUN
    if not any(tally.no_sets for tally in tallies):
        return "Every layout so far has held a set"
    return ""


def _sentence(scene: Scene, results: Results) -> str:
    claim = BOOKLET_RATIOS.get(scene.size)
    booklet = f"The booklet says {figures.integer(claim)}:1" if claim else ""
    settled = [
        f"{figures.significant(tally.ratio, 2)}:1 {_WHERE[style(result.experiment)]}"
        for result in results
        if (tally := result.tally(scene.size)) and tally.ratio and tally.no_sets >= _SETTLED
    ]
    if settled and not scene.hidden:
        odds = f"the odds of a set are about {listed(settled)}."
        return f"{booklet}, but {odds}" if claim else odds.capitalize()
    if not scene.hidden and scene.ticked and scene.lab.done == scene.trials:
        return f"Too few layouts of {scene.size} cards held no set for the odds to settle."
    question = f"Where will the odds of a set among {scene.size} cards settle?"
    return f"{booklet}. {question}" if claim else question
