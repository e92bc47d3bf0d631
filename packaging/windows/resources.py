"""What Explorer shows of a program: its icon and its version."""

import re
import struct
from pathlib import Path
from tempfile import TemporaryDirectory

from icons import save_icon
from puzzlelab import __version__

_LICENCE = (Path(__file__).parents[2] / "LICENSE").read_text(encoding="utf-8")
COPYRIGHT = next(line for line in _LICENCE.splitlines() if line.startswith("Copyright"))
_ICON_SIZES = (16, 20, 24, 32, 40, 48, 64, 256)
_ENGLISH, _UNICODE = 0x0409, 1200


def save_ico(path: Path) -> None:
    """Drawn afresh at each size that Windows shows. Qt's own writer takes only one."""
    with TemporaryDirectory() as folder:
        pictures = []
        for size in _ICON_SIZES:
            save_icon(Path(folder, "icon.png"), size)
            pictures.append(Path(folder, "icon.png").read_bytes())
    index, offset = [struct.pack("<3H", 0, 1, len(pictures))], 6 + 16 * len(pictures)
    for size, picture in zip(_ICON_SIZES, pictures, strict=True):
        side = size % 256
        index.append(struct.pack("<4B2H2I", side, side, 0, 0, 1, 32, len(picture), offset))
        offset += len(picture)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"".join(index + pictures))


def version_resource(program: str) -> object:
    """For PyInstaller's EXE."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, re.findall(r"\d+", __version__)[:3]), 0)
    texts = {
        "ProductName": "Puzzle Lab",
        "ProductVersion": __version__,
        "FileDescription": "Puzzle Lab",
        "FileVersion": __version__,
        "InternalName": program,
        "OriginalFilename": f"{program}.exe",
        "LegalCopyright": COPYRIGHT,
    }
    table = info.StringTable(
        f"{_ENGLISH:04X}{_UNICODE:04X}", [info.StringStruct(*each) for each in texts.items()]
    )
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [
            info.StringFileInfo([table]),
            info.VarFileInfo([info.VarStruct("Translation", [_ENGLISH, _UNICODE])]),
        ],
    )
