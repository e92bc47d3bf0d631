"""Studies driven without a window, and their games counted again by hand."""

from collections import Counter
from dataclasses import replace
from functools import cache

from puzzlelab.setgame import find_sets
from puzzlelab.setgame.simulation.experiments import default_sizes
from puzzlelab.setgame.simulation.replay import game_turns
from puzzlelab.setgame.study.plan import PlotOptions, StudyPlan
from puzzlelab.setgame.study.study import Study
from puzzlelab.setgame.variants import USUAL

SEED = 9
EVERYTHING = frozenset(StudyPlan().offered)


def work(study):
    for results in study.work() or ():
        study.keep(results)


def run(study):
    study.start()
    work(study)
    study.pause()
    return study


def planned(trials=10**6, ticked=("opening", "game_first"), sizes=None, variant=USUAL, **options):
    plan = StudyPlan(
        SEED, trials, sizes or default_sizes(variant), frozenset(ticked), "full", variant
    )
    return Study(plan, PlotOptions(**{"size": variant.table, "cards": variant.table, **options}))


def finished(*plan, **options):
    return run(planned(*plan, **options))


def replan(study, **changes):
    study.change(replace(study.plan, **changes), study.options)


def look(study, **changes):
    study.change(study.plan, replace(study.options, **changes))


@cache
def twelves(games, pick):
    """Layouts of 12 by (turn, cards in the layout before, holds no set), and games by ending."""
    met, endings = Counter(), Counter()
    for game in range(games):
        before = 0
        for number, turn in enumerate(game_turns(SEED, game, pick), 1):
            if turn.deck_left and len(turn.layout) == 12:
                met[number, before, not find_sets(turn.layout)] += 1
            before = len(turn.layout)
        endings[before] += 1
    return met, endings
