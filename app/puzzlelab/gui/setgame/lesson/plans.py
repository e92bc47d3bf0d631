"""Where each part of a screen's picture goes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QRectF

from puzzlelab.gui.setgame.lesson.lettering import Sizes
from puzzlelab.gui.widgets.boxes import across, cut_bottom, cut_top, down, middle
from puzzlelab.setgame.lesson.screen import Scene, Screen


@dataclass(frozen=True)
class Floorplan:
    """A box for each of the screen's parts of the same name."""

    cards: Sequence[QRectF] = ()
    judged: Sequence[QRectF] = ()
    heaps: Sequence[QRectF] = ()
    figures: Sequence[QRectF] = ()
    options: Sequence[QRectF] = ()
    dots: QRectF = field(default_factory=QRectF)
    bars: QRectF = field(default_factory=QRectF)


def _figure_height(room: QRectF, sizes: Sizes) -> float:
    return sizes.figure + min(1.6 * sizes.text, room.height() / 8)


def _equal(parts: Sequence[object]) -> list[int]:
    return [1] * len(parts)


def _options(screen: Screen) -> list[int]:
    return _equal(screen.question.options if screen.question else ())


def _option_row(screen: Screen, strip: QRectF, sizes: Sizes) -> list[QRectF]:
    return across(middle(strip, 48 * sizes.text, 3 * sizes.text), _options(screen), sizes.unit)


def _rule(screen: Screen, room: QRectF, sizes: Sizes) -> Floorplan:
    halves = across(room, (1, 1), 2 * sizes.unit)
    cards, judged = zip(*(down(half, (9, 8), sizes.unit / 2) for half in halves), strict=True)
    return Floorplan(cards=cards, judged=judged)


def _table(screen: Screen, room: QRectF, sizes: Sizes) -> Floorplan:
    cards, side = across(room, (3, 2), 1.5 * sizes.unit)
    count = len(_options(screen))
    options = middle(side, 14 * sizes.text, 3.7 * sizes.text * count)
    figure, bars = down(side, (1, 1), sizes.unit / 2) if screen.bars else (side, QRectF())
    return Floorplan(
        cards=[cards],
        judged=[side],
        options=down(options, _options(screen), 0.6 * sizes.unit),
        figures=[figure],
        bars=bars,
    )


def _count(screen: Screen, room: QRectF, sizes: Sizes) -> Floorplan:
    left, right = across(room, (2, 3), 1.5 * sizes.unit)
    height = max(_figure_height(room, sizes), 0.37 * room.height())
    cards, figure = cut_bottom(left, _figure_height(room, sizes), sizes.unit / 3)
    dots, bars = cut_bottom(right, height, sizes.unit / 3)
    return Floorplan(cards=[cards], dots=dots, figures=[figure], bars=bars)


def _result(screen: Screen, room: QRectF, sizes: Sizes) -> Floorplan:
    height = max(_figure_height(room, sizes), 0.44 * room.height())
    figures, bars = cut_top(room, height, sizes.unit / 2)
    return Floorplan(
        figures=across(figures, _equal(screen.figures), 5 * sizes.unit),
        bars=middle(bars, 46 * sizes.text, bars.height()),
    )


def _side_by_side(screen: Screen, room: QRectF, sizes: Sizes) -> Floorplan:
    pictures, strip = cut_bottom(room, _figure_height(room, sizes), sizes.unit / 3)
    boxes = across(pictures, _equal(screen.cards or screen.heaps), 1.5 * sizes.unit)
    return Floorplan(
        cards=boxes,
        heaps=boxes,
        figures=across(strip, _equal(screen.figures), 1.5 * sizes.unit),
        options=_option_row(screen, strip, sizes),
    )


def _sum(screen: Screen, room: QRectF, sizes: Sizes) -> Floorplan:
    pictures, strip = cut_bottom(room, _figure_height(room, sizes), sizes.unit / 3)
    shares = (1.05, 2.2, 1.15, 1.15)  # the second kind has nine layouts in ten
    return Floorplan(
        heaps=across(pictures, shares, sizes.unit / 2),
        figures=across(strip, shares, sizes.unit / 2),
        options=_option_row(screen, strip, sizes),
    )


_PLANNERS: dict[Scene, Callable[[Screen, QRectF, Sizes], Floorplan]] = {
    Scene.RULE: _rule,
    Scene.TABLE: _table,
    Scene.COUNT: _count,
    Scene.RESULT: _result,
    Scene.SIDE_BY_SIDE: _side_by_side,
    Scene.SUM: _sum,
}


def plan(screen: Screen, room: QRectF, sizes: Sizes) -> Floorplan:
    return _PLANNERS[screen.scene](screen, room, sizes)
