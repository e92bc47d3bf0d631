"""The idea, and then the steps one at a time, the latest in the largest type."""

import math
import re
from collections import Counter
from collections.abc import Iterable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from puzzlelab.common import figures
from puzzlelab.countdown.explain.ways import Way
from puzzlelab.countdown.expression import Step
from puzzlelab.countdown.hosting.captions import verdict
from puzzlelab.countdown.rounds.round import Round
from puzzlelab.countdown.solving.labels import shown, unbroken
from puzzlelab.gui.countdown.drawing.headline import bold_width
from puzzlelab.gui.countdown.drawing.sketch import Sketch
from puzzlelab.gui.widgets.boxes import across, down, middle
from puzzlelab.gui.widgets.canvas import rounded, write
from puzzlelab.gui.widgets.layouts import LEFT
from puzzlelab.gui.widgets.lettering import paragraph
from puzzlelab.gui.widgets.theme import colours

_LEADING = 1.3
_NUMBER = 1.8
"""The room for a step's number, in sizes of type: enough that it is no digit of the sum."""
_CLAUSE_END = re.compile(r"(?<=[.:]) ")


def tile_states(dealt: Round, steps: int) -> list[str]:
    """For `draw_tile`, once so many steps are on show."""
    uses = Counter(
        (tile.value, "lit" if made.step == steps else "spent")
        for made in Way.of(dealt.answer).within()
        for tile in made.operands
        if made.step <= steps and not tile.step
    )
    states = []
    for tile in dealt.puzzle.tiles:
        state = next((state for state in ("spent", "lit") if uses[tile, state] > 0), "")
        uses[tile, state] -= 1
        states.append(state)
    return states


def step_lines(steps: Iterable[Step]) -> list[tuple[str, str]]:
    """Each step's question and its result."""
    return [(f"{step.question(shown)} =", shown(step.result)) for step in steps]


def draw_working(painter: QPainter, box: QRectF, dealt: Round, steps: int) -> None:
    theme = colours()
    idea = unbroken(dealt.explained.idea.shown())
    unit = min(box.height(), box.width() / 1.7)
    if not steps:
        name, words, _ = down(box, (3, 8, 0.8), box.height() / 20)
        write(painter, name, verdict(dealt), theme.link, unit / 10, bold=True)
        paragraph(painter, words, _CLAUSE_END.sub("\n", idea), theme.text, unit / 5, bold=True)
        return
    lines = step_lines(dealt.answer.steps())
    words, earlier, latest = down(box, (1.5, 3.3, 4), box.height() / 40)
    idea = verdict(dealt) if dealt.distance else idea
    paragraph(painter, words, idea, theme.link, unit / 13, bold=True)
    draw_numbered_steps(painter, earlier, lines[:-1], steps - 1, unit / 7.5)

    rounded(painter, latest, latest.height() / 10, theme.panel)
    question, result = lines[steps - 1]
    longest = max(bold_width(asked) + bold_width(made) for asked, made in lines)
    size = min(0.62 * latest.height(), latest.width() / (longest + 1.4))
    shares = (bold_width(question) + 0.25, bold_width(result) + 0.45)
    asked, made = across(middle(latest, size * sum(shares), 1.3 * size), shares)
    write(painter, asked, question, theme.text, size, bold=True, align=LEFT)
    if steps == len(lines):
        Sketch(painter, box).result(made, result, size, on_target=not dealt.distance)
    else:
        write(painter, made, result, theme.link, size, bold=True)


def draw_numbered_steps(
    painter: QPainter, box: QRectF, lines: list[tuple[str, str]], count: int, largest: float
) -> None:
    """The first few. Each keeps its place, in however many columns give the largest type."""
    if not count:
        return
    before, after = (max(bold_width(line[side]) for line in lines) + 0.7 for side in (0, 1))

    def size_for(rows: int) -> float:
        width = math.ceil(len(lines) / rows) * (_NUMBER + before + after)
        return min(box.width() / width, box.height() / (rows * _LEADING), largest)

    rows = max(range(len(lines), 0, -1), key=size_for)
    rows = math.ceil(len(lines) / math.ceil(len(lines) / rows))  # so that the columns are even
    size = size_for(rows)
    width, height = size * (_NUMBER + before + after), size * _LEADING
    block = middle(box, math.ceil(len(lines) / rows) * width, rows * height)
    for place, (question, result) in enumerate(lines[:count]):
        column, row = divmod(place, rows)
        cell = QRectF(block.left() + column * width, block.top() + row * height, width, height)
        own = bold_width(question) + 0.35  # so that a sum starts beside its own number
        number, asked, made = across(cell, (_NUMBER, own, before + after - own))
        disc = middle(number, 0.9 * size, 0.9 * size)
        rounded(painter, disc, disc.height() / 2, colours().panel)
        write(painter, disc, figures.integer(place + 1), colours().muted, 0.6 * size, bold=True)
        write(painter, asked, question, colours().text, size, align=LEFT)
        write(painter, made, result, colours().text, size, bold=True, align=LEFT)
