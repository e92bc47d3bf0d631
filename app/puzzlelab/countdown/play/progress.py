"""Rounds as entries in the history, and what Progress makes of them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import date
from typing import NamedTuple

from puzzlelab.common import figures
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.play.attempt import Attempt
from puzzlelab.countdown.play.match import Match, Mode, Setup
from puzzlelab.countdown.play.rounds import Game
from puzzlelab.countdown.play.selection import DRILLS, Selection
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.storage.history.entries import Entry, Outcome
from puzzlelab.storage.history.progress import (
    RECENT,
    Breakdown,
    Headline,
    Progress,
    Spot,
    still_missed,
    streak_headline,
    trend,
)
from puzzlelab.storage.history.store import PlayHistory

GAME = "countdown"
FASTEST, FASTEST_24 = "fastest", "fastest-24"
"""Contests. Each length of match is one too, under the name of its mode."""

_MATCHES = {Mode.FIVE: phrase("Best match of five"), Mode.TEN: phrase("Best match of ten")}
_KINDS = [game for game in Game if game is not Game.FRENCH]


def entry_of(match: Match, attempt: Attempt, history: PlayHistory) -> Entry:
    """For a round that has just ended."""
    drawn, puzzle = attempt.round, attempt.round.puzzle
    outcome = Outcome.SOLVED if attempt.solved else Outcome.MISSED
    unaided_points = 0 if attempt.hints else attempt.points
    return Entry(
        attempt.id,
        GAME,
        match.mode.value,
        str(puzzle),
        Outcome.ABANDONED if attempt.abandoned else outcome,
        round(attempt.seconds_spent, 1),
        attempt.moves.in_order,
        attempt.hints,
        points=attempt.points,
        daily=match.day,
        measure=unaided_points / attempt.best_points if attempt.best_points else None,
        results=_results(match, attempt, history),
        details={
            "tiles": list(puzzle.tiles),
            "target": puzzle.target,
            **asdict(puzzle.rules),
            "seed": drawn.seed,
            "kind": drawn.kind and drawn.kind.value,
            "level": drawn.level,
            "technique": drawn.technique and drawn.technique.value,
            "solvable": not drawn.distance,
            "time_limit": attempt.seconds,
            "declared": attempt.declared,
            "answer": attempt.answer,
            "best_points": attempt.best_points,
        },
    )


def _results(match: Match, attempt: Attempt, history: PlayHistory) -> dict[str, float]:
    """A record needs rounds that were drawn, were new to the player, and had no hint."""
    recent = history.latest(GAME, RECENT)

    def fair(each: Attempt) -> bool:
        return not each.hints and not _why_unfair(each, recent)

    results: dict[str, float] = {}
    # After a declaration the clock stands still, however long the working takes.
    if attempt.exact and attempt.declared is None and fair(attempt):
        results[fastest_contest(attempt)] = round(attempt.seconds_spent, 1)
    whole = match.mode in _MATCHES and match.full and attempt is match.attempt
    if whole and match.score[0] and all(map(fair, match.attempts)):
        results[match.mode.value] = match.score[0]
    return results


def _why_unfair(attempt: Attempt, recent: Iterable[Entry]) -> Phrase | None:
    puzzle = str(attempt.round.puzzle)
    if any(entry.puzzle == puzzle and entry.id != attempt.id for entry in recent):
        return phrase("You have played this round before, so it sets no record.")
    if attempt.round.seed is None:
        return phrase("You chose this round, so it sets no record.")
    return None


def why_no_record(attempt: Attempt, history: PlayHistory) -> Phrase | None:
    """For an exact answer without a hint, which might have expected one."""
    if not attempt.exact or attempt.hints:
        return None
    if attempt.declared is not None:
        return phrase("The clock had run out, so it sets no record for speed.")
    return _why_unfair(attempt, history.latest(GAME, RECENT))


def fastest_contest(attempt: Attempt) -> str:
    return FASTEST_24 if attempt.round.is_hand else FASTEST


def is_fastest(attempt: Attempt, history: PlayHistory) -> bool:
    best = history.best(GAME, fastest_contest(attempt)) if attempt.exact else None
    return best is not None and best.id == attempt.id


def match_standing(match: Match, history: PlayHistory) -> Phrase | None:
    """How a match that is over compares with the best."""
    if match.mode not in _MATCHES or not match.attempt:
        return None
    best = history.best(GAME, match.mode.value, highest=True)
    if best and best.id == match.attempt.id:
        return phrase("Your best match yet!")
    if not match.full:
        return phrase("A match that is ended early sets no record.")
    if any(attempt.hints for attempt in match.attempts):
        return phrase("A match with hints sets no record.")
    return phrase("Your best is {points:n}.", points=int(best.value)) if best else None


def progress_of(history: PlayHistory, today: date) -> Progress:
    recent = history.latest(GAME, RECENT)
    # Where there was no exact answer, missing one shows no weakness.
    solvable = [entry for entry in recent if entry.details.get("solvable")]
    drills = {
        drill.technique.value: (drill, GUIDE[drill.technique].name)
        for drill in DRILLS
        if drill.technique
    }
    by_technique = _tallies(solvable, "technique", drills)
    by_tiles = _tallies(solvable, "kind", {game.value: (game, game.label) for game in _KINDS})
    weak = [tally for tally in by_technique + by_tiles if tally.solved < tally.played]
    measure = phrase("Points won unaided")
    return Progress(
        [*_bests(history), streak_headline(history, GAME, today)],
        trend(history.days(GAME), recent, measure, as_share=True),
        [
            Breakdown(phrase("Exact without a hint, by technique"), [t.spot for t in by_technique]),
            Breakdown(phrase("By large tiles"), [tally.spot for tally in by_tiles]),
        ],
        min(weak, key=lambda tally: tally.likely_share).spot if weak else None,
        still_missed(solvable),
    )


class _Tally(NamedTuple):
    key: Selection | Game
    label: Phrase
    solved: int
    played: int

    @property
    def likely_share(self) -> float:
        """Laplace's rule, so that one miss in one does not outweigh nine in ten."""
        return (self.solved + 1) / (self.played + 2)

    @property
    def spot(self) -> Spot:
        figure = phrase("{solved:n} of {played:n}", solved=self.solved, played=self.played)
        return Spot(self.key, self.label, figure, self.solved / self.played)


def _tallies(
    entries: Sequence[Entry], detail: str, kinds: Mapping[str, tuple[Selection | Game, Phrase]]
) -> list[_Tally]:
    results = defaultdict(list)
    for entry in entries:
        results[str(entry.details.get(detail))].append(entry.unaided)
    return [
        _Tally(*kind, sum(results[name]), len(results[name]))
        for name, kind in kinds.items()
        if name in results
    ]


def _bests(history: PlayHistory) -> list[Headline]:
    def headline(contest: str, label: Phrase) -> Headline:
        best = history.best(GAME, contest, highest=contest in _MATCHES)
        if best is None:
            return Headline("", label)
        if contest in _MATCHES:
            return Headline(figures.integer(int(best.value)), label)
        return Headline(figures.seconds(best.value), label)

    hand = headline(FASTEST_24, phrase("Fastest 24"))
    return [
        headline(FASTEST, phrase("Fastest exact answer")),
        *([hand] if hand.figure else []),
        *(headline(mode, label) for mode, label in _MATCHES.items()),
    ]


def practising(setup: Setup, weakest: object) -> Setup:
    """Rounds of a weak spot's kind. A level is kept for other tiles, but a drill is not."""
    if isinstance(weakest, Selection):
        hands = setup.game is Game.TWENTY_FOUR
        return (setup.with_game(Game.TWO_LARGE) if hands else setup).with_selection(weakest)
    assert isinstance(weakest, Game)
    return setup.with_selection(Selection(level=setup.selection.level)).with_game(weakest)


def puzzles_of(entries: Iterable[Entry]) -> list[Puzzle]:
    """Leaves out an entry that something else has damaged."""
    puzzles = []
    for entry in entries:
        with suppress(ValueError, TypeError, LookupError):
            keys = ("tiles", "target", "use_all", "fractions")
            puzzles.append(Puzzle.of(*(entry.details[key] for key in keys)))
    return puzzles
