"""The menu bar. Most entries act on whichever view is showing."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu

from puzzlelab.gui.shell import dialogs
from puzzlelab.gui.shell.help import show_rules
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import Keys, View
from puzzlelab.gui.widgets.theme import THEMES, appearance

Standard = QKeySequence.StandardKey


class Menus(QObject):
    view_chosen = Signal(str)
    export_chosen = Signal(object)

    view: View

    def __init__(
        self,
        window: QMainWindow,
        settings: Settings,
        views: Mapping[str, tuple[str, Keys]],
    ) -> None:
        """`views` gives each view's name and its own keys."""
        super().__init__(window)
        self._window, self._settings, self._views = window, settings, views
        self.actions: dict[str, QAction] = {}
        bar = window.menuBar()

        file = bar.addMenu("&File")
        self.export_menu = file.addMenu("&Export")
        self.export_menu.aboutToShow.connect(self._offer_exports)
        file.addSeparator()
        self._add(file, "&Quit", window.close, Standard.Quit, "Ctrl+Q").setMenuRole(
            QAction.MenuRole.QuitRole
        )

        edit = bar.addMenu("&Edit")
        self._add(edit, "&Undo", lambda: self.view.undo(), Standard.Undo)
        self._add(edit, "&Redo", lambda: self.view.redo(), Standard.Redo, "Ctrl+Shift+Z", "Ctrl+Y")
        edit.addSeparator()
        self._add(edit, "&Copy", lambda: self.view.copy(), Standard.Copy)
        self._add(
            edit, "&Paste", lambda: self.view.paste(QApplication.clipboard().text()), Standard.Paste
        )

        view = bar.addMenu("&View")
        for number, (key, (name, _)) in enumerate(views.items(), 1):
            self._add(view, name, partial(self.view_chosen.emit, key), f"Ctrl+{number}")
        view.addSeparator()
        self._add_appearance(view)
        self._add(view, "&Full screen", self._toggle_full_screen, Standard.FullScreen, "F11")

        help_menu = bar.addMenu("&Help")
        self._add(
            help_menu,
            "&Rules of the games",
            lambda: show_rules(window),
            Standard.HelpContents,
            "F1",
        )
        self._add(help_menu, "&Keyboard shortcuts", self._show_shortcuts, "Ctrl+/")
        about = self._add(help_menu, "&About Puzzle Lab", lambda: dialogs.show_about(window))
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def follow_history(self) -> None:
        history = self.view.history
        self.actions["Undo"].setEnabled(history is not None and history.can_undo)
        self.actions["Redo"].setEnabled(history is not None and history.can_redo)

    def _add(
        self, menu: QMenu, text: str, slot: Callable[[], object], *keys: Standard | str
    ) -> QAction:
        """A key given as text stands in where the platform has no standard one."""
        action = self.actions[text.replace("&", "")] = menu.addAction(text)
        bindings = [
            binding
            for key in keys
            for binding in (
                [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            )
        ]
        by_text = {binding.toString(): binding for binding in bindings}
        action.setShortcuts(sorted(by_text.values(), key=lambda each: each.toString() not in keys))
        action.triggered.connect(lambda: slot())
        return action

    def _add_appearance(self, menu: QMenu) -> None:
        themes, group = menu.addMenu("&Theme"), QActionGroup(self)
        theme = self._settings.get("theme", THEMES[0], THEMES.__contains__)
        for name in THEMES:
            action = group.addAction(
                self._add(themes, f"&{name.title()}", partial(self._set_theme, name))
            )
            action.setCheckable(True)
            action.setChecked(name == theme)
        appearance().set_theme(theme)

        blind = self._add(
            menu, "&Colour-blind cards", lambda: self._set_colour_blind(blind.isChecked())
        )
        blind.setCheckable(True)
        blind.setChecked(self._settings.get("colour_blind", False))
        appearance().set_colour_blind(blind.isChecked())

    def _set_theme(self, theme: str) -> None:
        self._settings.put("theme", theme)
        appearance().set_theme(theme)

    def _set_colour_blind(self, on: bool) -> None:
        self._settings.put("colour_blind", on)
        appearance().set_colour_blind(on)

    def _toggle_full_screen(self) -> None:
        self._window.setWindowState(self._window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _offer_exports(self) -> None:
        self.export_menu.clear()
        exports = self.view.exports()
        for index, export in enumerate(exports):
            if index and export.name != exports[index - 1].name:
                self.export_menu.addSeparator()
            action = self.export_menu.addAction(export.label)
            action.triggered.connect(lambda _=False, export=export: self.export_chosen.emit(export))
        if not exports:
            self.export_menu.addAction("Nothing to export yet").setEnabled(False)

    def _show_shortcuts(self) -> None:
        everywhere = {
            action.shortcut().toString(QKeySequence.SequenceFormat.NativeText): name
            for name, action in self.actions.items()
            if not action.shortcut().isEmpty()
        }
        everywhere["Esc"] = "Stop a simulation, count or search"
        sections = {
            name: {str(key): str(meaning) for key, meaning in keys.items()}
            for name, keys in self._views.values()
        }
        dialogs.show_shortcuts(self._window, {"Everywhere": everywhere, **sections})
