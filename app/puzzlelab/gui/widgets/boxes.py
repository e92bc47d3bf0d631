"""Cutting a box into smaller ones."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF


def across(box: QRectF, shares: Sequence[float], gap: float = 0) -> list[QRectF]:
    scale = (box.width() - gap * (len(shares) - 1)) / sum(shares) if shares else 0
    return [
        QRectF(
            box.left() + sum(shares[:n]) * scale + n * gap, box.top(), share * scale, box.height()
        )
        for n, share in enumerate(shares)
    ]


def down(box: QRectF, shares: Sequence[float], gap: float = 0) -> list[QRectF]:
    turned = QRectF(box.top(), box.left(), box.height(), box.width())
    return [QRectF(r.top(), r.left(), r.height(), r.width()) for r in across(turned, shares, gap)]


def cut_top(box: QRectF, height: float, gap: float = 0) -> list[QRectF]:
    """A strip of this height, and the rest."""
    return down(box, (height, box.height() - height - gap), gap)


def cut_bottom(box: QRectF, height: float, gap: float = 0) -> list[QRectF]:
    """The rest, and a strip of this height."""
    return down(box, (box.height() - height - gap, height), gap)


def middle(box: QRectF, width: float, height: float) -> QRectF:
    """No larger than this, in the middle of the box."""
    inner = QRectF(0, 0, min(width, box.width()), min(height, box.height()))
    inner.moveCenter(box.center())
    return inner
