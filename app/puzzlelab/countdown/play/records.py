"""Rounds as entries in the history, and the records that they set."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.countdown.play.attempt import Attempt
from puzzlelab.countdown.play.match import Match
from puzzlelab.countdown.play.rating import Ratings, round_rating
from puzzlelab.countdown.play.training import GAME, REMEMBERED
from puzzlelab.countdown.puzzle import ROUND_TILES, SMALL_TILES, Puzzle
from puzzlelab.countdown.rounds.game import PRESETS, preset
from puzzlelab.storage.history.entries import Entry, Outcome
from puzzlelab.storage.history.store import RECENT, PlayHistory
from puzzlelab.storage.values import plain

MATCHES = {"match-5": phrase("Best match of five"), "match-10": phrase("Best match of ten")}
BY_LARGE = tuple("01234")
KINDS = [key for key, (game, _) in PRESETS.items() if key in BY_LARGE or game.size != ROUND_TILES]
"""The presets that can be told from a round's tiles and rules."""


def _kind(puzzle: Puzzle) -> str | None:
    large = sum(tile > max(SMALL_TILES) for tile in puzzle.tiles)
    for key in KINDS:
        game = preset(key)
        if (game.size, game.rules) == (len(puzzle.tiles), puzzle.rules) and (
            key not in BY_LARGE or game.large == large
        ):
            return key
    return None


def contest(name: str, kind: str | None) -> str:
    """A record is among rounds of one game. House rules have a contest between them."""
    shared = kind in BY_LARGE or (kind == "24" and name in MATCHES)
    return name if shared else f"{name}-{kind or 'house'}"


def entry_of(match: Match, attempt: Attempt, history: PlayHistory) -> Entry:
    """For a round that has just ended."""
    drawn, puzzle = attempt.round, attempt.round.puzzle
    outcome = Outcome.SOLVED if attempt.solved else Outcome.MISSED
    remembered = history.latest(GAME, REMEMBERED)
    recent = remembered[:RECENT]
    rating = round_rating(drawn)
    return Entry(
        attempt.id,
        GAME,
        match.kind,
        str(puzzle),
        Outcome.ABANDONED if attempt.abandoned else outcome,
        round(attempt.seconds_spent, 1),
        attempt.moves.in_order,
        attempt.hints,
        points=attempt.points,
        daily=match.day,
        results=_results(match, attempt, recent),
        details={
            "tiles": list(puzzle.tiles),
            "target": puzzle.target,
            **asdict(puzzle.rules),
            "seed": drawn.seed,
            "kind": _kind(puzzle),
            "level": drawn.level,
            "technique": drawn.technique and drawn.technique.value,
            "solvable": not drawn.distance,
            "time_limit": attempt.seconds,
            "declared": attempt.declared,
            "answer": attempt.answer,
            "best_points": attempt.best_points,
            "rating": rating,
            "rated": rating is not None and not _why_unfair(attempt, recent),
            "ratings_before": plain(Ratings(reversed(remembered)).by_game),
        },
    )


def _results(match: Match, attempt: Attempt, recent: Sequence[Entry]) -> dict[str, float]:
    """A record needs rounds that were drawn, were new to the player, and had no hint."""

    def fair(each: Attempt) -> bool:
        return not each.hints and not _why_unfair(each, recent)

    results: dict[str, float] = {}
    # After a declaration the clock stands still, however long the working takes.
    if attempt.exact and attempt.declared is None and fair(attempt):
        results[fastest_contest(attempt)] = round(attempt.seconds_spent, 1)
    whole = match.kind in MATCHES and match.full and attempt is match.attempt
    if whole and match.score[0] and all(map(fair, match.attempts)):
        results[_match_contest(match)] = match.score[0]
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
    return contest("fastest", _kind(attempt.round.puzzle))


def _match_contest(match: Match) -> str:
    """The tiles may have been changed on the way. The least usual round then decides."""
    return max(contest(match.kind, _kind(each.round.puzzle)) for each in match.attempts)


def is_fastest(attempt: Attempt, history: PlayHistory) -> bool:
    best = history.best(GAME, fastest_contest(attempt)) if attempt.exact else None
    return best is not None and best.id == attempt.id


def match_standing(match: Match, history: PlayHistory) -> Phrase | None:
    """How a match that is over compares with the best."""
    if match.kind not in MATCHES or not match.attempt:
        return None
    best = history.best(GAME, _match_contest(match), highest=True)
    if best and best.id == match.attempt.id:
        return phrase("Your best match yet!")
    if not match.full:
        return phrase("A match that is ended early sets no record.")
    if any(attempt.hints for attempt in match.attempts):
        return phrase("A match with hints sets no record.")
    return phrase("Your best is {points:n}.", points=int(best.value)) if best else None
