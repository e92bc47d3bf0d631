"""Colours, spacing and fonts, and the switch between light and dark."""

from dataclasses import asdict, dataclass
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPalette
from PySide6.QtWidgets import QApplication, QWidget

Widget = TypeVar("Widget", bound=QWidget)

RESOURCES = Path(str(files("puzzlelab.resources")))

SMALL, GAP, MARGIN = 4, 8, 12
"""The spacing scale, in pixels."""

THEMES = ("system", "light", "dark")


@dataclass(frozen=True)
class Colours:
    window: str
    panel: str
    well: str
    raised: str
    line: str
    edge: str
    text: str
    muted: str
    faint: str
    accent: str
    link: str
    """The accent as text or a thin line, which a dark ground needs lighter."""
    tint: str
    selected: str
    good: str
    bad: str
    felt: str
    tile: str
    board: str
    gold: str
    series: tuple[str, ...]
    """After Okabe and Ito's palette, which colour-blind readers can tell apart."""
    ramp: tuple[str, str, str]
    """From few to many, steadily darker on light and lighter on dark."""


LIGHT = Colours(
    window="#f2f4f8", panel="#ffffff", well="#e5e8ef", raised="#ffffff", line="#dde1e9",
    edge="#c3c9d6", text="#1b2130", muted="#5a6376", faint="#9aa2b2", accent="#2f5bd8",
    link="#2f5bd8", tint="#e9effd", selected="#d2defb", good="#137a45", bad="#c22a2a",
    felt="#dfe5ee", tile="#2650c4", board="#161c2c", gold="#ffc53d",
    series=("#0a6cc2", "#d55e00", "#b8508f", "#00875f", "#a07800"),
    ramp=("#fff0b3", "#5cc0c0", "#1f3f94"),
)  # fmt: skip
DARK = Colours(
    window="#14171e", panel="#1d212b", well="#2a303d", raised="#444c60", line="#2f3543",
    edge="#454d60", text="#e8ebf2", muted="#a2aabb", faint="#667085", accent="#3d6ae6",
    link="#86a8ff", tint="#263049", selected="#30426e", good="#5fd394", bad="#ff8a80",
    felt="#262c39", tile="#3560d6", board="#07090e", gold="#ffc53d",
    series=("#5fb4f5", "#ff9549", "#e596c6", "#35c99c", "#e8d44d"),
    ramp=("#2b4590", "#3fa9ad", "#ffe98f"),
)  # fmt: skip


class Appearance(QObject):
    """How everything looks just now. Whatever paints itself repaints on `changed`."""

    changed = Signal()

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._application = application
        self._theme = "system"
        self.colours = LIGHT
        self.colour_blind = False
        self.zoom = 1.0
        """How much the user has scaled all text."""
        self.motion = True
        """Whether things may be seen to move. If not, they jump to where they end."""
        application.setStyle("Fusion")
        application.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    def set_theme(self, theme: str) -> None:
        self._theme = theme
        schemes = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
        # This reaches the title bar and native dialogs, on the platforms that allow it.
        self._application.styleHints().setColorScheme(schemes.get(theme, Qt.ColorScheme.Unknown))
        self._apply()

    def set_colour_blind(self, on: bool) -> None:
        self.colour_blind = on
        self.changed.emit()

    def _apply(self) -> None:
        system_is_dark = self._application.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = system_is_dark if self._theme == "system" else self._theme == "dark"
        colours = DARK if dark else LIGHT
        if colours is self.colours and self._application.styleSheet():
            return
        self.colours = colours
        self._application.setPalette(_palette(colours))
        sheets = sorted(RESOURCES.glob("*.qss"), key=lambda path: (path.stem != "style", path))
        sheet = Template("".join(path.read_text(encoding="utf-8") for path in sheets))
        self._application.setStyleSheet(
            sheet.substitute(asdict(colours), folder=RESOURCES.as_posix())
        )
        self.changed.emit()


def _palette(colours: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.panel), QColor(colours.window))
    for colour, roles in (
        (colours.panel, (role.Base, role.AlternateBase, role.ToolTipBase)),
        (colours.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (colours.muted, (role.PlaceholderText,)),
        (colours.accent, (role.Highlight, role.Accent)),
        (colours.link, (role.Link,)),
        ("white", (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.faint))
    return palette


_appearance: Appearance | None = None


def appearance() -> Appearance:
    global _appearance
    if _appearance is None:
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        _appearance = Appearance(application)
    return _appearance


def colours() -> Colours:
    return appearance().colours


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def font(scale: float = 1.0, *, bold: bool = False) -> QFont:
    """The platform's own font, larger or smaller."""
    result = QApplication.font()
    result.setPointSizeF(result.pointSizeF() * scale)
    result.setBold(bold)
    return result


def sized(widget: Widget, scale: float, *, bold: bool = False) -> Widget:
    """Give a widget larger or smaller text, which keeps its proportion when all text is scaled."""
    widget.setProperty("text_scale", scale)
    widget.setFont(font(scale, bold=bold))
    return widget


def em(count: float) -> int:
    """So many lines of text, in pixels. It changes with the text's size, on `changed`."""
    return round(count * QFontMetricsF(QApplication.font()).height())
