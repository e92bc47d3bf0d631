"""Working the menu of players."""

from puzzlelab.gui.shell import history
from puzzlelab.gui.shell.players import NameDialog
from support.hands import choose, press, settle


def launch_apart(launch, **options):
    """As in a program of its own, where it shares only the file with other windows."""
    history.use_history(history.play_history().database.path)
    return launch(**options)


def use_history_of(window):
    history._history = window.history


def menu_of(window):
    assert window.players.present.isVisible()
    window.players.present.menu().aboutToShow.emit()
    return {action.text(): action for action in window.players.present.menu().actions()}


def pick(window, label):
    menu_of(window)
    choose(window.players.present, label)
    settle(window)


def give_name(window, label, name):
    """What the dialog had against it, if anything."""
    pick(window, label)
    dialog = window.findChild(NameDialog)
    dialog.name.insert(name)
    press(dialog.name, "Return")
    refusal = dialog.problem.text()
    dialog.close()
    settle(window)
    window.activateWindow()
    settle(window)
    return refusal


def add_player(window, name):
    return give_name(window, "Add a player…", name)
