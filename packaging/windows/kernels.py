"""The kernels, compiled for Windows by mingw-w64."""

import hashlib
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path

from windows.gaps import MINGW

_FLAGS = ("-shared", "-static", "-s", "-O3", "-std=c++17", "-DMS_WIN64", "-DNDEBUG")
# On Windows GCC cannot align the stack for 32-byte vectors, and yet would assume that it had.
_AVX2 = ("-mavx2", "-Wa,-muse-unaligned-vector-move")


def add_kernels(root: Path, python: Path, cache: Path, app: Path) -> None:
    """Put each kernel of the project at `root` in a copy of its `app` folder."""
    # Any command of setup.py first brings Cython's C++ up to date.
    subprocess.run(
        [sys.executable, "setup.py", "--name"], cwd=root, check=True, stdout=subprocess.DEVNULL
    )
    headers = sorted((root / "app").rglob("*.h"))
    includes = [f"-I{folder}" for folder in (python / "include", *(h.parent for h in headers))]
    (library,) = python.glob("python3?*.dll")
    cache.mkdir(exist_ok=True)

    def add(kernel: Path) -> None:
        relative = kernel.relative_to(app)
        source = root / "build" / "cython" / "app" / relative.with_suffix(".cpp")
        flags = [*_FLAGS, *(_AVX2 if kernel.stem.endswith("avx2") else ())]
        inputs = b"".join(map(Path.read_bytes, [source, *headers])) + " ".join(flags).encode()
        built = cache / hashlib.sha256(inputs).hexdigest()
        if not built.exists():
            draft = built.with_suffix(".pyd")
            command = [f"{MINGW}g++-posix", *flags, *includes, str(source), str(library)]
            subprocess.run([*command, "-o", draft], check=True)
            draft.rename(built)
        shutil.copy(built, kernel.with_suffix(".pyd"))

    with ThreadPoolExecutor(cpu_count()) as pool:
        list(pool.map(add, app.rglob("*.pyx")))
