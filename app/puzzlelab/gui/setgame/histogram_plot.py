"""Sets per layout: the sampled histogram, growing onto the exact one."""

import math

from puzzlelab.common.report import Report
from puzzlelab.gui import numbers
from puzzlelab.gui.chart import Axis, Chart, Rule, Series
from puzzlelab.gui.setgame.plots import HIDDEN, PRESS_RUN, Plot, Scene, share_axis
from puzzlelab.setgame.experiments import Histogram
from puzzlelab.setgame.facts import mean_sets
from puzzlelab.setgame.reports import histogram_report, sampled_layouts


def histogram_plot(scene: Scene) -> Plot:
    result = scene.lab.result(Histogram(scene.cards))
    sampled = sampled_layouts(result)
    exact = () if scene.hidden else scene.exact
    counts = list(range(max(len(sampled), len(exact), 2 if exact else scene.cards - 1)))
    sampled += [0] * (len(counts) - len(sampled))
    shares = [layouts / max(1, result.trials) for layouts in sampled]
    exact_shares = [layouts / sum(exact) for layouts in exact]
    labels = [numbers.percent(share, 2) if share >= 0.001 else "" for share in shares]
    bars = [
        Series(
            f"Dealt: {numbers.counted(result.trials, 'layout')}", 0, counts, shares, labels=labels
        )
    ]
    if exact:
        name = f"Exact: all {numbers.whole(sum(exact))}"
        bars.append(Series(name, 0, counts[: len(exact)], exact_shares, outline=True))

    def exact_cells(sets: int) -> tuple[str, str]:
        if sets >= len(exact):
            return (HIDDEN, HIDDEN) if scene.hidden and scene.exact else ("", "")
        return numbers.whole(exact[sets]), numbers.percent(exact_shares[sets], 4)

    def readout(x: float) -> list[str]:
        sets = round(x)
        lines = [numbers.counted(sets, "set"), f"Dealt: {numbers.whole(sampled[sets])}"]
        if sets < len(exact) and exact[sets]:
            lines.append(f"Exact: 1 layout in {numbers.figures(1 / exact_shares[sets])}")
        return lines

    mean = mean_sets(scene.cards)
    mean_text = f"{mean.numerator}/{mean.denominator} = {numbers.figures(float(mean), 4)}"
    chart = Chart(
        Axis(
            f"Sets among {scene.cards} cards (click a bar to see such a layout)",
            -0.6,
            len(counts) - 0.4,
            ticks=counts,
        ),
        share_axis("Share of layouts", bars, 0.1),
        bars=bars,
        rules=[] if scene.hidden else [Rule(f"mean {mean_text}", float(mean), 1, upright=True)],
        readout=readout,
        notice="" if result.trials else PRESS_RUN,
        clickable=True,
    )
    rows = [
        (
            numbers.counted(sets, "set"),
            numbers.whole(sampled[sets]),
            numbers.percent(shares[sets], 4),
            *exact_cells(sets),
        )
        for sets in counts
    ]
    so_far = sum(sets * share for sets, share in enumerate(shares))
    triples = numbers.counted(math.comb(scene.cards, 3), "triple")
    reading = (
        f"How many sets do {scene.cards} cards hold on average?"
        if scene.hidden
        else f"{scene.cards} cards have {triples}, each a set one time in 79, so the mean is "
        + mean_text
        + (f"; these deals average {numbers.figures(so_far, 4)}." if result.trials else ".")
    )

    def report() -> Report:
        known = {"seed": result.seed, "trials": result.trials}
        return histogram_report(scene.cards, sampled_layouts(result), **known)

    return Plot(chart, reading, ("", "Dealt", "Share", "Exact count", "Exact share"), rows, report)
