import shutil

import pytest

from depends import check_versions

pytestmark = pytest.mark.skipif(not shutil.which("dpkg"), reason="needs dpkg")
SOUND = "libc6 (>= 2.35), libegl1, libxcb1 (>= 1.8), zlib1g (>= 1:1.2.3.4)"


@pytest.mark.parametrize(
    ("package", "version"), [("libzstd1", "1.5.2"), ("libx11-xcb1", "2:1.8.4"), ("libnew1", "1")]
)
def test_a_dependency_that_would_shut_out_ubuntu_22_04_stops_the_build(package, version):
    check_versions(SOUND)
    with pytest.raises(SystemExit, match=f"needs {package} {version}, which"):
        check_versions(f"{SOUND}, {package} (>= {version})")
