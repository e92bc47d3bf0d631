"""Uses the app as a screen reader does, through AT-SPI, and fails if anything cannot be read.

Run it with the system's Python, which has pyatspi, on a screen and a bus of its own:

    xvfb-run dbus-run-session /usr/bin/python3 packaging/screen_reader.py PROGRAM...
"""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import combinations
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, TypeVar

import pyatspi
from gi.repository import GLib

Element = Any
T = TypeVar("T")

PATIENCE = 30
HARMLESS = re.compile("GetApplicationBusAddress|Could not find accessible on path")
"""Qt warns when a reader asks for a private bus, or about something that has just gone."""
VIEWS = {"1": "Simulate", "2": "Play", "3": "Explore", "4": "Solve", "5": "Play", "6": "Whole game"}
"""By the digit that opens each, with Ctrl."""


def has(element: Element, state: int) -> bool:
    return bool(element.getState().contains(state))


def on_show(element: Element) -> Iterator[Element]:
    for child in element:
        if child is not None and has(child, pyatspi.STATE_SHOWING):
            yield child
            if child.getRole() not in (pyatspi.ROLE_TABLE, pyatspi.ROLE_MENU_BAR):
                yield from on_show(child)


def until(what: str, look: Callable[[], T]) -> T:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            if found := look():
                return found
        except (GLib.Error, IndexError):  # it went away while it was being read
            pass
        time.sleep(0.02)
    raise SystemExit(f"A screen reader waited in vain for {what}.")


def keys(*names: str) -> None:
    subprocess.run(["xdotool", "key", *names], check=True)


def press(element: Element) -> None:
    element.queryAction().doAction(0)


def find_app() -> Element:
    programs = pyatspi.Registry.getDesktop(0)
    return next((each for each in programs if each is not None and each.toolkitName == "Qt"), None)


class Reader:
    def __init__(self) -> None:
        self.heard: list[str] = []
        self.focus: Element = None
        pyatspi.Registry.registerEventListener(self._notice, "object")
        self.app: Element = until("the app", find_app)
        until("the window", lambda: self.app.childCount)
        window = ["xdotool", "search", "--sync", "--onlyvisible", "--class", "puzzlelab"]
        subprocess.run([*window, "windowfocus", "--sync"], check=True, timeout=PATIENCE)
        until("the focus", lambda: self.focus)

    def _notice(self, event: Any) -> None:
        if event.type.startswith("object:announcement"):
            self.heard.append(event.any_data)
        elif event.type == "object:state-changed:focused" and event.detail1:
            self.focus = event.source

    def find(self, name: str, within: Element = None) -> Element:
        def look() -> list[Element]:
            return [each for each in on_show(within or self.app) if each.name == name]

        return until(f"“{name}”", look)[0]

    def hear(self, pattern: str) -> None:
        until(f"the words “{pattern}”", lambda: re.search(pattern, "\n".join(self.heard)))
        self.heard.clear()

    def open(self, digit: str) -> None:
        before = self.focus
        keys(f"ctrl+{digit}")
        until(VIEWS[digit], lambda: self.focus != before)

    def check_names(self) -> None:
        shown = until("the view", lambda: list(on_show(self.app)))
        for each in shown:
            if has(each, pyatspi.STATE_FOCUSABLE) and not each.name:
                raise SystemExit(f"A {each.getRoleName()} in “{each.parent.name}” has no name.")


def is_set(names: tuple[str, ...]) -> bool:
    features = zip(*(name.removesuffix("s").split() for name in names), strict=True)
    return all(len(set(values)) != 2 for values in features)


def take_a_set(reader: Reader) -> None:
    """From the cards' names alone."""
    table = reader.find("Cards in play")
    press(reader.find("Press Start", table))
    until("the cards", lambda: table.childCount >= 12)
    keys("Down", "Right")
    until("the cursor", lambda: reader.focus.description.startswith("Row 1, column 2"))
    cards = {card.name.split(" (")[0]: card for card in on_show(table)}
    found = next(filter(is_set, combinations(cards, 3)))
    press(cards[found[0]])
    until("a picked card", lambda: has(cards[found[0]], pyatspi.STATE_CHECKED))
    for name in found[1:]:
        press(cards[name])
    reader.hear("A set!")
    keys("p")
    until("the cards to be hidden", lambda: [each.name for each in on_show(table)] == ["Paused"])
    keys("p")
    until("the cursor to come back", lambda: reader.focus.description.startswith("Row 1"))
    keys("Tab")
    until("the next control", lambda: reader.focus.name == "Pause")


def play_a_round(reader: Reader) -> None:
    """One step on the tiles, and the verdict."""
    reader.hear("This is a worked example")  # so the round has been drawn
    press(reader.find("Start"))
    reader.hear(r"Make \d+ from")
    board = reader.find("Target, clock and tiles")
    first, second, *_ = (each for each in on_show(board) if each.description.startswith("Tile"))
    number, total = first.name, int(first.name) + int(second.name)
    press(first)
    until("a picked tile", lambda: first.name == f"{number} (picked)")
    press(reader.find("Add", board))
    reader.find("Add (picked)", board)
    press(second)
    reader.hear(f"= {total}")
    reader.find("Used", board)
    press(reader.find("Give up"))
    reader.hear("You score 0")


def read_a_finding(reader: Reader) -> None:
    """It is spoken once the run ends, and stays with the plot."""
    press(reader.find("Run"))
    reader.hear(r"Fresh deal: \d+:1.+During a game: \d+:1")
    plot = reader.find("Plot")
    until("the plot's finding", lambda: re.search(r"\d+:1 during a game", plot.description))


def walk(reader: Reader) -> None:
    for digit in (*list(VIEWS)[1:], "1"):
        reader.open(digit)
        if digit == "1":
            read_a_finding(reader)
        elif digit == "2":
            take_a_set(reader)
        elif digit == "5":
            play_a_round(reader)
        reader.check_names()


def main(program: list[str]) -> None:
    with TemporaryDirectory() as home, TemporaryFile("w+") as errors:
        folders = {f"XDG_{kind}_HOME": home for kind in ("CONFIG", "DATA", "STATE")}
        environment = {**os.environ, **folders, "LC_ALL": "C.UTF-8", "QT_QPA_PLATFORM": "xcb"}
        environment["QT_LINUX_ACCESSIBILITY_ALWAYS_ON"] = "1"
        with subprocess.Popen(program, env=environment, stderr=errors) as app:
            try:
                walk(Reader())
                keys("ctrl+q")
                until("the app to close", lambda: app.poll() is not None)
            finally:
                app.kill()
                errors.seek(0)
                complaints = "".join(line for line in errors if not HARMLESS.search(line))
                print(complaints, end="", file=sys.stderr)
    if app.returncode or complaints:
        raise SystemExit(f"With a screen reader, the app complained or failed ({app.returncode}).")


if __name__ == "__main__":
    main(sys.argv[1:])
