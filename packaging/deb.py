"""Wraps the Linux bundle in a .deb."""

import shutil
import subprocess
from datetime import date
from pathlib import Path
from string import Template

from icons import LINUX_SIZES, SOURCE, save_icon
from puzzlelab import APPLICATION_ID, __version__

TEMPLATES = Path(__file__).parent / "linux"
LARGEST_BYTES = 55_000_000


def _output(*command: str | Path, cwd: Path | None = None) -> str:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


def _fill(name: str, folder: Path, **values: object) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    template = Template((TEMPLATES / name).read_text())
    (folder / name).write_text(template.substitute(values, version=__version__))
    return folder / name


def add_desktop_files(share: Path) -> None:
    """The desktop entry, the AppStream data, the file type and the icons."""
    entry = _fill(f"{APPLICATION_ID}.desktop", share / "applications")
    _output("desktop-file-validate", entry)
    data = _fill(f"{APPLICATION_ID}.metainfo.xml", share / "metainfo", date=date.today())
    _output("appstreamcli", "validate", "--no-net", data)
    _fill(f"{APPLICATION_ID}.xml", share / "mime" / "packages")
    icons = share / "icons" / "hicolor"
    for size in LINUX_SIZES:
        save_icon(icons / f"{size}x{size}" / "apps" / f"{APPLICATION_ID}.png", size)
    (icons / "scalable" / "apps").mkdir(parents=True)
    shutil.copy(SOURCE, icons / "scalable" / "apps" / f"{APPLICATION_ID}.svg")


def _dependencies(bundle: Path, work: Path) -> str:
    """The packages that hold the libraries which the bundle needs and does not bring."""
    files = [path for path in bundle.rglob("*.so*") if not path.is_symlink()]
    (work / "debian").mkdir()
    (work / "debian" / "control").touch()
    private = (f"-l{folder}" for folder in {path.parent for path in files})
    arguments = ("-O", "--ignore-missing-info", *private, *map(str, [bundle / "puzzlelab", *files]))
    return _output("dpkg-shlibdeps", *arguments, cwd=work).removeprefix("shlibs:Depends=")


def build_deb(bundle: Path, work: Path, dist: Path) -> Path:
    tree = work / "deb"
    usr = tree / "usr"
    shutil.copytree(bundle, usr / "lib" / "puzzlelab", symlinks=True)
    (usr / "bin").mkdir()
    (usr / "bin" / "puzzlelab").symlink_to("../lib/puzzlelab/puzzlelab")
    add_desktop_files(usr / "share")
    documents = usr / "share" / "doc" / "puzzlelab"
    documents.mkdir(parents=True)
    shutil.copy(bundle / "licences" / "Puzzle-Lab.txt", documents / "copyright")
    (documents / "licences").symlink_to("../../../lib/puzzlelab/licences")

    architecture = _output("dpkg", "--print-architecture")
    size = _output("du", "-sk", "--apparent-size", usr).split()[0]
    depends = _dependencies(bundle, work)
    _fill("control", tree / "DEBIAN", architecture=architecture, size=size, depends=depends)
    _output("chmod", "-R", "u=rwX,go=rX", tree)
    deb = dist / f"puzzlelab_{__version__}_{architecture}.deb"
    _output("dpkg-deb", "--build", "--root-owner-group", "-Zxz", tree, deb)
    if deb.stat().st_size > LARGEST_BYTES:
        raise SystemExit(f"{deb.name} has grown past {LARGEST_BYTES:,} bytes")
    return deb
