"""Compiles each .po file into the .mo file beside it, which is what gettext reads.

The build, ./dev and the tests all run this, so it imports nothing of the app's.
"""

import os
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "resources" / "translations"


def compile_catalogues(folder: Path = FOLDER) -> None:
    for compiled in folder.glob("*.mo"):
        if not compiled.with_suffix(".po").exists():
            compiled.unlink()
    for source in folder.glob("*.po"):
        compiled = source.with_suffix(".mo")
        # It is given its source's time, so that an older file put back counts as a change too.
        changed = source.stat().st_mtime_ns
        if not compiled.exists() or compiled.stat().st_mtime_ns != changed:
            _compile(source, compiled)
            os.utime(compiled, ns=(changed, changed))


def _compile(source: Path, compiled: Path) -> None:
    # Imported here, as it would slow every `./dev run`.
    from babel.messages import mofile, pofile

    with source.open("rb") as file:
        catalogue = pofile.read_po(file, locale=source.stem, abort_invalid=True)
    with compiled.open("wb") as file:
        mofile.write_mo(file, catalogue)


if __name__ == "__main__":
    compile_catalogues()
