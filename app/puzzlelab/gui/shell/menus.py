"""The menu bar. Most entries act on whichever view is showing."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from puzzlelab.common.wording import Phrase, phrase, tr
from puzzlelab.gui.keyboard.keys import keyboard
from puzzlelab.gui.shell import dialogs
from puzzlelab.gui.shell.clipboard import copy_widget
from puzzlelab.gui.shell.file_lists import list_exports, list_recent
from puzzlelab.gui.shell.language_menu import LanguageMenu
from puzzlelab.gui.shell.number_row import NumberRow
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import Keys, Page, View
from puzzlelab.gui.widgets.theme import ZOOMS, appearance

if TYPE_CHECKING:
    from puzzlelab.gui.shell.window import MainWindow

Standard = QKeySequence.StandardKey

_THEMES = {"system": phrase("&System"), "light": phrase("&Light"), "dark": phrase("&Dark")}
_OTHER_KEYS = {
    phrase("Esc"): phrase("Stop an export, simulation, count or search"),
    phrase("+, −, wheel"): phrase("On a plot: zoom"),
    phrase("Shift+arrows, drag"): phrase("On a plot: pan"),
    phrase("Home"): phrase("On a plot: reset the view"),
}
_HOSTING_KEYS = {
    phrase("Space, Enter, →, Page Down"): phrase("Move on, or pause the clock"),
    phrase("←, Page Up"): phrase("Go back"),
    phrase("0 to 4, F"): phrase("Choose the large tiles, or the French draw"),
    phrase("↑, ↓"): phrase("Change the large tiles or the seconds"),
    phrase("E, End"): phrase("End the clock"),
    phrase("M"): phrase("Turn the sound off or on"),
    phrase("Esc"): phrase("Leave the full screen, or else the match"),
}


class Menus(QObject):
    def __init__(
        self,
        window: "MainWindow",
        settings: Settings,
        views: Mapping[str, Phrase],
        keys_of: Callable[[str], Keys],
    ) -> None:
        """`views` gives each view's name."""
        super().__init__(window)
        self._window, self._settings = window, settings
        self._views, self._keys_of = views, keys_of
        self._view: View | None = None
        self._game = ""
        self.actions: dict[str, QAction] = {}
        """By their English names."""
        bar = window.menuBar()
        self._fill_file(bar.addMenu(tr("&File")))
        self._fill_edit(bar.addMenu(tr("&Edit")))
        self._fill_view(bar.addMenu(tr("&View")))
        self._fill_help(bar.addMenu(tr("&Help")))

    def follow(self, view: View | None, game: str) -> None:
        """With no view, something else covers the window."""
        self._view, self._game = view, game
        for action in (self.export_menu.menuAction(), self.actions["Paste"]):
            action.setEnabled(view is not None)
        self.follow_history()

    def follow_history(self) -> None:
        page = self._window.cover or self._view
        history = page.history if page else None
        self.actions["Undo"].setEnabled(history is not None and history.can_undo)
        self.actions["Redo"].setEnabled(history is not None and history.can_redo)

    def _add(
        self, menu: QMenu, name: Phrase, slot: Callable[[], object], *keys: Standard | str
    ) -> QAction:
        """A key given as text stands in where the platform has no standard one."""
        action = self.actions[str(name).replace("&", "")] = menu.addAction(name.shown())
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
        self._window.addAction(action)  # so that its key works while the menu bar is hidden
        return action

    def _add_toggle(
        self, menu: QMenu, name: Phrase, key: str, default: bool, apply: Callable[[bool], None]
    ) -> None:
        def toggled() -> None:
            self._settings.put(key, action.isChecked())
            apply(action.isChecked())

        action = self._add(menu, name, toggled)
        action.setCheckable(True)
        action.setChecked(self._settings.get(key, default))
        apply(action.isChecked())

    @property
    def _page(self) -> Page:
        return self._window.cover or self._window.view

    def _in_view(self, act: Callable[[View], object]) -> Callable[[], object]:
        return lambda: self._view and act(self._view)

    def _fill_file(self, menu: QMenu) -> None:
        filing = self._window.filing
        self._add(menu, phrase("&New"), filing.new, Standard.New)
        self._add(menu, phrase("&Open…"), filing.choose_and_open, Standard.Open)
        self.recent_menu = menu.addMenu(tr("Open &recent"))
        self.recent_menu.aboutToShow.connect(lambda: list_recent(self.recent_menu, self._window))
        menu.addSeparator()
        self._add(menu, phrase("&Save"), filing.save, Standard.Save)
        self._add(menu, phrase("Save &as…"), filing.save_as, Standard.SaveAs, "Ctrl+Shift+S")
        self.export_menu = menu.addMenu(tr("&Export"))
        self.export_menu.aboutToShow.connect(lambda: list_exports(self.export_menu, self._window))
        self._add(menu, phrase("&Class pack…"), self._window.open_class_pack, Standard.Print)
        self._add(menu, phrase("&Host a Countdown match"), self._window.host_match)
        menu.addSeparator()
        leave = self._add(menu, phrase("&Quit"), self._window.close, Standard.Quit, "Ctrl+Q")
        leave.setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_edit(self, menu: QMenu) -> None:
        redo_keys = (Standard.Redo, "Ctrl+Shift+Z", "Ctrl+Y")
        self._add(menu, phrase("&Undo"), lambda: self._page.undo(), Standard.Undo)
        self._add(menu, phrase("&Redo"), lambda: self._page.redo(), *redo_keys)
        menu.addSeparator()
        self._add(menu, phrase("&Copy"), self._copy, Standard.Copy)
        paste = self._in_view(lambda view: view.paste(QApplication.clipboard().text()))
        self._add(menu, phrase("&Paste"), paste, Standard.Paste)

    def _copy(self) -> None:
        said = copy_widget(self._window.focusWidget())
        if self._view and said:
            self._view.announced.emit(said)
        elif self._view:
            self._view.copy()

    def _fill_view(self, menu: QMenu) -> None:
        row = {
            str(number): self._add(menu, name, partial(self._window.open, key), f"Ctrl+{number}")
            for number, (key, name) in enumerate(self._views.items(), 1)
        }
        menu.addSeparator()
        present = self._window.toggle_presentation
        self._add(menu, phrase("&Presentation"), present, Standard.FullScreen, "F11")
        self._add(menu, phrase("&Larger text"), partial(self._zoom, +1), "Ctrl++", "Ctrl+=")
        row["-"] = self._add(menu, phrase("&Smaller text"), partial(self._zoom, -1), "Ctrl+-")
        usual = partial(self._set_zoom, 100)
        row["0"] = self._add(menu, phrase("&Usual text size"), usual, "Ctrl+0")
        NumberRow(self._window, row)
        appearance().set_zoom(self._settings.get("zoom", 100, ZOOMS.__contains__) / 100)
        menu.addSeparator()
        themes, group = menu.addMenu(tr("&Theme")), QActionGroup(self)
        theme = self._settings.get("theme", "system", _THEMES.__contains__)
        for key, name in _THEMES.items():
            action = group.addAction(self._add(themes, name, partial(self._set_theme, key)))
            action.setCheckable(True)
            action.setChecked(key == theme)
        appearance().set_theme(theme)
        self.language_menu = LanguageMenu(menu, self._window, self._settings)
        menu.addMenu(self.language_menu)
        blind = appearance().set_colour_blind
        self._add_toggle(menu, phrase("&Colour-blind cards"), "colour_blind", False, blind)
        self._add_toggle(menu, phrase("&Animation"), "motion", True, appearance().set_motion)

    def _set_theme(self, theme: str) -> None:
        self._settings.put("theme", theme)
        appearance().set_theme(theme)

    def _zoom(self, steps: int) -> None:
        place = ZOOMS.index(round(100 * appearance().zoom)) + steps
        self._set_zoom(ZOOMS[min(max(place, 0), len(ZOOMS) - 1)])

    def _set_zoom(self, percent: int) -> None:
        self._settings.put("zoom", percent)
        appearance().set_zoom(percent / 100)
        if self._view:
            self._view.announced.emit(tr("Text at {percent}%", percent=percent))

    def _fill_help(self, menu: QMenu) -> None:
        rules = phrase("&Rules of the games")
        self._add(menu, rules, self._show_rules, Standard.HelpContents, "F1")
        self._add(menu, phrase("&Keyboard shortcuts"), self._show_shortcuts, "Ctrl+/")
        about = self._add(
            menu, phrase("&About Puzzle Lab"), lambda: dialogs.show_about(self._window)
        )
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _show_rules(self) -> None:
        from puzzlelab.gui.shell.help import show_rules

        show_rules(self._window, self._game)

    def _show_shortcuts(self) -> None:
        keyboard().look()
        everywhere = {
            action.shortcut().toString(QKeySequence.SequenceFormat.NativeText): action.iconText()
            for action in self.actions.values()
            if not action.shortcut().isEmpty()
        }
        views = sorted(self._views, key=lambda key: not key.startswith(self._game))
        sections = {self._views[key].shown(): _shown(self._keys_of(key)) for key in views}
        sections[tr("Hosted match")] = _shown(_HOSTING_KEYS)
        sections[tr("Everywhere")] = _shown(_OTHER_KEYS) | everywhere
        dialogs.show_shortcuts(self._window, sections)


def _shown(keys: Keys) -> dict[str, str]:
    return {key.shown(): meaning.shown() for key, meaning in keys.items()}
