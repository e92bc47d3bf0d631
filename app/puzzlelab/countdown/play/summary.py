"""How a match went, as the words and figures that are shown at its end."""

from collections.abc import Sequence
from dataclasses import dataclass

from puzzlelab.common import figures
from puzzlelab.common.clock import clock_text
from puzzlelab.common.wording import ntr, tr
from puzzlelab.countdown.expression import pretty
from puzzlelab.countdown.play.attempt import Attempt
from puzzlelab.countdown.play.match import Match
from puzzlelab.countdown.play.progress import match_standing
from puzzlelab.storage.history.store import PlayHistory


@dataclass(frozen=True)
class Summary:
    score: str
    standing: str
    facts: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    missed: int

    @property
    def text(self) -> str:
        table = ("\t".join(cells) for cells in (self.columns, *self.rows))
        return "\n".join(filter(None, (self.score, self.standing, self.facts, *table)))


def summary_of(match: Match, history: PlayHistory) -> Summary:
    (points, best), rounds = match.score, match.scored
    standing = match_standing(match, history)
    helped = sum(bool(attempt.hints) for attempt in rounds)
    facts = [
        ntr(
            "{exact:n} of {count:n} round exact",
            "{exact:n} of {count:n} rounds exact",
            len(rounds),
            exact=sum(attempt.exact for attempt in rounds),
        ),
        ntr("{count:n} helped", "{count:n} helped", helped) if helped else "",
        tr("{time} in all", time=clock_text(sum(attempt.seconds_spent for attempt in rounds))),
    ]
    return Summary(
        tr("{points:n} of {best:n}", points=points, best=best),
        standing.shown() if standing else "",
        " · ".join(filter(None, facts)),
        (tr("Tiles"), tr("Target"), tr("You made"), tr("Time"), tr("Points"), tr("Easiest way")),
        [_row(attempt) for attempt in rounds],
        len(match.missed),
    )


def _row(attempt: Attempt) -> tuple[str, ...]:
    puzzle, verdict = attempt.round.puzzle, attempt.verdict
    if verdict and verdict.legal and verdict.value is not None:
        made = figures.exact(verdict.value) + (" ✓" if attempt.exact else "")
    else:
        made = tr("abandoned") if attempt.abandoned else tr("nothing")
    points = figures.integer(attempt.points)
    best = pretty(str(attempt.round.easiest))
    return (
        "  ".join(map(figures.integer, puzzle.tiles)),
        figures.integer(puzzle.target),
        made,
        figures.seconds(attempt.seconds_spent).shown(),
        tr("{points} (helped)", points=points) if attempt.hints else points,
        f"{best} = {figures.exact(attempt.round.easiest.value)}"
        if attempt.round.distance
        else best,
    )
