"""Finished sittings as entries in the history, and what Progress makes of them."""

from collections.abc import Sequence
from datetime import date
from statistics import fmean

from puzzlelab.common import figures
from puzzlelab.common.wording import Phrase, nphrase, phrase, phrase_as
from puzzlelab.setgame.cards import layout_text
from puzzlelab.setgame.play.deals import DIFFERING, KINDS, VARIANTS, Deal
from puzzlelab.setgame.play.finishes import Standing, Void, laps, time_text
from puzzlelab.setgame.play.puzzles import DEFAULT_SETS
from puzzlelab.setgame.play.sitting import Sitting
from puzzlelab.setgame.play.sprints import differing, differing_phrase
from puzzlelab.storage.history.entries import Entry, Move, Outcome
from puzzlelab.storage.history.progress import (
    RECENT,
    Breakdown,
    Headline,
    Progress,
    Spot,
    Trend,
    streak_headline,
    trend,
)
from puzzlelab.storage.history.store import PlayHistory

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
_ENOUGH_TO_MISS = 30
"""After this many sets, a kind that is never among them is being overlooked."""


def _contest(deal: Deal) -> str:
    """Deals whose times can be compared."""
    return f"puzzle {deal.table().goal}" if deal.mode == "puzzle" else deal.kind


def _best_label(contest: str) -> Phrase:
    name, _, number = contest.partition(" ")
    if name == "puzzle":
        return nphrase("Best puzzle, {count:n} set", "Best puzzle, {count:n} sets", int(number))
    if number:
        return phrase("Best, {kind}", kind=differing_phrase(int(number)))
    return _BESTS.get(name, phrase_as("a record", "Best"))


def judge(sitting: Sitting, history: PlayHistory) -> Entry | None:
    """Give a sitting that has just ended its standing, and return its entry. Only ever once."""
    if sitting.stage != "over" or sitting.standing:
        return None
    deal, recent = sitting.deal, history.latest(GAME, RECENT)
    void, known = _void(sitting, recent), _why_known(deal, recent)
    best = None if deal.seed is None else history.best(GAME, _contest(deal))
    sitting.standing = Standing(best.value if best else None, void)
    seconds = sitting.spent.seconds
    # Only these show how fast the player is.
    unaided = [
        (cards, spent.seconds)
        for cards, spent in laps(sitting.moves)
        if spent and not spent.hints and not known
    ]
    found_alone = [[differing(c), time] for c, time in unaided if deal.variant.has_usual_sets]
    return Entry(
        sitting.id,
        GAME,
        deal.kind,
        layout_text(deal.table().layout),
        Outcome.SOLVED,
        seconds,
        tuple(
            Move(layout_text(cards) or "no set", spent.seconds if spent else None)
            for cards, spent in sitting.moves
        ),
        sitting.hints,
        sitting.mistakes,
        daily=deal.day,
        measure=fmean(time for _, time in unaided) if unaided else None,
        results={} if void else {_contest(deal): seconds},
        details={"seed": deal.seed, "differing_and_seconds": found_alone},
    )


def _void(sitting: Sitting, recent: Sequence[Entry]) -> Void | None:
    if any(each.id == sitting.id for each in recent):  # a crash came before it was saved as over
        return "again"
    return "helped" if sitting.hints else _why_known(sitting.deal, recent)


def _why_known(deal: Deal, recent: Sequence[Entry]) -> Void | None:
    if deal.seed is None:
        return "given"
    cards = layout_text(deal.table().layout)
    return "seen" if any(each.puzzle == cards for each in recent) else None


def _bests(history: PlayHistory, recent: Sequence[Entry]) -> list[Headline]:
    """The three usual contests, and whichever other was played last."""
    others = [name for entry in recent for name in entry.results if name not in _ALWAYS_SHOWN]
    bests = {contest: history.best(GAME, contest) for contest in (*_ALWAYS_SHOWN, *others[:1])}
    return [
        Headline(time_text(best.value) if best else "", _best_label(contest))
        for contest, best in bests.items()
    ]


def _spots(recent: Sequence[Entry]) -> list[Spot]:
    """The mean time of the sets found without a hint, by how many features differ."""
    sets = [each for entry in recent for each in entry.details.get("differing_and_seconds", ())]
    times = {kind: [seconds for found, seconds in sets if found == kind] for kind in DIFFERING}
    means = {kind: fmean(seconds) for kind, seconds in times.items() if seconds}
    longest = max(means.values(), default=0) or 1
    overlooked = len(sets) >= _ENOUGH_TO_MISS and len(means) < len(DIFFERING)

    def spot(kind: int) -> Spot:
        if kind not in means:
            figure = phrase("never found") if overlooked else phrase("none yet")
            return Spot(kind, differing_phrase(kind), figure, float(overlooked))
        figure = figures.seconds(means[kind])
        length = means[kind] / longest * (0.8 if overlooked else 1)
        return Spot(kind, differing_phrase(kind), figure, length)

    return [spot(kind) for kind in DIFFERING] if sets else []


def _trend(history: PlayHistory, recent: Sequence[Entry]) -> Trend:
    """Of one variant, the last that was measured, since their speeds cannot be compared."""
    last = next((entry.mode for entry in recent if entry.measure is not None), "game")
    variant = VARIANTS[KINDS.get(last, "game")]
    kinds = [kind for kind, mode in KINDS.items() if VARIANTS[mode] == variant]
    title = _MEASURES.get(last, phrase("Seconds for a set"))
    alike = [entry for entry in recent if entry.mode in kinds]
    return trend(history.days(GAME, kinds), alike, title, as_share=False)


def set_progress(history: PlayHistory, today: date | None = None) -> Progress:
    recent = history.latest(GAME, RECENT)
    spots = _spots(recent)
    return Progress(
        [streak_headline(history, GAME, today or date.today()), *_bests(history, recent)],
        _trend(history, recent),
        [Breakdown(phrase("Your mean time for each kind of set"), spots)],
        max(spots, key=lambda spot: spot.length, default=None),
    )
