import shutil

import pytest

from notices import as_one_text, notices_for, write_notices

LINUX = [
    "../puzzlelab",
    "libpython3.11.so.1.0",
    "json/decoder.py",
    "puzzlelab/resources/icon.svg",
    "click.py",
    "click/core.py",
    "click-8.5.1.dist-info/METADATA",
    "numpy/_core/_multiarray_umath.cpython-311-x86_64-linux-gnu.so",
    "numpy.libs/libquadmath-96973f99.so.0.0.0",
    "PySide6/Qt/lib/libQt6Core.so.6",
    "PySide6/Qt/lib/libQt6Gui.so.6",
    "charset_normalizer/api.py",
    "msgspec/_core.cpython-311-x86_64-linux-gnu.so",
    "python_calamine/_python_calamine.cpython-311-x86_64-linux-gnu.so",
]


@pytest.fixture(scope="module")
def licences(tmp_path_factory):
    folder = tmp_path_factory.mktemp("licences")
    write_notices(notices_for(LINUX), folder)
    return folder


def test_the_index_names_what_is_held_and_nothing_else(licences):
    index = (licences / "README.txt").read_text(encoding="utf-8")
    for name in ("libpng", "HarfBuzz", "PCRE2", "md4c", "libquadmath", "Python", "numpy"):
        assert name in index
    assert index.count("\nclick ") == 1
    for name in ("Wintab", "Wayland", "openpyxl"):
        assert name not in index


@pytest.mark.parametrize(
    "words",
    [
        "GNU LESSER GENERAL PUBLIC LICENSE Version 2.1",
        "GNU LESSER GENERAL PUBLIC LICENSE Version 3",
        "PNG Reference Library License",
        "PYTHON SOFTWARE FOUNDATION LICENSE",
        "Stefan Krah",
        "Pallets",
        "Jim Crist-Harif",
        "TAHRI Ahmed",
        "by Johann Tuffe <tafia973@gmail.com>: MIT",
        "(Apache-2.0 OR MIT) AND BSD-3-Clause",
    ],
)
def test_the_copyright_file_holds_the_texts_themselves(licences, words):
    assert words in " ".join(as_one_text(licences).decode().split())


def test_whatever_has_no_notice_stops_the_build():
    strangers = [
        "../helper.exe",
        "PySide6/Qt/lib/libQt6Network.so.6",
        "PySide6/Qt/plugins/imageformats/libqjpeg.so",
        "PySide6/libpyside6.abi3.so.6.99",
        "libstranger.so.1",
        "numpy.libs/libstranger.so",
        "numpy/_core/stranger.dll",
        "stranger/core.py",
    ]
    with pytest.raises(SystemExit, match="no notice") as stop:
        notices_for(LINUX + strangers)
    assert str(stop.value).split("\n  ")[1:] == strangers


@pytest.mark.skipif(not shutil.which("dpkg-query"), reason="needs dpkg")
def test_a_library_of_the_build_machine_brings_the_copyright_of_its_package():
    (notice,) = notices_for(["libxcb-cursor.so.0"])
    assert b"Michael Stapelberg" in notice.texts["libxcb-cursor0.txt"]
