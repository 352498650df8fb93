import json
import zipfile

import pytest
import xlsxwriter

from spacedebris.errors import InputError
from spacedebris.styles import read_log
from spacedebris.styles.reading import workbooks
from spacedebris.styles.reading.formats import possible_tables
from spacedebris.styles.reading.options import ReadOptions


def test_the_keys_around_a_json_list_hold_for_each_record_that_lacks_them(tmp_path):
    path = tmp_path / "log.json"
    path.write_text(json.dumps({"who": {"id": 7}, "level": 1, "events": [{"word": "a"}, {"level": 2}]}))
    (table,) = possible_tables(path, ReadOptions())
    assert [table.header, *table.rows()] == [["who.id", "level", "word"], ["7", "1", "a"], ["7", "2", ""]]


def test_a_long_key_is_not_copied_into_every_header_below_it(tmp_path):
    (tmp_path / "log.json").write_text(json.dumps([{"k" * 2000: {"word": "a"}}]))
    with pytest.raises(InputError, match="nested too deeply"):
        read_log(tmp_path / "log.json")


def test_a_workbook_with_an_impossible_date_is_refused(tmp_path, capfd):
    with xlsxwriter.Workbook(tmp_path / "log.xlsx") as book:
        book.add_worksheet().write(0, 0, -(2**63), book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}))
    with pytest.raises(InputError, match="not a readable workbook"):
        read_log(tmp_path / "log.xlsx")
    assert capfd.readouterr().err == ""


def write_xlsx(path, row, column, text):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["word", "a", "b"])
        sheet.write(row - 1, column - 1, text, book.add_format({"bold": True}))


def write_ods(path, row, column, text):
    def cell(text):
        filled = f' office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
        return f"<table:table-cell{filled if text else '/>'}"

    rows = "".join(f"<table:table-row>{cell(word)}</table:table-row>" for word in ("word", "a", "b"))
    rows += f'<table:table-row table:number-rows-repeated="{row - 4}">{cell("")}</table:table-row>'
    rows += f'<table:table-row><table:table-cell table:number-columns-repeated="{column - 1}"/>{cell(text)}'
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", f'<table:table table:name="a">{rows}</table:table-row></table:table>')


@pytest.mark.parametrize(("name", "write"), [("log.xlsx", write_xlsx), ("log.ods", write_ods)])
def test_a_far_off_cell_is_refused_before_the_sheet_is_filled_in(tmp_path, monkeypatch, name, write):
    write(tmp_path / name, 1_000_000, 90, "")
    assert read_log(tmp_path / name)[0].words == ["a", "b"]
    write(tmp_path / name, 1_000_000, 90, "x")
    monkeypatch.setattr(workbooks, "CalamineWorkbook", None)
    monkeypatch.setattr(workbooks, "_BLOCK", 100)
    with pytest.raises(InputError, match="row 1,000,000 and column 90"):
        read_log(tmp_path / name)
