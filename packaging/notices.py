"""Accounts for every file and module of a bundle, and writes the notices that they need."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import textwrap
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

from PyInstaller.archive.readers import CArchiveReader  # type: ignore[import-untyped,unused-ignore]

HERE = Path(__file__).parent
_LICENCE_FILE = re.compile(
    r"\.dist-info/(?:licenses/)?(.*(?i:licen[cs]e|copying|notice|authors).*)"
)
_OWNER = re.compile(r"(\w+)(?:/|-.*\.dist-info/|\.py$|(?:\.[\w-]+)?\.(?:so|pyd)$)")
_LIBRARY = re.compile(r"(?i)\.dll$|\.dylib$|(^|/)lib[^/]*\.so[.\d]*$")
_OPENING = """\
Puzzle Lab is under the MIT licence, in Puzzle-Lab.txt. It comes with the software below, each
under its own licence. The texts are named by their place in the licences folder."""


@dataclass
class Notice:
    name: str
    licence: str
    remark: str = ""
    texts: dict[str, bytes] = field(default_factory=dict)
    """By the path that each has in the bundle's licences folder."""

    def __str__(self) -> str:
        texts = ", ".join(self.texts)
        lines = (f"Licence: {self.licence}", self.remark, texts and f"Texts: {texts}")
        wrapper = textwrap.TextWrapper(
            80, "    ", "    ", break_long_words=False, break_on_hyphens=False
        )
        return "\n".join([self.name, *map(wrapper.fill, filter(None, lines))])


def contents(bundle: Path) -> list[str]:
    """Paths from _internal. A module that is packed into a program counts as a file too."""
    files = [path for path in bundle.rglob("*") if path.is_file() and not path.is_symlink()]
    names = [f"../{path.relative_to(bundle).as_posix()}" for path in files]
    for program in (path for path in files if path.parent == bundle):
        modules = CArchiveReader(str(program)).open_embedded_archive("PYZ.pyz").toc
        names += [f"{module.replace('.', '/')}.py" for module in modules]
    return sorted({name.removeprefix("../_internal/") for name in names})


def _parts(bill_of_materials: bytes) -> bytes:
    """A line for each part that a CycloneDX file says is compiled in."""
    lines = []
    for part in json.loads(bill_of_materials)["components"]:
        if part.get("scope") != "excluded":
            licences = ", ".join(each["expression"] for each in part["licenses"])
            authors = f", by {part['author']}" if "author" in part else ""
            lines.append(f"{part['name']} {part['version']}{authors}: {licences}\n")
    return "".join(lines).encode()


def _package_texts(package: str) -> dict[str, bytes]:
    texts = {}
    for file in distribution(package).files or ():
        if match := _LICENCE_FILE.search(file.as_posix()):
            texts[f"{package}/{match[1]}"] = file.read_binary()
        elif file.match("*.dist-info/sboms/*.cyclonedx.json"):
            texts[f"{package}/parts.txt"] = _parts(file.read_binary())
    return texts


def _python_licence() -> bytes:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    names = ("LICENSE.txt", "LICENSE_PYTHON.txt")
    return next(p for at in places for name in names if (p := at / name).exists()).read_bytes()


def _listed(files: list[str]) -> Iterator[tuple[Notice, list[str]]]:
    """The entries of the tables, each with the files that it accounts for."""
    for table in (HERE / "notices.toml", *sorted(HERE.glob("*/notices.toml"))):
        for name, entry in tomllib.loads(table.read_text(encoding="utf-8")).items():
            if held := [f for f in files if any(fnmatchcase(f, p) for p in entry["files"])]:
                folder = table.with_name("licences")
                texts = {text: (folder / text).read_bytes() for text in entry.get("texts", ())}
                if "package" in entry:
                    texts |= _package_texts(entry["package"])
                if name == "Python":
                    texts = {"Python.txt": _python_licence(), **texts}
                yield Notice(name, entry["licence"], entry.get("remark", ""), texts), held


def _python_package(package: str) -> Notice | None:
    if not (texts := _package_texts(package)):
        return None
    about = distribution(package).metadata
    stated = [
        *about.get_all("License-Expression", []),
        *about.get_all("License", []),
        *(c.split(" :: ")[-1] for c in about.get_all("Classifier", []) if c.startswith("License")),
    ]
    licence = next((words for words in stated if "\n" not in words), "see its texts")
    return Notice(f"{package} {about['Version']}", licence, texts=texts)


def debian_package(name: str) -> str:
    """The package of this machine that has a library, if there is one."""
    if not (re.fullmatch(r"lib[^/]*\.so[.\d]*", name) and shutil.which("dpkg-query")):
        return ""
    search = ["dpkg-query", "--search", f"/lib/*-linux-*/{name}", f"/usr/lib/*-linux-*/{name}"]
    return subprocess.run(search, capture_output=True, text=True).stdout.partition(":")[0]


def _debian_library(name: str) -> Notice | None:
    if not (package := debian_package(name)):
        return None
    text = Path("/usr/share/doc", package, "copyright").read_bytes()
    return Notice(name, "see its text", f"From the package {package}.", {f"{package}.txt": text})


def notices_for(files: Iterable[str]) -> list[Notice]:
    """Stops the build if any file is left without one."""
    left = set(files)
    notices = []
    for notice, held in _listed(sorted(left)):
        notices.append(notice)
        left.difference_update(held)

    packages = packages_distributions()
    by_owner: dict[str, list[str]] = {}
    for file in sorted(left):
        # A library is seldom the work of the package that it comes in.
        match = None if _LIBRARY.search(file) else _OWNER.match(file)
        by_owner.setdefault(match[1] if match else file, []).append(file)
    unknown = []
    for owner, held in by_owner.items():
        if owner == "puzzlelab" or owner in sys.stdlib_module_names:
            continue
        found = _python_package(packages[owner][0]) if owner in packages else _debian_library(owner)
        if found is None:
            unknown += held
        elif found not in notices:
            notices.append(found)
    if unknown:
        raise SystemExit(
            "These are in the bundle with no notice. Leave them out, or add them to "
            "packaging/notices.toml:\n  " + "\n  ".join(unknown)
        )
    return notices


def write_notices(notices: list[Notice], folder: Path) -> None:
    texts = {name: text for notice in notices for name, text in notice.texts.items()}
    texts["Puzzle-Lab.txt"] = (HERE.parent / "LICENSE").read_bytes()
    texts["README.txt"] = ("\n\n".join([_OPENING, *map(str, notices)]) + "\n").encode()
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text)


def as_one_text(folder: Path) -> bytes:
    """The whole of a licences folder, with our own licence and the index first."""
    first = [folder / "Puzzle-Lab.txt", folder / "README.txt"]
    others = sorted(path for path in folder.rglob("*") if path.is_file() and path not in first)
    return b"\n\n".join(
        f"{'=' * 79}\n{path.relative_to(folder)}\n{'=' * 79}\n\n".encode() + path.read_bytes()
        for path in first + others
    )
