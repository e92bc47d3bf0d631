"""Estimates written out, with only the digits that the trials justify."""

from puzzlelab.common import figures
from puzzlelab.common.wording import tr, voice
from puzzlelab.setgame.lesson.estimate import Estimate, places_justified


def _written(value: float, margin: float, most_places: int) -> str:
    places = places_justified(margin, most_places)
    return figures.decimal(round(value, places), max(0, places))


def mean(estimate: Estimate) -> str:
    """'0.67'."""
    return _written(estimate.value, estimate.margin, 2)


def percent(chance: Estimate) -> str:
    """'3.2%', '30%': two figures are all that a class needs."""
    most_places = 1 if chance.value < 0.1 else 0
    return _written(100 * chance.value, 100 * chance.margin, most_places) + voice().percent_sign


def one_in(chance: Estimate) -> str:
    """'1 in 31'."""
    return tr("1 in {count}", count=_written(1 / chance.value, chance.margin / chance.value**2, 0))


def out_of(whole: int, chance: Estimate) -> int:
    """How many in every hundred or thousand."""
    return round(round(whole * chance.value, places_justified(whole * chance.margin, 0)))
