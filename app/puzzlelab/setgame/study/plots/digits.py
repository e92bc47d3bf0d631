"""Sampled figures, written with only the digits that their trials justify."""

import math

from puzzlelab.common import figures
from puzzlelab.common.figures import justified, round_justified
from puzzlelab.common.wording import localisation, phrase, tr
from puzzlelab.setgame.simulation.tally import Tally, against_one, chance, ratio_text

UNKNOWN = "?"
FEW_LAYOUTS = 100
"""With fewer, odds are given as the two counts themselves."""


def _ends(tally: Tally, *, as_chance: bool) -> tuple[float, float]:
    """The ends of the 95% interval, as odds or in per cent."""
    low, high = tally.interval or (0, math.inf)
    return (100 * chance(high), 100 * chance(low)) if as_chance else (low, high)


def _doubt(tally: Tally, *, as_chance: bool) -> float:
    low, high = _ends(tally, as_chance=as_chance)
    return (high - low) / 2


def is_one_sided(tally: Tally) -> bool:
    return not tally.sets or not tally.no_sets


def _is_told_by_counts(tally: Tally) -> bool:
    rare = min(tally.sets, tally.no_sets) < 10 and tally.layouts < 10 * FEW_LAYOUTS
    return is_one_sided(tally) or tally.layouts < FEW_LAYOUTS or rare


def sampled_odds(tally: Tally, most: int = 6) -> str:
    """'29.8:1', or where a ratio would say less than the counts do, '47:2' or '592:0'."""
    if _is_told_by_counts(tally):
        return f"{figures.integer(tally.sets)}:{figures.integer(tally.no_sets)}"
    return against_one(justified(tally.sets / tally.no_sets, _doubt(tally, as_chance=False), most))


def sampled_chance(tally: Tally, most: int = 6) -> str:
    """The chance of no set: '3.25%'."""
    percentage = justified(100 * tally.no_set_share, _doubt(tally, as_chance=True), most)
    return percentage + localisation().percent_sign


def sampled_share(count: int, total: int, most: int = 6) -> str:
    return sampled_chance(Tally(0, total - count, count), most)


def sampled(tally: Tally, *, as_chance: bool, most: int = 6) -> str:
    return sampled_chance(tally, most) if as_chance else sampled_odds(tally, most)


def exactly(ratio: float, *, as_chance: bool) -> str:
    if math.isinf(ratio):
        return tr("always a set")
    return figures.percent(chance(ratio), 4) if as_chance else ratio_text(ratio)


def likely_range(tally: Tally, *, as_chance: bool) -> str:
    doubt, sign = (
        _doubt(tally, as_chance=as_chance),
        localisation().percent_sign if as_chance else "",
    )
    low, high = _ends(tally, as_chance=as_chance)
    if math.isinf(high):
        return tr("over {low}", low=justified(low, low / 10))
    ends = {"low": justified(low, doubt) + sign, "high": justified(high, doubt) + sign}
    if tally.approximate:
        return tr("about {low} to {high}", **ends)
    return tr("{low} to {high}", **ends)


def reading(name: str, tally: Tally, *, as_chance: bool) -> str:
    value, likely = sampled(tally, as_chance=as_chance), likely_range(tally, as_chance=as_chance)
    return tr("{name}: {value} (95% range: {range})", name=name, value=value, range=likely)


def row(name: str, size: int, tally: Tally, *, as_chance: bool, hidden: bool) -> tuple[str, ...]:
    """A tally's row in a table of numbers: counts, value, 95% range and exact value."""
    if tally.exact is None:
        exact = tr("not known")
    else:
        exact = UNKNOWN if hidden else exactly(tally.exact, as_chance=as_chance)
    counts = map(figures.integer, (size, tally.sets, tally.no_sets))
    likely = likely_range(tally, as_chance=as_chance)
    return name, *counts, sampled(tally, as_chance=as_chance), likely, exact


def in_plain_words(tally: Tally, *, supersets: bool = False) -> str:
    """'1 layout in 31 has no set'."""
    if not tally.layouts:
        return tr("Not counted yet")
    if _is_told_by_counts(tally):
        counts = {"without": tally.no_sets, "layouts": tally.layouts}
        if supersets:
            return tr("{without:n} of {layouts:n} had none", **counts)
        return tr("{without:n} of {layouts:n} had no set", **counts)
    relative = _doubt(tally, as_chance=False) * tally.no_sets / tally.sets
    odds = max(tally.sets, tally.no_sets) / min(tally.sets, tally.no_sets)
    # From the odds as they are shown, so that 20:1 never stands over 1 in 30.
    shown = round_justified(odds, odds * relative, 2)
    layouts = justified(shown + 1, odds * relative, 2)
    if supersets:
        common = tally.sets >= tally.no_sets
        said = (
            phrase("1 layout in {n} has none", n=layouts)
            if common
            else phrase("1 layout in {n} has one", n=layouts)
        )
        return said.shown()
    if tally.sets < tally.no_sets:
        return tr("1 layout in {layouts} has a set", layouts=layouts)
    return tr("1 layout in {layouts} has no set", layouts=layouts)
