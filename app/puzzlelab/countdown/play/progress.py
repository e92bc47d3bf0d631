"""What Progress makes of the history: a game's rating over time, and what to learn next."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from statistics import fmean

from puzzlelab.common import figures
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.play.rating import (
    CONTESTANTS,
    HOUSE,
    RATED_GAMES,
    TELEVISION,
    Rating,
    Result,
    chance,
    rated_game,
)
from puzzlelab.countdown.play.records import BY_LARGE, MATCHES, contest
from puzzlelab.countdown.play.training import GAME, ORDER, Advice, Trainee
from puzzlelab.countdown.rounds.draw import Selection
from puzzlelab.countdown.rounds.game import Game
from puzzlelab.storage.history.progress import (
    Breakdown,
    KeyFigure,
    NextStep,
    Progress,
    WeakSpot,
    rating_trend,
    streak_headline,
)
from puzzlelab.storage.history.store import RECENT, PlayHistory

_BROADCAST_RATINGS = (1051, 1228, 1354, 1454, 1542, 1637, 1741, 1867, 2028, 2314)
"""The middle of each tenth of 10,340 rounds in the Countdown Database (cdb.apterous.org)."""
_ENOUGH_TO_COMPARE = 10


def progress_of(history: PlayHistory, today: date, playing: Game | None = None) -> Progress:
    """For the game being played, or else that of the latest rated round."""
    trainee = Trainee.of(history)
    game = rated_game(playing.size, playing.rules) if playing else trainee.ratings.latest_game
    rating, results = trainee.ratings.of(game), trainee.ratings.results[game]
    title = phrase("Rating, {game}", game=RATED_GAMES[game])
    others = [(phrase("Contestants"), CONTESTANTS)] if game == TELEVISION else []
    start = results[0].rating - results[0].change if results else rating.points
    ratings = [(each.day, each.rating) for each in results]
    spots = _spots(results[-RECENT:])
    weakness, advice = trainee.weakness(game), trainee.advice(game, today)
    return Progress(
        [
            KeyFigure(figures.integer(rating.points), title),
            *_bests(history, game),
            streak_headline(history, GAME, today),
        ],
        rating_trend(start, ratings, rating.played, title, others),
        [Breakdown(phrase("Exact without a hint, by technique"), list(spots.values()))],
        spots.get(weakness) if weakness else None,
        _next_step(advice) if advice else None,
        _comparison(rating) if game == TELEVISION else None,
    )


def _bests(history: PlayHistory, game: str) -> list[KeyFigure]:
    kind = {TELEVISION: BY_LARGE[0], HOUSE: None}.get(game, game)
    fastest = history.best(GAME, contest("fastest", kind))
    seconds = figures.seconds(fastest.value) if fastest else ""
    bests = [KeyFigure(seconds, phrase("Fastest exact answer"))]
    for name, label in MATCHES.items():
        best = history.best(GAME, contest(name, kind), highest=True)
        bests.append(KeyFigure(figures.integer(int(best.value)) if best else "", label))
    return bests


def _spots(results: Sequence[Result]) -> dict[Technique, WeakSpot]:
    played = Counter(result.technique for result in results)
    got = Counter(result.technique for result in results if result.got)
    return {
        each: WeakSpot(
            Selection(technique=each),
            GUIDE[each].name,
            phrase("{solved:n} of {played:n}", solved=got[each], played=played[each]),
            got[each] / played[each],
        )
        for each in ORDER
        if played[each]
    }


def _next_step(advice: Advice) -> NextStep:
    guide = GUIDE[advice.technique]
    drill = Selection(technique=advice.technique)
    return NextStep(drill, guide.name, advice.words, guide.description)


def _comparison(rating: Rating) -> Phrase:
    if rating.played < _ENOUGH_TO_COMPARE:
        return nphrase(
            "After {count:n} more round, you will see how you compare with the contestants.",
            "After {count:n} more rounds, you will see how you compare with the contestants.",
            _ENOUGH_TO_COMPARE - rating.played,
        )
    return phrase(
        "At this rating, you would get about {own} of the rounds set on television. "
        "A pair of contestants gets {theirs}.",
        own=_share_of_broadcast(rating.points),
        theirs=_share_of_broadcast(CONTESTANTS),
    )


def _share_of_broadcast(rating: int) -> str:
    """To the nearest 5%, since a rating is itself in doubt."""
    share = fmean(chance(rating, each) for each in _BROADCAST_RATINGS)
    return figures.round_percent(round(20 * share) / 20)
