"""Sampled figures, written with only the digits that their trials justify."""

import math

from puzzlelab.common import figures
from puzzlelab.common.figures import justified, round_justified
from puzzlelab.common.wording import localisation, tr
from puzzlelab.setgame.simulation.tally import Tally, against_one, chance, ratio_text

UNKNOWN = "?"
FEW_LAYOUTS = 100
"""With fewer, odds are given as the two counts themselves."""
FEW_OF_A_KIND = 10


def _ends(tally: Tally, *, as_chance: bool) -> tuple[float, float]:
    """The ends of the 95% interval, as odds or in per cent."""
    low, high = tally.interval or (0, math.inf)
    return (100 * chance(high), 100 * chance(low)) if as_chance else (low, high)


def _doubt(tally: Tally, *, as_chance: bool) -> float:
    low, high = _ends(tally, as_chance=as_chance)
    return (high - low) / 2


def _doubt_in_odds(tally: Tally) -> float:
    """Odds under 100 keep their units, or 55:1 would become 60:1 and then "1 in 61"."""
    doubt = _doubt(tally, as_chance=False)
    return min(doubt, 1) if tally.sets < 100 * tally.no_sets else doubt


def is_one_sided(tally: Tally) -> bool:
    return not tally.sets or not tally.no_sets


def _is_told_by_counts(tally: Tally) -> bool:
    rare = min(tally.sets, tally.no_sets) < FEW_OF_A_KIND and tally.layouts < 10 * FEW_LAYOUTS
    return is_one_sided(tally) or tally.layouts < FEW_LAYOUTS or rare


def sampled_odds(tally: Tally, most: int = 6) -> str:
    """'29.8:1', or where a ratio would say less than the counts do, '47:2' or '592:0'."""
    if _is_told_by_counts(tally):
        return f"{figures.integer(tally.sets)}:{figures.integer(tally.no_sets)}"
    return against_one(justified(tally.sets / tally.no_sets, _doubt_in_odds(tally), most))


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


def reading(name: str, tally: Tally, *, as_chance: bool, by_hand: bool = False) -> str:
    value = (counted if by_hand else sampled)(tally, as_chance=as_chance)
    likely = likely_range(tally, as_chance=as_chance)
    return tr("{name}: {value} (95% range: {range})", name=name, value=value, range=likely)


def row(
    name: str, size: int, tally: Tally, *, as_chance: bool, hidden: bool, by_hand: bool = False
) -> tuple[str, ...]:
    """A tally's row in a table of numbers: counts, value, 95% range and exact value."""
    if tally.exact is None:
        exact = tr("not known")
    else:
        exact = UNKNOWN if hidden else exactly(tally.exact, as_chance=as_chance)
    counts = map(figures.integer, (size, tally.sets, tally.no_sets))
    likely = likely_range(tally, as_chance=as_chance)
    value = (counted if by_hand else sampled)(tally, as_chance=as_chance)
    return name, *counts, value, likely, exact


def counted(tally: Tally, *, as_chance: bool) -> str:
    """To two figures whatever the doubt, as pupils will work it out from their own deals."""
    if is_one_sided(tally):
        return sampled(tally, as_chance=as_chance)
    if as_chance:
        return two_figures(100 * tally.no_set_share) + localisation().percent_sign
    return against_one(two_figures(tally.sets / tally.no_sets))


def two_figures(value: float) -> str:
    """A half rounds up, as at school."""
    return justified(value * (1 + 1e-12), value / 1000, 2)


def in_counts(tally: Tally, *, supersets: bool) -> str:
    counts = {"without": tally.no_sets, "layouts": tally.layouts}
    if supersets:
        return tr("{without:n} of {layouts:n} had none", **counts)
    return tr("{without:n} of {layouts:n} had no set", **counts)


def _one_in(tally: Tally, *, as_chance: bool) -> str:
    """How rare the rarer kind is. It is worked out from the headline, so that the two agree."""
    doubt, odds = _doubt(tally, as_chance=as_chance), tally.sets / tally.no_sets
    if not as_chance:
        odds = round_justified(odds, _doubt_in_odds(tally), 2)
    elif odds >= 1:  # near 100%, two figures no longer tell how rare a set is
        odds = 100 / round_justified(100 * tally.no_set_share, doubt, 2) - 1
    layouts = round(1 + max(odds, 1 / odds), 9)
    is_exact = not as_chance and 1 <= odds < 100  # so 9.5:1 is 1 in 10.5
    return figures.plain(layouts if is_exact else round_justified(layouts, layouts / 1000, 2))


def in_plain_words(tally: Tally, *, as_chance: bool = False, supersets: bool = False) -> str:
    """'1 layout in 31 has no set'."""
    if not tally.layouts:
        return tr("Not counted yet")
    if _is_told_by_counts(tally):
        return in_counts(tally, supersets=supersets)
    layouts, common = _one_in(tally, as_chance=as_chance), tally.sets >= tally.no_sets
    if supersets and common:
        return tr("1 layout in {n} has none", n=layouts)
    if supersets:
        return tr("1 layout in {n} has one", n=layouts)
    if common:
        return tr("1 layout in {layouts} has no set", layouts=layouts)
    return tr("1 layout in {layouts} has a set", layouts=layouts)
