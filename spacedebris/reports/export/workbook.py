"""A study's tables as a workbook for Excel."""

import io
from collections.abc import Mapping, Sequence

import xlsxwriter

from spacedebris.reports.tables import Row

ROWS_TO_FIT = 100  # Columns are made as wide as their first cells. Measuring them all is slow.


def workbook(sheets: Mapping[str, Sequence[Row]]) -> bytes:
    """Text is typed and formatted as text, so Excel neither computes `=1+1` nor shortens `007`."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        text, heading = (
            book.add_format({"num_format": "@"}),
            book.add_format({"num_format": "@", "bold": True}),
        )
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for y, row in enumerate(rows):
                for x, cell in enumerate(row):
                    if isinstance(cell, int | float):
                        sheet.write_number(y, x, cell)
                    elif cell:
                        sheet.write_string(y, x, cell, text if y else heading)
                if y == min(len(rows) - 1, ROWS_TO_FIT):
                    sheet.autofit(420)
            sheet.freeze_panes(1, 0)
    return data.getvalue()
