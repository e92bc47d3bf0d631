"""Finished games as entries in the history, and what Progress makes of them."""

from collections.abc import Sequence
from datetime import date
from math import sqrt
from statistics import fmean, variance

from puzzlelab.common import figures
from puzzlelab.common.wording import Phrase, nphrase, phrase, phrase_as
from puzzlelab.setgame.cards import layout_text
from puzzlelab.setgame.play.deals import DIFFERING, KINDS, VARIANTS, Deal
from puzzlelab.setgame.play.game import BestTimeResult, NoRecordReason, SetGame, laps, time_text
from puzzlelab.setgame.play.puzzles import DEFAULT_SETS
from puzzlelab.setgame.play.race import Race
from puzzlelab.setgame.play.tables import differing, differing_phrase
from puzzlelab.storage.history.entries import Entry, Move, Outcome
from puzzlelab.storage.history.progress import (
    Breakdown,
    KeyFigure,
    Progress,
    Trend,
    WeakSpot,
    streak_headline,
    trend,
)
from puzzlelab.storage.history.store import RECENT, PlayHistory

GAME = "set"

_ALWAYS_SHOWN = ("sprint", "game", f"puzzle {DEFAULT_SETS}")
_BESTS = {
    "sprint": phrase("Best sprint"),
    "game": phrase("Best game"),
    "beginner": phrase("Best, 3 features"),
    "five": phrase("Best, 5 features"),
    "superset": phrase("Best SuperSet"),
}
_MEASURES = {
    "beginner": phrase("Seconds for a set, 3 features"),
    "five": phrase("Seconds for a set, 5 features"),
    "superset": phrase("Seconds for a SuperSet"),
}
_ENOUGH_TO_COMPARE = 5
_ENOUGH_TO_MISS = 30
"""After this many sets, a kind that is never among them is being overlooked."""


def _contest(deal: Deal) -> str:
    """A name shared by the deals whose times can be compared."""
    return f"puzzle {deal.table().goal}" if deal.mode == "puzzle" else deal.kind


def _best_label(contest: str) -> Phrase:
    name, _, number = contest.partition(" ")
    if name == "puzzle":
        return nphrase("Best puzzle, {count:n} set", "Best puzzle, {count:n} sets", int(number))
    if number:
        return phrase("Best, {kind}", kind=differing_phrase(int(number)))
    return _BESTS.get(name, phrase_as("a record", "Best"))


def judge(game: SetGame, history: PlayHistory) -> Entry | None:
    """Compare a game that has just ended with the best, and return its entry, once only."""
    if game.stage != "over" or game.standing:
        return None
    deal, recent = game.deal, history.latest(GAME, RECENT)
    void, incomparable = _void(game, recent), _why_incomparable(deal, recent)
    best = None if deal.seed is None else history.best(GAME, _contest(deal))
    game.standing = BestTimeResult(
        best.value if best else None, "unread" if history.unreadable else void
    )
    seconds = game.spent.seconds
    # Only these show how fast the player is.
    unaided = [
        (cards, spent.seconds)
        for cards, spent in laps(game.moves)
        if not spent.hints and not incomparable
    ]
    found_alone = [[differing(c), time] for c, time in unaided if deal.variant.has_usual_sets]
    details: dict[str, object] = {"seed": deal.seed, "differing_and_seconds": found_alone}
    if isinstance(game, Race):
        details["racers"] = [
            {"name": str(game.name(index)), "pace": racer.pace, **game.score(index)._asdict()}
            for index, racer in enumerate(game.racers)
        ]
    return Entry(
        game.id,
        GAME,
        deal.kind,
        layout_text(deal.table().layout),
        Outcome.SOLVED,
        seconds,
        tuple(Move(layout_text(cards) or "no set", spent.seconds) for cards, spent in game.moves),
        game.hints,
        game.mistakes,
        daily=deal.day,
        measure=fmean(time for _, time in unaided) if unaided else None,
        results={} if void else {_contest(deal): seconds},
        details=details,
    )


def _void(game: SetGame, recent: Sequence[Entry]) -> NoRecordReason | None:
    if any(each.id == game.id for each in recent):  # a crash came before it was saved as over
        return "again"
    return "helped" if game.hints else _why_incomparable(game.deal, recent)


def _why_incomparable(deal: Deal, recent: Sequence[Entry]) -> NoRecordReason | None:
    if deal.mode == "race":
        return "race"
    if deal.seed is None:
        return "given"
    cards = layout_text(deal.table().layout)
    return "seen" if any(each.puzzle == cards for each in recent) else None


def _bests(history: PlayHistory, recent: Sequence[Entry]) -> list[KeyFigure]:
    """The three usual contests, and whichever other was played last."""
    others = [name for entry in recent for name in entry.results if name not in _ALWAYS_SHOWN]
    bests = {contest: history.best(GAME, contest) for contest in (*_ALWAYS_SHOWN, *others[:1])}
    return [
        KeyFigure(time_text(best.value) if best else "", _best_label(contest))
        for contest, best in bests.items()
    ]


def _found_alone(recent: Sequence[Entry]) -> list[tuple[int, float]]:
    return [each for entry in recent for each in entry.details.get("differing_and_seconds", ())]


def sets_found_alone(history: PlayHistory) -> list[tuple[int, float]]:
    """The differing features and the seconds of each set, from the latest game back."""
    return _found_alone(history.latest(GAME, RECENT))


def _spots(recent: Sequence[Entry]) -> list[WeakSpot]:
    """The mean time of the sets found without a hint, by how many features differ."""
    sets = _found_alone(recent)
    times = {kind: [seconds for found, seconds in sets if found == kind] for kind in DIFFERING}
    means = {kind: fmean(seconds) for kind, seconds in times.items() if seconds}
    longest = max(means.values(), default=0) or 1
    overlooked = len(sets) >= _ENOUGH_TO_MISS and len(means) < len(DIFFERING)

    def spot(kind: int) -> WeakSpot:
        if kind not in means:
            figure = phrase("never found") if overlooked else phrase("none yet")
            return WeakSpot(kind, differing_phrase(kind), figure, float(overlooked))
        figure = figures.seconds(means[kind])
        length = means[kind] / longest * (0.8 if overlooked else 1)
        return WeakSpot(kind, differing_phrase(kind), figure, length)

    return [spot(kind) for kind in DIFFERING] if sets else []


def _weakest(spots: Sequence[WeakSpot], sets: Sequence[tuple[int, float]]) -> WeakSpot | None:
    """A kind that is never found, or that is slower than the others by more than luck."""
    if not (spot := max(spots, key=lambda spot: spot.length, default=None)):
        return None
    own = [seconds for kind, seconds in sets if kind == spot.key]
    others = [seconds for kind, seconds in sets if kind != spot.key]
    if not own:
        return spot if spot.length else None
    if min(len(own), len(others)) < _ENOUGH_TO_COMPARE:
        return None
    error = sqrt(variance(own) / len(own) + variance(others) / len(others))
    return spot if fmean(own) - fmean(others) > 2 * error else None


def _trend(history: PlayHistory, recent: Sequence[Entry]) -> Trend:
    """The trend of the variant played last, since speeds in different ones do not compare."""
    last = next((entry.mode for entry in recent if entry.measure is not None), "game")
    variant = VARIANTS[KINDS.get(last, "game")]
    kinds = [kind for kind, mode in KINDS.items() if VARIANTS[mode] == variant and mode != "race"]
    title = _MEASURES.get(last, phrase("Seconds for a set"))
    alike = [entry for entry in recent if entry.mode in kinds]
    return trend(history.days(GAME, kinds), alike, title)


def set_progress(history: PlayHistory, today: date | None = None) -> Progress:
    recent = history.latest(GAME, RECENT)
    spots = _spots(recent)
    return Progress(
        [streak_headline(history, GAME, today or date.today()), *_bests(history, recent)],
        _trend(history, recent),
        [Breakdown(phrase("Your mean time for each kind of set"), spots)],
        _weakest(spots, _found_alone(recent)),
    )
