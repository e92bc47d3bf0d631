"""One screen of the lesson as plain data, and the state that screens are made from."""

from dataclasses import dataclass, field
from enum import Enum, auto

from puzzlelab.common.wording import tr
from puzzlelab.setgame.cards import Layout, Triple
from puzzlelab.setgame.lesson.examples import Examples
from puzzlelab.setgame.lesson.measurements import Dot, Measurements
from puzzlelab.setgame.play.places import Places


class Topic(Enum):
    """What a figure is about. Each has one colour throughout."""

    PLAIN = auto()
    FRESH = auto()
    PLAYED = auto()


class ScreenLayout(Enum):
    """How the parts of a picture stand to each other."""

    RULE = auto()
    """Two rows of three cards, each above its verdicts."""
    TABLE = auto()
    """Cards, with a question, verdicts or a figure beside them."""
    SETS = auto()
    """Cards, then their sets one by one, then a question or a figure."""
    COUNT = auto()
    """Cards and dots, above a figure and bars."""
    RESULT = auto()
    """Figures above bars."""
    SIDE_BY_SIDE = auto()
    """Tables or heaps, above a question or figures."""
    SUM = auto()
    """Heaps above figures, of which the last is the sum of the others."""


@dataclass(frozen=True)
class CardPicture:
    places: Places
    caption: str = ""
    topic: Topic = Topic.PLAIN
    marked: Layout = ()
    """Up to three cards. Three are shown as a set, or as not one."""
    sets: tuple[Triple, ...] | None = None
    """Laid out beside the cards. With None, no room is kept for them."""


@dataclass(frozen=True)
class SetOnOffer:
    places: Places
    """Its three cards, with a gap for one that another set has taken."""
    note: str
    chosen: bool


@dataclass(frozen=True)
class Dots:
    dots: tuple[Dot, ...]
    topic: Topic
    chosen: int
    """The one whose cards are on show."""


@dataclass(frozen=True)
class BigFigure:
    text: str
    caption: str
    topic: Topic = Topic.PLAIN


@dataclass(frozen=True)
class Bar:
    label: str
    share: float
    text: str
    topic: Topic = Topic.PLAIN


@dataclass(frozen=True)
class Bars:
    title: str
    bars: tuple[Bar, ...]
    least_full: float = 0.0

    @property
    def full(self) -> float:
        """The share that takes the whole width."""
        return max(self.least_full, *(bar.share for bar in self.bars))


@dataclass(frozen=True)
class DotHeap:
    """So many layouts of one kind, of which so many have no set."""

    title: str
    notes: tuple[str, ...]
    topic: Topic
    layouts: int
    no_sets: int


@dataclass(frozen=True)
class MultipleChoice:
    key: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class Screen:
    headline: str
    text: str
    """A sentence to a line."""
    layout: ScreenLayout
    cards: tuple[CardPicture, ...] = ()
    judged: tuple[Layout, ...] = ()
    """Cards to be checked against the rule, feature by feature, once there are three."""
    offered: tuple[SetOnOffer, ...] = ()
    dots: Dots | None = None
    heaps: tuple[DotHeap, ...] = ()
    figures: tuple[BigFigure, ...] = ()
    bars: Bars | None = None
    question: MultipleChoice | None = None
    aside: str = ""
    """A hint, or how a guess turned out."""
    onward: str = ""
    """What moving on will do, where there is more to say than 'Next'."""
    pickable: bool = False
    redealable: bool = False
    playing: bool = False
    """Whether the cards are a game that goes on by itself."""


class StillCountingError(Exception):
    """A screen needs figures that the simulation has not found yet."""


@dataclass
class LessonState:
    """What screens are made from: the examples, the measurements, and what the class has done."""

    examples: Examples
    latest: Measurements | None = None
    guesses: dict[str, int] = field(default_factory=dict)
    """The option chosen, by the question's key."""
    picked: Layout = ()
    dot: int | None = None
    taking: int = 0
    """Which of the three sets on offer is taken."""
    pair: int = 0
    """Which fresh cards and leftovers are side by side."""
    beat: int = 0
    """How far the game that plays by itself has got."""

    @property
    def measurements(self) -> Measurements:
        """Raises `StillCountingError` until they bear out what the lesson says of them."""
        if self.latest is None or not self.latest.conclusive:
            raise StillCountingError
        return self.latest

    def guess(self, question: MultipleChoice) -> int | None:
        chosen = self.guesses.get(question.key)
        return chosen if chosen in range(len(question.options)) else None

    def outcome(self, question: MultipleChoice, best: int) -> str:
        chosen = self.guess(question)
        if chosen is None:
            return ""
        if chosen == best:
            return tr("You said “{guess}”. Well done!", guess=question.options[chosen])
        return tr(
            "You said “{guess}”. The best answer was “{best}”.",
            guess=question.options[chosen],
            best=question.options[best],
        )
