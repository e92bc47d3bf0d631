"""A group's commands, of which only the one that is run is imported."""

from collections import UserDict
from pkgutil import resolve_name
from typing import Any


class Commands(UserDict[str, Any]):
    """Each is given as `module:name`, within this package."""

    def __getitem__(self, name: str) -> Any:
        command = self.data[name]
        return resolve_name(f"{__package__}.{command}") if isinstance(command, str) else command
