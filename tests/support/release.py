"""What release 13a00d7 printed and stored. Its own code wrote every value: change none."""

import csv
import io
import json
from pathlib import Path

import pytest

RELEASED = Path(__file__).parents[1] / "released"
FOLDER = RELEASED / "13a00d7"

# Keys and columns that stay, though no release promises their values.
WORDED = {"reason"}
SAMPLED = {"sets", "no_sets", "ratio", "low", "high", "approximate", "layouts", "cards_left"}


def pinned(name):
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


def assert_json_kept(now, released, free=()):
    """Keys may have been added, at any depth. Those in `free` may have other values."""
    if isinstance(released, dict):
        assert released.keys() <= now.keys()
        for key in released.keys() - set(free):
            assert_json_kept(now[key], released[key], free)
    elif isinstance(released, list):
        for item, value in zip(now, released, strict=True):
            assert_json_kept(item, value, free)
    else:
        assert type(now) is type(released)
        assert now == (pytest.approx(released, rel=1e-12) if type(now) is float else released)


def assert_csv_kept(now, released, free=()):
    """Columns may have been added at the end. Only the first rows of a long table are pinned."""
    new, old = (list(csv.reader(io.StringIO(text))) for text in (now, released))
    assert len(new) == len(old) or len(new) > 900
    assert new[0][: len(old[0])] == old[0]
    kept = [index for index, heading in enumerate(old[0]) if heading not in free]
    for new_row, old_row in zip(new, old, strict=False):
        assert [new_row[index] for index in kept] == [old_row[index] for index in kept]


def assert_export_kept(window, tmp_path, scene, name, free=WORDED):
    """The view on screen must be in the state that `scene` names in exports.json."""
    from support.hands import export

    exports = pinned("exports")
    now = export(window, f"{name} as JSON", tmp_path / "export.json").read_text()
    assert_json_kept(json.loads(now), exports[f"{scene}: {name}.json"], free)
    now = export(window, f"{name} as CSV", tmp_path / "export.csv").read_text()
    assert_csv_kept(now, exports[f"{scene}: {name}.csv"], free)
