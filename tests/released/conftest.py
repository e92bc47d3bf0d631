import shutil

import pytest

from support.release import FOLDER


@pytest.fixture
def window(launch, tmp_path):
    """Opened on the settings file of the release, in which nearly every option was changed."""
    shutil.copy(FOLDER / "settings.ini", tmp_path / "settings.ini")
    return launch(size=None)
