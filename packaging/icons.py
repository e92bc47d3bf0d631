"""The icon in each platform's sizes and formats, all drawn from resources/icon.svg."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

SOURCE = Path(__file__).parents[1] / "resources" / "icon.svg"
LINUX_SIZES = (16, 22, 24, 32, 48, 64, 128, 256, 512)


def save_icon(path: Path, size: int) -> None:
    """Qt takes the format from the suffix: png, ico or icns."""
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(SOURCE)).render(painter)
    path.parent.mkdir(parents=True, exist_ok=True)
    if not image.save(str(path)):
        raise OSError(f"Could not write {path}")
