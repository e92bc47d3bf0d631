"""How a match went, as the words and figures that are shown at its end, and as a file."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from puzzlelab.common import figures
from puzzlelab.common.clock import clock_text
from puzzlelab.common.report import DataReport, Record
from puzzlelab.common.wording import ntr, tr
from puzzlelab.countdown.expression import pretty
from puzzlelab.countdown.play.attempt import Attempt
from puzzlelab.countdown.play.match import Match
from puzzlelab.countdown.play.records import match_standing
from puzzlelab.storage.history.store import PlayHistory


@dataclass(frozen=True)
class MatchSummary:
    score: str
    standing: str
    facts: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]

    @property
    def text(self) -> str:
        table = ("\t".join(cells) for cells in (self.columns, *self.rows))
        return "\n".join(filter(None, (self.score, self.standing, self.facts, *table)))


def summary_of(match: Match, history: PlayHistory) -> MatchSummary:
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
    score = tr("{points:n} of {best:n}", points=points, best=best)
    said = standing.shown() if standing else ""
    columns = [tr("Tiles"), tr("Target"), tr("You made"), tr("Time"), tr("Points")]
    if against := match.standing:
        facts += [tr("{score} unopposed", score=score), said]
        score, said = " – ".join(map(figures.integer, against)), against.after_match().shown()
        columns += [tr("Computer"), tr("Its points")]
    rows = [_row(match, attempt) for attempt in rounds]
    return MatchSummary(
        score, said, " · ".join(filter(None, facts)), (*columns, tr("Easiest way")), rows
    )


def _row(match: Match, attempt: Attempt) -> tuple[str, ...]:
    puzzle, verdict = attempt.round.puzzle, attempt.verdict
    if verdict and verdict.legal and verdict.value is not None:
        made = figures.exact(verdict.value) + (" ✓" if attempt.exact else "")
    else:
        made = tr("abandoned") if attempt.abandoned else tr("nothing")
    points = figures.integer(attempt.points)
    computer: tuple[str, ...] = ()
    if against := match.head_to_head(attempt):
        number = match.replies[attempt.id].number
        points = figures.integer(against.player)
        declared = tr("nothing") if number is None else figures.integer(number)
        computer = declared, figures.integer(against.opponent)
    best = pretty(str(attempt.round.easiest))
    return (
        "  ".join(map(figures.integer, puzzle.tiles)),
        figures.integer(puzzle.target),
        made,
        figures.seconds(attempt.seconds_spent).shown(),
        tr("{points} (helped)", points=points) if attempt.hints else points,
        *computer,
        f"{best} = {figures.exact(attempt.round.easiest.value)}"
        if attempt.round.distance
        else best,
    )


_ROUND_COLUMNS = (
    *("seed", "tiles", "target", "use_all", "fractions"),
    *("answer", "hints", "points", "best_points", "simplest"),
    *("seconds", "abandoned", "operations"),
)


def rounds_report(match: Match) -> DataReport:
    """A round that is still being played is listed without its solution."""
    records: list[Record] = [
        {
            "seed": attempt.round.seed,
            "tiles": attempt.round.puzzle.tiles,
            "target": attempt.round.puzzle.target,
            **asdict(attempt.round.puzzle.rules),
            "answer": attempt.answer,
            "hints": attempt.hints,
            "points": attempt.verdict and attempt.verdict.points,
            "best_points": attempt.verdict and attempt.round.best_points,
            "simplest": attempt.verdict and str(attempt.round.simplest),
            "seconds": round(attempt.seconds_spent, 1),
            "abandoned": attempt.abandoned,
        }
        for attempt in match.attempts
    ]
    points, best = match.score
    fields = {"points": points, "best_points": best, "rounds": records}
    return DataReport.of(fields, _ROUND_COLUMNS, records)
