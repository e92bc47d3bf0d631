import csv
import json
from xml.etree import ElementTree

from PySide6.QtCore import QLocale, QSize
from PySide6.QtGui import QImage

from puzzlelab.cli.main import run
from puzzlelab.gui.setgame.marks import IN_SET
from puzzlelab.setgame import parse_cards
from support.hands import click, export
from support.simulate_view import run_at_full_speed


def test_numbers_follow_the_locale_on_screen_and_in_a_saved_csv(launch, tmp_path, monkeypatch):
    usual = QLocale()
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("de_DE"))
    try:
        window = launch()
        run_at_full_speed(window.view)
        assert window.view.status.text().startswith("1.000.000 deals")
        options = window.view.run_menu
        assert (options.sizes.text(), options.read()) == ("12 ; 15", True)
        assert window.view.study.plan.sizes == (12, 15)
        click(window.view.numbers_fold)
        assert window.view.numbers.item(0, 6).text() == "29,96:1"
        export(window, "Tallies as CSV", tmp_path / "t.csv")
    finally:
        QLocale.setDefault(usual)
    first = next(csv.DictReader((tmp_path / "t.csv").read_text().splitlines(), delimiter=";"))
    assert (first["trials"], first["exact"][:6]) == ("1000000", "29,957")


def test_the_count_of_deals_stays_in_the_least_window(window):
    window.resize(900, 520)
    run_at_full_speed(window.view)
    assert window.view.status.text().split()[:2] == ["1,000,000", "deals"]


def test_exported_tallies_can_be_repeated_on_the_command_line(window, tmp_path, capsys):
    run_at_full_speed(window.view)
    export(window, "Tallies as JSON", tmp_path / "t.json")
    report = json.loads((tmp_path / "t.json").read_text())
    for each in report["experiments"]:
        options = f"--experiment {each['name']} --trials {each['trials']} --seed {report['seed']}"
        run(f"set simulate {options} --format json".split())
        assert json.loads(capsys.readouterr().out)["experiments"] == [each]


def test_pictures_are_exported_sharp(window, tmp_path):
    export(window, "Cards as PNG", tmp_path / "c.png")
    assert (
        QImage(str(tmp_path / "c.png")).size()
        == (window.view.cards.table.size() + QSize(24, 24)) * 2
    )
    for name, word in (("Cards", IN_SET.ring), ("Plot", "rule book 33:1")):
        window.view.receive(parse_cards("3R=0 2R=S 1R=D"))
        export(window, f"{name} as SVG", tmp_path / "c.svg")
        drawing = ElementTree.parse(tmp_path / "c.svg").getroot()
        assert word in (tmp_path / "c.svg").read_text(encoding="utf-8")
        assert not [each for each in drawing.iter() if each.tag.endswith("image")]
        # Few viewers honour non-scaling strokes, so they must not be drawn under a scale.
        for each in drawing.iter():
            if each.get("transform") and any(
                part.get("vector-effect") == "non-scaling-stroke" for part in each
            ):
                assert abs(float(each.get("transform")[7:].split(",")[0])) < 2
