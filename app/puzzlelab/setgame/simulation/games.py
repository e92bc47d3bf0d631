"""The experiment in which a trial is a whole game."""

from dataclasses import dataclass

from puzzlelab.common.errors import one_of
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.setgame.simulation.counts import Counts, GameCounts, game_sizes
from puzzlelab.setgame.simulation.experiment import Experiment, general_batch
from puzzlelab.setgame.simulation.kernels import kernel_for
from puzzlelab.setgame.simulation.replay import PICKS, Pick, Sample, Turn, replayed
from puzzlelab.setgame.simulation.tally import Tally
from puzzlelab.setgame.variants import USUAL, Variant

LAYOUTS_PER_GAME = 25
"""Roughly, with the usual deck."""


def check_pick(pick: Pick) -> str:
    return one_of(phrase("The pick rule"), pick, PICKS)


@dataclass(frozen=True)
class Game(Experiment):
    """Play a whole game, and tally each layout met while the deck has cards. A step is a turn."""

    pick: Pick = "first"
    variant: Variant = USUAL
    name = "game"
    has_turns = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "pick", check_pick(self.pick))

    def read(self, counts: Counts | None = None) -> GameCounts:
        """Its counts with names for their parts, or new ones that are empty."""
        return GameCounts(counts, self.variant)

    def count(self, seed: int, first: int, last: int) -> Counts:
        counts = self.read()
        kernel_for(self.variant, game=True).tally_games(
            seed, first, last, self.pick == "random", counts.by_size, counts.by_turn, counts.endings
        )
        return counts.flat

    def tallies(self, counts: Counts) -> tuple[Tally, ...]:
        return tuple(map(self.read(counts).tally, self.tallied_sizes))

    def adds_up(self, counts: Counts, trials: int) -> bool:
        return self.read(counts).add_up(trials)

    @property
    def parameters(self) -> dict[str, object]:
        return {"pick": self.pick}

    @property
    def tallied_sizes(self) -> tuple[int, ...]:
        return game_sizes(self.variant)

    @property
    def batch(self) -> int:
        variant = self.variant
        size = max(variant.table, variant.usual_table)
        return 2**15 if variant == USUAL else general_batch(variant, size, 2 * len(variant.deck))

    @property
    def layouts_per_trial(self) -> int:
        return LAYOUTS_PER_GAME * len(self.variant.deck) // len(USUAL.deck)

    @property
    def title(self) -> Phrase:
        return phrase("During a game") if self.pick == "first" else phrase("Game, random choice")

    @property
    def label(self) -> str:
        return f"{self.name}, {self.pick} pick"

    def amount(self, count: int) -> Phrase:
        return nphrase("{count:n} game", "{count:n} games", count)

    def _turns(self, seed: int, trial: int) -> tuple[Turn, ...]:
        return replayed(seed, trial, self.pick, self.variant)

    def samples(self, seed: int, trial: int, size: int) -> tuple[Sample, ...]:
        return tuple(
            Sample(turn.layout, trial + 1, number, turn.taken, turn.deck_left, self.variant)
            for number, turn in enumerate(self._turns(seed, trial), 1)
        )

    def steps(self, seed: int, trial: int) -> int:
        return len(self._turns(seed, trial))

    def count_steps(self, seed: int, trial: int, steps: int) -> Counts:
        counts = self.read()
        counts.add_turns(self._turns(seed, trial)[:steps])
        return counts.flat

    def cards_left(self, counts: Counts) -> dict[int, int]:
        return self.read(counts).cards_left

    def details(self, counts: Counts, turns: int) -> dict[str, object]:
        endings = {str(left): games for left, games in self.cards_left(counts).items()}
        return {"pick": self.pick, "extra_turns": turns, "cards_left": endings}
