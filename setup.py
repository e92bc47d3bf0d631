"""Compile the kernels. Everything else about the build is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# No -march: one build has to run on every processor of its architecture.
FLAGS = ["/O2"] if sys.platform == "win32" else ["-O3", "-g0", "-std=c++17"]
HEADERS = sorted(Path("app").rglob("*.h"))

kernels = [
    Extension(
        ".".join(source.relative_to("app").with_suffix("").parts),
        [source.as_posix()],
        language="c++",
        include_dirs=[header.parent.as_posix() for header in HEADERS],
        depends=[header.as_posix() for header in HEADERS],
        extra_compile_args=FLAGS,
    )
    for source in sorted(Path("app").rglob("*.pyx"))
]

setup(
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
