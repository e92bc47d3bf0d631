"""What comes back on the next launch. A value that is damaged or out of range gives its default."""

import json
from collections.abc import Callable
from copy import copy
from typing import TypeVar

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSpinBox

from puzzlelab.gui.widgets.controls import Switch
from puzzlelab.storage.upgrades import SETTINGS, Stored
from puzzlelab.storage.values import DAMAGE, json_text, typed

T = TypeVar("T")

_VERSION = "format_version"
"""Every value but this one is a string of JSON, which all of QSettings' stores keep as it is."""


class Settings:
    def __init__(self, store: QSettings) -> None:
        self._store, self._prefix = store, ""
        written = str(store.value(_VERSION))
        version = max(1, int(written)) if written.isdecimal() and len(written) < 9 else 1
        self._unsaved: dict[str, str] | None = {} if version > SETTINGS.version else None
        """A later release's settings may mean other things: they are neither read nor changed."""
        if version < SETTINGS.version:
            stored = self.as_stored()
            upgraded = SETTINGS.upgraded(dict(stored), version)
            for key in stored.keys() - upgraded.keys():
                store.remove(key)
            for key, value in upgraded.items():
                store.setValue(key, value)
        if self._unsaved is None:
            store.setValue(_VERSION, SETTINGS.version)

    @property
    def too_new(self) -> bool:
        return self._unsaved is not None

    def as_stored(self) -> Stored:
        keys = () if self.too_new else self._store.allKeys()
        return {key: self._store.value(key) for key in keys if key != _VERSION}

    def remove(self, key: str) -> None:
        self._store.remove(self._prefix + key)

    def section(self, name: str) -> "Settings":
        section = copy(self)
        section._prefix += f"{name}/"
        return section

    def top(self) -> "Settings":
        """Outside any section."""
        top = copy(self)
        top._prefix = ""
        return top

    def get(self, key: str, default: T, check: Callable[[T], object] = lambda _: None) -> T:
        """`check` may refuse a value by raising ValueError, or by returning False."""
        try:
            read = self._store.value if self._unsaved is None else self._unsaved.get
            value = typed(json.loads(str(read(self._prefix + key))), type(default))
            if check(value) is not False:
                return value
        except (*DAMAGE, RuntimeError, EOFError):
            pass
        return default

    def put(self, key: str, value: object) -> None:
        write = self._store.setValue if self._unsaved is None else self._unsaved.__setitem__
        write(self._prefix + key, json_text(value))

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
