"""The numbers behind the main plot: every size that each experiment has met."""

from collections.abc import Sequence

from puzzlelab.common import figures
from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.simulate.plots import digits
from puzzlelab.gui.setgame.simulate.plots.plot import UNKNOWN, Numbers, Strand, class_tally
from puzzlelab.setgame.simulation.study import Study
from puzzlelab.setgame.simulation.tally import Tally


def odds_numbers(study: Study, kept: Sequence[Strand]) -> Numbers:
    as_chance = study.lens.as_chance

    def exact(tally: Tally) -> str:
        if tally.exact is None:
            return tr("not known")
        hidden = study.lens.hide_answers
        return UNKNOWN if hidden else digits.exactly(tally.exact, as_chance=as_chance)

    named = [
        (result.experiment.title.shown(), tally.size, tally)
        for result in study.run.results(study.plan.experiments)
        for tally in result.tallies
    ]
    named.append((tr("Our class"), study.lens.size, class_tally(study)))
    named += [(s.name, s.size, tally) for s in kept if (tally := s.result.tally(s.size))]
    rows = [
        (
            name,
            *map(figures.integer, (size, tally.sets, tally.no_sets)),
            digits.sampled(tally, as_chance=as_chance),
            digits.likely_range(tally, as_chance=as_chance),
            exact(tally),
        )
        for name, size, tally in named
        if tally.layouts
    ]
    columns = (tr("Experiment"), tr("Cards"), tr("With a set"), tr("With no set"))
    measure = tr("Chance of no set") if as_chance else tr("Set:NoSet")
    return Numbers((*columns, measure, tr("95% range"), tr("Exactly")), rows)
