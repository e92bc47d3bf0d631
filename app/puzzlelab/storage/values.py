"""What is stored is a typed value: a dataclass, or the `Saved` struct of a model that changes.

msgspec checks each field's type and range as it reads. A model's `saved()` gives its value, and
`restored(saved)` makes the model again, checking whatever depends on the rules of its game.
"""

import json
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

T = TypeVar("T")

Count = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Seconds = Annotated[float, Meta(ge=0, le=10**9)]

DAMAGE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError)
"""What reading, upgrading or restoring may raise, given JSON that is not as we wrote it."""


def typed(stored: Any, kind: type[T]) -> T:
    """From JSON's lists and objects. Raises ValueError."""
    return msgspec.convert(stored, kind)


def plain(value: object) -> Any:
    """As JSON's lists and objects."""
    return msgspec.to_builtins(value, order="deterministic")


def json_text(value: object) -> str:
    # msgspec's own writer refuses half a surrogate pair, which a file's name may hold.
    return json.dumps(plain(value), allow_nan=False, separators=(",", ":"))


def require(condition: object, what: str) -> None:
    """For what a type cannot say."""
    if not condition:
        raise ValueError(f"a stored value is damaged: expected {what}")
