import pytest

from support.hands import settle


@pytest.fixture
def play(window):
    view = window.open("countdown/play")
    settle(view)
    return view
