"""Colours, spacing and fonts, and the switch between light and dark."""

import math
import re
from dataclasses import asdict, dataclass
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import TypeVar
from weakref import WeakKeyDictionary, WeakSet

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetricsF, QPalette
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

Widget = TypeVar("Widget", bound=QWidget)

RESOURCES = Path(str(files("puzzlelab.resources")))

SMALL, GAP, MARGIN = 4, 8, 12
"""The spacing scale, in pixels."""

LEAST_SIZE = QSize(900, 520)
"""Every view fits a window of this size, with its text at the usual size."""
ZOOMS = (70, 80, 90, 100, 110, 125, 150, 175, 200, 250, 300)
_SMALLEST_POINTS = 10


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


LIGHT = Colours(
    window="#f2f4f8", panel="#ffffff", well="#e5e8ef", raised="#ffffff", line="#dde1e9",
    edge="#c3c9d6", text="#1b2130", muted="#5a6376", faint="#9aa2b2", accent="#2f5bd8",
    link="#2f5bd8", tint="#e9effd", selected="#d2defb", good="#137a45", bad="#c22a2a",
    felt="#dfe5ee", tile="#2650c4", board="#161c2c", gold="#ffc53d",
    series=("#0a6cc2", "#d55e00", "#b8508f", "#00875f", "#a07800"),
)  # fmt: skip
DARK = Colours(
    window="#14171e", panel="#1d212b", well="#2a303d", raised="#444c60", line="#2f3543",
    edge="#454d60", text="#e8ebf2", muted="#a2aabb", faint="#667085", accent="#3d6ae6",
    link="#86a8ff", tint="#263049", selected="#30426e", good="#5fd394", bad="#ff8a80",
    felt="#262c39", tile="#3560d6", board="#07090e", gold="#ffc53d",
    series=("#5fb4f5", "#ff9549", "#e596c6", "#35c99c", "#e8d44d"),
)  # fmt: skip


class Appearance(QObject):
    """How everything looks just now. Whatever paints itself repaints on `changed`."""

    changed = Signal()

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._application = application
        self._usual_points = max(application.font().pointSizeF(), _SMALLEST_POINTS)
        self._theme, self._sheet = "system", ""
        self._dressed: WeakKeyDictionary[QWidget, bool] = WeakKeyDictionary()
        self.colours = LIGHT
        self.colour_blind = False
        self.motion = True
        """Whether things may be seen to move. If not, they jump to where they end."""
        self.zoom = 1.0
        """How much the user has scaled all text."""
        self.stage: QSize | None = None
        """The screen's size, during a presentation."""
        # Before the font is set: a new style brings back Windows' own for tables and menus.
        application.setStyle("Fusion")
        application.styleHints().colorSchemeChanged.connect(self._apply)
        self._rescale()

    @property
    def scale(self) -> float:
        """A presentation is the least window, enlarged to fill the screen."""
        if self.stage is None:
            return self.zoom
        fit = min(
            self.stage.width() / LEAST_SIZE.width(), self.stage.height() / LEAST_SIZE.height()
        )
        return self.zoom * max(1, fit * _SMALLEST_POINTS / self._usual_points)

    def dress(self, part: QWidget, *, can_wait: bool = False) -> None:
        """Each part of a window has the style sheet, as restyling them all at once is slow.

        A part that can wait gets no new theme while it is hidden. It asks again when shown.
        """
        self._dressed[part] = can_wait
        if part.styleSheet() != self._sheet:
            part.setStyleSheet(self._sheet)

    def set_theme(self, theme: str) -> None:
        self._theme = theme
        schemes = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
        # This reaches the title bar and native dialogs, on the platforms that allow it.
        self._application.styleHints().setColorScheme(schemes.get(theme, Qt.ColorScheme.Unknown))
        self._apply()

    def set_colour_blind(self, on: bool) -> None:
        self.colour_blind = on
        self.changed.emit()

    def set_motion(self, on: bool) -> None:
        self.motion = on

    def set_zoom(self, zoom: float) -> None:
        if zoom != self.zoom:
            self.zoom = zoom
            self._rescale()

    def set_stage(self, stage: QSize | None) -> None:
        if stage != self.stage:
            self.stage = stage
            self._rescale()

    def _rescale(self) -> None:
        usual = self._application.font()
        usual.setPointSizeF(self._usual_points * self.scale)
        self._application.setFont(usual)
        for widget in filter(isValid, list(_sized)):
            sized(widget, widget.property("text_scale"), bold=widget.font().bold())
        self._sheet = ""
        self._apply()

    def _apply(self) -> None:
        system_is_dark = self._application.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = system_is_dark if self._theme == "system" else self._theme == "dark"
        colours = DARK if dark else LIGHT
        rescaled = not self._sheet
        if colours is self.colours and not rescaled:
            return
        self.colours, self._sheet = colours, _style_sheet(colours, self.scale)
        self._application.setPalette(_palette(colours))
        for part, can_wait in list(self._dressed.items()):
            if isValid(part) and (rescaled or not can_wait or part.isVisible()):
                part.setStyleSheet(self._sheet)
        self.changed.emit()


def _style_sheet(colours: Colours, scale: float) -> str:
    """style.qss, and then each view's own rules. Ticks, arrows and bars grow with the text."""
    paths = sorted(RESOURCES.glob("*.qss"), key=lambda path: (path.stem != "style", path))
    sheet = "".join(path.read_text(encoding="utf-8") for path in paths)
    sheet = re.sub(
        r"(width|height|right|size): (\d+)px",
        lambda m: f"{m[1]}: {round(int(m[2]) * scale)}px",
        sheet,
    )
    return Template(sheet).substitute(asdict(colours), folder=RESOURCES.as_posix())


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
_sized: WeakSet[QWidget] = WeakSet()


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
    _sized.add(widget)
    made = font(scale, bold=bold)
    if widget.property("headline") and (stage := appearance().stage):
        made.setPixelSize(max(QFontInfo(made).pixelSize(), math.ceil(stage.height() / 12)))
    widget.setFont(made)
    return widget


def headline(widget: Widget, scale: float) -> Widget:
    """A figure for the back row: in a presentation, at least a twelfth of the screen's height."""
    widget.setProperty("headline", True)
    return sized(widget, scale, bold=True)


def em(count: float) -> int:
    """So many lines of text, in pixels. It changes with the text's size, on `changed`."""
    return round(count * QFontMetricsF(QApplication.font()).height())
