"""A group of commands that imports only the one that is run."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

import click


class LazyGroup(click.Group):
    def __init__(self, *, places: Mapping[str, str], **options: Any) -> None:
        """Each command's place is `module:name`, within this package."""
        super().__init__(**options)
        self._places = places

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*self.commands, *self._places})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For a name that is none of them, click wants them all, to suggest the nearest.
        known = cmd_name in self.list_commands(ctx)
        for name, place in self._places.items():
            if name == cmd_name or not known:
                self.add_command(resolve_name(f"{__package__}.{place}"), name)
        return self.commands.get(cmd_name)
