"""Models on their way through JSON."""

import json

from puzzlelab.storage.values import json_text, typed


def as_json(model):
    return json.loads(json_text(model.saved()))


def from_json(kind, stored, *context):
    return kind.restored(typed(stored, kind.Saved), *context)


def reopened(model, *context):
    return from_json(type(model), as_json(model), *context)
