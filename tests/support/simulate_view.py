"""A user's hands on the Simulate view."""

from support.hands import click, enter, settle


def select(combo, key):
    index = combo.findData(key)
    assert index >= 0, f"{key} is not offered"
    combo.setCurrentIndex(index)


def run_at_full_speed(view, trials=10**6):
    enter(view.options.trials, str(trials))
    select(view.options.pace, "full")
    click(view.run_button)
    settle(view)


def cells(table):
    columns = range(table.columnCount())
    return [
        [table.item(row, column).text() for column in columns] for row in range(table.rowCount())
    ]
