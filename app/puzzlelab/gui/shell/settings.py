"""What comes back on the next launch. A value that is damaged or out of range gives its default."""

import json
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSpinBox

from puzzlelab.gui.widgets.controls import Switch

T = TypeVar("T", bool, int, str, list[str])

FORMAT_VERSION = 1
"""Every value but this one is a string of JSON, which all of QSettings' stores keep as it is."""


class Settings:
    def __init__(self, store: QSettings, prefix: str = "") -> None:
        self._store, self._prefix = store, prefix
        if not str(store.value("format_version")).isdecimal():
            store.setValue("format_version", FORMAT_VERSION)

    def section(self, name: str) -> "Settings":
        return Settings(self._store, f"{self._prefix}{name}/")

    def get(self, key: str, default: T, check: Callable[[T], object] = lambda _: None) -> T:
        """`check` may refuse a value by raising ValueError, or by returning False."""
        try:
            value = json.loads(str(self._store.value(self._prefix + key)))
            if type(value) is type(default) and check(value) is not False:
                stored: T = value
                return stored
        except (ValueError, TypeError, RuntimeError, EOFError):
            pass
        return default

    def put(self, key: str, value: object) -> None:
        self._store.setValue(self._prefix + key, json.dumps(value))

    def save(self) -> None:
        self._store.sync()

    def keep_toggle(self, key: str, toggle: QAbstractButton) -> None:
        toggle.setChecked(self.get(key, toggle.isChecked()))
        toggle.toggled.connect(lambda on: self.put(key, on))

    def keep_number(self, key: str, box: QSpinBox) -> None:
        box.setValue(self.get(key, box.value(), lambda n: box.minimum() <= n <= box.maximum()))
        box.valueChanged.connect(lambda number: self.put(key, number))

    def keep_text(self, key: str, field: QLineEdit, check: Callable[[str], object]) -> None:
        field.setText(self.get(key, field.text(), check))
        field.textChanged.connect(lambda text: self.put(key, text))

    def keep_choice(self, key: str, choice: QComboBox | Switch) -> None:
        """By the choice's own key, so that a later release may reorder or reword them."""
        keys = [choice.itemData(index) for index in range(choice.count())]
        choice.setCurrentIndex(keys.index(self.get(key, choice.currentData(), keys.__contains__)))
        choice.currentIndexChanged.connect(lambda _: self.put(key, choice.currentData()))
