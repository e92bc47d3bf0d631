"""Brings what an earlier release stored up to today's format, one version at a time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

Stored = dict[str, Any]


@dataclass(frozen=True)
class Format:
    """To change a format, add the step that turns the latest version into the next."""

    steps: Mapping[int, Callable[[Stored], Stored]]
    """Each under the version that it starts from. The first version is 1."""

    @property
    def version(self) -> int:
        return len(self.steps) + 1

    def upgraded(self, stored: Stored, version: int) -> Stored:
        for older in range(version, self.version):
            stored = self.steps[older](stored)
        return stored


SETTINGS = Format({})
"""A step is given every key, such as `set/play/seed`, with its value as a string of JSON."""

DOCUMENTS = Format({})
"""A step is given the whole JSON object."""
