import re

import pytest

from legion.engine.sheets import read_sheet
from tests.support.bouts import sheet_text

SHEET = sheet_text("example/oph.txt")


@pytest.mark.parametrize("label", ["Name", "Finisher"])
def test_a_line_that_fills_a_blank_label_is_pointed_out(label):
    sheet = read_sheet(re.sub(f"(?im)^{label}:.*", f"{label}:\nstill thinking", SHEET))
    [warning] = set(sheet.warnings) - set(read_sheet(SHEET).warnings)
    assert "“still thinking” on line" in warning.message
    assert warning.message.endswith(f"was read as the {label.lower()}.")
