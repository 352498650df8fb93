import csv
import io

from hypothesis import example, given
from hypothesis import strategies as st

from spacedebris.reports.tables import csv_text


@given(st.text(st.characters(codec="utf-8")))
@example("=1+1")
@example("'quoted")
@example("one\rtwo")
def test_any_text_is_never_a_formula_and_can_be_had_back(text):
    [[cell, number]] = csv.reader(io.StringIO(csv_text([[text, -5]]), newline=""))
    assert not cell.startswith(("=", "+", "-", "@"))
    assert (cell.removeprefix("'"), number) == (text, "-5")
