"""The packages that the .deb depends on, in versions that its oldest system has."""

import platform
import re
import subprocess
from fnmatch import fnmatchcase
from pathlib import Path

from elf import binaries
from notices import debian_package

# Ubuntu 22.04 has these versions, or later ones.
_UBUNTU_22_04 = {
    "libc6": "2.35", "libcups2": "2.3.3", "libdbus-1-3": "1.12.20", "libexpat1": "2.4.7",
    "libfontconfig1": "2.13.1", "libfreetype6": "2.10.4", "libgcc-s1": "12", "libglib2.0-0": "2.72",
    "libstdc++6": "12", "libwayland-*": "1.20.0", "libx11-*": "2:1.7.5",
    "libxcb*": "1.14", "libxkbcommon*": "1.4.0", "libzstd1": "1.4.8", "zlib1g": "1:1.2.11",
}  # fmt: skip
# For these Debian asks for about the build machine's version, whichever functions are called. Qt
# calls only a few old ones.
_OVERSTATED = re.compile(r"(libx11-xcb1|libzstd1) \(.*?\)")


def check_versions(depends: str) -> None:
    faults = []
    for package, least in re.findall(r"([^\s,]+) \(>= (.*?)\)", depends):
        has = next((v for name, v in _UBUNTU_22_04.items() if fnmatchcase(package, name)), "0")
        if subprocess.run(["dpkg", "--compare-versions", least, "le", has]).returncode:
            faults.append(f"{package} {least}")
    if faults:
        raise SystemExit(
            f"The .deb needs {', '.join(faults)}, which packaging/depends.py does not know "
            "Ubuntu 22.04 to have."
        )


def dependencies(bundle: Path, work: Path) -> str:
    """The packages that hold the libraries which the bundle needs and does not bring."""
    files = binaries(bundle)
    (work / "debian").mkdir()
    (work / "debian" / "control").touch()
    private = {f"-l{path.parent}" for path in files}
    copied = (path.name for path in files if path.parent.name == "_internal")
    brought = {f"-x{package}" for package in map(debian_package, copied) if package}
    command = ["dpkg-shlibdeps", "-O", "--ignore-missing-info", *private, *brought, *files]
    done = subprocess.run(list(map(str, command)), cwd=work, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"dpkg-shlibdeps failed:\n{done.stderr}")
    depends = _OVERSTATED.sub(r"\1", done.stdout.strip().removeprefix("shlibs:Depends="))
    if platform.machine() == "x86_64":
        check_versions(depends)
    return depends
