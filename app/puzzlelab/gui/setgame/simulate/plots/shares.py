"""What the three plots about games are made of: shares, for each game that is ticked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from puzzlelab.common import figures
from puzzlelab.common.report import Report
from puzzlelab.common.wording import tr
from puzzlelab.gui.plotting.chart import Chart, Series
from puzzlelab.gui.setgame.simulate.plots.digits import sampled_share
from puzzlelab.gui.setgame.simulate.plots.plot import (
    PRESS_RUN,
    Numbers,
    PlotPage,
    Strand,
    answers,
    source,
    strands,
)
from puzzlelab.setgame.simulation.counts import GameCounts
from puzzlelab.setgame.simulation.runs import Results
from puzzlelab.setgame.simulation.study import Study

Parts = Mapping[int, tuple[int, int]]
"""For each place along the x axis: a count, and the whole of which it is a share."""


@dataclass(frozen=True)
class Shares:
    study: Study
    games: Sequence[tuple[Strand, Parts]]
    place_name: Callable[[int], str]

    @classmethod
    def of(
        cls, study: Study, parts: Callable[[GameCounts], Parts], place_name: Callable[[int], str]
    ) -> "Shares":
        games = [
            (
                game,
                {
                    x: part
                    for x, part in parts(
                        GameCounts(game.result.counts, game.result.variant)
                    ).items()
                    if part[1]
                },
            )
            for game in strands(study)
        ]
        return cls(study, games, place_name)

    def bars(self) -> list[Series]:
        return [
            Series(
                game.name,
                game.look.style,
                list(parts),
                [count / whole for count, whole in parts.values()],
                labels=[sampled_share(*part, 2) if part[0] else "" for part in parts.values()],
            )
            for game, parts in self.games
        ]

    def readout(self, x: float) -> list[str]:
        shares = (
            tr("{name}: {value}", name=game.name, value=sampled_share(*parts[round(x)]))
            for game, parts in self.games
            if round(x) in parts
        )
        return [self.place_name(round(x)), *shares]

    def numbers(self, headings: Sequence[str], *, zeros: bool) -> Numbers:
        rows = [
            (
                self.place_name(x),
                game.name,
                *map(figures.integer, (whole, count)),
                sampled_share(count, whole),
            )
            for game, parts in self.games
            for x, (count, whole) in parts.items()
            if count or zeros
        ]
        place, *counts = headings
        return Numbers((place, tr("Experiment"), *counts), rows)

    def tells(self) -> bool:
        """Whether the caption may give the answer."""
        return not self.study.lens.hide_answers and any(parts for _, parts in self.games)

    def plot(
        self, chart: Chart, numbers: Callable[[], Numbers], report: Callable[[int, Results], Report]
    ) -> PlotPage:
        study, results = self.study, self.study.results
        notice = "" if any(parts for _, parts in self.games) else PRESS_RUN.shown()
        if not self.games:
            notice = tr("Tick a game under What if…")
        chart = replace(chart, readout=self.readout, notice=notice, source=source(study))
        return PlotPage(answers(study), chart, numbers, lambda: report(study.run.seed, results))
