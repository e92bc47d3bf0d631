"""One screen of the lesson as plain data: what it says, and the parts of its picture."""

from dataclasses import dataclass
from enum import Enum, auto

from puzzlelab.setgame.cards import Layout, Triple
from puzzlelab.setgame.lesson.findings import Dot
from puzzlelab.setgame.play.places import Places


class Tone(Enum):
    """What a figure is about. Each has one colour throughout."""

    PLAIN = auto()
    FRESH = auto()
    PLAYED = auto()


class Scene(Enum):
    """How the parts of a picture stand to each other."""

    RULE = auto()
    """Two rows of three cards, each above its verdicts."""
    TABLE = auto()
    """Cards, with a question, verdicts or a figure beside them."""
    COUNT = auto()
    """Cards and dots, above a figure and bars."""
    RESULT = auto()
    """Figures above bars."""
    SIDE_BY_SIDE = auto()
    """Tables or heaps, above a question or figures."""
    SUM = auto()
    """Heaps above figures, of which the last is the sum of the others."""


@dataclass(frozen=True)
class Cards:
    places: Places
    caption: str = ""
    tone: Tone = Tone.PLAIN
    marked: Layout = ()
    """Up to three cards. Three are shown as a set, or as not one."""
    joined: tuple[Triple, ...] = ()
    """Sets that are drawn in."""
    broken: tuple[tuple[int, ...], ...] = ()
    """The places of sets that have lost a card, each starting from its gap."""


@dataclass(frozen=True)
class Dots:
    dots: tuple[Dot, ...]
    tone: Tone
    chosen: int
    """The one whose cards are on show."""


@dataclass(frozen=True)
class BigFigure:
    text: str
    caption: str
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True)
class Bar:
    label: str
    share: float
    text: str
    tone: Tone = Tone.PLAIN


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
class Heap:
    """So many layouts of one kind, of which so many have no set."""

    title: str
    notes: tuple[str, ...]
    tone: Tone
    layouts: int
    no_sets: int


@dataclass(frozen=True)
class Question:
    key: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class Screen:
    headline: str
    text: str
    """A sentence to a line."""
    scene: Scene
    cards: tuple[Cards, ...] = ()
    judged: tuple[Layout, ...] = ()
    """Cards to be checked against the rule, feature by feature, once there are three."""
    dots: Dots | None = None
    heaps: tuple[Heap, ...] = ()
    figures: tuple[BigFigure, ...] = ()
    bars: Bars | None = None
    question: Question | None = None
    aside: str = ""
    """A hint, or how a guess turned out."""
    onward: str = ""
    """What moving on will do, where there is more to say than 'Next'."""
    pickable: bool = False
    redealable: bool = False
    playing: bool = False
    """Whether the cards are a game that goes on by itself."""
