"""Why the odds change during a game, and how games end."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from puzzlelab.common import figures
from puzzlelab.common.report import Report
from puzzlelab.common.wording import Phrase, ntr, phrase, tr
from puzzlelab.gui.plotting.chart import Axis, Chart, Guide, Series
from puzzlelab.gui.setgame.simulate.plots.digits import sampled_share
from puzzlelab.gui.setgame.simulate.plots.plot import (
    PRESS_RUN,
    UP_IS_FEWER_SETS,
    Numbers,
    Plot,
    Strand,
    answers,
    chance_band,
    sentences,
    share_axis,
    source,
    strands,
)
from puzzlelab.setgame.facts import LARGEST_SET_FREE, chance_of_no_set
from puzzlelab.setgame.reports import endings_report, turns_report
from puzzlelab.setgame.simulation.counts import TURNS_OF_EVERY_GAME, GameCounts, pooled
from puzzlelab.setgame.simulation.replay import OPENING_SIZE
from puzzlelab.setgame.simulation.runs import Results
from puzzlelab.setgame.simulation.study import Study
from puzzlelab.setgame.simulation.tally import Tally

_ORIGINS = (phrase("Opening deal"), phrase("9 left + 3 new"), phrase("12 left from 15"))

Parts = Mapping[int, tuple[int, int]]
"""For each place along the x axis: a count, and the whole of which it is a share."""


@dataclass(frozen=True)
class _Shares:
    """What all three plots are made of: for each game that is ticked, a share at each place."""

    study: Study
    games: Sequence[tuple[Strand, Parts]]
    place_name: Callable[[int], str]

    @classmethod
    def of(
        cls, study: Study, parts: Callable[[GameCounts], Parts], place_name: Callable[[int], str]
    ) -> "_Shares":
        games = [
            (
                game,
                {x: part for x, part in parts(GameCounts(game.result.counts)).items() if part[1]},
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
    ) -> Plot:
        study, results = self.study, self.study.results
        notice = "" if any(parts for _, parts in self.games) else PRESS_RUN.shown()
        if not self.games:
            notice = tr("Tick a game under What if…")
        chart = replace(chart, readout=self.readout, notice=notice, source=source(study))
        return Plot(answers(study), chart, numbers, lambda: report(study.run.seed, results))


def _no_sets(tallies: Sequence[Tally], first: int) -> Parts:
    return {x: (tally.no_sets, tally.layouts) for x, tally in enumerate(tallies, first)}


def _no_set_numbers(shares: _Shares, place: str) -> Callable[[], Numbers]:
    headings = (place, tr("Layouts of 12"), tr("With no set"), tr("Chance of no set"))
    return lambda: shares.numbers(headings, zeros=True)


def _fresh_deal_guide(study: Study) -> list[Guide]:
    if study.lens.hide_answers or "opening" not in study.plan.ticked:
        return []
    exact = float(chance_of_no_set(OPENING_SIZE))
    return [Guide(tr("Fresh deal {value}", value=figures.percent(exact, 2)), exact, 0)]


def _caption(shares: _Shares, asked: Phrase, told: Phrase, way_up: Phrase | None) -> str:
    return sentences(told if shares.tells() else asked, way_up)


def turn_plot(study: Study) -> Plot:
    """It ends at the last turn that every game reaches. Only unlucky games go further."""
    shares = _Shares.of(
        study,
        lambda counts: _no_sets(list(map(pooled, counts.turns[:TURNS_OF_EVERY_GAME])), 1),
        lambda turn: tr("Turn {turn}", turn=turn),
    )
    curves = [
        replace(bars, band=list(map(_band, parts.values())), labels=[bars.name] if parts else ())
        for bars, (_, parts) in zip(shares.bars(), shares.games, strict=True)
    ]
    x_name = tr("Turn (every game reaches 23)")
    chart = Chart(
        Axis(x_name, 0.5, TURNS_OF_EVERY_GAME, ticks=range(1, TURNS_OF_EVERY_GAME + 1, 2)),
        share_axis(tr("Chance of no set"), curves, 0.1),
        curves,
        guides=_fresh_deal_guide(study),
        legend=False,
        title=tr("How often do 12 cards hold no set, turn by turn?"),
        caption=_caption(
            shares,
            phrase("Does the chance of no set stay the same as a game goes on?"),
            phrase(
                "Only turn 1 is a fresh deal. After it, most cards are ones that were left over."
            ),
            UP_IS_FEWER_SETS,
        ),
    )
    return shares.plot(chart, _no_set_numbers(shares, tr("Turn")), turns_report)


def _band(part: tuple[int, int]) -> tuple[float, float]:
    no_sets, layouts = part
    return chance_band(Tally(OPENING_SIZE, layouts - no_sets, no_sets))


def origin_plot(study: Study) -> Plot:
    def name(place: float) -> str:
        return _ORIGINS[round(place)].shown() if 0 <= round(place) < len(_ORIGINS) else ""

    shares = _Shares.of(study, lambda counts: _no_sets(counts.origins, 0), name)
    bars, x_name = shares.bars(), tr("How the 12 cards got there")
    chart = Chart(
        Axis(x_name, -0.5, len(_ORIGINS) - 0.5, name, ticks=range(len(_ORIGINS))),
        share_axis(tr("Chance of no set"), bars, 0.35),
        bars=bars,
        title=tr("Which 12 cards most often hold no set?"),
        caption=_caption(
            shares,
            phrase("Does it matter how the 12 cards came to be on the table?"),
            phrase("The 12 left from 15 are mostly cards that had no set a moment ago."),
            UP_IS_FEWER_SETS,
        ),
    )
    return shares.plot(chart, _no_set_numbers(shares, x_name), turns_report)


def endings_plot(study: Study) -> Plot:
    sizes = range(0, LARGEST_SET_FREE + 1, 3)
    shares = _Shares.of(
        study,
        lambda counts: {size: (counts.cards_left[size], counts.games) for size in sizes},
        lambda size: ntr("{count} card left", "{count} cards left", size),
    )
    bars = shares.bars()
    chart = Chart(
        Axis(tr("Cards left (click a bar to see them)"), -1.5, sizes[-1] + 1.5, ticks=sizes),
        share_axis(tr("Share of games"), bars, 0.55),
        bars=bars,
        clickable=True,
        title=tr("How many cards are left when a game ends?"),
        caption=_caption(
            shares,
            phrase("How many cards will be left when a game ends? Could it be three?"),
            phrase(
                "Most games end with 6 or 9 cards, and none with 3: after 26 sets the last three "
                "cards are always a set."
            ),
            None,
        ),
    )
    headings = (tr("Ending"), tr("Games played"), tr("Ended so"), tr("Share"))
    return shares.plot(chart, lambda: shares.numbers(headings, zeros=False), endings_report)
