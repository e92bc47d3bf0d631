"""Rows, columns and panels, with the same spacing everywhere."""

from collections.abc import Iterable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QVBoxLayout,
    QWidget,
)

from puzzlelab.gui.widgets.theme import GAP, MARGIN

Box = TypeVar("Box", bound=QBoxLayout)
Part = QWidget | QLayout | None
"""In a row or column, None is a gap that takes up the slack."""
Stretched = Part | tuple[Part, int]
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def _filled(box: Box, parts: Iterable[Stretched], spacing: int) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(0, 0, 0, 0)
    for entry in parts:
        part, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, stretch)
        else:
            box.addWidget(part, stretch)
    return box


def row(*parts: Stretched, spacing: int = GAP) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing)


def column(*parts: Stretched, spacing: int = GAP) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing)


def holder(layout: QLayout) -> QWidget:
    """So that a layout can be shown and hidden as one."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def panel(*parts: Stretched, spacing: int = GAP) -> QFrame:
    frame = QFrame()
    frame.setProperty("role", "panel")
    layout = column(*parts, spacing=spacing)
    layout.setContentsMargins(MARGIN, GAP, MARGIN, GAP)
    frame.setLayout(layout)
    return frame
