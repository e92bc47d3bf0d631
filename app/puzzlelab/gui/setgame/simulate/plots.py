"""What the Simulate view's plots share. Each makes a chart, a sentence, a table and a report."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from puzzlelab.common import figures
from puzzlelab.common.report import Report
from puzzlelab.gui.plotting.chart import Axis, Chart, Series
from puzzlelab.setgame.simulation.experiments import AfterNoSet, Experiment, Game, Opening
from puzzlelab.setgame.simulation.lab import Lab

GAMES = (Game("first"), Game("random"))
PRESS_RUN = "Press Run to start dealing"
HIDDEN = "hidden"


@dataclass(frozen=True)
class Scene:
    """All that a plot depends on."""

    lab: Lab
    ticked: Sequence[Experiment]
    trials: int
    size: int
    as_chance: bool
    hidden: bool
    """Whether the class is still guessing, and must not be shown the answers."""
    cards: int
    exact: Sequence[int]
    """The exact counts for that many cards, if they are known."""


@dataclass(frozen=True)
class Plot:
    chart: Chart
    reading: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    report: Callable[[], Report]


def title(experiment: Experiment) -> str:
    if isinstance(experiment, Game):
        return f"In a game, {experiment.pick} pick"
    return "After no set" if isinstance(experiment, AfterNoSet) else "Fresh deal"


def style(experiment: Experiment) -> int:
    if isinstance(experiment, Game):
        return 1 + GAMES.index(experiment)
    return 3 if isinstance(experiment, AfterNoSet) else 0


def share_axis(name: str, series: Sequence[Series], least: float) -> Axis:
    """It grows in steps of 5%, so that it keeps still while the shares settle."""
    top = max([least, *(1.1 * y for each in series for y in each.y)])
    return Axis(name, 0, math.ceil(20 * top) / 20, figures.round_percent)


def experiments(sizes: tuple[int, ...]) -> dict[str, Experiment]:
    """By the keys under which their boxes are remembered."""
    return {
        "opening": Opening(sizes),
        "game_first": GAMES[0],
        "after_no_set": AfterNoSet(sizes),
        "game_random": GAMES[1],
    }
