"""Sets per layout: the sampled histogram, growing onto the exact one."""

import math

from puzzlelab.common import figures
from puzzlelab.common.report import Report
from puzzlelab.gui.plotting.chart import Axis, Chart, Guide, Series
from puzzlelab.gui.setgame.simulate.plots import HIDDEN, PRESS_RUN, Plot, Scene, share_axis
from puzzlelab.setgame.facts import mean_sets
from puzzlelab.setgame.reports import histogram_report, sampled_layouts
from puzzlelab.setgame.simulation.experiments import Histogram


def histogram_plot(scene: Scene) -> Plot:
    result = scene.lab.result(Histogram(scene.cards))
    sampled = sampled_layouts(result)
    exact = () if scene.hidden else scene.exact
    counts = list(range(max(len(sampled), len(exact), 2 if exact else scene.cards - 1)))
    sampled += [0] * (len(counts) - len(sampled))
    shares = [layouts / max(1, result.trials) for layouts in sampled]
    exact_shares = [layouts / sum(exact) for layouts in exact]
    labels = [figures.percent(share, 2) if share >= 0.001 else "" for share in shares]
    bars = [
        Series(
            f"Dealt: {figures.counted(result.trials, 'layout')}", 0, counts, shares, labels=labels
        )
    ]
    if exact:
        name = f"Exact: all {figures.integer(sum(exact))}"
        bars.append(Series(name, 0, counts[: len(exact)], exact_shares, outline=True))

    def exact_cells(sets: int) -> tuple[str, str]:
        if sets >= len(exact):
            return (HIDDEN, HIDDEN) if scene.hidden and scene.exact else ("", "")
        return figures.integer(exact[sets]), figures.percent(exact_shares[sets], 4)

    def readout(x: float) -> list[str]:
        sets = round(x)
        lines = [figures.counted(sets, "set"), f"Dealt: {figures.integer(sampled[sets])}"]
        if sets < len(exact) and exact[sets]:
            lines.append(f"Exact: 1 layout in {figures.significant(1 / exact_shares[sets])}")
        return lines

    mean = mean_sets(scene.cards)
    mean_text = f"{mean.numerator}/{mean.denominator} = {figures.significant(float(mean), 4)}"
    chart = Chart(
        Axis(
            f"Sets among {scene.cards} cards (click a bar to see such a layout)",
            -0.6,
            len(counts) - 0.4,
            ticks=counts,
        ),
        share_axis("Share of layouts", bars, 0.1),
        bars=bars,
        guides=[] if scene.hidden else [Guide(f"mean {mean_text}", float(mean), 1, upright=True)],
        readout=readout,
        notice="" if result.trials else PRESS_RUN,
        clickable=True,
    )
    rows = [
        (
            figures.counted(sets, "set"),
            figures.integer(sampled[sets]),
            figures.percent(shares[sets], 4),
            *exact_cells(sets),
        )
        for sets in counts
    ]
    so_far = sum(sets * share for sets, share in enumerate(shares))
    triples = figures.counted(math.comb(scene.cards, 3), "triple")
    reading = (
        f"How many sets do {scene.cards} cards hold on average?"
        if scene.hidden
        else f"{scene.cards} cards have {triples}, each a set one time in 79, so the mean is "
        + mean_text
        + (f"; these deals average {figures.significant(so_far, 4)}." if result.trials else ".")
    )

    def report() -> Report:
        known = {"seed": result.seed, "trials": result.trials}
        return histogram_report(scene.cards, sampled_layouts(result), **known)

    return Plot(chart, reading, ("", "Dealt", "Share", "Exact count", "Exact share"), rows, report)
