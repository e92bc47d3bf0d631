"""A user's hands on the Simulate view."""

from support.hands import click, enter, settle


def select(combo, key):
    index = combo.findData(key)
    assert index >= 0, f"{key} is not offered"
    combo.setCurrentIndex(index)


def ask(view, cards):
    view.question.cards.setValue(cards)
    settle(view)


def turn_on_everything(view):
    for tick in view.show_menu.experiments.values():
        if not tick.isChecked():
            tick.trigger()


def figures(view):
    return [answer.figure for answer in view.plots.headline.answers]


def labels(view):
    return [label for curve in view.plots.figure.chart.curves for label in curve.labels]


def run_at_full_speed(view, trials=10**6):
    enter(view.run_menu.trials, str(trials))
    view.run_menu.pace.choose("full")
    click(view.run_button)
    settle(view)


def cells(table):
    columns = range(table.columnCount())
    return [
        [table.item(row, column).text() for column in columns] for row in range(table.rowCount())
    ]
