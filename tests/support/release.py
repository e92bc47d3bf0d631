"""What release 13a00d7 printed and stored. Its own code wrote the files: never edit them."""

import csv
import io
import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[1] / "released" / "13a00d7"


def pinned(name):
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


def assert_json_kept(now, released):
    """Keys may have been added, at any depth."""
    if isinstance(released, dict):
        assert released.keys() <= now.keys()
        for key, value in released.items():
            assert_json_kept(now[key], value)
    elif isinstance(released, list):
        for item, value in zip(now, released, strict=True):
            assert_json_kept(item, value)
    else:
        assert type(now) is type(released)
        assert now == (pytest.approx(released, rel=1e-12) if type(now) is float else released)


def assert_csv_kept(now, released):
    """Columns may have been added at the end. Only the first rows of a long table are pinned."""
    new, old = (list(csv.reader(io.StringIO(text))) for text in (now, released))
    assert len(new) == len(old) or len(new) > 900
    assert [row[: len(old[0])] for row in new[: len(old)]] == old


def assert_export_kept(window, tmp_path, scene, name):
    """The view on screen must be in the state that `scene` names in exports.json."""
    from support.hands import export

    exports = pinned("exports")
    now = export(window, f"{name} as JSON", tmp_path / "export.json").read_text()
    assert_json_kept(json.loads(now), exports[f"{scene}: {name}.json"])
    now = export(window, f"{name} as CSV", tmp_path / "export.csv").read_text()
    assert_csv_kept(now, exports[f"{scene}: {name}.csv"])
