"""What the room reads at each slide of a hosted match, and the scores as a file."""

from typing import NamedTuple

from puzzlelab.common import figures
from puzzlelab.common.report import DataReport
from puzzlelab.common.wording import ntr, tr
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.expression import pretty
from puzzlelab.countdown.hosting.match import HostedMatch, HostingPhase, SavedMatch
from puzzlelab.countdown.hosting.scores import Declaration
from puzzlelab.countdown.hosting.working_check import WorkingCheck
from puzzlelab.countdown.puzzle import TELEVISION, Scoring
from puzzlelab.countdown.rounds.round import Round
from puzzlelab.countdown.rounds.source import RoundSource
from puzzlelab.countdown.solving.labels import shown

_LONGEST_NAME = 70
"""In a sentence."""


class Captions(NamedTuple):
    headline: str
    onward: str
    """What the one key will do."""
    aside: str = ""
    """For the host."""


def title(match: HostedMatch) -> str:
    number = match.slide.round + 1
    if match.finished:
        return ntr("After {count:n} round", "After {count:n} rounds", len(match.played))
    if match.length:
        return tr("Round {number:n} of {count:n}", number=number, count=match.length)
    return tr("Round {number:n}", number=number)


def reminder(saved: SavedMatch) -> str:
    """How far an earlier match went, and its leaders, by which to tell it from the others."""
    match = HostedMatch()
    match.load(saved)
    leaders = [
        tr("{name}: {total:n}", name=match.sheet.players[each.player], total=each.total)
        for each in match.standings[:3]
    ]
    return " · ".join((title(match), *map(_short, leaders)))


def captions(match: HostedMatch) -> Captions:
    dealt, phase = match.round, match.slide.phase
    if match.finished:
        return Captions(_winners(match), tr("New match"))
    if dealt is None:
        if not match.large_choices:
            return Captions(tr("Here are the tiles"), tr("Turn the tiles"))
        keys = tr("Type the number, or use ↑ and ↓")
        return Captions(tr("How many large tiles?"), tr("Turn the tiles"), keys)
    rules = "" if dealt.puzzle.rules == TELEVISION else dealt.puzzle.rules.in_full().shown()
    if phase is HostingPhase.TILES:
        return Captions(rules, tr("Roll the target"))
    if phase is HostingPhase.TARGET:
        return Captions(rules, tr("Start the clock"), tr("↑ and ↓ change the seconds"))
    if phase is HostingPhase.CLOCK:
        return (
            Captions(rules, tr("Pause")) if match.running else Captions(tr("Paused"), tr("Resume"))
        )
    if phase is HostingPhase.TIME_UP:
        return Captions(tr("Time’s up!"), _onward(match))
    if match.check:
        return _while_checking(match.check)
    if phase is HostingPhase.DECLARING:
        return Captions("", _onward(match), tr("Type each number, or its working, then Enter"))
    return Captions(dealt.explained.idea.shown(), _onward(match), _impossible(match))


def _while_checking(check: WorkingCheck) -> Captions:
    aside = tr("Or click a number, a sign and a number") if check.can_pick else ""
    if check.judged and check.working.illegal:  # the steps on show stop at the slip
        aside = _short(pretty("; ".join(check.working.text.splitlines())))
    if check.at_end:
        return Captions("", tr("Back to the declarations"), aside)
    if check.all_shown:
        return Captions("", tr("Give the verdict"), aside)
    return Captions("", tr("Show step {number:n}", number=check.steps_shown + 1))


def check_heading(match: HostedMatch) -> str:
    assert match.check
    name, declared = _short(match.sheet.players[match.check.player]), match.check.declared
    return tr("{name} declared {number:n}", name=name, number=declared) if declared else name


def _onward(match: HostedMatch) -> str:
    slide = match.next_slide
    if slide is None:
        return tr("Final standings") if match.sheet.players else tr("Finish")
    if slide.round != match.slide.round:
        return tr("Next round")
    if slide.phase is HostingPhase.DECLARING:
        return tr("Take declarations")
    return tr("Show step {number:n}", number=slide.steps) if slide.steps else tr("Show the idea")


def verdict(dealt: Round) -> str:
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
    names = [_short(match.sheet.players[each]) for each in match.impossible(match.slide.round)]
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
    if said.number is None:
        return ""
    distance = abs(said.number - target)
    return tr("{distance:n} away", distance=distance) if distance else tr("Exact")


def bands(source: RoundSource) -> str:
    """What scores in its rounds."""
    playlist = source.playlist
    used = {each.usual_scoring for each in playlist.puzzles} if playlist else {source.game.scoring}
    said = {
        Scoring.TELEVISION: tr("10 points if exact, 7 within 5, and 5 within 10."),
        Scoring.PROPORTIONAL: tr(
            "10 points if exact. Below 100, 7 within 5% and 5 within 10%: "
            "for a target of 20, that is 1 and 2 away."
        ),
        Scoring.EXACT: tr("10 points if exact, or else nothing."),
    }
    return said[used.pop()] if len(used) == 1 else tr("Each round scores as its own game does.")


def gain(points: int) -> str:
    return f"+{figures.integer(points)}" if points else ""


def scores_report(match: HostedMatch) -> DataReport:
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
    return DataReport.of({"scoring": sheet.scoring.value, "scores": records}, columns, records)


def read_aloud(match: HostedMatch) -> str:
    """All that the stage shows, and nothing that it still hides."""
    dealt, (_, phase, steps), lines = match.round, match.slide, []
    if dealt:
        lines.append(", ".join(map(figures.integer, dealt.puzzle.tiles)))
        if phase is not HostingPhase.TILES:
            lines.append(tr("Target {target}", target=figures.integer(dealt.puzzle.target)))
        if phase is HostingPhase.WORKING:
            lines.append(verdict(dealt))
    lines.append(captions(match).headline)
    lines += [step.text(shown) for step in dealt.answer.steps()][:steps] if dealt else []
    return "\n".join(filter(None, lines))
