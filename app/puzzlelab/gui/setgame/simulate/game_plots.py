"""Why the odds change during a game, and how games end."""

from puzzlelab.common import figures
from puzzlelab.gui.plotting.chart import Axis, Chart, Guide, Series, share_readout
from puzzlelab.gui.setgame.simulate.plots import (
    GAMES,
    PRESS_RUN,
    Plot,
    Scene,
    share_axis,
    style,
    title,
)
from puzzlelab.setgame.facts import chance_of_no_set
from puzzlelab.setgame.reports import endings_report, turns_report
from puzzlelab.setgame.simulation.counts import GameCounts, pooled
from puzzlelab.setgame.simulation.replay import OPENING_SIZE
from puzzlelab.setgame.simulation.tally import Tally, chance, ratio_text

_ORIGINS = ("Just dealt", "Shrunk from 15")
_FEWEST_LAYOUTS = 0.02
"""Late turns are met by few games, and left out below this share of them."""


def _counts(scene: Scene) -> list[GameCounts]:
    return [GameCounts(result.counts) for result in scene.lab.results(GAMES)]


def _share(tally: Tally) -> float:
    return tally.no_sets / tally.layouts if tally.layouts else 0.0


def _share_text(tally: Tally) -> str:
    return figures.percent(_share(tally)) if tally.layouts else "no data"


def _fresh_deal_guide(scene: Scene) -> list[Guide]:
    exact = float(chance_of_no_set(OPENING_SIZE))
    return [] if scene.hidden else [Guide(f"fresh deal {figures.percent(exact)}", exact, 0)]


def turn_plot(scene: Scene) -> Plot:
    by_turn = [
        [Tally(OPENING_SIZE, *turn) for turn in counts.by_turn.sum(axis=1).tolist()]
        for counts in _counts(scene)
    ]
    curves = []
    for game, tallies in zip(GAMES, by_turn, strict=True):
        enough = max(1, _FEWEST_LAYOUTS * tallies[0].layouts)
        met = {turn: tally for turn, tally in enumerate(tallies, 1) if tally.layouts >= enough}
        band = [(chance(t.interval[1]), chance(t.interval[0])) for t in met.values() if t.interval]
        curves.append(
            Series(title(game), style(game), list(met), list(map(_share, met.values())), band)
        )
    chart = Chart(
        Axis("Turn of the game", 0.5, max([28, *curves[0].x, *curves[1].x]) + 0.5),
        share_axis("Chance of no set in 12 cards", curves, 0.1),
        curves,
        guides=_fresh_deal_guide(scene),
        readout=share_readout(curves, lambda turn: f"Turn {turn}"),
        notice="" if curves[0].x else PRESS_RUN,
    )
    rows = [
        (
            f"Turn {turn}",
            *(text for t in pair for text in (figures.integer(t.layouts), _share_text(t))),
        )
        for turn, pair in enumerate(zip(*by_turn, strict=True), 1)
        if any(tally.layouts for tally in pair)
    ]
    reading = (
        "Does the chance of no set stay the same as a game goes on?"
        if scene.hidden
        else "Only the first layout is a fresh deal: every set taken leaves behind cards that "
        "failed to make one, so the chance of no set rises."
    )
    columns = ("", "Layouts, first pick", "No set", "Layouts, random pick", "No set")
    return Plot(chart, reading, columns, rows, lambda: turns_report(scene.lab.results(GAMES)))


def origin_plot(scene: Scene) -> Plot:
    origins = [(pooled(each.origins[:2]), each.origins.shrunk) for each in _counts(scene)]
    bars = [
        Series(
            title(game),
            style(game),
            [0, 1],
            list(map(_share, tallies)),
            labels=[_share_text(each) if each.layouts else "" for each in tallies],
        )
        for game, tallies in zip(GAMES, origins, strict=True)
    ]
    chart = Chart(
        Axis("How the 12 cards arose", -0.5, 1.5, lambda x: _ORIGINS[round(x) > 0], ticks=[0, 1]),
        share_axis("Chance of no set in 12 cards", bars, 0.35),
        bars=bars,
        guides=_fresh_deal_guide(scene),
        readout=share_readout(bars, lambda x: _ORIGINS[round(x)]),
        notice="" if origins[0][0].layouts else PRESS_RUN,
    )
    rows = [
        (
            f"{origin}, {game.pick} pick",
            figures.integer(tally.sets),
            figures.integer(tally.no_sets),
            ratio_text(tally.ratio),
            _share_text(tally),
        )
        for game, tallies in zip(GAMES, origins, strict=True)
        for origin, tally in zip(_ORIGINS, tallies, strict=True)
    ]
    reading = (
        "Does it matter how the 12 cards came to be on the table?"
        if scene.hidden
        else "Twelve cards left over from 15 are mostly the same cards that had no set a moment "
        "ago, so they fail far more often than twelve with three just dealt."
    )
    columns = ("", "Sets", "NoSets", "Ratio", "No set")
    return Plot(chart, reading, columns, rows, lambda: turns_report(scene.lab.results(GAMES)))


def endings_plot(scene: Scene) -> Plot:
    endings = [counts.cards_left for counts in _counts(scene)]
    sizes = list(endings[0])[:-1]  # 21 cards always hold a set
    bars = []
    for game, left in zip(GAMES, endings, strict=True):
        shares = [left[size] / max(1, sum(left.values())) for size in sizes]
        labels = [figures.percent(share, 2) if share else "" for share in shares]
        bars.append(Series(title(game), style(game), sizes, shares, labels=labels))
    chart = Chart(
        Axis("Cards left at the end (click a bar to see such an ending)", -1.5, 19.5, ticks=sizes),
        share_axis("Share of games", bars, 0.55),
        bars=bars,
        readout=share_readout(bars, lambda size: f"{size} cards left"),
        notice="" if any(bars[0].y) else PRESS_RUN,
        clickable=True,
    )
    rows = [
        (
            f"{size} cards left",
            *(
                text
                for left, series in zip(endings, bars, strict=True)
                for text in (figures.integer(left[size]), figures.percent(series.y[index]))
            ),
        )
        for index, size in enumerate(sizes)
    ]
    reading = (
        "How many cards will be left when a game ends? Could it be three?"
        if scene.hidden
        else "Most games end with 6 or 9 cards, and none with 3: after 26 sets the last three "
        "cards are always a set."
    )
    columns = ("", "Games, first pick", "Share", "Games, random pick", "Share")
    return Plot(chart, reading, columns, rows, lambda: endings_report(scene.lab.results(GAMES)))
