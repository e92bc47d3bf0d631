"""A hosted match is a row of *slides*, along which one key moves the room.

Declarations, names and the scoring can be undone. Moving along is taken back by `go_back`.
"""

from contextlib import suppress
from dataclasses import replace
from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct, structs

from puzzlelab.common.clock import Clock
from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import seed_or_new, seeds_from
from puzzlelab.common.undo import History
from puzzlelab.common.work import Work
from puzzlelab.countdown.hosting.players import Names, check_names
from puzzlelab.countdown.hosting.scores import (
    Declaration,
    PlayerRank,
    ScoreSheet,
    WhoScores,
    read_declaration,
)
from puzzlelab.countdown.hosting.working_check import WorkingCheck
from puzzlelab.countdown.play.attempt import THINKING_SECONDS, TIME_LIMITS, TimeLimit
from puzzlelab.countdown.rounds.game import Game
from puzzlelab.countdown.rounds.round import Round
from puzzlelab.countdown.rounds.source import RoundSource
from puzzlelab.storage.values import Count, Seconds, require

USUAL_LENGTH = 5
MOST_EARLIER = 50
"""Earlier matches are written with every move, so they cannot grow without end."""


class HostingPhase(StrEnum):
    CHOOSING = auto()
    TILES = auto()
    TARGET = auto()
    CLOCK = auto()
    TIME_UP = auto()
    DECLARING = auto()
    WORKING = auto()


class Slide(NamedTuple):
    round: int
    """From 0. While its tiles are being chosen, the round is not yet among those dealt."""
    phase: HostingPhase
    steps: int = 0
    """How many of the working's are on show. With none, there is only the idea."""


_BEFORE_THE_CLOCK = (HostingPhase.TILES, HostingPhase.TARGET)
_BEFORE_TIME_UP = (*_BEFORE_THE_CLOCK, HostingPhase.CLOCK)


class SavedMatch(Struct):
    seed: int
    source: RoundSource
    large: Count
    length: Annotated[int, Meta(ge=1)] | None
    seconds: TimeLimit
    rounds: tuple[Round, ...]
    players: Names
    scoring: WhoScores
    declarations: tuple[tuple[tuple[Count, Count], Declaration], ...]
    slide: Slide
    finished: bool
    revealed: Count
    seconds_spent: Seconds
    check: WorkingCheck.Saved | None = None
    earlier: "tuple[SavedMatch, ...]" = ()


class HostedMatch:
    def __init__(self, seed: int | None = None, clock: Clock | None = None) -> None:
        self.source = RoundSource(Game("mix"))
        self._large = 1
        self.length: int | None = USUAL_LENGTH
        """In rounds. None for no limit."""
        self.seconds = THINKING_SECONDS
        self.earlier: tuple[SavedMatch, ...] = ()
        """Those that were replaced, the latest first, so that their scores can be had back."""
        self._sheets = History(ScoreSheet())
        self._clock = clock or Clock()
        self._begin(seed)

    def _begin(self, seed: int | None = None) -> None:
        self.seed = seed_or_new(seed)
        self.rounds: list[Round] = []
        self.slide = Slide(0, HostingPhase.CHOOSING)
        self._revealed = 0
        """How many rounds have had their answers shown."""
        self.finished = False
        """The standings are up, in front of the slide."""
        self.check: WorkingCheck | None = None
        """Of one player's working, in front of the declarations."""
        self._sheets = History(replace(self.sheet, declarations={}))
        self._clock.reset()

    def start_afresh(self) -> None:
        """With the same players and set-up. A match with scores joins the earlier ones."""
        self.earlier = (*self._worth_keeping(), *self.earlier)[:MOST_EARLIER]
        self._begin()

    def return_to(self, place: int) -> None:
        """Take up one of the earlier matches. This one joins them."""
        others = (*self._worth_keeping(), *self.earlier[:place], *self.earlier[place + 1 :])
        self.load(self.earlier[place])
        self.earlier = others

    def _worth_keeping(self) -> list[SavedMatch]:
        return [structs.replace(self.saved(), earlier=())] if self.sheet.declarations else []

    @property
    def sheet(self) -> ScoreSheet:
        """With the outcome so far of a check that is under way."""
        sheet, check = self._sheets.present, self.check
        if check:
            return sheet.with_declaration(self.slide.round, check.player, check.declaration)
        return sheet

    @property
    def round(self) -> Round | None:
        return (
            self.rounds[self.slide.round] if self.slide.phase is not HostingPhase.CHOOSING else None
        )

    @property
    def played(self) -> list[Round]:
        """The rounds whose time has run out, or that have a declaration."""
        unplayed = self.slide.phase in _BEFORE_TIME_UP and self._undeclared
        return self.rounds[:-1] if unplayed else self.rounds

    @property
    def _undeclared(self) -> bool:
        return not any(self.sheet.declared(self.slide.round))

    @property
    def standings(self) -> list[PlayerRank]:
        """At this slide, or after every round once the match is finished."""
        rounds = self.rounds if self.finished else self.rounds[: self.slide.round + 1]
        return self.sheet.standings([self.points(index) for index in range(len(rounds))])

    def points(self, index: int) -> list[int]:
        return self.sheet.points(index, self.rounds[index], self._least_distance(index))

    def impossible(self, index: int) -> list[int]:
        """The players who declared nearer than can be done."""
        target, least = self.rounds[index].puzzle.target, self._least_distance(index)
        declared = enumerate(self.sheet.declared(index))
        return [player for player, said in declared if said and said.beats(target, least)]

    def _least_distance(self, index: int) -> int:
        """Until a round's answer is out, the scores must not give it away."""
        return self.rounds[index].distance if self.finished or index < self._revealed else 0

    def choose_rounds(self, source: RoundSource) -> None:
        """A list begins a new match. A game carries on, from the first round yet to be timed."""
        if source.playlist:
            self.start_afresh()
            self.source, self.length = source, len(source.playlist.puzzles)
            return
        if self.slide.phase in _BEFORE_THE_CLOCK and self._undeclared:
            self._undeal()
        if self.source.playlist and not self.rounds:
            self.length = USUAL_LENGTH
        self.source = source

    def set_length(self, length: int | None) -> None:
        """No fewer rounds than have been dealt, and no more than a list has."""
        if playlist := self.source.playlist:
            length = min(length or len(playlist.puzzles), len(playlist.puzzles))
        self.length = max(length, len(self.rounds)) if length else None
        if self.slide not in (slides := self._slides()):
            self._move_to(slides[-1])
        elif self.next_slide:
            self.finished = False

    def set_seconds(self, seconds: int) -> None:
        self.seconds = min(max(seconds, TIME_LIMITS[0]), TIME_LIMITS[-1])

    @property
    def large_choices(self) -> list[int]:
        """How many large tiles the room may ask for. Empty unless the game leaves that open."""
        game, choices = self.source.game, []
        if game.large == "mix" and game.large_tiles and not self.source.playlist:
            for large in game.large_counts:
                with suppress(InputError):  # these tiles could reach no target
                    if not self.source.selection.why_never(replace(game, large=large)):
                        choices.append(large)
        return choices

    def choose_large(self, large: int) -> None:
        if large in self.large_choices:
            self._large = large

    @property
    def game(self) -> Game:
        """That the next round is drawn from, with the large tiles that the room has asked for."""
        if not (choices := self.large_choices):
            return self.source.game
        return replace(self.source.game, large=min(choices, key=lambda n: abs(n - self._large)))

    def dealing(self) -> Work[Round | None]:
        """While choosing. The same choice gives the same round, so going back loses nothing."""
        index, source = self.slide.round, replace(self.source, game=self.game)
        return source.deal(index, seeds_from(self.seed, index + 1)[index])

    def turn_tiles(self, dealt: Round) -> None:
        self.rounds.append(dealt)
        self._move_to(Slide(len(self.rounds) - 1, HostingPhase.TILES))

    def _slides(self) -> list[Slide]:
        """Of earlier rounds, only the scores and the working can be gone back to."""
        slides = []
        for index, each in enumerate(self.rounds):
            latest = index == len(self.rounds) - 1
            phases = [*_BEFORE_TIME_UP, HostingPhase.TIME_UP] if latest else []
            phases += [HostingPhase.DECLARING] if self.sheet.players else []
            steps = range(len(each.answer.tiles))
            slides += [Slide(index, phase) for phase in phases]
            slides += [Slide(index, HostingPhase.WORKING, shown) for shown in steps]
        if self.length is None or len(self.rounds) < self.length:
            slides.append(Slide(len(self.rounds), HostingPhase.CHOOSING))
        return slides

    @property
    def next_slide(self) -> Slide | None:
        slides = self._slides()
        return next(iter(slides[slides.index(self.slide) + 1 :]), None)

    def go_on(self) -> None:
        """The one next thing, unless that is to turn the tiles, which waits for `dealing`."""
        if self.finished or self.slide.phase is HostingPhase.CHOOSING:
            return
        if self.check:
            self._end_check() if self.check.at_end else self.check.go_on()
        elif self.slide.phase is HostingPhase.CLOCK:
            self.pause() if self.running else self._clock.start()
        elif slide := self.next_slide:
            self._move_to(slide)
            if slide.phase is HostingPhase.CLOCK:
                self._clock.start()
        else:
            self.finish()

    @property
    def can_go_back(self) -> bool:
        return self.finished or self._can_undeal or self._slides().index(self.slide) > 0

    @property
    def _can_undeal(self) -> bool:
        return self.slide.phase is HostingPhase.TILES and self._undeclared

    def go_back(self) -> None:
        if self.finished:
            self.finished = False
        elif self.check:
            self._end_check() if self.check.at_start else self.check.go_back()
        elif self._can_undeal:
            self._undeal()
        elif self.can_go_back:
            slides = self._slides()
            earlier = slides[slides.index(self.slide) - 1]
            run_out = earlier.phase is HostingPhase.CLOCK and not self.seconds_left
            self._move_to(earlier._replace(phase=HostingPhase.TARGET) if run_out else earlier)

    def _undeal(self) -> None:
        """A declaration that was taken back must not return to a round that has gone."""
        self.rounds.pop()
        count = len(self.rounds)
        self._revealed = min(self._revealed, count)
        if any(index >= count for sheet in self._sheets.states for index, _ in sheet.declarations):
            self._sheets = History(self.sheet)
        self._move_to(Slide(count, HostingPhase.CHOOSING))

    def _move_to(self, slide: Slide) -> None:
        self._end_check()
        self.slide = slide
        self._revealed = max(self._revealed, slide.round + (slide.phase is HostingPhase.WORKING))
        self.pause()
        if slide.phase in _BEFORE_THE_CLOCK:
            self._clock.reset()

    def finish(self) -> None:
        self._end_check()
        self.pause()
        self.finished = True

    @property
    def running(self) -> bool:
        return self._clock.running

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.seconds - self._clock.seconds)

    def pause(self) -> None:
        self._clock.stop()

    def end_clock(self) -> None:
        if self.slide.phase in (HostingPhase.TARGET, HostingPhase.CLOCK) and not self.finished:
            self._move_to(self.slide._replace(phase=HostingPhase.TIME_UP))

    def set_players(self, players: Names, scoring: WhoScores) -> None:
        if (players, scoring) == (self.sheet.players, self.sheet.scoring):
            return
        self._end_check()
        self._sheets.move_to(replace(self.sheet.with_players(players), scoring=scoring))
        self._keep_slide_possible()
        if not self.rounds:  # setting up is no move
            self._sheets = History(self.sheet)

    def declare(self, player: int, text: str) -> None:
        """Take a number, or begin to check working. What cannot be read raises InputError."""
        dealt = self.rounds[self.slide.round]
        typed = read_declaration(text, dealt.puzzle)
        self._end_check()
        before = self.sheet.declared(self.slide.round)[player]
        if isinstance(typed, str):
            self.check = WorkingCheck(player, dealt, before, typed)
        elif typed != (before.number if before else None):
            working = before.working if before else ""
            self._write(player, Declaration(typed, working=working) if typed else None)

    def check_working(self, player: int) -> None:
        """Put up whatever working the player has given, so that the rest can be clicked out."""
        self._end_check()
        dealt, said = self.rounds[self.slide.round], self.sheet.declared(self.slide.round)[player]
        self.check = WorkingCheck(player, dealt, said, said.working if said else "")
        self.check.show_every_step()

    def _end_check(self) -> None:
        self._sheets.move_to(self.sheet)
        self.check = None

    def strike(self, player: int) -> None:
        """Strike a declaration out, or allow it again."""
        if said := self.sheet.declared(self.slide.round)[player]:
            self._write(player, said._replace(struck=not said.struck))

    def _write(self, player: int, said: Declaration | None) -> None:
        self._sheets.move_to(self.sheet.with_declaration(self.slide.round, player, said))

    @property
    def can_undo(self) -> bool:
        return self._sheets.can_undo or bool(self.check)

    @property
    def can_redo(self) -> bool:
        return self.check.working.can_redo if self.check else self._sheets.can_redo

    def undo(self) -> None:
        """A check is taken back a step at a time, and then dropped."""
        if check := self.check:
            if check.can_undo:
                check.undo()
            else:
                self.check = None
            return
        before = self.sheet
        self._sheets.undo()
        self._show_change(before)

    def redo(self) -> None:
        if self.check:
            self.check.redo()
            return
        before = self.sheet
        self._sheets.redo()
        self._show_change(before)

    def _show_change(self, before: ScoreSheet) -> None:
        """Go to the declaration that changed, so that no score changes unseen."""
        changes = before.declarations.items() ^ self.sheet.declarations.items()
        if changes and before.players == self.sheet.players:
            (index, _), _ = changes.pop()
            self.finished = False
            self._move_to(Slide(index, HostingPhase.DECLARING))
        self._keep_slide_possible()

    def _keep_slide_possible(self) -> None:
        if self.slide.phase is HostingPhase.DECLARING and not self.sheet.players:
            self._move_to(self.slide._replace(phase=HostingPhase.WORKING))

    def saved(self) -> SavedMatch:
        sheet = self._sheets.present
        return SavedMatch(
            self.seed,
            self.source,
            self._large,
            self.length,
            self.seconds,
            tuple(self.rounds),
            sheet.players,
            sheet.scoring,
            tuple(sheet.declarations.items()),
            self.slide,
            self.finished,
            self._revealed,
            self._clock.seconds,
            self.check.saved() if self.check else None,
            self.earlier,
        )

    def load(self, saved: SavedMatch) -> None:
        """A clock that was running comes back paused. Damage raises, and changes nothing."""
        match = HostedMatch(saved.seed)
        match.source, match._large, match.rounds = saved.source, saved.large, list(saved.rounds)
        match.length, match.seconds = saved.length, saved.seconds
        for each in saved.earlier:
            HostedMatch().load(each)  # so that damage is found now
        match.earlier = saved.earlier
        if playlist := saved.source.playlist:
            require(saved.length and saved.length <= len(playlist.puzzles), "enough listed rounds")
        sheet = ScoreSheet(check_names(saved.players), saved.scoring, dict(saved.declarations))
        match._sheets, match.slide = History(sheet), saved.slide
        match.finished, match._revealed = saved.finished, saved.revealed
        require(saved.slide in match._slides(), "a slide of the match")
        for index, player in sheet.declarations:
            require(index < len(saved.rounds) and player < len(sheet.players), "a player's round")
        if saved.check:
            require(saved.slide.phase is HostingPhase.DECLARING, "a check among the declarations")
            said = sheet.declared(saved.slide.round)[saved.check.player]
            match.check = WorkingCheck.restored(saved.check, match.rounds[saved.slide.round], said)
        match._clock = self._clock
        vars(self).update(vars(match))  # in place, since each part of the screen holds this match
        self._clock.reset(saved.seconds_spent)
