"""Pictures made of blocks: the area of a product, and the shares of a division."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPolygonF

from puzzlelab.countdown.expression import Number
from puzzlelab.countdown.solving.pictures import Area, Block, Label, Shares
from puzzlelab.gui.countdown.drawing.sketch import Sketch, fitting_type, stroke, text_width
from puzzlelab.gui.widgets.canvas import rounded
from puzzlelab.gui.widgets.theme import colours, faded

_FINEST = 4
"""Lines that would come closer than so many pixels are left out."""


def funnel(sketch: Sketch, small: QRectF, large: QRectF) -> None:
    """Says that what is below is a close-up of what is above."""
    corners = [small.bottomLeft(), small.bottomRight(), large.topRight(), large.topLeft()]
    sketch.painter.setPen(Qt.PenStyle.NoPen)
    sketch.painter.setBrush(faded(sketch.colour, 0.1))
    sketch.painter.drawPolygon(QPolygonF(corners))


def _boxes(blocks: Sequence[Block], room: QRectF, size: float) -> list[QRectF]:
    """To scale, except that a strip is never too thin for its words."""
    if not blocks[1:]:
        return [room]
    main, strip = blocks
    share = abs(float(strip.size / max(main.size, main.size + strip.size)))
    words = max(text_width(strip.amount, size, bold=True), text_width(strip.working, 0.85 * size))
    least = min(0.45 * room.width(), words + size)
    width = min(max(share * room.width(), least), 0.65 * room.width())
    return [room.adjusted(0, 0, -width, 0), room.adjusted(room.width() - width, 0, 0, 0)]


def _fill(
    sketch: Sketch, blocks: Sequence[Block], boxes: list[QRectF], steps: Sequence[int]
) -> None:
    painter = sketch.painter
    for place, (block, box, step) in enumerate(zip(blocks, boxes, steps, strict=True)):
        if blocks[-1].size < 0:  # the cut comes out of the first block, which is drawn whole
            box = box | boxes[-1]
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


def _rule(sketch: Sketch, box: QRectF, parts: Number, *, across: bool, opacity: float) -> None:
    pitch = (box.height() if across else box.width()) / float(parts)
    if pitch >= _FINEST and opacity:
        pen = stroke(faded(sketch.colour, opacity), 1)
        start, end = box.topLeft(), box.topRight() if across else box.bottomLeft()
        for count in range(1, -(-parts // 1)):
            shift = QPointF(0, count * pitch) if across else QPointF(count * pitch, 0)
            sketch.line(start + shift, end + shift, pen)


def _name(sketch: Sketch, block: Block, box: QRectF, size: float, step: int) -> None:
    """Its working over its amount, or the amount alone if there is room for no more."""
    box = box.adjusted(3, 0, -3, 0)
    if block.working and box.height() > 2.5 * size:
        sketch.say(box.translated(0, -0.65 * size), block.working, 0.85 * size, step=step)
        box = box.translated(0, 0.55 * size)
    sketch.say(box, block.amount, 1.1 * size, bold=True, step=step)


def _measure(sketch: Sketch, start: QPointF, end: QPointF, size: float, step: int) -> None:
    """A line with a bar at each end, as on a plan."""
    pen = stroke(colours().text if sketch.done(step) else colours().edge, size / 12)
    bar = QPointF(0, size / 4) if start.y() == end.y() else QPointF(size / 4, 0)
    for ends in ((start, end), (start - bar, start + bar), (end - bar, end + bar)):
        sketch.line(*ends, pen)


def _sum_up(sketch: Sketch, sums: Sequence[Label], above: QRectF, size: float) -> None:
    if begun := [each for each in sums if sketch.done(each.step)]:
        at = QPointF(above.center().x(), above.bottom() + 1.3 * size)
        sketch.label(at, begun[-1].text, 1.15 * size, bold=True, step=begun[-1].step)


def draw_area(sketch: Sketch, area: Area) -> None:
    box = sketch.box
    size = fitting_type(box, 29, 10)
    side = area.height.text.replace(" = ", "\n= ").splitlines()
    margin = min(text_width(side[0], size, bold=True), box.width() / 4) + 1.3 * size
    width = min(box.width() - margin - size / 2, 26 * size)
    tall = width * float(area.rows / max(area.blocks[0].size, area.rows))
    height = min(box.height() - 4.2 * size, max(tall, 6.5 * size))
    left = box.center().x() - (width - margin) / 2
    room = QRectF(left, box.center().y() - height / 2, width, height)
    boxes = _boxes(area.blocks, room, size)
    _fill(sketch, area.blocks, boxes, [area.step] * len(boxes))
    grid = 0.22 * sketch.done(area.step)
    _rule(sketch, room, area.rows, across=True, opacity=grid)
    if not area.blocks[1:] and room.height() / float(area.rows) >= _FINEST:
        _rule(sketch, room, area.blocks[0].size, across=False, opacity=grid)
    for block, each in zip(area.blocks, boxes, strict=True):
        _name(sketch, block, each, size if boxes[1:] else 1.2 * size, area.step)

    kept = boxes[0] if area.blocks[-1].size < 0 else room
    up, aside = QPointF(0, 0.55 * size), QPointF(0.55 * size, 0)
    _measure(sketch, kept.topLeft() - up, kept.topRight() - up, size, area.width.step)
    at = QPointF(kept.center().x(), room.top() - 1.4 * size)
    sketch.label(at, area.width.text, size, bold=True, step=area.width.step)
    _measure(sketch, room.topLeft() - aside, room.bottomLeft() - aside, size, area.height.step)
    beside = QRectF(left - margin, room.top(), margin - 1.1 * size, height)
    for place, text in enumerate(side):
        line = beside.translated(0, 1.3 * size * (place - (len(side) - 1) / 2))
        sketch.say(line, text, size, bold=True, step=area.height.step)
    _sum_up(sketch, area.sums, room, size)


def draw_shares(sketch: Sketch, shares: Shares) -> None:
    box = sketch.box
    size = fitting_type(box, 29, 12)
    spare = min(box.height() - 2.2 * size, 10.5 * size)
    bar, gap = 0.36 * spare, 0.28 * spare
    width = min(box.width() - 2, 32 * size)
    top = box.center().y() - (spare + 2.2 * size) / 2 + 1
    whole = QRectF(box.center().x() - width / 2, top, width, bar)
    part = QRectF(whole.left() + 0.14 * width, whole.bottom() + gap, 0.72 * width, bar)
    above, below = _boxes(shares.whole, whole, size), _boxes(shares.part, part, size)
    kept = above[0] if shares.whole[-1].size < 0 else whole
    done = sketch.done(shares.step)

    _fill(sketch, shares.whole, above, shares.ready)
    if done:
        edge = kept.adjusted(0, 0.85 * bar, 0, 0)  # below the words, so that no line crosses them
        _rule(sketch, edge, shares.parts, across=False, opacity=0.8 * done)
        one = edge if shares.parts < 5 else kept
        one = QRectF(
            one.topLeft(), QSizeF(max(2, one.width() / max(1, float(shares.parts))), one.height())
        )
        sketch.painter.setOpacity(done)
        sketch.painter.fillRect(one, faded(sketch.colour, 0.7))
        funnel(sketch, one, below[0] if shares.part[-1].size < 0 else part)
        sketch.painter.setOpacity(1)
    for block, each, step in zip(shares.whole, above, shares.ready, strict=True):
        _name(sketch, block, each, size, step)
    at = QPointF(whole.left() + 0.8 * width, whole.bottom() + min(0.8 * size, gap / 2))
    sketch.label(at, shares.cut, 0.85 * size, colours().muted, step=shares.step)
    _fill(sketch, shares.part, below, [shares.step] * len(below))
    for block, each in zip(shares.part, below, strict=True):
        _name(sketch, block, each, size, shares.step)
    _sum_up(sketch, shares.sums, part, size)
