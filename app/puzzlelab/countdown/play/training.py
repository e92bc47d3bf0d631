"""What the history says of a player's techniques, and the round that they should play next."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple, Self

import numpy as np

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.common.work import Work
from puzzlelab.countdown.checker import judge
from puzzlelab.countdown.explain.batch import Solved
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.techniques import FOUR_LARGE_TRICKS, Technique
from puzzlelab.countdown.explain.terms import Form
from puzzlelab.countdown.play.rating import (
    POINTS_PER_LOG_ODDS,
    TELEVISION,
    Ratings,
    Result,
    rated_game,
    solved_rating,
)
from puzzlelab.countdown.puzzle import ROUND_TILES, Puzzle
from puzzlelab.countdown.rounds.draw import Drawn, Selection, draw, solved_sample
from puzzlelab.countdown.rounds.game import PRESETS, Game, preset
from puzzlelab.countdown.rounds.round import Round
from puzzlelab.storage.history.entries import Entry
from puzzlelab.storage.history.store import RECENT, PlayHistory

GAME = "countdown"
REMEMBERED = 1000
"""So many of the latest entries are read, however long the history is."""
_CATCH_UP = 5

ORDER = (
    Technique.SUM,
    Technique.NEAR_MULTIPLE,
    Technique.SUM_OF_PARTS,
    Technique.FACTORISE,
    Technique.SPLIT_MULTIPLICATION,
    Technique.TWO_PRODUCTS,
    Technique.DIVIDE_DOWN,
    Technique.FRACTION,
    *FOUR_LARGE_TRICKS,
)
"""In which techniques open."""
_OPEN_AT_FIRST, _ROUNDS_TO_OPEN_ONE = 3, 2

REVIEW_GAPS = (0, 1, 3, 7, 21)
"""The days before each review of an idea that was missed."""
_ROUNDS_BEFORE_REVIEW = 2

_JUDGED = 120
"""A weakness is sought in so many of a game's latest results, so that it can be outgrown."""
_SHORTFALLS = np.array([300, 500, 700])
"""The points by which a weak technique may fall short of the others."""
_SURE = 0.6

_SUCCESS = 0.7
_MARGIN = POINTS_PER_LOG_ODDS * math.log(_SUCCESS / (1 - _SUCCESS))
"""A player gets 7 in 10 of the rounds that are rated so far below them."""
_STEERED, _STEERING, _MOST_STEERING = 40, 50, 200
"""Among so many results, each success beyond 7 in 10 adds so many points, up to a limit."""
_LEEWAY, _LEEWAY_FOR_REVIEW = 120, 240
"""How far from that a round may be, for the sake of its technique."""
_FRESH, _STOCKED = 40, 1000
_EXAMPLES = 8
"""A worked example is the plainest of so many rounds."""


class Review(NamedTuple):
    passed: int
    """The reviews since the miss."""
    since: date
    """The day of the miss, or of the latest review."""

    @property
    def due(self) -> date:
        return self.since + timedelta(REVIEW_GAPS[self.passed])


class Doubt(NamedTuple):
    """About one technique."""

    probability: float
    """That it is the player's weak one."""
    shortfall: float
    """The points by which it is expected to fall short."""


class Advice(NamedTuple):
    technique: Technique
    words: Phrase


class Trainee:
    def __init__(self, entries: Sequence[Entry]) -> None:
        """Oldest first. Each `game` that a method takes is a key of RATED_GAMES."""
        self._entries = entries
        self.ratings = Ratings(entries)
        self.played = {entry.puzzle for entry in entries[-RECENT:]}
        self.met = {
            str(entry.details.get("technique"))
            for entry in entries
            if entry.unaided or (entry.mode == "train" and entry.details.get("seed") is not None)
        }
        """The techniques that need no worked example."""

    @classmethod
    def of(cls, history: PlayHistory) -> Self:
        return cls(history.latest(GAME, REMEMBERED)[::-1])

    def caught_up(self, history: PlayHistory) -> "Trainee":
        """With what has been played since, in any window. Mostly that needs little reading."""
        latest = history.latest(GAME, _CATCH_UP)[::-1]
        ids = [entry.id for entry in latest]
        if history.unreadable:
            return self
        if not self._entries or self._entries[-1].id not in ids:
            return Trainee.of(history)
        new = latest[ids.index(self._entries[-1].id) + 1 :]
        return Trainee([*self._entries, *new][-REMEMBERED:]) if new else self

    def is_new(self, drawn: Round) -> bool:
        """Whether it was drawn, and needs a technique that the player has yet to meet."""
        return drawn.seed is not None and drawn.technique in set(ORDER) - self.met

    def opened(self, game: str) -> tuple[Technique, ...]:
        return ORDER[: _OPEN_AT_FIRST + self.ratings.of(game).got // _ROUNDS_TO_OPEN_ONE]

    def reviews(self, game: str) -> dict[Technique, Review]:
        """A miss begins them again, and a round that is got before it is due changes nothing."""
        reviews: dict[Technique, Review] = {}
        for result in self.ratings.results[game]:
            review = reviews.get(result.technique)
            if not result.got:
                reviews[result.technique] = Review(0, result.day)
            elif review and review.due <= result.day:
                reviews[result.technique] = Review(review.passed + 1, result.day)
                if review.passed + 1 == len(REVIEW_GAPS):
                    del reviews[result.technique]
        return reviews

    def due(self, game: str, today: date) -> list[Technique]:
        """Those that are open and due for review, the longest due first."""
        reviews, latest = self.reviews(game), self.ratings.results[game][-_ROUNDS_BEFORE_REVIEW:]
        too_soon = {result.technique for result in latest if result.day == today}
        waiting = (each for each in self.opened(game) if each in reviews and each not in too_soon)
        due = (each for each in waiting if reviews[each].due <= today)
        return sorted(due, key=lambda each: reviews[each].due)

    def doubts(self, game: str) -> dict[Technique, Doubt]:
        results = self.ratings.results[game][-_JUDGED:]
        seen = {result.technique for result in results}
        techniques = [each for each in ORDER if each in seen or each in self.opened(game)]
        return _doubts(results, techniques, self.ratings.of(game).points)

    def weakness(self, game: str) -> Technique | None:
        """None unless the results tell it from the others."""
        doubts = self.doubts(game)
        return next((each for each in doubts if doubts[each].probability >= _SURE), None)

    def advice(self, game: str, today: date) -> Advice | None:
        """What to learn next: a weakness, or else a review, or else a new technique."""
        if weak := self.weakness(game):
            return Advice(weak, phrase("Your weak spot: {technique}", technique=GUIDE[weak].name))
        missed = [each for each, review in self.reviews(game).items() if not review.passed]
        if due := self.due(game, today) or [each for each in self.opened(game) if each in missed]:
            return Advice(
                due[0], phrase("Due for review: {technique}", technique=GUIDE[due[0]].name)
            )
        typical = preset(4 if game == TELEVISION else game if game in PRESETS else 1)
        past_sums = any(each in self.met for each in ORDER[1:])
        for new in ORDER[1:] if past_sums else ORDER:
            if new not in self.met and not Selection(technique=new).why_never(typical):
                return Advice(new, phrase("Next to learn: {technique}", technique=GUIDE[new].name))
        return None


def _doubts(
    results: Sequence[Result], techniques: Sequence[Technique], rating: int
) -> dict[Technique, Doubt]:
    """By Bayes's rule, from even odds that one technique is weak and that none is.

    The player's skill at the others is unknown, so hard rounds alone cast no doubt on a technique.
    """
    skills = rating + np.arange(-1200, 1201, 60)[:, None]
    rounds = np.array([result.round_rating for result in results])
    signs = np.array([1 if result.got else -1 for result in results])

    def log_chances(shortfall: int) -> np.ndarray:
        """Of each result, for each skill."""
        log_odds = signs * (skills - shortfall - rounds) / POINTS_PER_LOG_ODDS
        return np.asarray(-np.logaddexp(0, -log_odds))

    usual = log_chances(0)
    if_none = usual.sum(axis=1) - usual.sum(axis=1).max()
    uses = np.array([[result.technique is each for each in techniques] for result in results])
    uses = uses.reshape(len(results), len(techniques))
    gains = np.array([(log_chances(shortfall) - usual) @ uses for shortfall in _SHORTFALLS])
    weights = np.exp(if_none[:, None] + gains).sum(axis=1) / (len(_SHORTFALLS) * len(techniques))
    weights /= weights.sum() + np.exp(if_none).sum()
    doubts = map(Doubt, weights.sum(axis=0).tolist(), (_SHORTFALLS @ weights).tolist())
    return dict(zip(techniques, doubts, strict=True))


class RatedRound(NamedTuple):
    drawn: Drawn
    rating: int
    puzzle: str


class Trainer:
    """Chooses among drawn rounds. It keeps the rest, so that rare techniques come to hand."""

    def __init__(self) -> None:
        self._stock: dict[Game, list[RatedRound]] = {}

    def next_round(
        self, trainee: Trainee, game: Game, seed: int, today: date
    ) -> Work[Round | None]:
        """Yield None until it is ready. Its own seed gives it again, as any round's does."""
        fresh: tuple[Drawn, ...] = ()
        try:
            with closing(draw(game, Selection(), seed, fresh_count(game), threads=1)) as work:
                for fresh in work:  # noqa: B007 - the last is wanted
                    yield None
        except InputError:
            if not fresh:  # a small game may have fewer rounds than were asked for
                raise
        yield self.choose(trainee, game, fresh, today).as_round(game)

    def choose(self, trainee: Trainee, game: Game, fresh: Iterable[Drawn], today: date) -> Drawn:
        stock = self._stock.get(game, [])[-_STOCKED:]
        for drawn in fresh:
            puzzle = Puzzle(drawn.solved.tiles, drawn.solved.target, game.rules)
            stock.append(RatedRound(drawn, solved_rating(drawn.solved), str(puzzle)))
        new = [each for each in stock if each.puzzle not in trainee.played]
        chosen = _best(new or stock, trainee, rated_game(game.size, game.rules), today)
        self._stock[game] = [each for each in stock if each is not chosen]
        return chosen.drawn


def worked_example(drawn: Round, game: Game) -> Work[Round | None]:
    """Another round of the game with this one's technique: the guide's, or else a plain one.

    The last is None if the game's sample has no other.
    """
    assert drawn.technique
    guide = GUIDE[drawn.technique]
    puzzle = replace(guide.puzzle, rules=game.rules)
    if game.could_draw(puzzle) and judge(guide.working, puzzle).legal:
        yield Round(puzzle, guide.example.expression, game.scoring)
        return
    found: list[Solved] = []
    with closing(solved_sample(game, threads=1)) as lots:
        for lot in lots:
            alike = (each for each in lot if each.technique is drawn.technique)
            found += (each for each in alike if each.easiest != drawn.easiest)
            if len(found) >= _EXAMPLES:
                break
            yield None
    if plainest := min(found[:_EXAMPLES], key=_obscurity, default=None):
        puzzle = Puzzle(plainest.tiles, plainest.target, game.rules)
        yield Round(puzzle, plainest.easiest, game.scoring)
    else:
        yield None


def _obscurity(example: Solved) -> tuple[bool, bool, float]:
    """Tiles that change nothing distract from a technique, and one step hardly shows it."""
    form = Form.of(example.easiest)
    return bool(form.ones or form.zeros), len(example.easiest.tiles) < 3, example.difficulty


def fresh_count(game: Game) -> int:
    """The rounds that are drawn for each that is played. Fewer, where they are slow to solve."""
    slowness = max(0, game.size - ROUND_TILES + 2 * game.rules.fractions)
    return max(2, _FRESH >> 3 * slowness)


def _best(candidates: Sequence[RatedRound], trainee: Trainee, game: str, today: date) -> RatedRound:
    """The nearest to 7 in 10, of the most wanted technique that has a round near enough."""
    doubts, opened, due = trainee.doubts(game), trainee.opened(game), trainee.due(game, today)
    shortfalls = defaultdict(float, {each: doubt.shortfall for each, doubt in doubts.items()})
    results = trainee.ratings.results[game][-_STEERED:]
    latest = [result.technique for result in results[-20:]]
    # The rating already bears the shortfall of the techniques that were played of late.
    borne = sum(shortfalls[each] for each in latest) / max(1, len(latest))
    # A rating lags behind a player who is new or improving, so a run of results counts as well.
    surplus = sum(result.got - _SUCCESS for result in results)
    steering = max(-_MOST_STEERING, min(_STEERING * surplus, _MOST_STEERING))
    aim = trainee.ratings.of(game).points + borne + steering - _MARGIN

    def error(candidate: RatedRound) -> float:
        return abs(candidate.rating - aim + shortfalls[candidate.drawn.solved.technique])

    nearest: dict[Technique, RatedRound] = {}
    for candidate in sorted(candidates, key=error):
        nearest.setdefault(candidate.drawn.solved.technique, candidate)
    by_doubt = sorted(opened, key=lambda each: (each in latest[-1:], -doubts[each].probability))
    for technique in (*due, *by_doubt):
        leeway = _LEEWAY_FOR_REVIEW if technique in due else _LEEWAY
        if technique in nearest and error(nearest[technique]) <= leeway:
            return nearest[technique]
    return min([nearest[each] for each in opened if each in nearest] or nearest.values(), key=error)
