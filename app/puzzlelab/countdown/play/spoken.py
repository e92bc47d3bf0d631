"""What a screen reader says of a round's board."""

import math

from puzzlelab.common import figures
from puzzlelab.common.wording import ntr, tr
from puzzlelab.countdown.play.attempt import Attempt, Phase

_LAST_SECONDS = 10


def seconds_left_text(seconds: float) -> str:
    return ntr("{count:n} second left", "{count:n} seconds left", max(0, math.ceil(seconds)))


def round_news(attempt: Attempt) -> str:
    """The round while it is being thought about, and one warning as its clock runs out."""
    if attempt.phase is not Phase.THINKING:
        return ""
    puzzle = attempt.round.puzzle
    tiles = list(map(figures.integer, puzzle.tiles))
    said = tr("Make {target:n} from {tiles:and}.", target=puzzle.target, tiles=tiles)
    running_out = attempt.seconds_left <= _LAST_SECONDS < (attempt.seconds or 0)
    return f"{said}\n{seconds_left_text(_LAST_SECONDS)}" if running_out else said
