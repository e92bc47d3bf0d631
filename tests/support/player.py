"""Playing Countdown without the window."""

from dataclasses import replace

from puzzlelab.common.clock import Clock
from puzzlelab.common.work import result_of
from puzzlelab.countdown.play import records
from puzzlelab.countdown.play.coach import next_hint
from puzzlelab.countdown.play.match import Match, MatchSetup, Mode
from puzzlelab.countdown.play.summary import summary_of
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.countdown.rounds.round import prepare_round
from support.histories import new_history


def hundreds(times):
    return Puzzle((100, times, 10, 10, 1, 1), 100 * times)


class Player:
    def __init__(self):
        self.now, self.history = 0, new_history()
        self.match = Match(MatchSetup())

    def lay_out(self, puzzle, seed=1):
        drawn = replace(result_of(prepare_round(puzzle)), seed=seed)
        return self.match.lay_out(drawn, Clock(lambda: self.now))

    def play(self, puzzle, working=None, seconds=5, hint=False, seed=1):
        """Exactly, unless the working is given. With empty working, the player gives up."""
        attempt = self.lay_out(puzzle, seed)
        attempt.go_on()
        if hint:
            attempt.take_hint(result_of(next_hint(puzzle, "")), "")
        attempt.working.write(str(attempt.round.easiest) if working is None else working)
        self.now += seconds
        if attempt.working.text and not attempt.seconds_left:
            attempt.go_on(str(puzzle.target))
        attempt.go_on() if attempt.working.text else attempt.give_up()
        self.history.record(records.entry_of(self.match, attempt, self.history))
        return attempt

    def play_five(self, first, last_working=None):
        self.match = Match(MatchSetup(), Mode.MATCH)
        for times in range(first, first + 4):
            self.play(hundreds(times))
        self.play(hundreds(first + 4), last_working)
        return summary_of(self.match, self.history).standing
