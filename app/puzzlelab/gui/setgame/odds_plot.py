"""The main plot: each experiment's Set:NoSet ratio as the trials go by."""

import math

from puzzlelab.common.errors import listed
from puzzlelab.gui import numbers
from puzzlelab.gui.chart import Axis, Chart, Rule, Series, round_down, round_up
from puzzlelab.gui.setgame.plots import HIDDEN, PRESS_RUN, Plot, Scene, style, title
from puzzlelab.setgame.experiments import LAYOUTS_PER_GAME, Game
from puzzlelab.setgame.facts import BOOKLET_RATIOS
from puzzlelab.setgame.reports import simulation_report
from puzzlelab.setgame.simulation import Result, Results
from puzzlelab.setgame.tally import Tally, chance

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
            return numbers.ratio(ratio)
        return numbers.percent(chance(ratio), 4)

    def interval(self, tally: Tally) -> str:
        if tally.interval is None:
            return ""
        low, high = sorted(map(self.value, tally.interval))
        show = numbers.percent if self._as_chance else numbers.odds
        return f"{'≈ ' if tally.approximate else ''}{show(low)} – {show(high)}"

    def axis(self, size: int, anchors: list[float], points: list[float]) -> Axis:
        """Room around the values that matter, and for the first wild swings."""
        anchors = anchors or [self.value(10)]
        low = round_down(min([min(anchors) / 2.5, *points]))
        high = round_up(max([max(anchors) * 2, *points]))
        if self._as_chance:
            name = f"Chance of no set in {size} cards"
            return Axis(name, low, min(high, 1), numbers.round_percent, log=True)
        return Axis(f"Set:NoSet, {size} cards", low, high, _odds_label, log=True)


def _odds_label(value: float) -> str:
    return f"{numbers.compact(value) if value >= 1e6 else numbers.plain(value)}:1"


def odds_plot(scene: Scene) -> Plot:
    results = scene.lab.results(scene.ticked)
    reading = _Reading(scene.as_chance)
    tracks = {
        result.experiment: _track(result, scene.size)
        for result in results
        if result.tally(scene.size)
    }
    curves = [
        Series(
            title(experiment),
            style(experiment),
            list(track),
            [reading.value(tally.ratio) for tally in track.values()],
            [
                (reading.value(t.interval[0]), reading.value(t.interval[1]))
                for t in track.values()
                if t.interval
            ],
            [reading.text(track[max(track)].ratio)] if track and track[max(track)].no_sets else [],
        )
        for experiment, track in tracks.items()
    ]

    rules = [
        Rule(
            f"exact {reading.text(tally.exact)}",
            reading.value(tally.exact),
            style(result.experiment),
        )
        for result in results
        if (tally := result.tally(scene.size)) and tally.exact and math.isfinite(tally.exact)
    ]
    claims = []
    if claim := BOOKLET_RATIOS.get(scene.size):
        label = reading.text(claim) if scene.as_chance else f"{numbers.whole(claim)}:1"
        claims.append(Rule(f"booklet {label}", reading.value(claim), claim=True))
    rules = claims if scene.hidden else rules + claims

    def readout(trials: float) -> list[str]:
        lines = [f"After {numbers.counted(int(trials), 'trial')}"]
        for experiment, track in tracks.items():
            if tally := track.get(max((each for each in track if each <= trials), default=0)):
                lines.append(
                    f"{title(experiment)}: {reading.text(tally.ratio)} ({reading.interval(tally)})"
                )
        return lines

    shown = [[y for y in curve.y if 0 < y < math.inf] for curve in curves]
    anchors = [rule.value for rule in rules] + [ys[-1] for ys in shown if ys]
    has_games = any(isinstance(experiment, Game) for experiment in scene.ticked)
    chart = Chart(
        Axis(
            f"Trials (a game counts as {LAYOUTS_PER_GAME})" if has_games else "Trials",
            1,
            max(
                10,
                LAYOUTS_PER_GAME * has_games,
                min(scene.trials, max(10**6, round_up(scene.lab.done + 1))),
            ),
            numbers.compact,
            log=True,
        ),
        reading.axis(scene.size, anchors, [y for ys in shown for y in ys]),
        curves,
        rules=rules,
        readout=readout,
        notice=_notice(scene, results),
    )
    rows = [
        (
            title(result.experiment),
            str(tally.size),
            numbers.whole(tally.sets),
            numbers.whole(tally.no_sets),
            reading.text(tally.ratio),
            reading.interval(tally),
            "" if tally.exact is None else HIDDEN if scene.hidden else reading.text(tally.exact),
        )
        for result in results
        for tally in result.tallies
    ]
    columns = (
        "",
        "Size",
        "Sets",
        "NoSets",
        "No set" if scene.as_chance else "Ratio",
        "95%",
        "Exact",
    )
    return Plot(
        chart,
        _sentence(scene, results),
        columns,
        rows,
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
    booklet = f"The booklet says {numbers.whole(claim)}:1" if claim else ""
    settled = [
        f"{numbers.figures(tally.ratio, 2)}:1 {_WHERE[style(result.experiment)]}"
        for result in results
        if (tally := result.tally(scene.size)) and tally.ratio and tally.no_sets >= _SETTLED
    ]
    if settled and not scene.hidden:
        odds = f"the odds of a set among {scene.size} cards are about {listed(settled)}."
        return f"{booklet}, but {odds}" if claim else odds.capitalize()
    if not scene.hidden and scene.ticked and scene.lab.done == scene.trials:
        return f"Too few layouts of {scene.size} cards held no set for the odds to settle."
    question = f"Where will the odds of a set among {scene.size} cards settle?"
    return f"{booklet}. {question}" if claim else question
