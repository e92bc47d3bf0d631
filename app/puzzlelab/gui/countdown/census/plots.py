"""What the census and the sample show, as charts and tables."""

import math
from collections.abc import Callable

from puzzlelab.common import figures
from puzzlelab.common.charts import Axis, Chart, Series, share_readout
from puzzlelab.common.wording import ntr, tr
from puzzlelab.countdown.puzzle import ROUND_TARGETS, Tiles
from puzzlelab.countdown.rounds.game import so_many_large
from puzzlelab.countdown.search.census import LARGE_COUNTS, Census
from puzzlelab.countdown.whole_game import (
    HARDEST_TARGETS,
    SAMPLE_SIZES,
    CensusPage,
    WholeGame,
    whole_percent,
)

_AVERAGED = 25
_BANDED_FROM = 100
"""With fewer rounds, the five ranges would fill the plot."""

Table = tuple[tuple[str, ...], list[tuple[str, ...]]]
"""Headings and rows."""


def tiles_text(tiles: Tiles) -> str:
    return " ".join(map(str, tiles))


def _notice(census: Census) -> str:
    return "" if census.selections else tr("Working out the smaller groups of tiles…")


def _source(census: Census) -> str:
    tiles = tiles_text(census.large)
    if census.finished:
        return tr("Every selection, with the large tiles {tiles}", tiles=tiles)
    return tr("Some selections only, with the large tiles {tiles}", tiles=tiles)


def _percent(share: float) -> str:
    return figures.percent(share) if share else ""


def summary_table(census: Census) -> Table:
    counts = (
        map(figures.integer, census.selections_by_large),
        map(figures.integer, census.by_large),
        map(_percent, census.share_by_large),
        map(_percent, census.chance_by_large),
    )
    names = (so_many_large(large).shown() for large in LARGE_COUNTS)
    headings = tr("Tiles"), tr("Selections"), tr("Solvable"), tr("Plain share"), tr("Real draw")
    return headings, list(zip(names, *counts, strict=True))


def selections_table(game: WholeGame) -> Table:
    made = tr("Targets made, of {all:n}", all=len(ROUND_TARGETS))
    rows = [(tiles_text(tiles), figures.integer(count)) for tiles, count in game.listed]
    return (tr("Tiles"), made), list(rows)


def _by_target(game: WholeGame) -> Chart:
    census = game.census
    names = [so_many_large(large).shown() for large in LARGE_COUNTS]
    shares = {
        large: census.by_large_and_target[large] / selections
        for large, selections in enumerate(census.selections_by_large)
        if selections
    }
    every = [Series(names[n], n, ROUND_TARGETS, y.tolist(), faint=True) for n, y in shares.items()]
    middles = ROUND_TARGETS[_AVERAGED // 2 :: _AVERAGED]
    means = {n: y.reshape(-1, _AVERAGED).mean(axis=1).tolist() for n, y in shares.items()}
    averages = [Series(names[n], n, middles, y, labels=[names[n]]) for n, y in means.items()]
    # Five faint lines would be a thicket, so only the advised pick has one.
    advised = [every[game.advice.pick]] if game.advice else []
    drawn = advised + averages
    lowest = min((min(series.y) for series in drawn), default=0)
    caption = tr("Each line averages {count:n} targets at a time.", count=_AVERAGED)
    if advised:
        caption = tr(
            "Bold lines average {count:n} targets at a time; the faint one shows each target for "
            "{pick}. Click a target to open it in Solve.",
            count=_AVERAGED,
            pick=advised[0].name,
        )
    return Chart(
        Axis(tr("Target"), ROUND_TARGETS.start, ROUND_TARGETS.stop),
        Axis(tr("Selections that make it"), int(10 * lowest) / 10, 1.01, figures.round_percent),
        drawn,
        readout=share_readout(every, _target_name),
        notice=_notice(census),
        clickable=True,
        legend=False,
        title=tr("Selections that make each target"),
        caption=caption,
        source=_source(census),
    )


def _target_name(target: float) -> str:
    return tr("Target {target:n}", target=round(target))


def _settling(game: WholeGame) -> Chart:
    sizes, curves = [estimate.rounds for estimate in game.sample], []
    for large in LARGE_COUNTS if game.sample else ():
        name = so_many_large(large).shown()
        chances = [estimate.chances[large] for estimate in game.sample]
        margins = [e.margins[large] if e.rounds >= _BANDED_FROM else math.nan for e in game.sample]
        band = [(y - margin, y + margin) for y, margin in zip(chances, margins, strict=True)]
        curves.append(Series(name, large, sizes, chances, band, labels=[name]))

    def readout(rounds: float) -> list[str]:
        estimate = game.sample[sizes.index(round(rounds))]
        lines = (
            tr("{name}: {share}", name=curve.name, share=whole_percent(chance))
            for curve, chance in zip(curves, estimate.chances, strict=True)
        )
        return [ntr("After {count:n} round", "After {count:n} rounds", estimate.rounds), *lines]

    rounds = tr("Rounds drawn for each pick (shaded: 95% range)")
    return Chart(
        Axis(rounds, SAMPLE_SIZES[0], SAMPLE_SIZES[-1], log=True),
        Axis(tr("Rounds that contestants get"), 0.25, 0.8, figures.round_percent),
        curves,
        readout=readout,
        legend=False,
        title=tr("How often contestants get a round, by its large tiles"),
        caption=tr("Each line is the mean chance of the rounds drawn so far."),
        source=game.extent.shown(),
    )


def _by_large(game: WholeGame) -> Chart:
    return _settling(game) if game.for_contestants else _solvable(game.census)


def _solvable(census: Census) -> Chart:
    bars = [
        Series(name, style, LARGE_COUNTS, shares, labels=list(map(_percent, shares)))
        for name, style, shares in (
            (tr("Real draw"), 0, census.chance_by_large),
            (tr("Plain share"), 1, census.share_by_large),
        )
    ]
    return Chart(
        Axis(tr("Large tiles"), -0.5, LARGE_COUNTS[-1] + 0.5, ticks=LARGE_COUNTS),
        Axis(tr("Solvable rounds"), 0, 1.09, figures.round_percent),
        bars=bars,
        readout=share_readout(bars, lambda large: so_many_large(round(large)).shown()),
        notice=_notice(census),
        title=tr("Rounds that can be solved, by their large tiles"),
        caption=tr(
            "The plain share counts each selection once. A real draw does better: it favours "
            "selections without pairs, and those make more targets."
        ),
        source=_source(census),
    )


def _hardest(game: WholeGame) -> Chart:
    census = game.census
    targets, makers = zip(*game.hardest, strict=True)
    missing = [1 - count / census.selections for count in makers] if census.selections else []
    labels = [figures.percent(share, 2) for share in missing]

    def readout(place: float) -> list[str]:
        count = makers[round(place)]
        made = ntr("Made by {count:n} selection", "Made by {count:n} selections", count)
        return [_target_name(targets[round(place)]), made]

    def name(place: float) -> str:
        return figures.integer(targets[round(place)])

    caption = ntr(
        "The hardest target is {target:n}, which {count:n} selection can make. "
        "Click a target to open it in Solve.",
        "The hardest target is {target:n}, which {count:n} selections can make. "
        "Click a target to open it in Solve.",
        makers[0],
        target=targets[0],
    )
    places, title = range(HARDEST_TARGETS), tr("The hardest targets")
    top = 1.15 * max([0.1, *missing])
    return Chart(
        Axis(tr("Target"), -0.6, HARDEST_TARGETS - 0.4, name, ticks=places),
        Axis(tr("Selections that miss it"), 0, top, figures.round_percent),
        bars=[Series(title, 0, places[: len(missing)], missing, labels=labels)],
        readout=readout,
        notice=_notice(census),
        clickable=True,
        legend=False,
        title=title,
        caption=caption if missing else "",
        source=_source(census),
    )


CHARTS: dict[CensusPage, Callable[[WholeGame], Chart]] = {
    CensusPage.LARGE: _by_large,
    CensusPage.TARGETS: _by_target,
    CensusPage.HARDEST: _hardest,
}


def selections_caption(census: Census) -> str:
    return ntr(
        "{count:n} selection makes every target. Click any selection to open it in Solve.",
        "{count:n} selections make every target. Click any selection to open it in Solve.",
        census.perfect_selections,
    )
