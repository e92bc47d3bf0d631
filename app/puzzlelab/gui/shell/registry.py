"""All that the shell knows of the views and dialogs: their names, and where to find them.

Each is imported when it is first wanted, which keeps the launch short.
"""

from pkgutil import resolve_name
from typing import Any

from puzzlelab.common.wording import Phrase, phrase

GAMES = {"set": phrase("Set"), "countdown": phrase("Countdown")}
VIEWS: dict[str, tuple[Phrase, str]] = {
    "set/simulate": (phrase("Simulate"), "setgame.simulate.view:SimulateView"),
    "set/play": (phrase("Play"), "setgame.play.view:SetPlayView"),
    "set/explore": (phrase("Explore"), "setgame.explore.view:ExploreView"),
    "countdown/solve": (phrase("Solve"), "countdown.solve.view:SolveView"),
    "countdown/play": (phrase("Play"), "countdown.play.view:CountdownPlayView"),
    "countdown/census": (phrase("Whole game"), "countdown.census.view:CensusView"),
}
FULL_WINDOW_PAGES = {
    "host": ("countdown/play", "countdown.hosting.page:HostingPage"),
    "lesson": ("set/simulate", "setgame.lesson.page:LessonPage"),
}
"""Each with the section of the settings that it uses."""
CLASS_PACK = "packs.dialog:PackDialog"
LIST_OF_ROUNDS = "countdown.lists.view:open_rounds"
RULES = "help:show_rules"


def found(place: str) -> Any:
    return resolve_name(f"puzzlelab.gui.{place}")


def game_of(key: str) -> str:
    return key.partition("/")[0]


def full_name(key: str) -> Phrase:
    return phrase("{game}: {view}", game=GAMES[game_of(key)], view=VIEWS[key][0])


def view_names(game: str) -> dict[str, str]:
    return {key: name.shown() for key, (name, _) in VIEWS.items() if game_of(key) == game}
