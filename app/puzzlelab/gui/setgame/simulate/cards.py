"""The cards of a simulation: where they were met, and their sets one at a time."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.grid import as_dealt
from puzzlelab.gui.setgame.inspector import SetExplanation
from puzzlelab.gui.setgame.marks import IN_SET
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.widgets.controls import button
from puzzlelab.gui.widgets.labels import Text, heading
from puzzlelab.gui.widgets.layouts import column, row
from puzzlelab.gui.widgets.screen_reader import announce
from puzzlelab.gui.widgets.theme import SMALL, appearance, em
from puzzlelab.setgame.simulation.replay import Sample
from puzzlelab.setgame.study.study import Study
from puzzlelab.setgame.variants import USUAL


def _two_line_width(label: Text) -> int:
    words, width = label.text().split(" "), label.fontMetrics().horizontalAdvance
    halves = ((" ".join(words[:at]), " ".join(words[at:])) for at in range(len(words) + 1))
    return min(max(map(width, pair)) for pair in halves) + SMALL


def _usual_size(sample: Sample | None, study: Study) -> int:
    """The cards of a question keep their rows and their shape as others are dealt in or out."""
    if not sample or sample.turn:
        return study.plan.variant.table
    asked = len(sample.layout) == study.layout_size
    return sample.variant.usual_table if asked else len(sample.layout)


class CardsPanel(QWidget):
    def __init__(self, study: Study) -> None:
        super().__init__()
        self._study = study
        self._variant = USUAL
        self.table = CardTable(tr("Layout"))
        self.table.pattern = lambda count: as_dealt(max(count, self.table.usual), self.table.usual)
        self.caption = heading("", 1.1)
        self.caption.setMinimumWidth(1)
        self.sets_button = button("", self._show_another_set, "chip")
        self.explanation = SetExplanation()
        self._definition = Text(USUAL.definition.shown(), "muted", wrap=True)
        self._definition.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._reasons = QStackedWidget()
        self._reasons.addWidget(self._definition)
        self._reasons.addWidget(self.explanation)
        self._reasons.setMinimumWidth(1)
        heading_row = row((self.caption, 1), self.sets_button)
        self.setLayout(column((self.table, 1), heading_row, self._reasons, spacing=SMALL))
        appearance().changed.connect(self._measure)
        appearance().changed.connect(self._redraw)

    def show_study(self, study: Study) -> None:
        self._study = study
        self._redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    @property
    def _needs_room(self) -> bool:
        """Whether the explanation is tall: a SuperSet's picture, or five wrapped reasons."""
        return self._variant.is_superset or self._variant.features > USUAL.features

    def _measure(self) -> None:
        """The words keep one height whatever they say, or the cards above would shift."""
        least = em(3.2 if self._needs_room else 2)
        lines = max(self._definition.heightForWidth(self.width()), least)
        self._reasons.setFixedHeight(lines + SMALL)
        self.sets_button.setMinimumWidth(em(4.5))
        self.caption.setMinimumHeight(self.sets_button.sizeHint().height())

    def _show_another_set(self) -> None:
        self._study.table.mark_next_set()
        self._redraw()

    def _redraw(self) -> None:
        study = self._study
        sample, marked = study.table.sample, study.table.marked_set
        notice = tr("No such layout lately") if study.sources else tr("No experiment to show")
        variant = sample.variant if sample else study.plan.variant
        if variant != self._variant:
            self._variant = variant
            self._definition.setText(variant.definition.shown())
            self._measure()
        self.table.usual = _usual_size(sample, study)
        marks = dict.fromkeys(marked or (), IN_SET)
        self.table.show_cards(study.table.places, marks, "" if sample else notice)
        self.caption.setText(study.table.caption)
        announce(self.caption, "" if study.under_way else study.table.caption)
        if marked:
            self.explanation.show_set(marked, variant)
            for reason in self.explanation.reasons:
                reason.setWordWrap(self._needs_room)
                reason.setMinimumWidth(_two_line_width(reason) if self._needs_room else 0)
        self._reasons.setCurrentWidget(self.explanation if marked else self._definition)
        concealed = study.table.conceals_sets
        self.sets_button.setText(
            tr("Reveal") if concealed else tr("Next one") if variant.is_superset else tr("Next set")
        )
        self.sets_button.setVisible(concealed or marked is not None)
        self.sets_button.setEnabled(sample is not None and (concealed or len(sample.sets) > 1))
