"""A study's plots as plain data: each is a chart, a table of numbers and a report.

To add one, write its function here and give it a row in `plan.PLOTS`.
"""

from pkgutil import resolve_name

from puzzlelab.setgame.study.plan import PLOTS
from puzzlelab.setgame.study.plots.page import PlotPage
from puzzlelab.setgame.study.study import Study


def plot_of(study: Study) -> PlotPage:
    page: PlotPage = resolve_name(f"{__name__}.{PLOTS[study.options.plot].function}")(study)
    return page
