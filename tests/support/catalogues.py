"""A pytest plugin, so that the tests never read a stale translation."""

from compile_catalogues import compile_catalogues


def pytest_configure():
    compile_catalogues()
