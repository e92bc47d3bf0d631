"""Simulate's question, as a sentence whose number, deck and rule can be changed."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QComboBox, QFrame, QSizePolicy, QWidget

from puzzlelab.common.wording import tr
from puzzlelab.gui.widgets.controls import button, number_box
from puzzlelab.gui.widgets.labels import Text
from puzzlelab.gui.widgets.layouts import CENTRE, row
from puzzlelab.gui.widgets.theme import GAP, appearance, em, sized
from puzzlelab.setgame.cards import FEWEST_CARDS
from puzzlelab.setgame.study.study import Study
from puzzlelab.setgame.variants import FEATURE_COUNTS, USUAL, Variant

_TEXT_SCALES = (1.45, 1.3, 1.15, 1.0)
"""The sentence takes the largest at which it fits on one line."""


class CardStepper(QFrame):
    """A number between a minus and a plus. It can also be typed, or dragged sideways."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("stepper")
        self.box = number_box(tr("Number of cards"), FEWEST_CARDS, USUAL.table, USUAL.most_cards)
        self.box.setToolTip(tr("Type a number of cards, drag it, or use the arrow keys"))
        self.box.setButtonSymbols(self.box.ButtonSymbols.NoButtons)
        self.box.setAlignment(CENTRE)
        self.fewer = button("\N{MINUS SIGN}", partial(self._step, -1), tip=tr("One card fewer"))
        self.more = button("+", partial(self._step, 1), tip=tr("One card more"))
        for each in (self.fewer, self.more):
            each.setAutoRepeat(True)
            each.setAutoRepeatInterval(150)
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row(self.fewer, self.box, self.more, spacing=0))
        self._grabbed = 0.0, 0
        """Where a drag began, and the number then."""
        self.digits = self.box.lineEdit()
        self.digits.setCursor(Qt.CursorShape.SizeHorCursor)
        self.digits.installEventFilter(self)

    def _step(self, cards: int) -> None:
        self.box.stepBy(cards)
        self.digits.deselect()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent) or event.buttons() != Qt.MouseButton.LeftButton:
            return False
        at = event.globalPosition().x()
        if event.type() == QEvent.Type.MouseMove:
            start, number = self._grabbed
            self.box.setValue(number + int((at - start) / em(1.2)))
        else:
            self._grabbed = at, self.box.value()
            self.box.selectAll()
        return True


class WordChoice(QComboBox):
    """As wide as the words chosen, so that it reads as part of a sentence."""

    def __init__(self, name: str, options: Mapping[Any, str]) -> None:
        super().__init__()
        self.setObjectName("words")
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        for key, words in options.items():
            self.addItem(words, key)

    def choose(self, key: object) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(self.findData(key))
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        words = self.fontMetrics().horizontalAdvance(self.currentText())
        return QSize(words + em(1.3) + 2 * GAP, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 2 * GAP)
        super().showPopup()


def _deck_name(features: int) -> str:
    if features == USUAL.features:
        return tr("the usual deck")
    return tr("a deck with {count} features", count=features)


class QuestionBar(QWidget):
    asked = Signal(int)
    """With a number of cards."""
    variant_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.stepper = CardStepper()
        self.cards = self.stepper.box
        self.deck = WordChoice(tr("Deck"), {count: _deck_name(count) for count in FEATURE_COUNTS})
        rules = {"set": tr("a set"), "superset": tr("a SuperSet")}
        self.rule = WordChoice(tr("What to look for"), rules)
        self.inputs: list[QWidget] = [self.cards, self.deck, self.rule]
        blanks = {"cards": self.stepper, "deck": self.deck, "rule": self.rule}
        self._sentence = tr(
            "How often do {cards} cards of {deck} hold {rule}?",
            **{name: f"{{{name}}}" for name in blanks},
        )
        pieces = (piece.strip() for piece in re.split(r"(\{\w+\})", self._sentence))
        parts = [blanks.get(piece[1:-1]) or Text(piece) for piece in pieces if piece]
        self._lettered = [*parts, *self.stepper.findChildren(QWidget)]
        self._words = row(*parts, None)
        self.setLayout(self._words)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._fitted: object = None
        # A held key can outrun the window. Only the number that it has got to is asked about.
        self._stepping = QTimer(self, singleShot=True, interval=0)
        self._stepping.timeout.connect(lambda: self.asked.emit(self.cards.value()))
        self.cards.valueChanged.connect(lambda: self._stepping.start())
        for words in (self.deck, self.rule):
            words.currentIndexChanged.connect(self._choose_variant)
        appearance().changed.connect(self._fit)

    def text(self) -> str:
        said = {"deck": self.deck.currentText(), "rule": self.rule.currentText()}
        return self._sentence.format(cards=self.cards.value(), **said)

    def show_study(self, study: Study) -> None:
        variant, cards = study.plan.variant, study.layout_size
        self.deck.choose(variant.features)
        self.rule.choose(variant.rule)
        with QSignalBlocker(self.cards):
            if (most := max(variant.most_cards, cards)) != self.cards.maximum():
                self.cards.setMaximum(most)
            # Otherwise left alone, so that the end of a run takes away nothing half typed.
            if cards != self.cards.value() and not self._stepping.isActive():
                self.cards.setValue(cards)
        self.setAccessibleName(self.text())
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _choose_variant(self) -> None:
        self.variant_chosen.emit(Variant(self.deck.currentData(), self.rule.currentData()))

    def _fit(self) -> None:
        room = self.width(), em(1), self.deck.currentData(), self.rule.currentData()
        if room == self._fitted:
            return
        self._fitted = room
        for scale in _TEXT_SCALES:
            for part in self._lettered:
                sized(part, scale, bold=True)
            self.cards.setFixedWidth(em(1.6 * scale) + GAP)
            if self._words.sizeHint().width() <= self.width():
                break
        # Past the smallest, it is the view that must scroll.
        self.setMinimumWidth(self._words.sizeHint().width() if scale == _TEXT_SCALES[-1] else 0)
