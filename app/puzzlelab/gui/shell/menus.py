"""The menu bar. Most entries act on whichever view is showing."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu

from puzzlelab.common.wording import Phrase, phrase, tr
from puzzlelab.gui.export import Export
from puzzlelab.gui.keyboard.keys import keyboard
from puzzlelab.gui.shell import dialogs
from puzzlelab.gui.shell.clipboard import copy_widget
from puzzlelab.gui.shell.file_actions import FileActions
from puzzlelab.gui.shell.language import SYSTEM, chosen_language, languages, own_name
from puzzlelab.gui.shell.number_row import NumberRow
from puzzlelab.gui.shell.registry import VIEWS, found, full_name
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import Keys, Page, View
from puzzlelab.gui.widgets.controls import literal
from puzzlelab.gui.widgets.screen_reader import stood_for
from puzzlelab.gui.widgets.theme import ZOOMS, appearance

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
    phrase("0 to 4"): phrase("Choose the large tiles"),
    phrase("↑, ↓"): phrase("Change the large tiles or the seconds"),
    phrase("E, End"): phrase("End the clock"),
    phrase("M"): phrase("Turn the sound off or on"),
    phrase("Esc"): phrase("Leave the full screen, or else the match"),
}


@dataclass(frozen=True)
class MenuCommands:
    """What the menus need of the window."""

    open_view: Callable[[str], object]
    open_page: Callable[[str], object]
    open_class_pack: Callable[[], None]
    show_rules: Callable[[], None]
    export: Callable[[Export], None]
    toggle_presentation: Callable[[], None]
    change_language: Callable[[str], None]
    is_saving: Callable[[], bool]


class Menus(QObject):
    def __init__(
        self, window: QMainWindow, settings: Settings, files: FileActions, commands: MenuCommands
    ) -> None:
        super().__init__(window)
        self._window, self._settings = window, settings
        self._files, self._commands = files, commands
        self._page: Page | None = None
        self._game = ""
        self.actions: dict[str, QAction] = {}
        """By their English names."""
        bar = window.menuBar()
        self._fill_file(bar.addMenu(tr("&File")))
        self._fill_edit(bar.addMenu(tr("&Edit")))
        self._fill_view(bar.addMenu(tr("&View")))
        self._fill_help(bar.addMenu(tr("&Help")))

    @property
    def _view(self) -> View | None:
        """None while a full-window page covers the views."""
        return self._page if isinstance(self._page, View) else None

    def follow(self, page: Page, game: str) -> None:
        self._page, self._game = page, game
        for action in (self.export_menu.menuAction(), self.actions["Paste"]):
            action.setEnabled(self._view is not None)
        self.follow_history()

    def follow_history(self) -> None:
        history = self._page.history if self._page else None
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

    def _on_page(self, act: Callable[[Page], object]) -> Callable[[], object]:
        return lambda: self._page and act(self._page)

    def _in_view(self, act: Callable[[View], object]) -> Callable[[], object]:
        return lambda: self._view and act(self._view)

    def _fill_file(self, menu: QMenu) -> None:
        files = self._files
        self._add(menu, phrase("&New"), files.new, Standard.New)
        self._add(menu, phrase("&Open…"), files.choose_and_open, Standard.Open)
        self.recent_menu = menu.addMenu(tr("Open &recent"))
        self.recent_menu.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        self._add(menu, phrase("&Save"), files.save, Standard.Save)
        self._add(menu, phrase("Save &as…"), files.save_as, Standard.SaveAs, "Ctrl+Shift+S")
        self.export_menu = menu.addMenu(tr("&Export"))
        self.export_menu.aboutToShow.connect(self._list_exports)
        self._add(menu, phrase("&Class pack…"), self._commands.open_class_pack, Standard.Print)
        self._add(
            menu, phrase("&Host a Countdown match"), partial(self._commands.open_page, "host")
        )
        menu.addSeparator()
        leave = self._add(menu, phrase("&Quit"), self._window.close, Standard.Quit, "Ctrl+Q")
        leave.setMenuRole(QAction.MenuRole.QuitRole)

    def _list_recent(self) -> None:
        menu = self.recent_menu
        menu.clear()
        for entries in filter(None, self._files.recent_entries()):
            for text, slot in entries:
                _entry(menu, text, slot)
            menu.addSeparator()
        if menu.isEmpty():
            menu.addAction(tr("No files yet")).setEnabled(False)

    def _list_exports(self) -> None:
        menu, choose = self.export_menu, self._commands.export
        menu.clear()
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        exports = self._view.exports() if self._view else []
        for index, export in enumerate(exports):
            if index and export.name != exports[index - 1].name:
                menu.addSeparator()
            if export.sizes:
                sizes = menu.addMenu(export.title)
                for name, sized in (*export.sizes, (tr("As on screen"), export)):
                    _entry(sizes, f"{name}…", partial(choose, sized))
            else:
                _entry(menu, export.label, partial(choose, export))
        if not exports:
            menu.addAction(tr("Nothing to export yet")).setEnabled(False)

    def _fill_edit(self, menu: QMenu) -> None:
        redo_keys = (Standard.Redo, "Ctrl+Shift+Z", "Ctrl+Y")
        self._add(menu, phrase("&Undo"), self._on_page(lambda page: page.undo()), Standard.Undo)
        self._add(menu, phrase("&Redo"), self._on_page(lambda page: page.redo()), *redo_keys)
        menu.addSeparator()
        self._add(menu, phrase("&Copy"), self._copy, Standard.Copy)
        paste = self._in_view(lambda view: view.paste(QApplication.clipboard().text()))
        self._add(menu, phrase("&Paste"), paste, Standard.Paste)

    def _copy(self) -> None:
        said = copy_widget(stood_for(self._window.focusWidget()))
        if self._view and said:
            self._view.announced.emit(said)
        elif self._view:
            self._view.copy()

    def _fill_view(self, menu: QMenu) -> None:
        row = {
            str(number): self._add(
                menu, full_name(key), partial(self._commands.open_view, key), f"Ctrl+{number}"
            )
            for number, key in enumerate(VIEWS, 1)
        }
        menu.addSeparator()
        present = self._commands.toggle_presentation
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
        self.language_menu, self._languages = menu.addMenu(tr("Lan&guage")), QActionGroup(self)
        self.language_menu.aboutToShow.connect(self._list_languages)
        blind = appearance().set_colour_blind
        self._add_toggle(menu, phrase("&Colour-blind cards"), "colour_blind", False, blind)
        self._add_toggle(menu, phrase("&Animation"), "motion", True, appearance().set_motion)

    def _list_languages(self) -> None:
        menu = self.language_menu
        menu.clear()
        names = {SYSTEM: tr("&System")} | {each: own_name(each) for each in languages()}
        for language, name in names.items():
            action = self._languages.addAction(menu.addAction(name))
            action.setCheckable(True)
            action.setChecked(language == chosen_language(self._settings))
            action.triggered.connect(partial(self._set_language, language))
        # Neither of these would outlast the change.
        hindrance = None
        if self._commands.is_saving():
            hindrance = tr("First wait for the file to be saved")
        elif not self._view:
            hindrance = tr("First close this page")
        self._languages.setEnabled(hindrance is None)
        if hindrance:
            menu.addSeparator()
            menu.addAction(hindrance).setEnabled(False)

    def _set_language(self, language: str) -> None:
        if language != chosen_language(self._settings):
            # Once this menu has closed, since it is among what is replaced.
            QTimer.singleShot(0, self._window, partial(self._commands.change_language, language))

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
        self._add(menu, rules, self._commands.show_rules, Standard.HelpContents, "F1")
        self._add(menu, phrase("&Keyboard shortcuts"), self._show_shortcuts, "Ctrl+/")
        about = self._add(
            menu, phrase("&About Puzzle Lab"), lambda: dialogs.show_about(self._window)
        )
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _show_shortcuts(self) -> None:
        keyboard().look()
        everywhere = {
            action.shortcut().toString(QKeySequence.SequenceFormat.NativeText): action.iconText()
            for action in self.actions.values()
            if not action.shortcut().isEmpty()
        }
        views = sorted(VIEWS, key=lambda key: not key.startswith(self._game))
        sections = {full_name(key).shown(): _shown(found(VIEWS[key][1]).keys) for key in views}
        sections[tr("Hosted match")] = _shown(_HOSTING_KEYS)
        sections[tr("Everywhere")] = _shown(_OTHER_KEYS) | everywhere
        dialogs.show_shortcuts(self._window, sections)


def _entry(menu: QMenu, text: str, slot: Callable[[], object]) -> None:
    menu.addAction(literal(text)).triggered.connect(lambda: slot())


def _shown(keys: Keys) -> dict[str, str]:
    return {key.shown(): meaning.shown() for key, meaning in keys.items()}
