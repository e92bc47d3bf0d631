"""The upgrade step from the six modes of Countdown's Play to Train, Match and Daily."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from puzzlelab.storage.values import DAMAGE

_ENDLESS = ("free", "practice")


def mode_among_three(old: str) -> str:
    return "train" if old in _ENDLESS else old if old == "daily" else "match"


def keep_matches_in_three_modes(games: dict[tuple[str, str], Any], sessions: Sequence[Any]) -> None:
    """The old mode that was on show comes first. Each other match is set aside under it."""
    shown = None
    with suppress(*DAMAGE):
        shown = sessions[-1]["countdown_match"]["mode"]
    modes = [mode for game, mode in games if game == "countdown" and mode != "daily"]
    modes.sort(key=lambda mode: (mode != shown, mode != "free"))
    matches = []
    for mode in modes:
        match = games.pop(("countdown", mode))
        if mode in _ENDLESS and ("countdown", "train") not in games:
            games["countdown", "train"] = match | {"mode": "train"}
        elif match["attempts"] or mode not in _ENDLESS:
            matches.append(_as_a_match(mode, match))
    matches.sort(key=lambda match: match["mode"] in _ENDLESS)
    for match in reversed(matches):
        under = games.get(("countdown", "match"))
        games["countdown", "match"] = match | {"mode": "match", "set_aside": under}


def _as_a_match(mode: str, match: dict[str, Any]) -> dict[str, Any]:
    """Train has room for free play or for practice. The other becomes a list of its own rounds."""
    setup = match["setup"] | {"rounds": 10 if mode == "match-10" else 5}
    if mode in _ENDLESS:
        puzzles = [attempt["round"]["puzzle"] for attempt in match["attempts"]]
        setup["source"] = setup["source"] | {"playlist": {"name": "", "puzzles": puzzles}}
    return match | {"setup": setup}
