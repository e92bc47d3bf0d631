"""A simulation that someone is watching: experiments come and go, and any trial can be shown."""

from collections.abc import Callable, Generator, Iterable, Sequence

from puzzlelab.common.errors import InputError
from puzzlelab.common.work import Work
from puzzlelab.setgame.play.puzzles import search_puzzle
from puzzlelab.setgame.simulation.counts import GAME_SIZES, Counts, GameCounts
from puzzlelab.setgame.simulation.experiments import (
    LAYOUTS_PER_GAME,
    Experiment,
    Game,
    Histogram,
    Opening,
)
from puzzlelab.setgame.simulation.replay import Sample as Sample
from puzzlelab.setgame.simulation.replay import replayed, shuffled_deck
from puzzlelab.setgame.simulation.runs import Result, Results, run, shares, watch

_LOOK_BACK = 2**15


class Lab:
    """A trial depends on its index alone, so an experiment that joins late just catches up."""

    def __init__(self, seed: int, done: int = 0) -> None:
        self.seed = seed
        self.done = done
        """Trials, of which a game counts as 25."""
        self._results: dict[Experiment, Result] = {}
        self._stepped: set[Experiment] = set()

    def result(self, experiment: Experiment) -> Result:
        return self._results.get(experiment) or Result.start(experiment, self.seed)

    def results(self, experiments: Iterable[Experiment]) -> Results:
        return tuple(map(self.result, experiments))

    def keep(self, results: Results, trials: int) -> None:
        """Take in a snapshot of a run that ends at `trials`."""
        self._results.update((result.experiment, result) for result in results)
        deals = [result for result in results if not isinstance(result.experiment, Game)]
        self.done = min(trials, max(self.done, min(each.position for each in deals or results)))

    def finished(self, experiments: Iterable[Experiment], trials: int) -> bool:
        return all(self.result(each).trials >= each.share(trials) for each in experiments)

    def run(self, experiments: Iterable[Experiment], trials: int, *, slowly: bool) -> Work[Results]:
        results, self._stepped = self.results(experiments), set()
        if slowly and self.done < trials:
            return watch(results, self.done, trials)
        return run(results, shares(results, trials), None)

    def _goal(self, result: Result) -> int:
        """A game that is being stepped through keeps its own pace."""
        stepped = result.experiment in self._stepped
        return result.trials if stepped else result.experiment.share(self.done)

    def lags(self, experiments: Iterable[Experiment]) -> bool:
        return any(result.trials < self._goal(result) for result in self.results(experiments))

    def catch_up(self, experiments: Iterable[Experiment]) -> Work[Results]:
        results = self.results(experiments)
        return run(results, [self._goal(result) for result in results], None)

    def step(self, experiments: Iterable[Experiment], trials: int) -> None:
        """One deal, and one turn of each game. Any that lags is left for `catch_up`."""
        level = [each for each in self.results(experiments) if each.trials >= self._goal(each)]
        self._stepped = {each.experiment for each in level if isinstance(each.experiment, Game)}
        if stepped := [
            each.stepped() for each in level if each.trials < each.experiment.share(trials)
        ]:
            self.keep(tuple(stepped), trials)


def deal_sample(seed: int, trial: int, size: int) -> Sample:
    return Sample(shuffled_deck(seed, trial)[:size], trial + 1)


def turn_sample(seed: int, game: Game, trial: int, turn: int) -> Sample:
    turns = replayed(seed, trial, game.pick)
    return Sample(turns[turn].layout, trial + 1, turn % len(turns) + 1, turns[turn].taken)


def next_sample(result: Result, size: int) -> Sample | None:
    """The layout that the next step will tally, where that is known beforehand."""
    if isinstance(result.experiment, Game):
        return turn_sample(result.seed, result.experiment, result.trials, result.turns)
    if isinstance(result.experiment, Opening) and result.experiment.set_free(size):
        return None
    return deal_sample(result.seed, result.trials, size)


def _recent_turn(result: Result, game: Game, size: int) -> Sample | None:
    if size not in GAME_SIZES:
        return None
    recent = range(max(0, result.trials - _LOOK_BACK // LAYOUTS_PER_GAME), result.trials)
    place = GAME_SIZES.index(size)
    trial = _last_trial(result, recent, lambda counts: GameCounts(counts).by_size[place].any())
    if trial is None:
        return None
    turns = replayed(result.seed, trial, game.pick)
    fitting = [index for index, turn in enumerate(turns) if len(turn.layout) == size]
    return turn_sample(result.seed, game, trial, fitting[trial % len(fitting)])


def latest_sample(result: Result, size: int, *, stepping: bool) -> Sample | None:
    """The newest layout that a result has tallied, or before any, the first that it will meet."""
    experiment, seed, newest = result.experiment, result.seed, result.trials - 1
    if not result.position:
        return next_sample(result, size)
    if isinstance(experiment, Game):
        if result.turns:
            return turn_sample(seed, experiment, result.trials, result.turns - 1)
        return (
            turn_sample(seed, experiment, newest, -1)
            if stepping
            else _recent_turn(result, experiment, size)
        )
    if not isinstance(experiment, Opening) or not experiment.set_free(size):
        return deal_sample(seed, newest, size)
    recent = range(max(0, result.trials - _LOOK_BACK), result.trials)
    trial = _last_trial(result, recent, lambda counts: counts[experiment.set_free(size) :].any())
    return None if trial is None else deal_sample(seed, trial, size)


Test = Callable[[Counts], object]


def _last_trial(result: Result, trials: range, test: Test) -> int | None:
    """The kernels only count, so a trial is found by halving the range that holds one."""

    def holds_one(part: Sequence[int]) -> bool:
        return bool(part and test(result.experiment.count(result.seed, part[0], part[-1] + 1)))

    if not holds_one(trials):
        return None
    while len(trials) > 1:
        later = trials[len(trials) // 2 :]
        trials = later if holds_one(later) else trials[: len(trials) // 2]
    return trials[0]


def _find_trial(result: Result, index: int) -> Generator[None, None, int | None]:
    """Look back through a result's trials for one that added to this count."""
    batch = result.experiment.batch // 4
    for end in range(result.trials if result.whole_counts[index] else 0, 0, -batch):
        trial = _last_trial(result, range(max(0, end - batch), end), lambda counts: counts[index])
        if trial is not None:
            return trial
        yield
    return None


def find_layout(histogram: Result, sets: int) -> Work[Sample | None]:
    """A deal that held this many sets or, if none has yet, a layout built to hold them."""
    assert isinstance(histogram.experiment, Histogram)
    size = histogram.experiment.size
    trial = (yield from _find_trial(histogram, sets)) if sets < len(histogram.counts) else None
    if trial is None:
        for puzzle in search_puzzle(size, sets, histogram.seed):
            yield Sample(puzzle.cards) if puzzle else None
    else:
        yield deal_sample(histogram.seed, trial, size)


def find_ending(games: Results, cards_left: int) -> Work[Sample | None]:
    """The last layout of a game that ended with this many cards."""
    if cards_left == 3:
        raise InputError("No game can end with 3 cards: the last three are always a set.")
    for result in games:
        assert isinstance(result.experiment, Game)
        trial = yield from _find_trial(result, GameCounts._ENDINGS_AT + cards_left // 3)
        if trial is not None:
            yield turn_sample(result.seed, result.experiment, trial, -1)
            return
    raise InputError(f"No game so far has ended with {cards_left} cards.")
