"""Which of a run's layouts lies on Simulate's table, and which of its sets is marked.

The kernels only count, and keep no layout, so one is found by running its trial again.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from functools import cached_property

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import Phrase, nphrase, phrase, tr
from puzzlelab.common.work import Work
from puzzlelab.setgame.cards import Group, Layout
from puzzlelab.setgame.play.places import Places
from puzzlelab.setgame.play.puzzles import search_puzzle
from puzzlelab.setgame.simulation.counts import Counts
from puzzlelab.setgame.simulation.replay import Sample, shuffled_deck
from puzzlelab.setgame.simulation.runs import Result, Results
from puzzlelab.setgame.variants import EXTRA_CARDS, USUAL, Variant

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
    """The last of these trials to pass the test, found by halving the range."""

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


@dataclass(frozen=True)
class SampleChooser:
    """Chooses which of one result's layouts to show, as it is run, stepped or paused."""

    result: Result
    size: int
    ahead: bool
    """A class that is guessing looks at the next layout, which the tallies cannot give away."""
    held: Sample | None
    """The layout at which the table waits, if it is not keeping up with the result."""

    @property
    def plays_games(self) -> bool:
        return self.result.experiment.has_turns and self.size == self.result.variant.table

    @cached_property
    def sample(self) -> Sample | None:
        result, size = self.result, self.size
        if self.held:
            return self.held
        if (self.ahead or not result.position) and (coming := next_sample(result, size)):
            return coming
        if result.turns:
            return last_sample(result, size)
        return recent_sample(result, size, 1 if self.plays_games else result.trials)

    def is_counted(self, sample: Sample) -> bool:
        """Whether the tallies have got as far as this layout."""
        reached = (self.result.trials + 1, self.result.turns)
        return sample.trial is None or (sample.trial, sample.turn or 1) <= reached

    def places(self, sample: Sample) -> Places:
        """In a game, the cards lie as the turns before have left them."""
        if not (sample.trial and sample.turn):
            return Places.laid(sample.layout)
        turns = samples_of(self.result, sample.trial - 1, self.size)[: sample.turn]
        return Places.after(turn.layout for turn in turns)

    def after_step(self) -> Sample | None:
        """Where a step of the result leaves the table. Only a game needs holding there."""
        if not self.result.experiment.has_turns:
            return None
        return (next_sample if self.ahead else last_sample)(self.result, self.size)

    def next_turn(self) -> Sample | None:
        """The next turn of the game on the table, if that game has been counted and goes on."""
        now = self.sample
        if not (now and now.trial and now.turn and now.trial <= self.result.trials):
            return None
        return next(iter(samples_of(self.result, now.trial - 1, self.size)[now.turn :]), None)

    def while_running(self) -> Sample | None:
        """A game is played to its end before the newest is begun. Deals just keep up."""
        now, trials = self.sample, self.result.trials
        if not self.plays_games:
            return recent_sample(self.result, self.size, trials) or now
        if now and now.trial and now.trial < trials:
            return self.next_turn() or recent_sample(self.result, self.size, trials)
        return self.next_turn() or now

    def another(self) -> Sample | None:
        """Something else to see once nothing is left to count: an earlier trial, and so round."""
        now = self.sample
        earlier = now and now.trial and recent_sample(self.result, self.size, now.trial - 1)
        return earlier or recent_sample(self.result, self.size, self.result.trials)


class SampleTable:
    """The layout on the table, and which of its sets is marked."""

    def __init__(self, chooser: Callable[[Sample | None], SampleChooser | None]) -> None:
        """`chooser` gives the chooser for the study as it is now, given the layout held."""
        self._chooser = chooser
        self.pinned: Sample | None = None
        """A layout that someone asked for, which stays."""
        self.held: Sample | None = None
        self.guessing = False
        self._asked_about: Sample | None = None
        self._set_asked_for = 0

    @property
    def chooser(self) -> SampleChooser | None:
        return self._chooser(self.held)

    @property
    def sample(self) -> Sample | None:
        chooser = self.chooser
        return self.pinned or (chooser.sample if chooser else None)

    @property
    def places(self) -> Places:
        chooser = None if self.pinned else self.chooser
        if chooser and chooser.sample:
            return chooser.places(chooser.sample)
        return Places.laid(self.pinned.layout if self.pinned else ())

    @property
    def conceals_sets(self) -> bool:
        """Whether sets stay unmarked until asked for: a class is guessing, or it is uncounted."""
        sample, chooser = self.sample, self.chooser
        if sample is None or sample == self._asked_about:
            return False
        uncounted = chooser is not None and not self.pinned and not chooser.is_counted(sample)
        return self.guessing or uncounted

    @property
    def marked_set(self) -> Group | None:
        sample = self.sample
        if not sample or not sample.sets or self.conceals_sets:
            return None
        return sample.sets[self._set_asked_for if sample == self._asked_about else 0]

    @property
    def caption(self) -> str:
        """'Game 1, turn 7: 2 sets'."""
        sample = self.sample
        if sample is None:
            return ""
        if sample.trial is None:
            where = nphrase("{count} card", "{count} cards", len(sample.layout))
        elif sample.turn is None:
            where = phrase("Deal {deal:n}", deal=sample.trial)
        else:
            where = phrase("Game {game:n}, turn {turn}", game=sample.trial, turn=sample.turn)
        return tr("{where}: {what}", where=where, what=self._verdict(sample))

    def _verdict(self, sample: Sample) -> Phrase:
        supersets = sample.variant.is_superset
        if self.conceals_sets:
            return phrase("is there a SuperSet?") if supersets else phrase("is there a set?")
        if sample.sets:
            return sample.variant.amount(len(sample.sets))
        none = phrase("no SuperSet") if supersets else phrase("no set")
        if sample.deck_left is None:
            return none
        if sample.deck_left:
            more = min(EXTRA_CARDS, sample.deck_left)
            return phrase("{none}, so deal {cards} more", none=none, cards=more)
        return phrase("{none}, game over", none=none)

    def mark_next_set(self) -> None:
        """Reveal the first set if they are concealed, or else go round to the next."""
        if sample := self.sample:
            marked = self._set_asked_for if sample == self._asked_about else 0
            following = (marked + 1) % len(sample.sets) if self.marked_set else 0
            self._asked_about, self._set_asked_for = sample, following

    def let_guess(self, guessing: bool) -> None:
        if guessing != self.guessing:
            self.guessing, self._asked_about = guessing, None
            if (chooser := self.chooser) and chooser.result.turns:
                self.held = None  # a game being stepped is shown one turn ahead, or not

    def pin_layout(self, layout: Layout, variant: Variant) -> None:
        """Cards from another deck than the variant's are read by the usual rule."""
        decks = (variant, USUAL, Variant(5))
        self.pinned = Sample(layout, variant=next(v for v in decks if set(layout) <= set(v.deck)))

    def deal_to(self, size: int, cards: Layout, variant: Variant, seed: int) -> None:
        """Add to these cards, or take from them, until there are so many of the variant's."""
        deck = shuffled_deck(seed, 0, variant)
        staying = [card for card in cards if card in deck]
        self.pinned = Sample(tuple(dict.fromkeys([*staying, *deck]))[:size], variant=variant)

    def move_on(self) -> None:
        """While a run is under way: the next turn of the game on the table, or a new deal."""
        if not self.pinned and (chooser := self.chooser):
            self.held = chooser.while_running()

    def clear(self) -> None:
        self.pinned = self.held = self._asked_about = None
