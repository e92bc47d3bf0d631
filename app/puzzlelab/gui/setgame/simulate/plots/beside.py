"""What the odds are compared with: kept runs, and a class's own tallies."""

from dataclasses import replace

from puzzlelab.common.wording import tr
from puzzlelab.gui.plotting.chart import Series
from puzzlelab.gui.setgame.simulate.plots import digits
from puzzlelab.gui.setgame.simulate.plots.plot import (
    CLASS_STYLE,
    LOOKS,
    Strand,
    chance_band,
    class_tally,
)
from puzzlelab.setgame.simulation.shelf import Kept
from puzzlelab.setgame.simulation.study import Study

_LONGEST_LABEL = 14
_MOST_NAMED_TWICE = 3
"""With more kept runs, only the first curve of each is named, or the names would not fit."""


def kept_style(kept: Kept) -> int:
    return CLASS_STYLE + kept.number


def kept_strands(study: Study) -> list[Strand]:
    """The experiments of each run on show, of those that are ticked now."""
    strands, shown = [], study.shelf.shown
    for kept in shown:
        size = kept.size_beside(study.plan, study.lens.size)
        label = (
            kept.title if len(kept.title) <= _LONGEST_LABEL else f"{kept.title[:_LONGEST_LABEL]}…"
        )
        for key, result in kept.results.items():
            if key in study.plan.ticked and result.tally(size):
                name = tr("{run}: {experiment}", run=kept.title, experiment=result.experiment.title)
                look = replace(LOOKS[key], style=kept_style(kept))
                end = tr("{run}, {experiment}", run=label, experiment=look.short) if label else ""
                strands.append(Strand(look, result, size, name, end, kept=True))
                label = label if len(shown) <= _MOST_NAMED_TWICE else ""
    return strands


def class_dot(study: Study) -> list[Series]:
    """All the groups together, with their 95% range."""
    tally, as_chance = class_tally(study), study.lens.as_chance
    if digits.is_one_sided(tally) or not tally.interval:
        return []
    name, height = tr("Our class"), tally.no_set_share if as_chance else tally.sets / tally.no_sets
    band = chance_band(tally) if as_chance else tally.interval
    labels = [name, tr("(line: 95% range)")]
    return [Series(name, CLASS_STYLE, [tally.layouts], [height], [band], labels, outline=True)]
