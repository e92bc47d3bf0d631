"""The numbers behind the main plot: every size that each experiment has met."""

from collections.abc import Sequence

from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.simulate.plots import digits
from puzzlelab.gui.setgame.simulate.plots.plot import Numbers, Strand, class_tally, tally_numbers
from puzzlelab.setgame.simulation.study import Study


def odds_numbers(study: Study, kept: Sequence[Strand]) -> Numbers:
    as_chance = study.lens.as_chance

    named = [
        (result.experiment.title.shown(), tally.size, tally)
        for result in study.run.results(study.plan.experiments)
        for tally in result.tallies
    ]
    named.append((tr("Our class"), study.lens.size, class_tally(study)))
    named += [(s.name, s.size, tally) for s in kept if (tally := s.result.tally(s.size))]
    rows = [
        digits.row(name, size, tally, as_chance=as_chance, hidden=study.lens.hide_answers)
        for name, size, tally in named
        if tally.layouts
    ]
    return tally_numbers(rows, as_chance=as_chance)
