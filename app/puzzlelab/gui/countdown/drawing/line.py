"""Jumps on a number line: forwards above it, and back below it."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath, QPolygonF

from puzzlelab.countdown.expression import Number
from puzzlelab.countdown.solving.parts import shown
from puzzlelab.countdown.solving.pictures import Jump, NumberLine
from puzzlelab.gui.countdown.drawing.blocks import funnel
from puzzlelab.gui.countdown.drawing.sketch import Sketch, around, fitting_type, stroke, text_width
from puzzlelab.gui.widgets.canvas import rounded
from puzzlelab.gui.widgets.theme import colours, em

_ARC, _STOREY = 2.3, 1.7
"""In sizes of type: how high a jump goes, and how much higher it must go to clear another."""
_MOST_TICKS = 60


class _Line:
    """Some jumps laid out. Stops keep their order, and their scale unless they would crowd."""

    def __init__(self, jumps: Sequence[Jump], target: int | None) -> None:
        self.jumps = jumps
        ends = {jumps[0].start, *(jump.end for jump in jumps)}
        self.stops = sorted(ends if target is None else ends | {target})
        self.storeys: list[int] = []
        for place, jump in enumerate(jumps):
            earlier = zip(jumps[:place], self.storeys, strict=True)
            crossed = (storey + 1 for other, storey in earlier if _cross(jump, other))
            self.storeys.append(max(crossed, default=0))
        self.above, self.below = self._room(forwards=True), self._room(forwards=False)
        self.least_gaps = [self._least_gap(*pair) for pair in pairwise(self.stops)]
        self.ends = [_pill(self.stops[end]) / 2 + 0.9 for end in (0, -1)]
        self.xs: list[float] = []
        self.y = self.size = 0.0

    def _room(self, *, forwards: bool) -> float:
        pairs = zip(self.jumps, self.storeys, strict=True)
        storeys = [storey for jump, storey in pairs if (jump.end > jump.start) == forwards]
        return _ARC + _STOREY * max(storeys) + 1.7 if storeys else 1.1

    def _least_gap(self, low: Number, high: Number) -> float:
        between = (jump for jump in self.jumps if {jump.start, jump.end} == {low, high})
        labels = (text_width(jump.text, 100, bold=True) / 100 + 0.8 for jump in between)
        return max([(_pill(low) + _pill(high)) / 2 + 0.6, *labels])

    @property
    def least_width(self) -> float:
        return sum(self.least_gaps) + sum(self.ends)

    def place(self, left: float, width: float, y: float, size: float) -> None:
        spans = np.diff(np.array(self.stops, float))
        least, room = size * np.array(self.least_gaps), width - size * sum(self.ends)
        crowded = np.zeros(len(spans), bool)
        gaps = least
        while not crowded.all():
            scale = (room - least[crowded].sum()) / spans[~crowded].sum()
            gaps = np.where(crowded, least, spans * scale)
            if not (gaps < least).any():
                break
            crowded |= gaps < least
        self.xs = list(accumulate(gaps.tolist(), initial=left + size * self.ends[0]))
        self.y, self.size = y, size

    def is_clear(self, x: float, width: float) -> bool:
        """Whether something so wide, there, would miss every stop."""
        stops = zip(self.xs, self.stops, strict=True)
        return all(2 * abs(x - at) > width + self.size * (_pill(stop) + 0.6) for at, stop in stops)

    def at(self, value: Number) -> QPointF:
        return QPointF(float(np.interp(float(value), np.array(self.stops, float), self.xs)), self.y)


def _cross(one: Jump, other: Jump) -> bool:
    (low, high), (start, end) = (sorted((each.start, each.end)) for each in (one, other))
    return (one.end > one.start) == (other.end > other.start) and low < end and start < high


def _pill(value: Number) -> float:
    return text_width(shown(value), 100, bold=True) / 100 + 1


def draw_line(sketch: Sketch, picture: NumberLine) -> None:
    far, near = picture.jumps[: picture.far], picture.jumps[picture.far :]
    box = sketch.box
    lines = [_Line(far, None), _Line(near, sketch.target)] if near else []
    if not lines or sum(line.above + line.below for line in lines) * em(0.85) > box.height():
        lines = [_Line(picture.jumps, sketch.target)]
    gap = 1.2 * (len(lines) - 1)
    down = sum(line.above + line.below for line in lines) + gap
    size = min(
        fitting_type(box, 27, down + 1),
        box.height() / down,
        *(box.width() / line.least_width for line in lines),
    )
    y = box.center().y() - size * down / 2
    for line in lines:
        close = line is not lines[0]
        width = min(box.width(), max(0.8 * box.width(), size * line.least_width))
        width = width if close else box.width()
        line.place(box.right() - width, width, y + size * line.above, size)
        y += size * (line.above + line.below + gap)
    if lines[1:]:
        _draw_lens(sketch, *lines)
    for line in lines:
        _draw_axis(sketch, line)
        for jump, storey in zip(line.jumps, line.storeys, strict=True):
            _draw_jump(sketch, line, jump, storey, leading=jump is picture.jumps[0])
        _draw_stops(sketch, line, picture.jumps, is_last=line is lines[-1])


def _draw_lens(sketch: Sketch, far: _Line, near: _Line) -> None:
    size = far.size
    left, right = near.xs[0] - size * near.ends[0], near.xs[-1] + size * near.ends[1]
    lens = QRectF(left, near.y - size * near.above, right - left, size * (near.above + near.below))
    lens.adjust(0, -0.3 * size, 0, 0.2 * size)
    stop = far.jumps[-1].end
    source = around(far.at(stop), size * (_pill(stop) - 0.6), 0)
    funnel(sketch, source, lens.adjusted(size, 0, -size, 0))
    rounded(sketch.painter, lens, size, colours().window, colours().line)


def _draw_axis(sketch: Sketch, line: _Line) -> None:
    size, pen = line.size, stroke(colours().faint, line.size / 12)
    reach = QPointF(size * (min(line.ends) - 0.3), 0)
    sketch.line(line.at(line.stops[0]) - reach, line.at(line.stops[-1]) + reach, pen)
    low, high = int(line.stops[0]), int(line.stops[-1])
    if high - low <= _MOST_TICKS and all(jump.hops == 1 for jump in line.jumps):
        for value in range(low, high + 1):
            tick = QPointF(0, size / 4)
            sketch.line(line.at(value) - tick, line.at(value) + tick, pen)


def _draw_jump(sketch: Sketch, line: _Line, jump: Jump, storey: int, *, leading: bool) -> None:
    size, colour = line.size, sketch.colour if leading or jump.hops > 1 else colours().text
    up = -1 if jump.end > jump.start else 1
    rise = up * size * (_ARC + _STOREY * storey)
    start, *_, end = landings = [line.at(jump.landing(count)) for count in range(jump.hops + 1)]
    lift = QPointF(0, up * 0.95 * size)
    path = QPainterPath(start + lift)
    pull = QPointF(0, rise * 1.3 - (lift.y() / 4 if jump.hops == 1 else 0))
    for origin, landing in pairwise(landings):
        inwards = (landing - origin) * 0.12
        foot = landing + lift if landing is end else landing
        path.cubicTo(origin + inwards + pull, landing - inwards + pull, foot)
    done = sketch.done(jump.step)
    if done < 1:
        sketch.painter.strokePath(path, stroke(colours().edge, size / 9, dashed=True))
    if done:
        _draw_arrow(sketch, path, done, colour, size)
    shortest = min(abs(one.x() - other.x()) for one, other in pairwise(landings))
    labelled = text_width(shown(max(jump.start, jump.end)), 0.75 * size) + size / 3 < shortest
    for count in range(1, min(jump.hops, int(done * jump.hops) + 1)):
        landing, text = landings[count], shown(jump.landing(count))
        rounded(sketch.painter, around(landing, size / 3, size / 3), size / 6, colour)
        if labelled and line.is_clear(landing.x(), text_width(text, 0.75 * size)):
            at = landing - QPointF(0, up * 0.85 * size)
            sketch.label(at, text, 0.75 * size, colours().muted)
    top = (start + end) / 2 + QPointF(0, rise + up * 0.85 * size)
    sketch.label(top, jump.text, size, colour, bold=True, step=jump.ready)


def _draw_arrow(sketch: Sketch, path: QPainterPath, done: float, colour: str, size: float) -> None:
    painter = sketch.painter
    drawn = path.trimmed(0, done) if done < 1 else path
    painter.strokePath(drawn, stroke(colour, size / 7))
    tip = drawn.currentPosition()
    back = QLineF(
        tip, drawn.pointAtPercent(drawn.percentAtLength(max(0, drawn.length() - size / 2)))
    )
    barbs = (QLineF.fromPolar(0.5 * size, back.angle() + turn).p2() + tip for turn in (-26, 26))
    painter.setPen(stroke(colour, size / 12))
    painter.setBrush(QColor(colour))
    painter.drawPolygon(QPolygonF([tip, *barbs]))


def _draw_stops(sketch: Sketch, line: _Line, jumps: Sequence[Jump], *, is_last: bool) -> None:
    size = line.size
    for stop in line.stops:
        box = around(line.at(stop), size * _pill(stop), 1.6 * size)
        reached = stop == 0 or any(j.end == stop and sketch.done(j.step) == 1 for j in jumps)
        if is_last and (stop == sketch.target or (stop == jumps[-1].end and reached)):
            sketch.result(box, shown(stop), size, on_target=stop == sketch.target)
        elif reached:
            edge = sketch.colour if stop == jumps[0].end else colours().edge
            rounded(sketch.painter, box, 0.4 * size, colours().panel, edge, size / 10)
            sketch.say(box, shown(stop), size, bold=stop != 0)
