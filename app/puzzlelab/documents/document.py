"""A *document* is made of *parts*, each the saved value of one view's model."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from msgspec import Struct

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.files import write_atomically
from puzzlelab.common.report import FORMAT_VERSION
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.common.work import Work
from puzzlelab.storage.json_files import FOREIGN, looks_like_json, object_pieces, read_object
from puzzlelab.storage.upgrades import DOCUMENTS, Stored
from puzzlelab.storage.values import DAMAGE, plain, typed

SUFFIX = "puzzlelab"
_FORMAT = "Puzzle Lab document"


@dataclass(frozen=True)
class DocumentPart:
    view: str
    place: str
    """Where its model's class is, which is imported only to read one."""
    damaged: Phrase

    def read(self, stored: object) -> Struct:
        """Having checked that its model can be made of it."""
        model = resolve_name(f"puzzlelab.{self.place}")
        try:
            saved: Struct = typed(stored, model.Saved)
            model.restored(saved)
        except DAMAGE:
            raise InputError(self.damaged) from None
        return saved


PARTS = {
    "study": DocumentPart(
        "set/simulate", "setgame.study.study:Study", phrase("its study is damaged")
    ),
    "layout": DocumentPart(
        "set/explore", "setgame.explore:ExploreTable", phrase("its layout is damaged")
    ),
    "puzzle": DocumentPart(
        "countdown/solve",
        "countdown.solving.methods:SolveQuestion",
        phrase("its puzzle is damaged"),
    ),
}


class Session(Struct):
    """What a window keeps besides its document."""

    file: str | None = None
    stamp: int | None = None
    """When the file had last been changed, as this window knew it."""
    unsaved: tuple[str, ...] = ()
    """The parts that differ from the file."""


@dataclass(frozen=True)
class Document:
    parts: Mapping[str, Any]
    view: str
    """The one to open on."""
    session: Session | None = None
    exported: bool = False
    """Made from an export, which saving must not write over."""

    def pieces(self) -> Iterator[bytes]:
        heading = {"format": _FORMAT, "format_version": DOCUMENTS.version, "view": self.view}
        return object_pieces(heading | (plain(self.session) or {}) | dict(self.parts))

    def write(self, path: Path) -> Work[int]:
        return write_atomically(path, self.pieces())


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        name, cause = quoted(path.name or str(path), 200), error.reason
        raise InputError(phrase("Cannot open {name}: {cause}.", name=name, cause=cause)) from None


def is_document(path: Path) -> bool:
    """Or is meant to be one, by its name or its start. Any other file may be a list of rounds."""
    with _naming(path):
        return path.suffix.lower() in (f".{SUFFIX}", ".json") or looks_like_json(path)


def read_document(path: Path) -> Document:
    """Every part is checked, so each will load. Otherwise InputError names the file and cause."""
    with _naming(path):
        return document_of(read_object(path))


def document_of(stored: Stored) -> Document:
    version, ours = stored.get("format_version"), stored.get("format") == _FORMAT
    if type(version) is not int or version < 1:
        raise InputError(phrase("its format_version is damaged") if ours else FOREIGN)
    if not ours:
        return _imported(stored, version)
    if version > DOCUMENTS.version:
        raise _too_new(version)
    try:
        stored = DOCUMENTS.upgraded(stored, version)
        session = typed(stored, Session) if "unsaved" in stored else None
    except DAMAGE:
        raise InputError(phrase("it is damaged")) from None
    parts = {name: part.read(stored[name]) for name, part in PARTS.items() if name in stored}
    return Document(parts, str(stored.get("view")), session)


def _imported(export: Stored, version: int) -> Document:
    from puzzlelab.documents.exported import parts_of_export

    if version > FORMAT_VERSION:
        raise _too_new(version)
    try:
        parts = parts_of_export(export)
    except DAMAGE:
        raise InputError(phrase("it is a damaged export")) from None
    if not parts:
        raise InputError(phrase("it holds no run, layout or puzzle"))
    ((name, saved),) = parts.items()
    return Document({name: PARTS[name].read(plain(saved))}, PARTS[name].view, exported=True)


def _too_new(version: int) -> InputError:
    return InputError(phrase("a newer Puzzle Lab wrote it, in format {version}", version=version))
