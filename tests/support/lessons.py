"""A lesson whose simulation has already been run."""

from functools import cache

from puzzlelab.common.work import result_of
from puzzlelab.setgame.lesson.lesson import STEPS, Lesson
from puzzlelab.setgame.lesson.measurements import Estimate, measure_games

SEED = 2026
PLACES = {
    screen.__name__: (index, part)
    for index, step in enumerate(STEPS)
    for part, screen in enumerate(step.screens)
}


@cache
def measurements():
    return result_of(measure_games(SEED, games=100_000))


def known(mean, trials=10**7):
    """An estimate from trials that each gave one of the two whole numbers nearest to the mean."""
    low, higher = int(mean), round(mean % 1 * trials)
    return Estimate.of([low, low + 1], 1, [trials - higher, higher])


class ReadyLesson(Lesson):
    def __init__(self, seed=SEED):
        super().__init__(seed)
        self.learn(measurements())

    def measuring(self):
        yield measurements()

    def at(self, name):
        self.go_to(*PLACES[name])
        return self.screen
