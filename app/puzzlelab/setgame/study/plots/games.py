"""Why the odds change during a game, and how games end."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from puzzlelab.common import figures
from puzzlelab.common.charts import Axis, Chart, ReferenceLine, Series
from puzzlelab.common.report import DataReport
from puzzlelab.common.wording import Phrase, nphrase, ntr, phrase, tr
from puzzlelab.setgame.reports import endings_report, turns_report
from puzzlelab.setgame.simulation.counts import GameCounts, pooled, turns_of_every_game
from puzzlelab.setgame.simulation.exact import known_chance_of_no_set
from puzzlelab.setgame.simulation.runs import Results
from puzzlelab.setgame.simulation.tally import Tally
from puzzlelab.setgame.study.plots.digits import sampled_share
from puzzlelab.setgame.study.plots.page import (
    PRESS_RUN,
    TURN_ON_A_GAME,
    UP_IS_FEWER_SETS,
    NumberTable,
    PlotPage,
    PlottedResult,
    answers,
    caption,
    chance_band,
    chance_title,
    plotted_results,
    share_axis,
    source,
)
from puzzlelab.setgame.study.study import Study
from puzzlelab.setgame.variants import EXTRA_CARDS, USUAL, Variant

Parts = Mapping[int, tuple[int, int]]
"""For each place along the x axis: a count, and the whole of which it is a share."""


@dataclass(frozen=True)
class GameShares:
    """Shares along an axis, such as turns or endings, for each game that is ticked."""

    study: Study
    games: Sequence[tuple[PlottedResult, Parts]]
    place_name: Callable[[int], str]

    @classmethod
    def of(
        cls, study: Study, parts: Callable[[GameCounts], Parts], place_name: Callable[[int], str]
    ) -> "GameShares":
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
            for game in plotted_results(study)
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

    def numbers(self, headings: Sequence[str], *, zeros: bool) -> NumberTable:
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
        return NumberTable((place, tr("Experiment"), *counts), rows)

    def tells(self) -> bool:
        """Whether the caption may give the answer."""
        return not self.study.options.hide_answers and any(parts for _, parts in self.games)

    def plot(
        self,
        chart: Chart,
        numbers: Callable[[], NumberTable],
        report: Callable[[int, Results], DataReport],
    ) -> PlotPage:
        study, results = self.study, self.study.results
        notice = "" if any(parts for _, parts in self.games) else PRESS_RUN.shown()
        if not self.games:
            notice = TURN_ON_A_GAME.shown()
        chart = replace(chart, readout=self.readout, notice=notice, source=source(study))
        return PlotPage(answers(study), chart, numbers, lambda: report(study.run.seed, results))


def _no_sets(tallies: Sequence[Tally], first: int) -> Parts:
    return {x: (tally.no_sets, tally.layouts) for x, tally in enumerate(tallies, first)}


def _no_set_numbers(shares: GameShares, place: str) -> Callable[[], NumberTable]:
    headings = (
        place,
        tr("Layouts of {cards}", cards=shares.study.layout_size),
        tr("With no set"),
        tr("Chance of no set"),
    )
    return lambda: shares.numbers(headings, zeros=True)


def _fresh_deal_guide(study: Study) -> list[ReferenceLine]:
    exact = known_chance_of_no_set(study.layout_size, study.plan.variant)
    if exact is None or study.options.hide_answers or "opening" not in study.plan.ticked:
        return []
    return [
        ReferenceLine(
            tr("Fresh deal {value}", value=figures.percent(float(exact), 2)), float(exact), 0
        )
    ]


def _caption(shares: GameShares, asked: Phrase, told: Phrase, way_up: Phrase | None) -> str:
    return caption(shares.study, told if shares.tells() else asked, way_up)


def turn_plot(study: Study) -> PlotPage:
    """The chance of no set at each turn, up to the last that every game reaches."""
    variant = study.plan.variant
    last = turns_of_every_game(variant)
    shares = GameShares.of(
        study,
        lambda counts: _no_sets(list(map(pooled, counts.turns[:last])), 1),
        lambda turn: tr("Turn {turn}", turn=turn),
    )
    curves = [
        replace(bars, band=list(map(_band, parts.values())), labels=[bars.name] if parts else ())
        for bars, (_, parts) in zip(shares.bars(), shares.games, strict=True)
    ]
    x_name = tr("Turn (every game reaches {last})", last=last)
    chart = Chart(
        Axis(x_name, 0.5, max(2, last), ticks=range(1, last + 1)),
        share_axis(chance_title(variant), curves, 0.1),
        curves,
        guides=_fresh_deal_guide(study),
        legend=False,
        title=tr("How often do {cards} cards hold no set, turn by turn?", cards=variant.table),
        caption=_caption(
            shares,
            phrase("Does the chance of no set stay the same as a game goes on?"),
            phrase(
                "Only turn 1 is a fresh deal. After it, the table has cards that were left over."
            ),
            UP_IS_FEWER_SETS,
        ),
    )
    return shares.plot(chart, _no_set_numbers(shares, tr("Turn")), turns_report)


def _band(part: tuple[int, int]) -> tuple[float, float]:
    no_sets, layouts = part
    return chance_band(Tally(0, layouts - no_sets, no_sets))


def _origins(variant: Variant) -> tuple[str, str, str]:
    """In SuperSet the table grows by three and shrinks by four, so the numbers vary."""
    if variant.is_superset:
        return tr("Opening deal"), tr("Some new"), tr("All left over")
    table, new = variant.table, variant.set_size
    refilled = tr("{left} left + {new} new", left=table - new, new=new)
    shrunk = tr("{cards} left from {more}", cards=table, more=table + EXTRA_CARDS)
    return tr("Opening deal"), refilled, shrunk


def origin_plot(study: Study) -> PlotPage:
    variant, origins = study.plan.variant, _origins(study.plan.variant)
    cards = variant.table

    def name(place: float) -> str:
        return origins[round(place)] if 0 <= round(place) < len(origins) else ""

    shares = GameShares.of(study, lambda counts: _no_sets(counts.origins, 0), name)
    bars, x_name = shares.bars(), tr("How the {cards} cards got there", cards=cards)
    chart = Chart(
        Axis(x_name, -0.5, len(origins) - 0.5, name, ticks=range(len(origins))),
        share_axis(chance_title(variant), bars, 0.35),
        bars=bars,
        title=tr("Which {cards} cards most often hold no set?", cards=cards),
        caption=_caption(
            shares,
            phrase("Does it matter how the {cards} cards came to be on the table?", cards=cards),
            phrase(
                "With no new cards, most of the {cards} are ones that had no set a moment ago.",
                cards=cards,
            ),
            UP_IS_FEWER_SETS,
        ),
    )
    return shares.plot(chart, _no_set_numbers(shares, x_name), turns_report)


def _about_endings(variant: Variant, bars: Sequence[Series]) -> Phrase:
    if variant == USUAL:
        return phrase(
            "Most games end with 6 or 9 cards, and none with 3: after 26 sets the last three "
            "cards are always a set."
        )
    _, cards = max(
        (pair for each in bars for pair in zip(each.y, each.x, strict=True)), default=(0, 0)
    )
    return nphrase(
        "The commonest ending leaves {count} card.",
        "The commonest ending leaves {count} cards.",
        round(cards),
    )


def endings_plot(study: Study) -> PlotPage:
    variant = study.plan.variant
    step = variant.set_size
    sizes = range(len(variant.deck) % step, variant.set_free_bound + 1, step)
    shares = GameShares.of(
        study,
        lambda counts: {size: (counts.cards_left[size], counts.games) for size in sizes},
        lambda size: ntr("{count} card left", "{count} cards left", size),
    )
    bars = shares.bars()
    chart = Chart(
        Axis(
            tr("Cards left (click a bar to see them)"),
            sizes[0] - step / 2,
            sizes[-1] + step / 2,
            ticks=sizes,
        ),
        share_axis(tr("Share of games"), bars, 0.55),
        bars=bars,
        clickable=True,
        title=tr("How many cards are left when a game ends?"),
        caption=_caption(
            shares,
            phrase("How many cards will be left when a game ends? Could it be three?"),
            _about_endings(variant, bars),
            None,
        ),
    )
    headings = (tr("Ending"), tr("Games played"), tr("Ended so"), tr("Share"))
    return shares.plot(chart, lambda: shares.numbers(headings, zeros=False), endings_report)
