"""The coach: hints during a round, and a debrief after it. See docs/countdown-methods.md.

Both calls are long work, for a worker: they yield None until the last snapshot, which is the
result. Both take the working as text (`Working.text`), in any state, and raise no InputError.
Everything on their results is quick.
"""

from puzzlelab.countdown.play.coach.debriefs import AnswerKind, Debrief, debrief
from puzzlelab.countdown.play.coach.hints import Hint, HintDetail, WorkingState, next_hint
from puzzlelab.countdown.play.coach.repairs import Repair, TextRun

__all__ = [
    "AnswerKind",
    "Debrief",
    "Hint",
    "HintDetail",
    "Repair",
    "TextRun",
    "WorkingState",
    "debrief",
    "next_hint",
]
