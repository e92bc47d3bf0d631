"""A solution as a tree: tiles merge, step by step, into the result."""

from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath

from puzzlelab.countdown.explain.ways import Way
from puzzlelab.countdown.expression import Expression, pretty
from puzzlelab.countdown.solving.labels import shown
from puzzlelab.gui.countdown.drawing.sketch import WHOLE, Sketch, around, stroke
from puzzlelab.gui.widgets.canvas import grown, rounded
from puzzlelab.gui.widgets.lettering import width_of
from puzzlelab.gui.widgets.theme import colours, em

# The tree is laid out for type of this size, and then scaled.
_TYPE, _HEIGHT, _JOIN, _DISC = 16, 30, 36, 10
CLEARANCE = 14

Layout = dict[int, QRectF]
"""By the `id` of each part, since two tiles may be equal."""


def _width(part: Way) -> float:
    return max(40, width_of(shown(part.value), _TYPE, bold=True) + 18)


def lay_out(root: Way, *, sideways: bool) -> Layout:
    """Downwards, or from left to right. Branches stand as close as their outlines allow."""

    def breadth(part: Way) -> float:
        return _HEIGHT if sideways else _width(part)

    def outline(part: Way) -> list[tuple[Way, int, float]]:
        """Each part of this one, with how many levels back it is and how far to the side."""
        if not part.operands:
            return [(part, 0, 0.0)]
        left, right = map(outline, part.operands)
        apart = CLEARANCE + max(
            x + breadth(one) / 2 - other_x + breadth(other) / 2
            for one, level, x in left
            for other, other_level, other_x in right
            if level == other_level
        )
        apart = apart if sideways else max(apart, 64)
        return [
            (each, level + 1, x + shift)
            for side, shift in ((left, -apart / 2), (right, apart / 2))
            for each, level, x in side
        ] + [(part, 0, 0.0)]

    places = outline(root)
    depths = [0.0] * (1 + max(level for _, level, _ in places))
    for part, level, _ in places:
        depths[level] = max(depths[level], _width(part) if sideways else _HEIGHT)
    edges = list(accumulate((depth + _JOIN for depth in depths), initial=0.0))
    boxes = {}
    for part, level, aside in places:
        along = -edges[level] - depths[level] / 2
        centre = QPointF(along, aside) if sideways else QPointF(aside, along)
        boxes[id(part)] = around(centre, depths[level] if sideways else _width(part), _HEIGHT)
    return boxes


def _bounds(boxes: Layout) -> QRectF:
    bounds = QRectF()
    for box in boxes.values():
        bounds |= grown(box, 3)
    return bounds


def draw_tree(sketch: Sketch, expression: Expression) -> None:
    """Whichever way round lets it be larger."""
    root, painter = Way.of(expression), sketch.painter

    def scale_for(boxes: Layout) -> float:
        bounds, room = _bounds(boxes), sketch.box
        return min(room.width() / bounds.width(), room.height() / bounds.height(), em(2) / _TYPE)

    down, across = lay_out(root, sideways=False), lay_out(root, sideways=True)
    boxes = across if scale_for(across) > 1.1 * scale_for(down) else down
    painter.save()
    painter.translate(sketch.box.center())
    painter.scale(scale_for(boxes), scale_for(boxes))
    painter.translate(-_bounds(boxes).center())
    for part in root.within():
        if part.operands:
            _draw_join(sketch, part, boxes, sideways=boxes is across)
    used_by = {id(operand): part.step for part in root.within() for operand in part.operands}
    for part in root.within():
        box, done = boxes[id(part)], sketch.done(part.step)
        rounded(painter, box, 7, colours().panel, colours().edge, 1.2, Qt.PenStyle.DashLine)
        if done == 1:
            spent = sketch.moment != WHOLE and part is not root and sketch.done(used_by[id(part)])
            painter.setOpacity(0.45 if spent else 1)
            _draw_number(sketch, part, box, is_result=part is root)
            painter.setOpacity(1)
        elif done:
            for operand in part.operands:
                way = (box.center() - boxes[id(operand)].center()) * done
                _draw_number(sketch, operand, boxes[id(operand)].translated(way), is_result=False)
    painter.restore()


def _draw_join(sketch: Sketch, part: Way, boxes: Layout, *, sideways: bool) -> None:
    colour = colours().faint if sketch.done(part.step) else colours().line
    colour = colours().link if sketch.is_current(part.step) else colour
    box = boxes[id(part)]
    back = QPointF(1, 0) if sideways else QPointF(0, 1)
    joint = box.center() - back * ((box.width() if sideways else _HEIGHT) + _JOIN) / 2
    path = QPainterPath(box.center())
    path.lineTo(joint)
    for operand in part.operands:
        start = boxes[id(operand)].center()
        corner = QPointF(joint.x(), start.y()) if sideways else QPointF(start.x(), joint.y())
        path.moveTo(start)
        path.lineTo(corner - back * 8)
        path.quadTo(corner, corner + (joint - corner) * 8 / (joint - corner).manhattanLength())
        path.lineTo(joint)
    sketch.painter.strokePath(path, stroke(colour, 1.6))
    disc = grown(QRectF(joint, joint), _DISC)
    rounded(sketch.painter, disc, _DISC, colours().panel, colour, 1.6)
    sketch.say(disc, pretty(part.sign), 14, bold=True)


def _draw_number(sketch: Sketch, part: Way, box: QRectF, *, is_result: bool) -> None:
    if is_result:
        sketch.result(box, shown(part.value), _TYPE, on_target=part.value == sketch.target)
    elif part.operands:
        rounded(sketch.painter, box, 7, colours().tint, colours().link, 1.2)
        sketch.say(box, shown(part.value), _TYPE, bold=True)
    else:
        rounded(sketch.painter, box, 7, colours().tile)
        sketch.say(box, shown(part.value), _TYPE, "white", bold=True)
