"""Finds layouts to look at among a result's trials. The kernels only count, and keep none."""

from collections.abc import Callable, Generator, Sequence

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import phrase
from puzzlelab.common.work import Work
from puzzlelab.setgame.play.puzzles import search_puzzle
from puzzlelab.setgame.simulation.counts import Counts
from puzzlelab.setgame.simulation.replay import Sample
from puzzlelab.setgame.simulation.runs import Result, Results

_LAYOUTS_LOOKED_BACK = 2**15

Test = Callable[[Counts], object]
"""Whether some trials, by their counts, include one that is wanted."""


def samples_of(result: Result, trial: int, size: int) -> tuple[Sample, ...]:
    return result.experiment.samples(result.seed, trial, size)


def next_sample(result: Result, size: int) -> Sample | None:
    """The layout that the next step will tally, where that is known beforehand."""
    if not result.experiment.tallies_every_trial(size):
        return None
    return samples_of(result, result.trials, size)[result.turns]


def last_sample(result: Result, size: int) -> Sample | None:
    """The layout that the last step tallied, if it tallied any."""
    if result.turns:
        return samples_of(result, result.trials, size)[result.turns - 1]
    if result.trials and result.experiment.tallies_every_trial(size):
        return samples_of(result, result.trials - 1, size)[-1]
    return None


def recent_sample(result: Result, size: int, before: int) -> Sample | None:
    """The first layout of a size in the last trial to tally one, of those before trial `before`."""
    experiment = result.experiment

    def tallied(counts: Counts) -> bool:
        return any(tally.layouts for tally in experiment.tallies(counts) if tally.size == size)

    recent = range(max(0, before - experiment.share(_LAYOUTS_LOOKED_BACK)), before)
    trial = _last_trial(result, recent, tallied)
    if trial is None:
        return None
    return next(each for each in samples_of(result, trial, size) if len(each.layout) == size)


def _last_trial(result: Result, trials: range, test: Test) -> int | None:
    """A trial is found by halving the range that holds one."""

    def holds_one(part: Sequence[int]) -> bool:
        return bool(part and test(result.experiment.count(result.seed, part[0], part[-1] + 1)))

    if holds_one(trials[-1:]):
        return trials[-1]
    if not holds_one(trials):
        return None
    while len(trials) > 1:
        later = trials[len(trials) // 2 :]
        trials = later if holds_one(later) else trials[: len(trials) // 2]
    return trials[0]


def _find_trial(result: Result, test: Test) -> Generator[None, None, int | None]:
    """Look back through all of a result's trials."""
    batch = result.experiment.batch // 4
    for end in range(result.trials if test(result.counts) else 0, 0, -batch):
        trial = _last_trial(result, range(max(0, end - batch), end), test)
        if trial is not None:
            return trial
        yield
    return None


def find_layout(histogram: Result, sets: int) -> Work[Sample | None]:
    """A deal that held this many sets or, if none has yet, a layout built to hold them."""
    (size,) = histogram.experiment.tallied_sizes
    trial = yield from _find_trial(histogram, lambda counts: counts[sets : sets + 1].any())
    if trial is None and not histogram.variant.has_usual_sets:
        raise InputError(
            phrase("No deal so far has held {sets}.", sets=histogram.variant.amount(sets))
        )
    if trial is None:
        for puzzle in search_puzzle(size, sets, histogram.seed):
            yield Sample(puzzle.cards) if puzzle else None
    else:
        yield samples_of(histogram, trial, size)[0]


def find_ending(games: Results, cards_left: int) -> Work[Sample | None]:
    """The last layout of a game that ended with this many cards."""
    if cards_left == 3 and not games[0].variant.is_superset:
        raise InputError(phrase("No game can end with 3 cards: the last three are always a set."))
    for result in games:
        trial = yield from _find_trial(result, _ends_with(result, cards_left))
        if trial is not None:
            yield samples_of(result, trial, result.variant.table)[-1]
            return
    raise InputError(phrase("No game so far has ended with {cards} cards.", cards=cards_left))


def _ends_with(games: Result, cards_left: int) -> Test:
    return lambda counts: games.experiment.cards_left(counts).get(cards_left)
