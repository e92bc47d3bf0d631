"""Each entry of File > Export gives what it names."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from puzzlelab.gui.widgets.pictures import png, svg


def chosen(window, monkeypatch):
    """What each entry would save, by its text and that of any menu that it is in."""
    asked, entries, menu = [], {}, window.menus.export_menu
    monkeypatch.setattr(window.exporter, "choose_file", asked.append)
    menu.aboutToShow.emit()
    for action in menu.actions():
        for entry in action.menu().actions() if action.menu() else [action]:
            if not entry.isSeparator():
                entry.trigger()
                inner = "" if entry is action else f" > {entry.text()}"
                entries[action.text() + inner] = asked.pop()
    return entries


def content(export):
    return b"".join(export.content())


def test_a_plot_comes_at_the_size_and_in_the_format_that_were_chosen(window, monkeypatch):
    entries = chosen(window, monkeypatch)
    assert all(text.startswith(export.title) for text, export in entries.items())
    for name, size in (
        ("Slide, 16:9", QSize(1920, 1080)),
        ("Slide, 4:3", QSize(1600, 1200)),
        ("Square", QSize(1400, 1400)),
    ):
        assert QImage.fromData(content(entries[f"Plot as PNG > {name}…"])).size() == size
        box = f'viewBox="0 0 {size.width() // 2} {size.height() // 2}"'
        assert box in content(entries[f"Plot as SVG > {name}…"]).decode()


def test_each_picture_is_of_the_thing_that_it_names(window, monkeypatch):
    explore, play = window.open("set/explore"), window.open("set/play")
    explore.paste("3R=0 2R=S 1R=D")
    for key, drawings in {
        "set/explore": {"Cards": explore.table, "Deck": explore.deck.table},
        "set/play": {"Cards": play.cards},
    }.items():
        window.open(key)
        entries = chosen(window, monkeypatch)
        for name, drawing in drawings.items():
            pictures = [content(entries[f"{name} as {form}…"]) for form in ("PNG", "SVG")]
            same = pictures == [png(drawing), svg(drawing, name)]
            assert same, f"{name} in {key}"  # a diff of the bytes would take minutes
