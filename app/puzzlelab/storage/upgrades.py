"""Every step that brings what an earlier release stored up to today's form.

A step works on plain JSON or SQL and calls no model, so that it stays right as the models change.
"""

import ast
import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from puzzlelab.storage.countdown_modes import keep_matches_in_three_modes, mode_among_three
from puzzlelab.storage.values import DAMAGE

Stored = dict[str, Any]


@dataclass(frozen=True)
class Format:
    """To change a format, add the step that turns the latest version into the next."""

    steps: Mapping[int, Callable[[Stored], Stored]]
    """Each under the version that it starts from. The first version is 1."""

    @property
    def version(self) -> int:
        return len(self.steps) + 1

    def upgraded(self, stored: Stored, version: int) -> Stored:
        for older in range(version, self.version):
            stored = self.steps[older](stored)
        return stored


# Settings. A step is given every key, such as `set/play/seed`, with its value as a string of JSON.


def keep_explores_cards_once(settings: Stored) -> Stored:
    """Version 1 has their `layout`, and perhaps a `spread` with the gaps, as JSON in a string."""
    layout, spread = (settings.pop(f"set/explore/{key}", None) for key in ("layout", "spread"))
    with suppress(*DAMAGE):
        cards = json.loads(layout).split()
        across = max(4, -(-len(cards) // 3)) if len(cards) <= 21 else 4
        laid = {"places": list(range(len(cards))), "across": across, "room": len(cards) or 1}
        settings["set/explore/spread"] = json.dumps({"cards": " ".join(cards), **laid})
        if sorted(json.loads(json.loads(spread))["cards"].split()) == sorted(cards):
            settings["set/explore/spread"] = json.loads(spread)
    return settings


def describe_games_as_values(settings: Stored) -> Stored:
    """Version 1 has a word for the tiles, and one for a level, a drill or a grade."""
    for key, tiles, *levels in (
        ("countdown/play/rounds", "game", "selection", "level"),
        ("packs/countdown/source", "tiles", "level"),
    ):
        section = key.rpartition("/")[0]
        stored = [settings.pop(f"{section}/{each}", None) for each in (tiles, *levels)]
        with suppress(*DAMAGE):
            game, *words = (str(json.loads(each or '""')) for each in stored)
            if any(stored):
                settings[key] = json.dumps(_source(game, next(filter(None, words), "")))
    return settings


def keep_the_class_as_groups(settings: Stored) -> Stored:
    """Version 1 has a number of `pupils`, or else the number of puzzles in Play's `worksheet`.

    Those puzzles become as many on a page, or as many pages.
    """

    def count(key: str) -> int:
        with suppress(*DAMAGE):
            number = json.loads(settings.pop(key))
            return number if isinstance(number, int) and 0 < number <= 200 else 0
        return 0

    puzzles, rounds = count("set/play/worksheet"), count("countdown/play/worksheet")
    if puzzles:
        settings.setdefault("packs/set/puzzles", str(min(puzzles, 3)))
    if 0 < rounds <= 12:
        settings.setdefault("packs/countdown/rounds", str(rounds))
    pages = max(-(-puzzles // 3), -(-rounds // 8) if rounds > 12 else 0)
    stored = [count(f"packs/{key}") for key in ("pupils", "set/pupils", "countdown/pupils")]
    if pupils := next(filter(None, stored), pages):
        settings["packs/roster"] = json.dumps({"groups": [{"pupils": pupils}]})
    return settings


def _to_settings_2(settings: Stored) -> Stored:
    return keep_the_class_as_groups(describe_games_as_values(keep_explores_cards_once(settings)))


SETTINGS = Format({1: _to_settings_2})


# Documents and sessions. A step is given the whole JSON object.


def keep_the_class_as_rows(document: Stored) -> Stored:
    """Version 1 has the `text` that was typed."""
    from puzzlelab.storage.class_text import class_rows

    with suppress(*DAMAGE):  # which reading the study will report
        ours = document["study"]["class"]
        ours["groups"] = class_rows(ours.pop("text"))
    return document


DOCUMENTS = Format({1: keep_the_class_as_rows})


# The database. A file's `user_version` is the number of these steps that it has had.

APPLICATION_ID = int.from_bytes(b"PzLb")

_KEEP_HISTORY = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    """CREATE TABLE entries (
            number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
            finished TEXT NOT NULL, day TEXT NOT NULL,
            game TEXT NOT NULL, mode TEXT NOT NULL, puzzle TEXT NOT NULL, outcome TEXT NOT NULL,
            seconds REAL NOT NULL, hints INTEGER NOT NULL, mistakes INTEGER NOT NULL,
            points INTEGER, daily TEXT, measure REAL,
            moves TEXT NOT NULL, results TEXT NOT NULL, details TEXT NOT NULL
        )""",
    """CREATE TABLE results (
            game TEXT, contest TEXT, value REAL, entry INTEGER,
            PRIMARY KEY (game, contest, value, entry)
        ) WITHOUT ROWID""",
    """CREATE TABLE days (
            game TEXT, day TEXT, mode TEXT, played INTEGER, measured INTEGER, total REAL,
            PRIMARY KEY (game, day, mode)
        ) WITHOUT ROWID""",
    """CREATE TRIGGER count_the_day AFTER INSERT ON entries BEGIN
            INSERT INTO days
            VALUES (new.game, new.day, new.mode, 1, new.measure NOTNULL, ifnull(new.measure, 0))
            ON CONFLICT (game, day, mode) DO UPDATE SET played = played + 1,
                measured = measured + excluded.measured, total = total + excluded.total;
        END""",
    # Progress reads those two tables and these, and only the latest few entries themselves.
    "CREATE INDEX by_game ON entries (game)",
    "CREATE INDEX dailies ON entries (game, daily, outcome) WHERE daily IS NOT NULL",
)
_GIVE_THE_HISTORY_TO_THE_FIRST_PLAYER = (
    "CREATE TABLE players (id TEXT PRIMARY KEY, name TEXT)",
    "INSERT INTO players VALUES ('first', 'Player 1')",
    "ALTER TABLE entries ADD COLUMN player TEXT NOT NULL DEFAULT 'first'",
    "DROP TRIGGER count_the_day",
    "ALTER TABLE results RENAME TO old_results",
    """CREATE TABLE results (
            player TEXT, game TEXT, contest TEXT, value REAL, entry INTEGER,
            PRIMARY KEY (player, game, contest, value, entry)
        ) WITHOUT ROWID""",
    "INSERT INTO results SELECT 'first', * FROM old_results",
    "DROP TABLE old_results",
    "ALTER TABLE days RENAME TO old_days",
    """CREATE TABLE days (
            player TEXT, game TEXT, day TEXT, mode TEXT,
            played INTEGER, measured INTEGER, total REAL,
            PRIMARY KEY (player, game, day, mode)
        ) WITHOUT ROWID""",
    "INSERT INTO days SELECT 'first', * FROM old_days",
    "DROP TABLE old_days",
    """CREATE TRIGGER count_the_day AFTER INSERT ON entries BEGIN
            INSERT INTO days VALUES (
                new.player, new.game, new.day, new.mode,
                1, new.measure NOTNULL, ifnull(new.measure, 0)
            ) ON CONFLICT (player, game, day, mode) DO UPDATE SET played = played + 1,
                measured = measured + excluded.measured, total = total + excluded.total;
        END""",
    """CREATE TRIGGER no_entry_of_a_removed_player BEFORE INSERT ON entries BEGIN
            SELECT RAISE(IGNORE) FROM players WHERE id = new.player AND name IS NULL;
        END""",
    "DROP INDEX by_game",
    "CREATE INDEX by_game ON entries (player, game)",
    "DROP INDEX dailies",
    "CREATE INDEX dailies ON entries (player, game, daily, outcome) WHERE daily IS NOT NULL",
)
_KEEP_GAMES = (
    """CREATE TABLE games (
            player TEXT, game TEXT, kind TEXT, state TEXT NOT NULL, writer TEXT NOT NULL,
            PRIMARY KEY (player, game, kind)
        )""",
    """CREATE TRIGGER no_game_of_a_removed_player BEFORE INSERT ON games BEGIN
            SELECT RAISE(IGNORE) FROM players WHERE id = new.player AND name IS NULL;
        END""",
)
DATABASE: list[Sequence[str]] = [
    _KEEP_HISTORY,
    (*_GIVE_THE_HISTORY_TO_THE_FIRST_PLAYER, *_KEEP_GAMES),
]


# Games in progress, from settings 1 and sessions 1 to the database.

GAMES_IN_SETTINGS = {"hosted match": "countdown/play/host_match", "lesson": "set/simulate/lesson"}


def games_of_version_1(settings: Stored, sessions: Sequence[Stored]) -> dict[tuple[str, str], Any]:
    """By game and kind, from the latest session in which each had begun.

    Sessions come oldest first. A damaged game is left out, and takes no other with it.
    """
    games = {}
    for game, key in GAMES_IN_SETTINGS.items():
        with suppress(*DAMAGE):
            old = json.loads(json.loads(settings[key]))
            games[game, ""] = _hosted_match(old) if game == "hosted match" else _lesson(old)
    for session in (each for each in sessions if each.get("format_version") == 1):
        found: list[tuple[str, Callable[[Stored], tuple[str, Stored] | None], Stored]] = []
        with suppress(*DAMAGE):
            shown = session["set_game"]
            found += [("set", _set_game, each) for each in (*shown["others"], shown)]
        with suppress(*DAMAGE):
            shown = session["countdown_match"]
            free = shown | {"mode": "free", "day": None, "puzzles": [], "closed": False}
            found += [("countdown", _countdown_match, each) for each in (free, *shown["matches"])]
        for game, step, old in found:
            with suppress(*DAMAGE):
                if begun := step(old):
                    games[game, begun[0]] = begun[1]
    keep_matches_in_three_modes(games, sessions)
    return games


def settings_in_session_1(session: Stored) -> Stored:
    """What was on show in Countdown's Play is now a setting, as it is for Set."""
    with suppress(*DAMAGE):
        return {"countdown/play/mode": mode_among_three(session["countdown_match"]["mode"])}
    return {}


def _lesson(old: Stored) -> Stored:
    """The last two screens now come before the five of the extension."""
    order = [(5, 2), (5, 3)], [(4, 0), (4, 1), (4, 2), (5, 0), (5, 1)]
    moved = {was: (4 + n, part) for n, step in enumerate(order) for part, was in enumerate(step)}
    place = old["step"], old["part"]
    step, part = moved.get(place, place)
    return {**old, "step": step, "part": part, "taking": 0}


def _set_game(old: Stored) -> tuple[str, Stored] | None:
    if old["milliseconds"] is None:
        return None
    deal, standing = old["deal"], old["standing"]
    if standing and standing["best"] is not None:
        standing = standing | {"best": standing["best"] / 1000}
    kind = "daily" if deal["day"] else f"{deal['mode']} {deal['differing'] or ''}".strip()
    return kind, {key: old[key] for key in ("id", "deal", "position", "picked", "hinted")} | {
        "moves": list(zip(old["moves"], old["spent"], strict=True)),
        "spent": [old["milliseconds"], old["hints"], old["mistakes"]],
        "standing": standing,
    }


def _countdown_match(old: Stored) -> tuple[str, Stored] | None:
    def attempt(old: Stored) -> Stored:
        drawn = old["round"]
        puzzle = _puzzle(*(drawn[key] for key in ("tiles", "target", "use_all", "fractions")))
        return old | {"round": _round(puzzle, drawn["simplest"]) | {"seed": drawn["seed"]}}

    setup = old["setup"]
    source = _source(setup["game"], setup["selection"])
    if old["puzzles"]:
        source["playlist"] = {"name": "", "puzzles": [_puzzle(*each) for each in old["puzzles"]]}
    match = {key: old[key] for key in ("mode", "day", "closed")} | {
        "setup": {"source": source, "timed": setup["timed"], "seconds": setup["seconds"]},
        "attempts": [attempt(each) for each in old["attempts"] if each["begun"]],
    }
    begun = match["attempts"] or old["mode"] in ("practice", "replay")
    return (old["mode"], match) if begun else None


def _hosted_match(old: Stored) -> Stored:
    """A list that began in mid-match gains the rounds before it. A drawn match had no length."""
    programme, sheet = old["programme"], old["sheet"]
    rounds = [_round(_puzzle(*each["puzzle"]), each["answer"]) for each in old["rounds"]]
    source, large, length = _source(programme["game"], programme["selection"]), 1, None
    if programme["game"] != "french":  # the room chose the large tiles for each round
        source["game"], large = {"large": "mix"}, int(programme["game"])
    if playlist := programme["playlist"]:
        puzzles = [each["puzzle"] for each in rounds[: playlist.pop("first")]]
        puzzles += [_puzzle(*each) for each in playlist["puzzles"]]
        source["playlist"], length = playlist | {"puzzles": puzzles}, len(puzzles)
    return {key: old[key] for key in ("seed", "finished", "revealed", "seconds_spent")} | {
        "source": source,
        "large": large,
        "length": length,
        "seconds": programme["seconds"],
        "rounds": rounds,
        "players": sheet["players"],
        "scoring": sheet["scoring"],
        "declarations": [[each[:2], each[2:]] for each in sheet["declarations"]],
        "slide": old["moment"],
    }


def _puzzle(tiles: list[int], target: int, use_all: bool, fractions: bool) -> Stored:
    return {"tiles": tiles, "target": target, "rules": {"use_all": use_all, "fractions": fractions}}


def _round(puzzle: Stored, answer: str) -> Stored:
    is_hand = len(puzzle["tiles"]) == 4 and all(puzzle["rules"].values())
    scoring = "exact" if is_hand else "television"
    return {"puzzle": puzzle, "answer": _postfix(answer), "scoring": scoring}


def _source(tiles: str, selection: str) -> Stored:
    """A grade becomes the level of its name."""
    hands = {
        "large": 0,
        "size": 4,
        "small_tiles": sorted([*range(1, 14)] * 4),
        "large_tiles": [],
        "targets": [24, 24],
        "rules": {"use_all": True, "fractions": True},
        "scoring": "exact",
    }
    games = {"french": {"large": "chance", "targets": [101, 999]}, "24": hands}
    levels = {"easy": 2, "medium": 3, "hard": 4} | {f"level-{n}": n for n in range(1, 6)}
    chosen: Stored = {"technique": selection}
    if selection in ("", "solvable", "any", *levels):
        chosen = {"level": levels.get(selection), "solvable": selection != "any"}
    return {"game": games.get(tiles) or {"large": int(tiles or 1)}, "selection": chosen}


def _postfix(text: str) -> Stored:
    """An expression was written as Python writes one."""
    signs = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}

    def tokens(node: Any) -> list[int | str]:
        if isinstance(node, ast.BinOp):
            return [*tokens(node.left), *tokens(node.right), signs[type(node.op)]]
        return [node.value]

    try:
        return {"tokens": tokens(ast.parse(text, mode="eval").body)}
    except SyntaxError as error:
        raise ValueError(text) from error
