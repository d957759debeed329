import csv
import io

import pytest

from legion.core.spreadsheets import csv_bytes, csv_download


def read_back(*cells):
    (row,) = csv.reader(io.StringIO(csv_bytes([cells]).decode("utf-8-sig"), newline=""))
    return row


@pytest.mark.parametrize(
    "text",
    ["=1+1", "@everyone", "+A1", "-5", " =1", "\t1", "\uff1d1", "007", "3:16", "1E5", "True"],
)
def test_text_that_a_spreadsheet_would_run_or_convert_is_marked_as_text(text):
    assert read_back(text) == [f"'{text}"]


@pytest.mark.parametrize("text", ['Zoë "O\'Dea" <3 [b]', "A, B", "2 Cold", "X-Ray", "力士", "a\nb"])
def test_other_text_is_left_as_it_is(text):
    assert read_back(text) == [text]


def test_negative_numbers_stay_numbers():
    assert csv_bytes([[-12, 66.7, None, 0]]) == b"\xef\xbb\xbf-12,66.7,,0\r\n"


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Season 1 standings", 'filename="season-1-standings.csv"'),
        ('../=1+1 "x"\r\n results', 'filename="11-x-results.csv"'),
        ("Zoë <3", "filename*=utf-8''zo%C3%AB-3.csv"),
        ("???", 'filename="table.csv"'),
    ],
)
def test_a_file_name_is_safe_on_any_system(title, name):
    assert csv_download(title, [])["Content-Disposition"] == f"attachment; {name}"
