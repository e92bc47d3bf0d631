"""What the census shows, as charts and sentences."""

from puzzlelab.common import figures
from puzzlelab.common.errors import listed
from puzzlelab.countdown.puzzle import ROUND_TARGETS
from puzzlelab.countdown.search.census import LARGE_COUNTS, Census
from puzzlelab.gui.plotting.chart import Axis, Chart, Series, share_readout

HARDEST = 14
_AVERAGED = 25
_TARGET_AXIS = "Target (click one to open it in Solve)"


def _notice(census: Census) -> str:
    return "" if census.selections else "Working out the smaller groups of tiles…"


def _percent(share: float) -> str:
    return figures.percent(share) if share else ""


def advice(census: Census) -> str:
    chances = census.chance_by_large
    best, second, *_, worst = sorted(LARGE_COUNTS, key=lambda large: -chances[large])
    others = (f"{_percent(chances[large])} with {large}" for large in (second, worst))
    return (
        f"Pick {best} large: {_percent(chances[best])} of such draws can be solved exactly, "
        f"against {listed(others)}."
    )


def summary_rows(census: Census) -> list[tuple[str, ...]]:
    counts = (
        census.selections_by_large,
        census.by_large,
        census.share_by_large,
        census.chance_by_large,
    )
    return [
        (
            f"{large} large",
            figures.integer(selections),
            figures.integer(solvable),
            _percent(share),
            _percent(chance),
        )
        for large, selections, solvable, share, chance in zip(LARGE_COUNTS, *counts, strict=True)
    ]


def _by_target(census: Census) -> tuple[Chart, str]:
    shares = {
        large: census.by_large_and_target[large] / selections
        for large, selections in enumerate(census.selections_by_large)
        if selections
    }
    middles = ROUND_TARGETS[_AVERAGED // 2 :: _AVERAGED]
    every = [
        Series(f"{large} large", large, ROUND_TARGETS, y.tolist(), faint=True)
        for large, y in shares.items()
    ]
    averages = [
        Series(f"{large} large", large, middles, y.reshape(-1, _AVERAGED).mean(axis=1).tolist())
        for large, y in shares.items()
    ]
    lowest = min((y.min() for y in shares.values()), default=0)
    chart = Chart(
        Axis(_TARGET_AXIS, ROUND_TARGETS.start, ROUND_TARGETS.stop),
        Axis("Selections that make it", int(10 * lowest) / 10, 1.02, figures.round_percent),
        every + averages,
        readout=share_readout(every, lambda target: f"Target {target}"),
        notice=_notice(census),
        clickable=True,
    )
    perfect = figures.counted(census.perfect_selections, "selection")
    return chart, (
        f"Higher targets are harder{f', yet {perfect} make every one' * census.finished}. "
        f"Faint lines show each target, and bold ones the average of {_AVERAGED} targets."
    )


def _by_large(census: Census) -> tuple[Chart, str]:
    bars = [
        Series(name, style, LARGE_COUNTS, shares, labels=list(map(_percent, shares)))
        for name, style, shares in (
            ("A real draw", 0, census.chance_by_large),
            ("Each selection counted once", 1, census.share_by_large),
        )
    ]
    chart = Chart(
        Axis("Large tiles", -0.5, LARGE_COUNTS[-1] + 0.5, ticks=LARGE_COUNTS),
        Axis("Rounds that can be solved", 0, 1.09, figures.round_percent),
        bars=bars,
        readout=share_readout(bars, lambda large: f"{large} large"),
        notice=_notice(census),
    )
    return chart, (
        "A real draw does better than the plain count: it favours selections without pairs, and "
        "those make more targets."
    )


def _hardest(census: Census) -> tuple[Chart, str]:
    targets, makers = zip(*census.hardest_targets(HARDEST), strict=True)
    missing = [1 - count / census.selections for count in makers] if census.selections else []
    labels = [figures.percent(share, 2) for share in missing]

    def readout(place: float) -> list[str]:
        made_by = figures.counted(makers[round(place)], "selection")
        return [f"Target {targets[round(place)]}", f"Made by {made_by}"]

    places = range(HARDEST)
    chart = Chart(
        Axis(_TARGET_AXIS, -0.6, HARDEST - 0.4, lambda x: str(targets[round(x)]), ticks=places),
        Axis("Selections that miss it", 0, 1.15 * max([0.1, *missing]), figures.round_percent),
        bars=[Series("The hardest targets", 0, places[: len(missing)], missing, labels=labels)],
        readout=readout,
        notice=_notice(census),
        clickable=True,
    )
    only = figures.counted(makers[0], "selection")
    return chart, f"The hardest target is {targets[0]}, which {only} can make." * bool(missing)


PLOTS = {
    "targets": ("By target", _by_target),
    "large": ("By large tiles", _by_large),
    "hardest": ("Hardest targets", _hardest),
}
