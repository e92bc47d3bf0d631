"""A package's public names, imported on first use: nothing waits for what it never calls."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any


def on_first_use(
    package: dict[str, Any], modules: Sequence[str]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """The package's `__getattr__` and `__dir__`. A name comes from the first module to have it."""

    def find(name: str) -> object:
        for module in map(import_module, modules if name in package["__all__"] else ()):
            if hasattr(module, name):
                return package.setdefault(name, getattr(module, name))
        raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")

    return find, lambda: sorted({*package, *package["__all__"]})
