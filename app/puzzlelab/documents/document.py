"""A *document* is made of *parts*, each the JSON of one view's model."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.files import write_atomically
from puzzlelab.common.report import FORMAT_VERSION
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.common.work import Work
from puzzlelab.storage.json_files import FOREIGN, looks_like_json, object_pieces, read_object
from puzzlelab.storage.upgrades import DOCUMENTS, Stored

SUFFIX = "puzzlelab"
_FORMAT = "Puzzle Lab document"

DAMAGE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError)
"""What a model's `from_json` may raise, given JSON of the wrong shape."""


@dataclass(frozen=True)
class Part:
    view: str
    place: str
    """Where its model's class is, which is imported only to read one."""
    damaged: Phrase

    @property
    def model(self) -> Callable[[Any], object]:
        read: Callable[[Any], object] = resolve_name(f"puzzlelab.{self.place}").from_json
        return read


PARTS = {
    "study": Part("set/simulate", "setgame.simulation.study:Study", phrase("its study is damaged")),
    "layout": Part("set/explore", "setgame.explore:Spread", phrase("its layout is damaged")),
    "puzzle": Part(
        "countdown/solve", "countdown.solving.methods:Question", phrase("its puzzle is damaged")
    ),
}


@dataclass(frozen=True)
class Document:
    parts: Mapping[str, Stored]
    view: str
    """The one to open on."""
    extras: Mapping[str, Any] = field(default_factory=dict)
    """What a session keeps besides. Nothing here has been checked."""
    exported: bool = False
    """Made from an export, which saving must not write over."""

    def to_json(self) -> Stored:
        heading = {"format": _FORMAT, "format_version": DOCUMENTS.version, "view": self.view}
        return {**heading, **self.extras, **self.parts}

    def write(self, path: Path) -> Work[int]:
        return write_atomically(path, object_pieces(self.to_json()))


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
    stored = DOCUMENTS.upgraded(stored, version)
    parts = _checked({name: stored[name] for name in PARTS if name in stored})
    known = {"format", "format_version", "view", *PARTS}
    extras = {key: value for key, value in stored.items() if key not in known}
    return Document(parts, str(stored.get("view")), extras)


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
    return Document(_checked(parts), PARTS[next(iter(parts))].view, exported=True)


def _checked(parts: dict[str, Any]) -> dict[str, Stored]:
    for name, stored in parts.items():
        try:
            PARTS[name].model(stored)
        except DAMAGE:
            raise InputError(PARTS[name].damaged) from None
    return parts


def _too_new(version: int) -> InputError:
    return InputError(phrase("a newer Puzzle Lab wrote it, in format {version}", version=version))
