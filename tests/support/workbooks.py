"""Workbooks to read."""

import io
import zipfile

import openpyxl


def xlsx(**sheets):
    """Each sheet is its rows, or its cells by name. One called Hidden is hidden."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, content in sheets.items():
        page = book.create_sheet(name)
        page.sheet_state = "hidden" if name == "Hidden" else "visible"
        if isinstance(content, dict):
            for place, value in content.items():
                page[place] = value
        else:
            for row in content:
                page.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def ods(*rows):
    """A row is how often it stands, and then its cells: a number, or minus a count of blanks."""

    def cell(number):
        if number < 0:
            return f'<table:table-cell table:number-columns-repeated="{-number}"/>'
        return f'<table:table-cell office:value-type="float" office:value="{number}"/>'

    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeats}">'
        f"{''.join(map(cell, cells))}</table:table-row>"
        for repeats, *cells in rows
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<office:spreadsheet><table:table table:name="A">{body}</table:table>'
            "</office:spreadsheet>",
        }
    )
