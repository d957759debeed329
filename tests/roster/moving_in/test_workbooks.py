import io
from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import odfdo
import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from legion.core.refusals import Refusal
from roster.moving_in.batch import read_batch, text_of_file
from roster.moving_in.table import MAX_SHEETS
from roster.moving_in.workbook import MAX_UNPACKED_BYTES
from roster.wrestlers.models import Wrestler
from tests.roster.moving_in.test_reading import EXAMPLE, ROWS

pytestmark = pytest.mark.django_db


def xlsx(sheets, hidden=(), far=None, formats=None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
    if far:
        for (cell,) in sheet[far]:
            cell.value = "stray"
    for cell, number_format in (formats or {}).items():
        sheet[cell].number_format = number_format
    book.save(file)
    return file.getvalue()


def ods(sheets, hidden=(), far=None):
    book, file = odfdo.Document("spreadsheet"), io.BytesIO()
    for name, rows in sheets.items():
        book.body.append(table := odfdo.Table(name))
        table.set_values(rows)
        if name in hidden:
            book.set_table_displayed(name, False)
    if far:
        table.set_value(far, "stray")
    # As LibreOffice ends a sheet whose columns have a style.
    table.append_row(odfdo.Row(width=2, repeated=1_000_000))
    book.save(file)
    return file.getvalue()


def zipped(name, content):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


both = pytest.mark.parametrize("saved", [xlsx, ods])


@both
def test_a_workbook_reads_as_its_csv_does(saved):
    rows = [[int(cell) if cell.isdigit() else cell or None for cell in row] for row in ROWS]
    batch = read_batch(text_of_file(saved({"Roster": [["Our roster"], [], *rows]})))
    assert batch.fingerprint == read_batch(EXAMPLE).fingerprint
    assert batch.arrivals[1].place == "Row 5 of Roster"
    assert batch.unused == [("Row 1 of Roster", "Our roster")]


@both
def test_several_sheets_come_through_the_preview_less_those_left_out(client, booker, saved):
    sheets = {
        "Raw": [["Name", "Bio"], ['"Boxcar" Niño', "One.\n[Sheet: Two]\n\tThree."]],
        "Managers": [["Hometown", "Name"], ["Here", "Max"]],
        "Standings": [["Wrestler", "Wins"], ['"Boxcar" Niño', 3]],
        "Old": [["Name"], ["Gone"]],
        "Rules": [["Be nice"]],
    }
    client.force_login(booker)
    upload = SimpleUploadedFile("roster", saved(sheets, hidden=["Old"]))
    first = client.post("/move-in/", {"file": upload}).context
    assert "row 2 of Raw" in first["batch"].faulty[0].problems[0]
    assert ["Old" in said or "Rules" in said for said in first["batch"].warnings] == [True, True]
    sent = {"text": first["form"]["text"].value().replace("\n", "\r\n"), "skipped": "Standings"}
    second = client.post("/move-in/", sent).context
    client.post("/move-in/", sent | {"confirm": second["batch"].fingerprint})
    assert list(Wrestler.objects.values_list("name", "kind", "hometown", "persona")) == [
        ('"Boxcar" Niño', "wrestler", "", "One.\n[Sheet: Two]\n\tThree."),
        ("Max", "manager", "Here", ""),
    ]


@pytest.mark.parametrize(
    ("value", "number_format", "seen"),
    [
        (6.0, "General", "6"),
        (0.1 + 0.2, "General", "0.3"),
        (1.8, "0.00", "1.80"),
        (12000, "#,##0", "12,000"),
        (2 / 3, "0%", "67%"),
        (235, '0" lbs"', "235 lbs"),
        (True, "General", "TRUE"),
        (date(2026, 6, 2), "d-mmm", "2 Jun"),
        (date(2000, 6, 1), "mmm-yy", "Jun 2000"),
        (date(1990, 1, 2), "mm-dd-yy", "2 Jan 1990"),
    ],
)
def test_a_value_is_read_as_excel_shows_it(value, number_format, seen):
    text = text_of_file(xlsx({"A": [[value]]}, formats={"A1": number_format}))
    assert text.splitlines()[1] == seen


def ods_cell(xml):
    book, file = odfdo.Document("spreadsheet"), io.BytesIO()
    row = f"<table:table-row><table:table-cell>{xml}</table:table-cell></table:table-row>"
    book.body.append(odfdo.Element.from_tag(f'<table:table table:name="A">{row}</table:table>'))
    book.save(file)
    return file.getvalue()


def test_a_name_that_is_a_link_or_has_a_comment_is_only_the_name():
    comment = "<office:annotation><text:p>Owes me a promo</text:p></office:annotation>"
    name = '<text:p>Big <text:a xlink:href="https://example.com/al">Al</text:a></text:p>'
    assert text_of_file(ods_cell(comment + name)).splitlines()[1:] == ["Big Al"]


@both
def test_a_height_that_became_a_date_is_a_height_again(saved):
    book = saved({"A": [["Name", "Height", "Weight"], ["Ann", date(2026, 6, 2), 235]]})
    [arrival] = read_batch(text_of_file(book)).arrivals
    assert (arrival.character.height, arrival.character.weight) == ("6'2\"", "235")


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: xlsx({"A": [["Name"]]}, far="XFD1:XFD40"), "500,000 cells"),
        (lambda: ods({"A": [["Name"]]}, far="ZZ90000"), "500,000 cells"),
        (lambda: xlsx({"A": [["x" * 30_000] * 80]}), "characters"),
        (lambda: xlsx({str(n): [] for n in range(MAX_SHEETS)}), "50 sheets"),
        (lambda: zipped("xl/workbook.xml", bytes(MAX_UNPACKED_BYTES + 1)), "over 16 MB"),
        (lambda: ods_cell('<text:p>a<text:s text:c="99000000"/></text:p>'), "over 16 MB"),
        (lambda: zipped("xl/workbook.xml", "<"), "damaged"),
        (lambda: xlsx({"A": []})[:-40], "damaged"),
        (lambda: zipped("word/document.xml", "<w/>"), "a document"),
    ],
)
def test_a_file_that_is_too_much_or_no_workbook_is_refused_with_the_cause(make, said):
    with pytest.raises(Refusal, match=said):
        text_of_file(make())
