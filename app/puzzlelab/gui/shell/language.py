"""The window's voice: the user's language, and their way of writing numbers."""

import gettext

from PySide6.QtCore import QLocale

from puzzlelab.common.wording import PLAIN, Voice
from puzzlelab.gui.widgets.theme import RESOURCES


def locale_voice(locale: QLocale) -> Voice:
    """With no catalogue for any of the locale's languages, the words are English."""
    languages = [name.replace("-", "_") for name in locale.uiLanguages()]
    catalogue = gettext.translation(
        "puzzlelab", RESOURCES / "translations", languages, fallback=True
    )

    def number(value: float, places: int) -> str:
        if isinstance(value, int) and not places:
            return locale.toString(value) if abs(value) < 2**63 else PLAIN.number(value, 0)
        return locale.toString(float(value), "f", places)

    return Voice(catalogue, number, locale.decimalPoint(), locale.percent())
