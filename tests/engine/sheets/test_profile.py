import pytest

from legion.engine.sheets import read_sheet
from tests.engine.sheets.dutch import DUTCH, SHEET, said


def test_long_fields_run_over_lines_and_paragraphs():
    about = (
        "Height: 6'3\" | Weight: 251 lbs\nBilled from:\nTulsa, OK\nTheme song: Closing Time\n"
        "[b]Gimmick:[/b] A bouncer.\nStrength: he never loses his temper.\n\nOr his keys.\n"
        "Bio: Born in a bar.\nSample RP:\n[quote]Dutch: Time, gentlemen.[/quote]\n"
    )
    sheet = read_sheet(about + SHEET.replace("Last Call", "Last Call\nDescription: A lariat."))
    assert (sheet.wrestler, sheet.warnings) == (DUTCH, ())
    assert sheet.profile == {
        "height": "6'3\"",
        "weight": "251 lbs",
        "hometown": "Tulsa, OK",
        "entrance_music": "Closing Time",
        "persona": "A bouncer.\nStrength: he never loses his temper.\n\nOr his keys.\n\n"
        "Born in a bar.",
        "promo": "[quote]Dutch: Time, gentlemen.[/quote]",
        "finisher_description": "A lariat.",
    }


@pytest.mark.parametrize("below", ["\nthanks for reading", "-----\nmy signature"])
def test_a_sign_off_is_not_part_of_the_last_field(below):
    sheet = read_sheet(f"{SHEET}Promo: Time, gentlemen.\n{below}")
    assert (sheet.profile, sheet.warnings) == ({"promo": "Time, gentlemen."}, ())


def test_a_profile_never_holds_a_nul_which_a_database_would_refuse():
    assert read_sheet(SHEET + "Promo: a\x00b \\u{0}").profile == {"promo": "ab \\u{0}"}


def test_further_paragraphs_of_the_last_field_are_kept_with_a_warning():
    sheet = read_sheet(f"{SHEET}Promo: Time, gentlemen.\n\nJamie")
    assert sheet.profile == {"promo": "Time, gentlemen.\n\nJamie"}
    assert said(sheet.warnings).startswith("Line 25: From here to line 25")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Babyface", "face"),
        ("monster HEEL", "heel"),
        ("neutral", "tweener"),
        ("face turning heel", "face turning heel"),
        ("not a heel", "not a heel"),
    ],
)
def test_alignment_is_tidied_where_it_is_plain(typed, read):
    assert read_sheet(f"{SHEET}Face/Heel: {typed}").profile == {"alignment": read}


def test_pronouns_are_read_only_where_they_are_the_wrestlers():
    theirs = read_sheet(f"{SHEET}Height: 6ft\nPronouns: she/her\nHometown: Hull\n")
    assert theirs.profile == {"height": "6ft", "pronouns": "she/her", "hometown": "Hull"}
    assert (
        read_sheet(f"Handler: Sam\nPronouns: he/him\nEmail: s@example.org\n\n{SHEET}").profile == {}
    )
