"""A *workspace* is a document as it stands in one window: its file, and what is not yet saved.

Views are built when they are first wanted, so a part may be *waiting* for the view that holds it.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from puzzlelab.documents.document import DAMAGE, PARTS, Document
from puzzlelab.storage.upgrades import Stored

GAMES = {"set_game": "set/play", "countdown_match": "countdown/play"}
"""Parts that only a session keeps, each with its view."""
HOLDERS = {name: part.view for name, part in PARTS.items()} | GAMES


class Holder(Protocol):
    def saved(self) -> Stored: ...
    def load(self, data: Mapping[str, Any]) -> None: ...


def _stamp(path: Path | None) -> int | None:
    with suppress(OSError, ValueError):
        return path.stat().st_mtime_ns if path else None
    return None


class Workspace:
    def __init__(self) -> None:
        self.path: Path | None = None
        self._stamp: object = None
        self._holders: dict[str, Holder] = {}
        self._waiting: dict[str, Stored] = {}
        self._as_saved: dict[str, Stored] = {}
        self._never_saved: set[str] = set()

    def attach(self, name: str, holder: Holder) -> None:
        self._holders[name] = holder
        self._hand_over([name])

    def detach_all(self) -> None:
        """Every part waits again, for a view that is built afresh."""
        self._never_saved = self.unsaved
        self._waiting = self._now(HOLDERS)
        self._holders.clear()

    def _hand_over(self, names: Iterable[str]) -> None:
        for name in self._holders.keys() & set(names):
            if name in self._waiting:
                stored = self._waiting.pop(name)
                with suppress(*DAMAGE if name in GAMES else ()):  # then a new game is dealt
                    self._holders[name].load(stored)
            self._as_saved[name] = self._holders[name].saved()

    def _now(self, names: Iterable[str]) -> dict[str, Stored]:
        held = {name: self._holders[name].saved() for name in names if name in self._holders}
        return {name: self._waiting[name] for name in names if name in self._waiting} | held

    @property
    def unsaved(self) -> set[str]:
        """The parts that differ from the file, or for an untitled document from how they began."""
        held = PARTS.keys() & self._holders
        changed = {name for name in held if self._holders[name].saved() != self._as_saved[name]}
        return changed | self._never_saved

    @property
    def changed_elsewhere(self) -> bool:
        """Whether something else, such as another window, has written the file since we did."""
        return _stamp(self.path) not in (None, self._stamp)

    def document(self, view: str) -> Document:
        return Document(self._now(PARTS), view)

    def open(self, document: Document, path: Path | None) -> None:
        """A part that the document lacks stays as it is."""
        self._waiting |= document.parts
        self._hand_over(document.parts)
        self._never_saved -= document.parts.keys()
        self._name(None if document.exported else path)

    def start_afresh(self) -> None:
        """Once every view has been cleared."""
        self._never_saved.clear()
        self._hand_over(PARTS)
        self._name(None)

    def was_saved(self, document: Document, path: Path) -> None:
        self._as_saved |= document.parts
        self._never_saved.clear()
        self._name(path)

    def _name(self, path: Path | None) -> None:
        self.path = path and path.absolute()
        self._stamp = _stamp(path)

    def session(self, view: str) -> Document:
        file = {"file": self.path and str(self.path), "stamp": self._stamp}
        extras = file | {"unsaved": sorted(self.unsaved)} | self._now(GAMES)
        return Document(self._now(PARTS), view, extras)

    def resume(self, session: Document) -> None:
        extras = session.extras
        file, unsaved = extras.get("file"), extras.get("unsaved")
        games = {name: extras[name] for name in GAMES if name in extras}
        self._waiting |= games
        self._hand_over(games)
        self.open(session, Path(file) if isinstance(file, str) else None)
        self._stamp = extras.get("stamp")
        if isinstance(unsaved, list):
            self._never_saved |= {name for name in session.parts if name in unsaved}
