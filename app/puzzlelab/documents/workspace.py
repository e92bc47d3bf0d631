"""A *workspace* is a document as it stands in one window: its file, and what is not yet saved.

Views are built when they are first wanted, so a part may be *waiting* for the view that holds it.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from msgspec import Struct

from puzzlelab.documents.document import PARTS, Document, Session


class DocumentView(Protocol):
    def saved(self) -> Struct: ...
    def load(self, saved: Any) -> None: ...


def _stamp(path: Path | None) -> int | None:
    with suppress(OSError, ValueError):
        return path.stat().st_mtime_ns if path else None
    return None


class Workspace:
    def __init__(self) -> None:
        self.path: Path | None = None
        self._stamp: int | None = None
        self._holders: dict[str, DocumentView] = {}
        self._waiting: dict[str, Struct] = {}
        self._as_saved: dict[str, Struct] = {}
        self._never_saved: set[str] = set()

    def attach(self, name: str, holder: DocumentView) -> None:
        self._holders[name] = holder
        self._hand_over([name])

    def detach(self, names: Iterable[str] = PARTS) -> None:
        """These parts wait again, for views that are built afresh."""
        self._never_saved = self.unsaved
        for name in self._holders.keys() & set(names):
            self._waiting[name] = self._holders.pop(name).saved()

    def _hand_over(self, names: Iterable[str]) -> None:
        for name in self._holders.keys() & set(names):
            if name in self._waiting:
                self._holders[name].load(self._waiting.pop(name))
            self._as_saved[name] = self._holders[name].saved()

    def _now(self) -> dict[str, Struct]:
        parts = self._waiting | {name: holder.saved() for name, holder in self._holders.items()}
        return {name: parts[name] for name in PARTS if name in parts}

    @property
    def unsaved(self) -> set[str]:
        """The parts that differ from the file, or for an untitled document from how they began."""
        held = self._holders.items()
        changed = {name for name, holder in held if holder.saved() != self._as_saved[name]}
        return changed | self._never_saved

    @property
    def changed_elsewhere(self) -> bool:
        """Whether something else, such as another window, has written the file since we did."""
        return _stamp(self.path) not in (None, self._stamp)

    def document(self, view: str) -> Document:
        return Document(self._now(), view)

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
        file = str(self.path) if self.path else None
        return Document(self._now(), view, Session(file, self._stamp, tuple(sorted(self.unsaved))))

    def resume(self, document: Document) -> None:
        session = document.session or Session()
        self.open(document, Path(session.file) if session.file else None)
        self._stamp = session.stamp
        self._never_saved |= document.parts.keys() & session.unsaved
