import subprocess
import sys

import pytest

from elf import check_glibc

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="about Linux's libraries")


def bundle_that_needs(version, folder):
    """One library, linked against a stand-in for a glibc of that version."""
    bundle = folder / "bundle"
    bundle.mkdir()
    (folder / "versions").write_text(f"GLIBC_{version} {{ global: call; }};")
    for source, arguments in (
        ("void call(void) {}", ["-Wl,--version-script=versions", "-o", "libc.so.6"]),
        ("void call(void); void f(void) { call(); }", ["libc.so.6", "-o", "bundle/libx.so"]),
    ):
        command = ["gcc", "-shared", "-fPIC", "-nostdlib", "-xc", "-", "-xnone", *arguments]
        subprocess.run(command, input=source, text=True, cwd=folder, check=True)
    return bundle


@pytest.mark.parametrize("version", ["2.4", "2.35"])
def test_an_old_enough_library_passes_until_the_limit_is_lowered(tmp_path, version):
    bundle = bundle_that_needs(version, tmp_path)
    check_glibc(bundle, (2, 35))
    with pytest.raises(SystemExit, match=f"libx.so needs {version}"):
        check_glibc(bundle, (2, 3))


@pytest.mark.parametrize("version", ["2.36", "ABI_DT_RELR"])
def test_a_library_that_needs_more_than_ubuntu_22_04_has_stops_the_build(tmp_path, version):
    with pytest.raises(SystemExit, match=r"libx\.so needs 2\.36"):
        check_glibc(bundle_that_needs(version, tmp_path), (2, 35))
