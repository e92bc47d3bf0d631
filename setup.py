"""Find the packages, and compile the kernels and catalogues. The rest is in pyproject.toml."""

import os
import runpy
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

HEADERS = sorted(Path("app").rglob("*.h"))
MSVC = sys.platform == "win32"
CAN_BUILD_AVX2 = sysconfig.get_platform().endswith("x86_64")


def kernel(source: Path) -> Extension:
    # No -march: one build has to run on every processor of its architecture. Python's own
    # -fwrapv would stop the compiler from simplifying the loops' indexes.
    flags = ["/O2", "/std:c++17"] if MSVC else ["-O3", "-g0", "-std=c++17", "-fno-wrapv"]
    return Extension(
        ".".join(source.relative_to("app").with_suffix("").parts),
        [source.as_posix()],
        language="c++",
        include_dirs=[header.parent.as_posix() for header in HEADERS],
        depends=[header.as_posix() for header in HEADERS],
        extra_compile_args=[*flags, "-mavx2"] if source.stem.endswith("avx2") else flags,
    )


kernels = [
    kernel(source)
    for source in sorted(Path("app").rglob("*.pyx"))
    if CAN_BUILD_AVX2 or not source.stem.endswith("avx2")
]

runpy.run_path("packaging/compile_catalogues.py", run_name="__main__")

setup(
    package_dir={"": "app", "puzzlelab.resources": "resources"},
    packages=[*find_packages("app"), "puzzlelab.resources"],
    ext_modules=cythonize(
        kernels,
        build_dir="build/cython",
        include_path=["app"],
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "cdivision": True,
            "initializedcheck": False,
            "auto_pickle": False,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
