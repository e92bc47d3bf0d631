"""The Whole game view: every selection against every target, counted afresh."""

from contextlib import suppress
from functools import partial
from typing import ClassVar

from puzzlelab.common import figures
from puzzlelab.common.errors import InputError
from puzzlelab.countdown.notation import parse_numbers
from puzzlelab.countdown.puzzle import LARGE_TILES, ROUND_TARGETS, Tiles
from puzzlelab.countdown.reports import census_report
from puzzlelab.countdown.search.census import LARGE_COUNTS, Census, check_large, take_census
from puzzlelab.gui import export
from puzzlelab.gui.countdown.census.plots import HARDEST, PLOTS, advice, summary_rows
from puzzlelab.gui.plotting.figure import Figure
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.controls import (
    Problem,
    Progress,
    Switch,
    Text,
    button,
    choice,
    column,
    field,
    heading,
    menu_button,
    panel,
    row,
)
from puzzlelab.gui.widgets.tables import TextTable
from puzzlelab.gui.widgets.theme import MARGIN, SMALL, sized

SPECIAL_TILES = (12, 37, 62, 87)
_LISTED = 30


def _parse_large(text: str) -> Tiles:
    return check_large(parse_numbers(text))


def _text(tiles: Tiles) -> str:
    return " ".join(map(str, tiles))


class CensusView(View):
    keys: ClassVar = {"Enter": "On a selection or a target: open it in Solve"}

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.large = field("Large tiles", _text(LARGE_TILES))
        presets = {
            f"{name}: {_text(tiles)}": partial(self.paste, _text(tiles))
            for name, tiles in (("Usual", LARGE_TILES), ("Special", SPECIAL_TILES))
        }
        self.count_button = button("Count", self._count_or_stop, "primary")
        self.count_button.setMinimumWidth(76)
        self.problem, self.progress, self.status = Problem(), Progress(), Text(role="muted")
        self.advice = Text()
        sized(self.advice, 1.15)
        self.advice.reserve_lines(3)
        self.summary = TextTable("Chances by number of large tiles", len(LARGE_COUNTS))
        self.ends = Switch("Selections to list", {"worst": "Worst", "best": "Best"})
        self.among = choice(
            "Among", {"any": "Any number large", **{str(n): f"{n} large" for n in LARGE_COUNTS}}
        )
        self.selections = TextTable("Selections")
        self.plot_choice = Switch("Plot", {key: name for key, (name, _) in PLOTS.items()})
        self.reading, self.figure = Text().reserve_lines(2), Figure("Plot")
        self.counting = Job(self, self._counted)
        self.census = Census.empty(LARGE_TILES)
        self._listed: list[Tiles] = []

        rule = "Six tiles are drawn, 0 to 4 of them large, and the target is from 100 to 999."
        left = column(
            column(
                heading("How many large tiles should I pick?"),
                Text(rule, "muted", wrap=True),
                spacing=SMALL,
            ),
            row(
                Text("Large tiles", "muted"),
                (self.large, 1),
                menu_button("Presets", presets),
                self.count_button,
            ),
            self.problem,
            column(self.progress, self.status, spacing=SMALL),
            (
                panel(
                    row(self.ends, self.among, None),
                    (self.selections, 1),
                    Text("Click a selection to open it in Solve.", "muted"),
                ),
                1,
            ),
        )
        right = column(
            (panel(row(self.plot_choice, None), self.reading, (self.figure, 1)), 1),
            panel(self.summary),
        )
        left.insertWidget(4, self.advice)
        self.arrange(row((left, 2), (right, 3), spacing=MARGIN), self.count_button)

        settings.keep_text("large", self.large, _parse_large)
        for key, chooser in (
            ("plot", self.plot_choice),
            ("ends", self.ends),
            ("among", self.among),
        ):
            settings.keep_choice(key, chooser)
            chooser.currentIndexChanged.connect(self._refresh)
        self.large.returnPressed.connect(self.count)
        self.selections.row_chosen.connect(self._open_selection)
        self.figure.activated.connect(self._open_target)
        self.counting.ended.connect(self._refresh)
        self.count()

    def count(self) -> None:
        with suppress(InputError):
            large = self.problem.read(self.large, _parse_large)
            self.problem.dismiss()
            self.counting.start(take_census(large))
            self._counted(Census.empty(large))

    def _count_or_stop(self) -> None:
        if self.counting.running:
            self.stop()
        else:
            self.count()

    def _counted(self, census: Census) -> None:
        if census is not self.census:
            self.census = census
            self._refresh()

    def _refresh(self) -> None:
        census, running = self.census, self.counting.running
        self.count_button.setText("Stop" if running else "Count")
        self.progress.set_share(census.selections / census.total)
        rounds = figures.integer(census.selections * len(ROUND_TARGETS))
        self.status.setText(f"{figures.counted(census.selections, 'selection')} · {rounds} rounds")
        self.advice.setText(
            advice(census)
            if census.finished
            else "Counting…"
            if running
            else "Stopped: these figures are partial."
        )
        self.summary.show_rows(
            ("Large tiles", "Selections", "Solvable rounds", "Plain share", "Real draw"),
            summary_rows(census),
        )
        chart, reading = PLOTS[self.plot_choice.currentData()][1](census)
        self.figure.show_chart(chart)
        self.reading.setText(reading)

        among = self.among.currentData()
        ranking = census.ranking(None if among == "any" else int(among))
        listed = (ranking if self.ends.currentData() == "worst" else ranking[::-1])[
            :_LISTED
        ].tolist()
        self._listed = [census.tiles(selection) for selection in listed]
        rows = [
            (_text(tiles), figures.integer(census.reached[n]))
            for tiles, n in zip(self._listed, listed, strict=True)
        ]
        self.selections.show_rows(("Tiles", f"Targets made, of {len(ROUND_TARGETS)}"), rows)

    def _open_selection(self, line: int) -> None:
        self.handed_over.emit("countdown/solve", self._listed[line])

    def _open_target(self, x: float) -> None:
        hardest = self.plot_choice.currentData() == "hardest"
        target = self.census.hardest_targets(HARDEST)[round(x)][0] if hardest else round(x)
        self.handed_over.emit("countdown/solve", target)

    def stop(self) -> None:
        self.counting.stop()

    def paste(self, text: str) -> None:
        self.large.setText(" ".join(text.split()))
        self.count()

    def as_text(self) -> str:
        return self.advice.text()

    def exports(self) -> list[export.Export]:
        return export.data("Census", partial(census_report, self.census)) + export.plot(
            "Plot", self.figure
        )
