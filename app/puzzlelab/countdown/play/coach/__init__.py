"""The coach: hints during a round, and a debrief after it. See docs/countdown-methods.md.

Both calls are long work, for a worker: they yield None until the last snapshot, which is the
result. Both take the working as text (`Working.text`), in any state, and raise no InputError.
Everything on their results is quick.

Hints
    `next_hint(puzzle, text, last)` gives a `Hint`. `last` is the one before it in this round, or
    None. Keep only the newest: it holds all that still applies, and replaces the one on show.

    - Show `hint.lines`, which are Phrases: how the working stands, the technique, the key number
      and the steps so far. The last is the newest. `hint.told` has those steps as Steps.
    - Count it as help if `hint.helps` and `hint != last`. It equals `last` when there is no more
      to tell, and does not help when it only says that the working is exact.

After the round
    `debrief(puzzle, text)` gives a `Debrief`. Pass the answer that was handed in, or the working
    as it was left, or "". It depends on nothing else, so store nothing: ask again after a restart.

    - `outcome` says which case it is, and `headline` says so in a sentence.
    - `own` is the player's answer explained (technique, idea, steps), if it is exact or as near as
      can be. `GUIDE[own.technique].name` is in the headline.
    - `repair` mends a miss. Show `advice`, and `before` and `after`, which are runs of text with
      `changed` set on those to mark. `expression` is the mended answer.
    - `other` is a way to show under `other_title`: the easiest if there is no repair, and otherwise
      only if it is really easier than the player's own or mended answer. `easiest` is always there.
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
