"""A solution as a tree: tiles at the top merge, step by step, into the result at the bottom."""

from dataclasses import dataclass, field

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from puzzlelab.common import figures
from puzzlelab.countdown.expression import Expression, Number, apply, pretty
from puzzlelab.gui.widgets.canvas import Canvas, grown, rounded, write
from puzzlelab.gui.widgets.theme import colours

_LEVEL, _TILE, _GAP = 58.0, 34.0, 10.0


@dataclass(eq=False)
class Node:
    value: Number
    sign: str = ""
    parts: tuple["Node", ...] = ()
    step: int = 0
    """Which step makes it, from 1; 0 for a tile."""
    centre: QPointF = field(default_factory=QPointF)

    @property
    def label(self) -> str:
        return figures.exact(self.value).replace("-", "−")

    @property
    def box(self) -> QRectF:
        width = max(_TILE + 6, 10.5 * len(self.label) + 14)
        height = _TILE - 6 * bool(self.parts)
        return QRectF(self.centre.x() - width / 2, self.centre.y() - height / 2, width, height)


def lay_out(expression: Expression) -> list[Node]:
    """The nodes, with the root last. Subtrees stand as close as their outlines allow."""
    nodes: list[Node] = []

    def leaf(tile: int) -> list[Node]:
        nodes.append(Node(tile))
        return nodes[-1:]

    def branch(left: list[Node], sign: str, right: list[Node]) -> list[Node]:
        a, b = left[-1], right[-1]
        apart = _GAP + max(
            one.box.right() - other.box.left()
            for one in left
            for other in right
            if one.centre.y() == other.centre.y()
        )
        apart = max(apart, 64)
        for side, shift in ((left, -apart / 2), (right, apart / 2)):
            for node in side:
                node.centre += QPointF(shift, -_LEVEL)
        step = sum(bool(node.parts) for node in nodes) + 1
        nodes.append(Node(apply(a.value, sign, b.value), sign, (a, b), step))
        return [*left, *right, nodes[-1]]

    expression.fold(leaf, branch)
    return nodes


class Tree(Canvas):
    def __init__(self) -> None:
        super().__init__("Tree of the solution")
        self.setMinimumSize(160, 120)
        self.nodes: list[Node] = []
        self._step: int | None = None
        self._merging = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=380)
        self._merging.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._merging.valueChanged.connect(self._restyle)

    def show_expression(self, expression: Expression | None) -> None:
        self.nodes = lay_out(expression) if expression else []
        self.setAccessibleDescription(str(expression or ""))
        self.show_step(None)

    def show_step(self, step: int | None) -> None:
        """How things stand after this many steps; with None, the whole tree."""
        self._step = step
        self._merging.stop()
        if step:
            self._merging.start()
        self.update()

    def draw(self, painter: QPainter) -> None:
        if not self.nodes:
            return
        bounds = QRectF()
        for node in self.nodes:
            bounds |= grown(node.box, 4)
        scale = min(self.width() / bounds.width(), self.height() / bounds.height(), 1.6)
        painter.translate(QRectF(self.rect()).center())
        painter.scale(scale, scale)
        painter.translate(-bounds.center())
        made = [node for node in self.nodes if self._step is None or node.step <= self._step]
        spent = {part for node in made for part in node.parts} if self._step else set()
        for node in self.nodes:
            if node.parts:
                self._draw_join(painter, node, node in made)
        for node in self.nodes:
            merging = (
                self._merging.state() == QVariantAnimation.State.Running and node.step == self._step
            )
            painter.setOpacity(0.35 if node in spent else 1)
            if node in made and not merging:
                self._draw_number(painter, node, node.box)
            else:
                rounded(
                    painter, node.box, 7, colours().panel, colours().edge, 1.2, Qt.PenStyle.DashLine
                )
            for part in node.parts if merging else ():
                way = (node.centre - part.centre) * self._merging.currentValue()
                self._draw_number(painter, part, part.box.translated(way))

    def _draw_join(self, painter: QPainter, node: Node, made: bool) -> None:
        colour = (
            colours().link
            if node.step == self._step
            else colours().faint
            if made
            else colours().line
        )
        joint = node.centre - QPointF(0, _LEVEL / 2 - 1)
        path = QPainterPath(node.centre)
        path.lineTo(joint)
        for part in node.parts:
            corner = QPointF(part.centre.x(), joint.y())
            path.moveTo(part.centre)
            path.lineTo(corner - QPointF(0, 8))
            path.quadTo(corner, corner + QPointF(8 if corner.x() < joint.x() else -8, 0))
            path.lineTo(joint)
        painter.strokePath(path, QPen(QColor(colour), 1.6))
        disc = grown(QRectF(joint, joint), 10)
        rounded(painter, disc, 10, colours().panel, colour, 1.6)
        write(painter, disc, pretty(node.sign), colours().text, 14, bold=True)

    def _draw_number(self, painter: QPainter, node: Node, box: QRectF) -> None:
        if node is self.nodes[-1]:
            rounded(painter, box, 7, colours().board, colours().gold, 1.2)
            ink = colours().gold
        elif node.parts:
            rounded(painter, box, 7, colours().tint, colours().link, 1.2)
            ink = colours().text
        else:
            rounded(painter, box, 7, colours().tile)
            ink = "white"
        write(painter, grown(box, -3), node.label, ink, 16, bold=True)
