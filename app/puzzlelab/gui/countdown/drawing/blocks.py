"""Pictures made of blocks: the area of a product, and the shares of a division.

Blocks are to scale, so words that do not fit in one stand beside it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPolygonF

from puzzlelab.countdown.expression import Number
from puzzlelab.countdown.solving.labels import shown
from puzzlelab.countdown.solving.pictures import AreaBlock, AreaPicture, EqualShares, PictureLabel
from puzzlelab.gui.countdown.drawing.sketch import TYPE, Sketch, Words, stroke, zoom_for
from puzzlelab.gui.widgets.canvas import rounded
from puzzlelab.gui.widgets.lettering import width_of
from puzzlelab.gui.widgets.theme import colours, faded

_FINEST = 5
"""Lines that would come closer than this are left out."""
_SMALL_TYPE = 0.85 * TYPE
_TWO_LINES = 2.5 * TYPE
_MEASURE = 2.0 * TYPE
"""The height of a measuring line with its words."""
_SUM = 1.9 * TYPE
_BREAK = 0.5 * TYPE


class Placing(Enum):
    INSIDE = auto()
    BESIDE = auto()
    """To the right, on a pointer."""
    ABOVE = auto()
    """On a measuring line, as is BELOW."""
    BELOW = auto()


@dataclass(frozen=True)
class Caption:
    part: QRectF
    """What it measures."""
    placing: Placing
    lines: tuple[Words, ...]


def _words_width(block: AreaBlock) -> float:
    return max(width_of(block.amount, TYPE, bold=True), width_of(block.working, _SMALL_TYPE)) + 2


def _stacked(block: AreaBlock, centre: QPointF, step: int, height: float) -> tuple[Words, ...]:
    """Its working over its amount, or the amount alone if there is room for no more."""
    if not block.working or height < _TWO_LINES:
        return (Words.at(centre, block.amount, step=step),)
    half = QPointF(0, 0.56 * TYPE)
    return (
        Words.at(centre - half, block.working, _SMALL_TYPE, bold=False, step=step),
        Words.at(centre + half, block.amount, step=step),
    )


def _equation(block: AreaBlock) -> str:
    return " = ".join(filter(None, (block.working, block.amount)))


def _inside(block: AreaBlock, part: QRectF, step: int, margin: float = 3) -> Caption | None:
    lines = _stacked(block, part.center(), step, part.height())
    clear = part.adjusted(margin, 0, -margin, 0)
    fits = clear.isValid() and all(clear.contains(line.box) for line in lines)
    return Caption(part, Placing.INSIDE, lines) if fits else None


def _measured(text: str, part: QRectF, placing: Placing, step: int, room: QRectF) -> Caption:
    y = part.top() - 1.35 * TYPE if placing is Placing.ABOVE else part.bottom() + 1.35 * TYPE
    words = Words.at(QPointF(part.center().x(), y), text, step=step)
    return Caption(part, placing, (words.within(room),))


@dataclass(frozen=True)
class Bar:
    """A block, with a strip that is added to its right or cut off there."""

    blocks: Sequence[AreaBlock]
    steps: Sequence[int]
    box: QRectF
    unit: float
    """The width of 1."""
    broken: bool = False
    """The first block is shortened, and has a break to say so."""

    @property
    def is_cut(self) -> bool:
        return self.blocks[-1].size < 0

    @property
    def strip(self) -> QRectF:
        width = self.unit * abs(float(self.blocks[1].size)) if self.blocks[1:] else 0
        return self.box.adjusted(self.box.width() - width, 0, 0, 0)

    @property
    def rest(self) -> QRectF:
        """All but the strip."""
        return self.box.adjusted(0, 0, -self.strip.width(), 0)

    @property
    def result(self) -> QRectF:
        return self.rest if self.is_cut else self.box

    def captions(self, room: QRectF, outside: Placing, rows: Number = 1) -> list[Caption]:
        """A block that is cut is measured from outside, as its inside is only what is left."""
        first, step = self.blocks[0], self.steps[0]
        margin = 0.12 * self.rest.width() + _BREAK if self.broken else 3
        text = _equation(first)
        named = first if self.box.height() >= _TWO_LINES else AreaBlock(first.size, "", text)
        inside = None if self.is_cut else _inside(named, self.rest, step, margin)
        whole = self.box if self.is_cut else self.rest
        captions = [inside or _measured(text, whole, outside, step, room)]
        for strip in self.blocks[1:]:
            step = self.steps[1]
            beside = self.strip.center()
            beside.setX(self.box.right() + TYPE + _words_width(strip) / 2)
            lines = _stacked(strip, beside, step, self.box.height() + 0.9 * TYPE)
            captions.append(
                _inside(strip, self.strip, step) or Caption(self.strip, Placing.BESIDE, lines)
            )
            left = AreaBlock(first.size + strip.size, "", shown((first.size + strip.size) * rows))
            if self.is_cut and (kept := _inside(left, self.rest, step, margin)):
                captions.append(kept)
        return captions


def _length(blocks: Sequence[AreaBlock]) -> float:
    return float(sum(block.size for block in blocks if block.size > 0))


def _room_beside(blocks: Sequence[AreaBlock]) -> float:
    return _words_width(blocks[1]) + TYPE if blocks[1:] else 0


def _sums(labels: Sequence[PictureLabel], top: float, room: QRectF) -> list[Words]:
    """They take turns in one place."""
    at = QPointF(room.center().x(), top + 0.6 * _SUM)
    return [Words.at(at, each.text, 1.15 * TYPE, step=each.step).within(room) for each in labels]


def _area_scale(area: AreaPicture, width: float, height: float) -> tuple[float, bool]:
    """The length of 1, across and down alike, and whether the rectangle must then be shortened."""
    rows = float(area.rows)
    whole = min(width / _length(area.blocks), height / rows)
    strips = (0.25 * width / abs(float(strip.size)) for strip in area.blocks[1:])
    closer = min([min(height, 5 * TYPE) / rows, *strips])
    is_sliver = whole * rows < _TWO_LINES and closer > 1.2 * whole
    return (closer, True) if is_sliver else (whole, False)


class AreaLayout:
    def __init__(self, area: AreaPicture, box: QRectF) -> None:
        self.zoom, self.room = _, room = zoom_for(box, 27, 9.5)
        side = area.height.text.replace(" = ", "\n= ").splitlines()
        widest = max(width_of(line, TYPE, bold=True) for line in side) + 2
        before, after = min(widest, room.width() / 4) + TYPE, _room_beside(area.blocks)
        most = min(room.width() - before - after, 26 * TYPE)
        tallest = min(room.height() - 2 * _MEASURE - _SUM, 12 * TYPE)
        unit, broken = _area_scale(area, most, tallest)
        width, height = most if broken else unit * _length(area.blocks), unit * float(area.rows)

        trial = Bar(area.blocks, [area.step] * 2, QRectF(0, 0, width, height), unit, broken)
        placings = {each.placing for each in trial.captions(room, Placing.BELOW, area.rows)}
        below = _MEASURE if Placing.BELOW in placings else 0.4 * TYPE
        left = (room.width() - width + before - after * (Placing.BESIDE in placings)) / 2
        top = (room.height() + _MEASURE - height - below - _SUM) / 2
        self.bar = bar = replace(trial, box=trial.box.translated(left, top))
        self.captions = [
            *bar.captions(room, Placing.BELOW, area.rows),
            _measured(area.width.text, bar.result, Placing.ABOVE, area.width.step, room),
        ]
        margin = QRectF(bar.box.left() - before, bar.box.top(), before - TYPE, height)
        self.side = [
            Words.at(
                margin.center() + QPointF(0, 1.2 * TYPE * (place - (len(side) - 1) / 2)),
                text,
                step=area.height.step,
            ).within(margin)
            for place, text in enumerate(side)
        ]
        self.sums = _sums(area.sums, bar.box.bottom() + below, room)


class SharesLayout:
    """The whole, and under it a close-up of one part."""

    def __init__(self, shares: EqualShares, box: QRectF) -> None:
        self.zoom, self.room = _, room = zoom_for(box, 27, 11.5)
        after = max(_room_beside(shares.whole), _room_beside(shares.part))
        width = min(room.width() - after - 2, 30 * TYPE)
        spare = min(room.height() - 2 * _MEASURE - _SUM, 9 * TYPE)
        height, gap = 0.36 * spare, 0.28 * spare
        top = (room.height() - spare - _SUM) / 2
        upper = QRectF((room.width() - width - after) / 2, top, width, height)
        lower = upper.adjusted(0.14 * width, 0, -0.14 * width, 0).translated(0, height + gap)
        self.whole = Bar(shares.whole, shares.ready, upper, width / _length(shares.whole))
        self.part = Bar(shares.part, [shares.step] * 2, lower, lower.width() / _length(shares.part))
        below = self.part.captions(room, Placing.BELOW)
        self.captions = [*self.whole.captions(room, Placing.ABOVE), *below]
        self.one = QRectF(self.whole.result)
        self.one.setWidth(self.one.width() / max(1, float(shares.parts)))
        at = QPointF(upper.left() + 0.75 * width, upper.bottom() + gap / 2)
        self.cut = Words.at(at, shares.cut, _SMALL_TYPE, bold=False, step=shares.step).within(upper)
        drop = _MEASURE if below[0].placing is Placing.BELOW else 0.4 * TYPE
        self.sums = _sums(shares.sums, lower.bottom() + drop, room)


def funnel(sketch: Sketch, small: QRectF, large: QRectF) -> None:
    """Says that what is below is a close-up of what is above."""
    corners = [small.bottomLeft(), small.bottomRight(), large.topRight(), large.topLeft()]
    sketch.painter.setPen(Qt.PenStyle.NoPen)
    sketch.painter.setBrush(faded(sketch.colour, 0.1))
    sketch.painter.drawPolygon(QPolygonF(corners))


def _fill(sketch: Sketch, bar: Bar) -> None:
    painter = sketch.painter
    boxes = (bar.box if bar.is_cut else bar.rest, bar.strip)
    for place, (block, box, step) in enumerate(zip(bar.blocks, boxes, bar.steps, strict=False)):
        if block.size > 0:
            rounded(painter, box, 0, colours().panel, colours().edge, 1.2, Qt.PenStyle.DashLine)
        if done := sketch.done(step):
            filled = box.adjusted(0, 0, 0, (done - 1) * box.height())
            if block.size < 0:
                _hatch(sketch, filled)
            else:
                ground = faded(sketch.colour, 0.42 if place else 0.18)
                rounded(painter, filled, 0, ground, sketch.colour, 1.6)


def _hatch(sketch: Sketch, box: QRectF) -> None:
    painter = sketch.painter
    painter.save()
    painter.fillRect(box, faded(colours().panel, 0.75))
    painter.setClipRect(box)
    for x in range(int(box.left() - box.height()), int(box.right()), 9):
        ends = QPointF(x, box.bottom()), QPointF(x + box.height(), box.top())
        sketch.line(*ends, stroke(faded(sketch.colour, 0.16), 1.2))
    painter.restore()
    rounded(painter, box, 0, None, sketch.colour, 1.6, Qt.PenStyle.DashLine)


def _draw_break(sketch: Sketch, box: QRectF) -> None:
    """A zigzag tear from top to bottom."""
    x, teeth = box.left() + 0.1 * box.width(), max(2, round(box.height() / 14))
    edge = [
        QPointF(x + (-1) ** tooth * _BREAK / 3, box.top() + box.height() * tooth / teeth)
        for tooth in range(teeth + 1)
    ]
    left, right = (QPolygonF(edge).translated(side * _BREAK / 2, 0) for side in (-1, 1))
    sketch.painter.setPen(stroke(colours().panel, 2.5))
    sketch.painter.setBrush(faded(colours().panel, 1))
    sketch.painter.drawPolygon(QPolygonF([*left.toList(), *reversed(right.toList())]))
    sketch.painter.setPen(stroke(sketch.colour, 1.6))
    for side in (left, right):
        sketch.painter.drawPolyline(side)


def _rule(sketch: Sketch, box: QRectF, pitch: float, *, across: bool, opacity: float) -> None:
    """Columns are counted from the right, where a strip is."""
    if pitch >= _FINEST and opacity:
        pen = stroke(faded(sketch.colour, opacity), 1)
        start, end = box.topRight(), box.topLeft() if across else box.bottomRight()
        for count in range(1, math.ceil((box.height() if across else box.width()) / pitch - 1e-6)):
            shift = QPointF(0, count * pitch) if across else QPointF(-count * pitch, 0)
            sketch.line(start + shift, end + shift, pen)


def _measure(sketch: Sketch, line: QLineF, step: int) -> None:
    """A line with a bar at each end, as on a plan."""
    pen = stroke(colours().text if sketch.done(step) else colours().edge, TYPE / 12)
    start, end = line.p1(), line.p2()
    bar = QPointF(0, TYPE / 4) if start.y() == end.y() else QPointF(TYPE / 4, 0)
    for ends in ((start, end), (start - bar, start + bar), (end - bar, end + bar)):
        sketch.line(*ends, pen)


def _annotate(sketch: Sketch, captions: Sequence[Caption], sums: Sequence[Words]) -> None:
    for caption in captions:
        part, step, off = caption.part, caption.lines[0].step, 0.5 * TYPE
        match caption.placing:
            case Placing.ABOVE:
                _measure(sketch, QLineF(part.topLeft(), part.topRight()).translated(0, -off), step)
            case Placing.BELOW:
                edge = QLineF(part.bottomLeft(), part.bottomRight())
                _measure(sketch, edge.translated(0, off), step)
            case Placing.BESIDE if sketch.done(step):
                tip = QPointF(part.right() + 0.75 * TYPE, part.center().y())
                root = QPointF(part.right() - min(part.width(), TYPE) / 2, tip.y())
                sketch.line(root, tip, stroke(colours().text, TYPE / 14))
        for line in caption.lines:
            sketch.put(line)
    if begun := [each for each in sums if sketch.done(each.step)]:
        sketch.put(begun[-1])


def draw_area(sketch: Sketch, area: AreaPicture) -> None:
    layout = AreaLayout(area, sketch.box)
    bar, grid = layout.bar, 0.16 * sketch.done(area.step)
    with sketch.zoomed(layout.zoom):
        _fill(sketch, bar)
        for across in (True, False):
            _rule(sketch, bar.box, bar.unit, across=across, opacity=grid)
        if bar.broken:
            _draw_break(sketch, bar.rest)
        _annotate(sketch, layout.captions, layout.sums)
        edge = QLineF(bar.box.topLeft(), bar.box.bottomLeft())
        _measure(sketch, edge.translated(-0.5 * TYPE, 0), area.height.step)
        for line in layout.side:
            sketch.put(line)


def draw_shares(sketch: Sketch, shares: EqualShares) -> None:
    layout = SharesLayout(shares, sketch.box)
    whole, one = layout.whole.result, layout.one
    with sketch.zoomed(layout.zoom):
        _fill(sketch, layout.whole)
        if done := sketch.done(shares.step):
            # Below the words, so that no line crosses them.
            edge = whole.adjusted(0, 0.88 * whole.height(), 0, 0)
            if shares.parts.denominator == 1:
                _rule(sketch, edge, one.width(), across=False, opacity=0.8 * done)
            sketch.painter.setOpacity(done)
            sketch.painter.fillRect(
                one & edge if shares.parts < 5 else one, faded(sketch.colour, 0.7)
            )
            funnel(sketch, one, layout.part.result)
            sketch.painter.setOpacity(1)
        _fill(sketch, layout.part)
        sketch.put(layout.cut, colours().muted)
        _annotate(sketch, layout.captions, layout.sums)
