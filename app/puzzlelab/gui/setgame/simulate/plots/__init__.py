"""A study's plots as plain data: each is a chart, a table of numbers and a report."""

from puzzlelab.common.wording import phrase
from puzzlelab.gui.setgame.simulate.plots.by_table import table_plot
from puzzlelab.gui.setgame.simulate.plots.games import endings_plot, origin_plot, turn_plot
from puzzlelab.gui.setgame.simulate.plots.histogram import histogram_plot
from puzzlelab.gui.setgame.simulate.plots.odds import odds_plot
from puzzlelab.gui.setgame.simulate.plots.plot import PlotPage
from puzzlelab.gui.setgame.simulate.plots.repeats import ranges_plot, repeats_plot
from puzzlelab.setgame.simulation.study import Study

PLOTS = {
    "odds": (phrase("Odds as they settle"), odds_plot),
    "turn": (phrase("Turn by turn"), turn_plot),
    "origin": (phrase("How cards got there"), origin_plot),
    "endings": (phrase("How games end"), endings_plot),
    "histogram": (phrase("Sets per layout"), histogram_plot),
    "table": (phrase("Every table size"), table_plot),
    "repeats": (phrase("Repeat 100 times"), repeats_plot),
    "ranges": (phrase("100 ranges of 95%"), ranges_plot),
}


def plot_of(study: Study) -> PlotPage:
    _, make = PLOTS[study.lens.plot]
    return make(study)
