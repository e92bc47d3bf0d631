"""What the room reads at each moment of a hosted match, and the scores as a file."""

from typing import NamedTuple

from puzzlelab.common import figures
from puzzlelab.common.report import Report
from puzzlelab.common.wording import ntr, tr
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.hosting.match import HostedMatch, Phase
from puzzlelab.countdown.hosting.programme import HostedRound
from puzzlelab.countdown.hosting.scores import Declaration
from puzzlelab.countdown.solving.parts import shown

_LONGEST_NAME = 70
"""In a sentence."""


class Cue(NamedTuple):
    headline: str
    onward: str
    """What the one key will do."""
    aside: str = ""
    """For the host."""


def title(match: HostedMatch) -> str:
    number, playlist = match.moment.round + 1, match.programme.playlist
    if match.finished:
        return ntr("After {count:n} round", "After {count:n} rounds", len(match.played))
    if playlist:
        return tr("Round {number:n} of {count:n}", number=number, count=playlist.end)
    return tr("Round {number:n}", number=number)


def cue(match: HostedMatch) -> Cue:
    dealt, phase = match.round, match.moment.phase
    if match.finished:
        return Cue(_winners(match), tr("New match"))
    if dealt is None:
        if match.programme.listed(match.moment.round):
            return Cue(tr("Here are the tiles"), tr("Turn the tiles"))
        return Cue(tr("How many large tiles?"), tr("Turn the tiles"), tr("0 to 4, or ↑ and ↓"))
    rules = _rules(dealt)
    if phase is Phase.TILES:
        return Cue(rules, tr("Roll the target"))
    if phase is Phase.TARGET:
        return Cue(rules, tr("Start the clock"), tr("↑ and ↓ change the seconds"))
    if phase is Phase.CLOCK:
        return Cue(rules, tr("Pause")) if match.running else Cue(tr("Paused"), tr("Resume"))
    if phase is Phase.TIME_UP:
        return Cue(tr("Time’s up!"), _onward(match))
    if phase is Phase.DECLARING:
        return Cue("", _onward(match), tr("Type each number, then Enter"))
    return Cue(dealt.explained.idea.shown(), _onward(match), _impossible(match))


def _rules(dealt: HostedRound) -> str:
    rules = dealt.puzzle.rules
    if rules.use_all:
        return (
            tr("Use every tile. Fractions are allowed.")
            if rules.fractions
            else tr("Use every tile.")
        )
    return tr("Fractions are allowed.") if rules.fractions else ""


def _onward(match: HostedMatch) -> str:
    moment = match.next_moment
    if moment is None:
        return tr("Final standings") if match.sheet.players else tr("Finish")
    if moment.round != match.moment.round:
        return tr("Next round")
    if moment.phase is Phase.DECLARING:
        return tr("Take declarations")
    return tr("Show step {number:n}", number=moment.steps) if moment.steps else tr("Show the idea")


def verdict(dealt: HostedRound) -> str:
    """What stands over the idea."""
    if dealt.distance:
        return tr(
            "There is no exact answer. The nearest is {nearest:n}.", nearest=dealt.answer.value
        )
    technique = dealt.explained.technique
    return tr("It can be done") if technique is Technique.OTHER else GUIDE[technique].name.shown()


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _impossible(match: HostedMatch) -> str:
    names = [_short(match.sheet.players[each]) for each in match.impossible(match.moment.round)]
    return tr("Struck out as impossible: {names:and}.", names=names) if names else ""


def _winners(match: HostedMatch) -> str:
    players, standings = match.sheet.players, match.standings
    names = [_short(players[each.player]) for each in standings if each.rank == 1]
    if not players or not standings[0].total:
        return tr("Thank you for playing")
    if len(names) == 1:
        return tr("First place: {name}", name=names[0])
    return tr("A tie: {names:and}", names=names) if len(names) < 4 else tr("It’s a tie")


def how_near(said: Declaration | None, target: int) -> str:
    if said is None:
        return ""
    if said.struck:
        return tr("Struck out")
    distance = abs(said.number - target)
    return tr("{distance:n} away", distance=distance) if distance else tr("Exact")


def gain(points: int) -> str:
    return f"+{figures.integer(points)}" if points else ""


def scores_report(match: HostedMatch) -> Report:
    """A row for each player in each round, with the total so far."""
    sheet, totals = match.sheet, [0] * len(match.sheet.players)
    records: list[dict[str, object]] = []
    for index, dealt in enumerate(match.played):
        points = match.points(index)
        for player, said in enumerate(sheet.declared(index)):
            totals[player] += points[player]
            records.append(
                {
                    "round": index + 1,
                    "tiles": dealt.puzzle.tiles,
                    "target": dealt.puzzle.target,
                    "player": sheet.players[player],
                    "declared": said and said.number,
                    "struck_out": bool(said and said.struck) or player in match.impossible(index),
                    "points": points[player],
                    "total": totals[player],
                }
            )
    columns = ("round", "tiles", "target", "player", "declared", "struck_out", "points", "total")
    return Report.of({"scoring": sheet.scoring.value, "scores": records}, columns, records)


def read_aloud(match: HostedMatch) -> str:
    """All that the stage shows, and nothing that it still hides."""
    dealt, (_, phase, steps), lines = match.round, match.moment, []
    if dealt:
        lines.append(", ".join(map(figures.integer, dealt.puzzle.tiles)))
        if phase is not Phase.TILES:
            lines.append(tr("Target {target}", target=figures.integer(dealt.puzzle.target)))
        if phase is Phase.WORKING:
            lines.append(verdict(dealt))
    lines.append(cue(match).headline)
    lines += [step.text(shown) for step in dealt.answer.steps()][:steps] if dealt else []
    return "\n".join(filter(None, lines))
