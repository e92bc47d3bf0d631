"""Jumps on a number line: forwards above it, and back below it.

A line has one scale. Where that would crowd its numbers, its longest gaps are shortened by a break.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath, QPolygonF

from puzzlelab.countdown.expression import Number
from puzzlelab.countdown.solving.labels import shown
from puzzlelab.countdown.solving.pictures import NumberLine, NumberLineJump
from puzzlelab.gui.countdown.drawing.blocks import funnel
from puzzlelab.gui.countdown.drawing.sketch import TYPE, Sketch, Words, around, stroke, zoom_for
from puzzlelab.gui.widgets.canvas import rounded
from puzzlelab.gui.widgets.lettering import width_of
from puzzlelab.gui.widgets.theme import colours, em

_ARC, _STOREY = 2.3 * TYPE, 1.9 * TYPE
"""How high a jump goes, and how much higher it must go to clear another and its label."""
_LOW_ARC = 1.5 * TYPE
"""Where height is so short that the type would be hard to read."""
_CORNER = 0.7 * TYPE
_BETWEEN_LINES = 1.2 * TYPE
_MOST_TICKS = 60


@dataclass(frozen=True)
class Arrow:
    jump: NumberLineJump
    path: QPainterPath
    label: Words
    hops: list[tuple[QPointF, Words | None]]
    """Where each hop but the last lands, with its number if there is room."""


def _ends(jump: NumberLineJump) -> list[Number]:
    return sorted((jump.start, jump.end))


def _up(jump: NumberLineJump) -> int:
    return -1 if jump.end > jump.start else 1


def _overlap(one: NumberLineJump, other: NumberLineJump) -> bool:
    (low, high), (start, end) = _ends(one), _ends(other)
    # A jump of 0 has its label over its own stop, where any that touch it have their feet.
    touching = low <= end and start <= high and (low == high or start == end)
    return _up(one) == _up(other) and (touching or (low < end and start < high))


def _pill(value: Number) -> float:
    return width_of(shown(value), TYPE, bold=True) + TYPE


def _spaced(spans: list[float], least: list[float], room: float) -> tuple[float, list[float]]:
    """The width of 1, and of each gap. As few as can be are shortened, longest first."""
    for longest in sorted(set(spans), reverse=True):
        unit = max(need / span for span, need in zip(spans, least, strict=True) if span <= longest)
        # A shortened gap is still drawn the longer.
        gaps = [
            unit * span if span <= longest else max(need, unit * min(span, 1.5 * longest))
            for span, need in zip(spans, least, strict=True)
        ]
        if sum(gaps) <= room:
            break
    else:
        gaps = [unit * span if span <= longest else n for span, n in zip(spans, least, strict=True)]
    stretch = room / sum(gaps)
    return unit * stretch, [gap * stretch for gap in gaps]


class Axis:
    """One line, with the jumps that are made on it."""

    def __init__(
        self, jumps: Sequence[NumberLineJump], target: int | None, arc: float = _ARC
    ) -> None:
        self._arc = arc
        self.storeys = [0] * len(jumps)
        by_height = sorted(
            range(len(jumps)),
            key=lambda n: (jumps[n].hops == 1, abs(jumps[n].end - jumps[n].start)),
        )
        for rank, place in enumerate(by_height):
            under = (n for n in by_height[:rank] if _overlap(jumps[place], jumps[n]))
            self.storeys[place] = max((self.storeys[n] + 1 for n in under), default=0)
        # Hops would come down through whatever is under them.
        self.jumps = [
            replace(jump, hops=1) if storey else jump
            for jump, storey in zip(jumps, self.storeys, strict=True)
        ]
        ends = {jumps[0].start, *(jump.end for jump in jumps)}
        self.stops = sorted(ends if target is None else ends | {target})
        self.above, self.below = self._room(-1), self._room(1)
        self._spans = [float(high - low) for low, high in pairwise(self.stops)]
        self._least = [(_pill(a) + _pill(b)) / 2 + 1.2 * TYPE for a, b in pairwise(self.stops)]
        for jump in jumps:
            if jump.start != jump.end:
                gap, label = self._widest_gap(jump), width_of(jump.text, TYPE, bold=True)
                self._least[gap] = max(self._least[gap], label + 2 * _CORNER + 4)
        needs = list(zip(self._spans, self._least, strict=True))
        # Equal gaps are drawn alike, and a longer one is never drawn the shorter.
        self._least = [max(n for other, n in needs if other <= span) for span in self._spans]
        self.margins = [_pill(self.stops[end]) / 2 + 0.9 * TYPE for end in (0, -1)]
        self.xs: list[float] = []
        self.y = self.unit = 0.0

    def _room(self, up: int) -> float:
        pairs = zip(self.jumps, self.storeys, strict=True)
        storeys = [storey for jump, storey in pairs if _up(jump) == up]
        return self._arc + _STOREY * max(storeys) + 1.6 * TYPE if storeys else 1.4 * TYPE

    def _widest_gap(self, jump: NumberLineJump) -> int:
        return max(range(*map(self.stops.index, _ends(jump))), key=self._spans.__getitem__)

    @property
    def least_width(self) -> float:
        return sum(self._least) + sum(self.margins)

    @property
    def unbroken_width(self) -> float:
        units = (least / span for least, span in zip(self._least, self._spans, strict=True))
        return max(units, default=0) * sum(self._spans) + sum(self.margins)

    def place(self, left: float, width: float, y: float) -> None:
        room = width - sum(self.margins)
        self.unit, gaps = _spaced(self._spans, self._least, room) if self._spans else (0, [])
        self.xs, self.y = list(accumulate(gaps, initial=left + self.margins[0])), y
        # Equal hops would look unequal across a break.
        self.jumps = [replace(j, hops=1) if self._is_broken(*_ends(j)) else j for j in self.jumps]

    def _is_broken(self, low: Number, high: Number) -> bool:
        return abs(self.at(high).x() - self.at(low).x() - self.unit * float(high - low)) > 0.5

    def at(self, value: Number) -> QPointF:
        return QPointF(float(np.interp(float(value), np.array(self.stops, float), self.xs)), self.y)

    def pill(self, stop: Number) -> QRectF:
        return around(self.at(stop), _pill(stop), 1.6 * TYPE)

    def breaks(self) -> Iterator[float]:
        for low, high in pairwise(self.stops):
            if self._is_broken(low, high):
                yield (self.pill(low).right() + self.pill(high).left()) / 2

    def arrows(self) -> Iterator[Arrow]:
        for jump, storey in zip(self.jumps, self.storeys, strict=True):
            rise = _up(jump) * (self._arc + _STOREY * storey)
            landings = [self.at(jump.landing(count)) for count in range(jump.hops + 1)]
            path = _vault(landings[0], landings[-1], rise) if storey else _arcs(landings, rise)
            at = QPointF(self._label_x(jump, storey), self.y + rise + _up(jump) * 0.85 * TYPE)
            hops = [(landings[n], self._number(jump, n, landings)) for n in range(1, jump.hops)]
            yield Arrow(jump, path, Words.at(at, jump.text, step=jump.ready), hops)

    def _label_x(self, jump: NumberLineJump, storey: int) -> float:
        """Midway along it, or between the legs of higher jumps that stand within it."""
        low, high = _ends(jump)
        if low < high:
            inner = self.stops[self._widest_gap(jump)]
            for other, level in zip(self.jumps, self.storeys, strict=True):
                for leg in _ends(other) if level > storey and _up(other) == _up(jump) else ():
                    low, high = (max(low, leg), high) if leg <= inner else (low, min(high, leg))
        return (self.at(low).x() + self.at(high).x()) / 2

    def _number(self, jump: NumberLineJump, count: int, landings: list[QPointF]) -> Words | None:
        """It is written across the line from its hop, unless something is in the way."""
        at, size = landings[count] - QPointF(0, _up(jump) * 0.85 * TYPE), 0.75 * TYPE
        half = (width_of(shown(_ends(jump)[1]), size) + TYPE / 3) / 2
        pitch = min(abs(landings[count + side].x() - at.x()) for side in (-1, 1))
        taken = [(pill.left(), pill.right()) for pill in map(self.pill, self.stops)]
        for other in self.jumps:
            if _up(other) != _up(jump):
                taken.append((self.at(_ends(other)[0]).x(), self.at(_ends(other)[1]).x()))
        if pitch < 2 * half or any(left - half < at.x() < right + half for left, right in taken):
            return None
        return Words.at(at, shown(jump.landing(count)), size, bold=False)


def _arcs(landings: list[QPointF], rise: float) -> QPainterPath:
    lift = QPointF(0, 0.95 * TYPE * np.sign(rise))
    path = QPainterPath(landings[0] + lift)
    pull = QPointF(0, rise * 1.3 - (0 if landings[2:] else lift.y() / 4))
    for origin, landing in pairwise(landings):
        inwards = (landing - origin) * 0.12
        foot = landing + lift if landing is landings[-1] else landing
        path.cubicTo(origin + inwards + pull, landing - inwards + pull, foot)
    return path


def _vault(start: QPointF, end: QPointF, rise: float) -> QPainterPath:
    """Straight up, across and down, which leaves room for labels under it."""
    upwards, onwards = QPointF(0, np.sign(rise)), QPointF(np.sign(end.x() - start.x()), 0)
    first, second = start + QPointF(0, rise), end + QPointF(0, rise)
    path = QPainterPath(start + upwards * 0.95 * TYPE)
    path.lineTo(first - upwards * _CORNER)
    path.quadTo(first, first + onwards * _CORNER)
    path.lineTo(second - onwards * _CORNER)
    path.quadTo(second, second - upwards * _CORNER)
    path.lineTo(end + upwards * 0.95 * TYPE)
    return path


def _height(axes: Sequence[Axis]) -> float:
    return sum(axis.above + axis.below for axis in axes) + _BETWEEN_LINES * (len(axes) - 1)


class LineLayout:
    """The line, and under it a close-up of the last jumps if there is the height for one."""

    def __init__(self, picture: NumberLine, target: int | None, box: QRectF) -> None:
        far, near = picture.jumps[: picture.far], picture.jumps[picture.far :]
        choices = [[Axis(far, None), Axis(near, target)]] if near else []
        choices += [[Axis(picture.jumps, target, arc)] for arc in (_ARC, _LOW_ARC)]
        legible = (each for each in choices if _height(each) / TYPE * em(0.75) <= box.height())
        axes = next(legible, choices[-1])
        # Smaller type is better than a break, while it is as easy to read as the text around it.
        affordable = max(27 * TYPE, box.width() * TYPE / em(1))
        widths = [
            axis.unbroken_width + 1 if axis.unbroken_width < affordable else axis.least_width
            for axis in axes
        ]
        across = max(27 * TYPE, *widths) + 2
        self.zoom, self.room = _, room = zoom_for(box, across / TYPE, _height(axes) / TYPE + 0.5)
        self.axes, y = axes, (room.height() - _height(axes)) / 2
        for axis, least in zip(axes, widths, strict=True):
            width = room.width() - 1
            width = width if axis is axes[0] else max(0.8 * width, least)
            axis.place(room.width() - 1 - width, width, y + axis.above)
            y += axis.above + axis.below + _BETWEEN_LINES


def draw_line(sketch: Sketch, picture: NumberLine) -> None:
    layout = LineLayout(picture, sketch.target, sketch.box)
    with sketch.zoomed(layout.zoom):
        if layout.axes[1:]:
            _draw_lens(sketch, *layout.axes)
        for axis in layout.axes:
            _draw_axis(sketch, axis)
            for arrow in axis.arrows():
                _draw_jump(sketch, arrow, leading=arrow.jump.step == picture.jumps[0].step)
            _draw_stops(sketch, axis, picture.jumps, is_last=axis is layout.axes[-1])


def _draw_lens(sketch: Sketch, far: Axis, near: Axis) -> None:
    left, right = near.xs[0] - near.margins[0], near.xs[-1] + near.margins[1]
    lens = QRectF(left, near.y - near.above, right - left, near.above + near.below)
    lens.adjust(0, -0.3 * TYPE, 0, 0.2 * TYPE)
    stop = far.jumps[-1].end
    source = around(far.at(stop), _pill(stop) - 0.6 * TYPE, 0)
    funnel(sketch, source, lens.adjusted(TYPE, 0, -TYPE, 0))
    rounded(sketch.painter, lens, TYPE, colours().window, colours().line)


def _draw_axis(sketch: Sketch, axis: Axis) -> None:
    pen, reach = stroke(colours().faint, TYPE / 12), min(axis.margins) - 0.3 * TYPE
    breaks, slant = list(axis.breaks()), QPointF(TYPE / 7, -TYPE / 2.4)
    cuts = [x + side * TYPE / 6 for x in breaks for side in (-1, 1)]
    ends = [axis.xs[0] - reach, *cuts, axis.xs[-1] + reach]
    for left, right in zip(ends[::2], ends[1::2], strict=True):
        sketch.line(QPointF(left, axis.y), QPointF(right, axis.y), pen)
    for cut in (QPointF(x, axis.y) for x in cuts):
        sketch.line(cut - slant, cut + slant, stroke(colours().text, TYPE / 12))
    low, high = int(axis.stops[0]), int(axis.stops[-1])
    if high - low <= _MOST_TICKS and not breaks and all(jump.hops == 1 for jump in axis.jumps):
        for value in range(low, high + 1):
            tick = QPointF(0, TYPE / 4)
            sketch.line(axis.at(value) - tick, axis.at(value) + tick, pen)


def _draw_jump(sketch: Sketch, arrow: Arrow, *, leading: bool) -> None:
    jump = arrow.jump
    colour = sketch.colour if leading or jump.hops > 1 else colours().text
    done = sketch.done(jump.step)
    if done < 1:
        sketch.painter.strokePath(arrow.path, stroke(colours().edge, TYPE / 9, dashed=True))
    if done:
        _draw_arrow(sketch, arrow.path, done, colour)
    for landing, number in arrow.hops[: int(done * jump.hops)]:
        rounded(sketch.painter, around(landing, TYPE / 3, TYPE / 3), TYPE / 6, colour)
        if number:
            sketch.put(number, colours().muted)
    sketch.put(arrow.label, colour)


def _draw_arrow(sketch: Sketch, path: QPainterPath, done: float, colour: str) -> None:
    painter = sketch.painter
    drawn = path.trimmed(0, done) if done < 1 else path
    painter.strokePath(drawn, stroke(colour, TYPE / 7))
    tip = drawn.currentPosition()
    back = QLineF(
        tip, drawn.pointAtPercent(drawn.percentAtLength(max(0, drawn.length() - TYPE / 2)))
    )
    barbs = (QLineF.fromPolar(0.5 * TYPE, back.angle() + turn).p2() + tip for turn in (-26, 26))
    painter.setPen(stroke(colour, TYPE / 12))
    painter.setBrush(QColor(colour))
    painter.drawPolygon(QPolygonF([tip, *barbs]))


def _draw_stops(
    sketch: Sketch, axis: Axis, jumps: Sequence[NumberLineJump], *, is_last: bool
) -> None:
    for stop in axis.stops:
        box = axis.pill(stop)
        reached = stop == 0 or any(j.end == stop and sketch.done(j.step) == 1 for j in jumps)
        if is_last and (stop == sketch.target or (stop == jumps[-1].end and reached)):
            sketch.result(box, shown(stop), TYPE, on_target=stop == sketch.target)
        elif reached:
            edge = sketch.colour if stop == jumps[0].end else colours().edge
            rounded(sketch.painter, box, 0.4 * TYPE, colours().panel, edge, TYPE / 10)
            sketch.say(box, shown(stop), TYPE, bold=stop != 0)
