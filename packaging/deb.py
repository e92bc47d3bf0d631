"""Wraps the Linux bundle in a .deb."""

import gzip
import hashlib
import shutil
import subprocess
from datetime import date
from email.utils import parsedate_to_datetime
from pathlib import Path
from string import Template

from depends import dependencies
from icons import LINUX_SIZES, SOURCE, save_icon
from man_page import man_page
from notices import as_one_text
from puzzlelab import APPLICATION_ID, __version__

TEMPLATES = Path(__file__).parent / "linux"
LARGEST_BYTES = 55_000_000


def _output(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


def _fill(name: str, folder: Path, **values: object) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    template = Template((TEMPLATES / name).read_text())
    (folder / name).write_text(template.substitute(values, version=__version__))
    return folder / name


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(content, mtime=0) if path.suffix == ".gz" else content)


def release_day() -> date:
    newest = ("dpkg-parsechangelog", "--file", TEMPLATES / "changelog", "--show-field")
    if _output(*newest, "Version") != __version__:
        raise SystemExit(f"packaging/linux/changelog must open with an entry for {__version__}")
    return parsedate_to_datetime(_output(*newest, "Date")).date()


def validate_metainfo(path: Path) -> None:
    # The project has no home page. Older versions do not ask for one, and refuse the override.
    version = _output("appstreamcli", "--version").split()[-1]
    overrides = () if version.startswith("0.") else ("--override=url-homepage-missing=info",)
    _output("appstreamcli", "validate", "--no-net", *overrides, path)


def add_desktop_files(share: Path) -> None:
    """The desktop entry, the AppStream data, the file type and the icons."""
    entry = _fill(f"{APPLICATION_ID}.desktop", share / "applications")
    _output("desktop-file-validate", entry)
    data = _fill(f"{APPLICATION_ID}.metainfo.xml", share / "metainfo", date=release_day())
    validate_metainfo(data)
    _fill(f"{APPLICATION_ID}.xml", share / "mime" / "packages")
    icons = share / "icons" / "hicolor"
    for size in LINUX_SIZES:
        save_icon(icons / f"{size}x{size}" / "apps" / f"{APPLICATION_ID}.png", size)
    (icons / "scalable" / "apps").mkdir(parents=True)
    shutil.copy(SOURCE, icons / "scalable" / "apps" / f"{APPLICATION_ID}.svg")


def _add_documents(share: Path, licences: Path) -> None:
    documents = share / "doc" / "puzzlelab"
    _write(documents / "copyright", as_one_text(licences))
    _write(documents / "changelog.gz", (TEMPLATES / "changelog").read_bytes())
    _write(share / "man" / "man1" / "puzzlelab.1.gz", man_page(release_day()).encode())
    overrides = (TEMPLATES / "lintian-overrides").read_bytes()
    _write(share / "lintian" / "overrides" / "puzzlelab", overrides)


def _checksums(tree: Path) -> bytes:
    files = sorted(p for p in (tree / "usr").rglob("*") if p.is_file() and not p.is_symlink())
    sums = (f"{hashlib.md5(p.read_bytes()).hexdigest()}  {p.relative_to(tree)}\n" for p in files)
    return "".join(sums).encode()


def build_deb(bundle: Path, work: Path, dist: Path) -> Path:
    tree = work / "deb"
    usr = tree / "usr"
    shutil.copytree(bundle, usr / "lib" / "puzzlelab", symlinks=True)
    (usr / "bin").mkdir()
    (usr / "bin" / "puzzlelab").symlink_to("../lib/puzzlelab/puzzlelab")
    add_desktop_files(usr / "share")
    _add_documents(usr / "share", bundle / "licences")

    architecture = _output("dpkg", "--print-architecture")
    size = _output("du", "-sk", "--apparent-size", usr).split()[0]
    depends = dependencies(bundle, work)
    _fill("control", tree / "DEBIAN", architecture=architecture, size=size, depends=depends)
    _write(tree / "DEBIAN" / "md5sums", _checksums(tree))
    _output("chmod", "-R", "u=rwX,go=rX", tree)
    deb = dist / f"puzzlelab_{__version__}_{architecture}.deb"
    _output("dpkg-deb", "--build", "--root-owner-group", "-Zxz", tree, deb)
    if deb.stat().st_size > LARGEST_BYTES:
        raise SystemExit(f"{deb.name} has grown past {LARGEST_BYTES:,} bytes")
    return deb


def lint(deb: Path) -> None:
    _output("lintian", "--fail-on=error", deb)
