"""Applications as e-fed forums have them: long prose, strange labels and private details."""

import json
from pathlib import Path

import pytest

from legion.engine.sheets import format_sheet, read_sheet
from tests.engine.sheets.dutch import DUTCH, HEAD, NAMES, SHEET, STATS, listed, said

PASTES = Path(__file__).parents[2] / "data/pastes/applications"
EXPECTED = json.loads((PASTES / "expected.json").read_text(encoding="utf-8"))


def read_with(about):
    """`about` starts on line 2, between the name and the attributes."""
    sheet = read_sheet(SHEET.replace(STATS, f"{about}\n{STATS}"))
    assert sheet.wrestler == DUTCH
    return sheet


def unused(sheet):
    return [remark.message for remark in sheet.unused]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_paste_gives_what_is_expected_and_tidies_to_the_same(name):
    sheet, expected = read_sheet((PASTES / name).read_bytes()), EXPECTED[name]
    fields = {"name": sheet.name, "finisher": sheet.finisher, **sheet.profile}
    assert {key: fields.get(key, "") for key in expected["fields"]} == expected["fields"]
    stored = "\n".join(fields.values())
    assert [words for words in expected["kept"] if words not in stored] == []
    for words in expected.get("never", ()):
        assert words not in stored
        assert words in said(sheet.unused)
    again = read_sheet(format_sheet(sheet.wrestler, sheet.profile))
    assert (again.wrestler, again.profile, again.unused) == (sheet.wrestler, sheet.profile, ())


@pytest.mark.parametrize(
    "between",
    [
        *("* * *", "[hr]", "...", "-----", "~~~~~", "Age: 44", "Power.", "Moves.", "Finish him!"),
        *("Music — that was his first love.", "Speed - he never had any.", "Early life:"),
        *("Strength: he never loses his temper.", "Hope was all he had.", "Note: he lies."),
    ],
)
@pytest.mark.parametrize("label", ["Bio", "Sample promo"])
def test_prose_runs_on(label, between):
    text = (
        f"He kept a light.\n\n{between}\n\nThe harbour closed.\n\nHe left.\n\nHe never went back."
    )
    for sheet in (read_with(f"{label}: {text}\n"), read_sheet(f"{SHEET}{label}:\n{text}")):
        assert (sheet.wrestler, [*sheet.profile.values()], sheet.unused) == (DUTCH, [text], ())


@pytest.mark.parametrize(
    "line", ["Manager: Easy.", "Wrestler: I quit!", "Champion: Come and get it."]
)
def test_a_label_is_dialogue_if_more_prose_follows(line):
    promo = f"The scene opens.\n{line}\nDutch: No."
    sheet = read_with(f"Promo:\n{promo}")
    assert sheet.profile == {"promo": promo}
    [note] = sheet.warnings
    assert (note.line, line in note.message, "part of “Promo”" in note.message) == (4, True, True)


def test_a_label_is_a_field_if_none_does():
    sheet = read_with("Promo:\nThe scene opens.\nManager: Old Wick\n---\nRING STATS")
    assert sheet.profile == {"promo": "The scene opens.", "manager": "Old Wick"}
    assert said(sheet.warnings).startswith("Line 4: “Manager: Old Wick” was read as a field")


def test_a_bio_goes_on_below_its_particulars():
    sheet = read_with("Bio:\nHeight: 6'2\"\nAlignment: heel\nFrom: Tulsa\nHe kept a light.")
    assert sheet.profile == {
        "height": "6'2\"",
        "alignment": "heel",
        "hometown": "Tulsa",
        "persona": "He kept a light.",
    }


@pytest.mark.parametrize(
    ("label", "key"),
    [
        ("WRESTLERS HEIGHT:", "height"),
        ("Height in feet (be honest):", "height"),
        ("RING ATTIRE (IN DETAIL):", "attire"),
        ("Preferred ring gear:", "attire"),
        ("Character Bio:", "persona"),
        ("Biography / History:", "persona"),
        ("[b]Brief history / backstory[/b] -", "persona"),
        ("Where is your wrestler from?:", "hometown"),
        ("WHERE IS YOUR WRESTLER FROM?", "hometown"),
        ("WRESTLER'S HEIGHT?\n", "height"),
        ("Face or Heel:", "alignment"),
        ("HEEL/FACE/TWEENER:", "alignment"),
        ("Entrance Theme Song –", "entrance_music"),
        ("Ring entrance description:", "entrance"),
        ("Nickname(s):", "nicknames"),
        ("Pic Base (real person):", "picture_base"),
        ("3) Trademark move/s:", "signature_moves"),
        ("Describe your finisher:", "finisher_description"),
        ("MANAGER NAME (leave blank for none):", "manager"),
    ],
)
def test_a_label_is_known_by_its_key_words(label, key):
    sheet = read_with(f"{label} Something")
    assert (sheet.profile, sheet.unused) == ({key: "Something"}, ())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Finisher:", "Finishing move/s -"),
        ("Finisher:", "Tag finisher: Two Rounds\nWrestler's finisher:"),
        ("Name:", "Name: Jamie\nYour wrestler's ring name:"),
        ("STR:", "Wrestler's health: a bad knee\nWrestler's strength:"),
        ("Strategy List:", "Your wrestler's strategy list:"),
        ("Last Call", "Last Call\nMain finisher: Something Else"),
    ],
)
def test_so_are_those_that_the_dice_use(old, new):
    assert read_sheet(SHEET.replace(old, new)).wrestler == DUTCH


@pytest.mark.parametrize(
    "line",
    [
        "Height & Weight: 6'2\", 231 lbs",
        "Height/Weight: 6'2\" / 231 lbs",
        "Ht and Wt - 6'2\" 231 lbs",
        "Height and weight: 231 lbs and 6'2\"",
        "Height: 6'2\" Weight: 231 lbs",
        "**Wrestler's height:** 6'2\" **Wrestler's weight:** 231 lbs",
    ],
)
def test_two_fields_share_a_line(line):
    assert read_with(line).profile == {"height": "6'2\"", "weight": "231 lbs"}


def test_any_label_may_follow_another_on_a_line():
    line = "Calloway Billed from: Tulsa [b]Eyes:[/b] grey | Attire: [i]red[/i] | Discord: jam"
    sheet = read_sheet(SHEET.replace("Calloway", line))
    assert (sheet.wrestler, unused(sheet)) == (DUTCH, ["Discord: jam"])
    assert sheet.profile == {"hometown": "Tulsa", "attire": "[i]red[/i]", "persona": "Eyes: grey"}


def test_a_finisher_is_parted_from_its_description_unless_the_whole_was_a_legal_name():
    long = "A lariat from the apron, " * 5 + "and goodnight"
    for label, words in (("Finisher", long), ("Finishing move/s", "A lariat")):
        sheet = read_sheet(SHEET.replace("Finisher: Last Call", f"{label}: Last Call - {words}"))
        assert (sheet.wrestler, sheet.profile) == (DUTCH, {"finisher_description": words})
    sheet = read_sheet(SHEET.replace("Last Call", "Last Call - Part Two"))
    assert sheet.finisher == "Last Call - Part Two"
    assert "Finisher Description" in said(sheet.notes)


@pytest.mark.parametrize("typed", ["[b]Last Call[/b]: a lariat", "Face the Music: Reprise"])
def test_a_colon_in_a_finisher_starts_no_label(typed):
    finisher = typed.replace("[b]", "").replace("[/b]", "")
    assert read_sheet(SHEET.replace("Last Call", typed)).wrestler.finisher == finisher


@pytest.mark.parametrize("own", ["The Handler (Level 2)", "Poser (Level 1)", "Swan Song: Level 3"])
@pytest.mark.parametrize("joint", ["\n", ", "])
def test_a_move_may_have_a_labels_key_words(own, joint):
    sheet = read_sheet(f"{HEAD}Strategy:\n" + listed("- {name}", joint, [own, *NAMES[1:]]))
    assert (sheet.wrestler.strategy[1:], sheet.profile) == (DUTCH.strategy[1:], {})


def test_a_table_may_have_two_labels_to_a_row():
    sheet = read_with("[tr][td]Height[/td][td]6 ft[/td][td]Weight[/td][td]150[/td][/tr]")
    assert sheet.profile == {"height": "6 ft", "weight": "150"}


@pytest.mark.parametrize(
    "facts",
    [
        "Combined weight: 510 lbs",
        "Wrestler's real name: Nikolas Varga",
        "Secondary finisher: String Theory\nDescription: Octopus hold",
    ],
)
def test_a_fact_that_resembles_a_field_stays_a_fact(facts):
    assert read_with(facts).profile == {"persona": facts}


def test_a_bio_keeps_its_order_round_a_lone_fact():
    bio = "He was cold.\n\nStyle: he had none.\n\nRecord: 41-8\n\nThen he retired."
    assert read_with(f"Bio: {bio}").profile == {"persona": bio}


def test_a_fact_with_no_field_is_a_line_of_the_bio():
    facts = "Age: 44\nWeight class: heavy\nManager's attire: a hat\nTitles held:\n- TV\n- Tag"
    sheet = read_with(f"{facts}\nBio: A bouncer.")
    assert sheet.profile == {"persona": f"A bouncer.\n\n{facts}"}
    assert "“Age”, “Weight class”" in said(sheet.notes)


@pytest.mark.parametrize(
    "private",
    [
        *("Your name: Jamie", "Handler: Jamie", "Name (OOC): Jamie", "Real name: Jamie"),
        *("E-mail address: jamie", "Discord - jamie", "Best way to contact you: Jamie's phone"),
        *("Your age: 27", "Time zone: CET", "How did you find us?: Jamie", "Previous feds: ABC"),
        *("How did you hear about us? Jamie", "Write to jamie@example.com", "jamie#1234"),
        *("Who plays this character?: Jamie", "Written by: Jamie", "First name: Jamie"),
        *("WHAT IS YOUR DISCORD? jamie", "WHAT'S YOUR REAL NAME?\nJamie", "How old are you? 27"),
        *("RP name: Jamie", "Snapchat: jamie", "Years RPing: 9", "For staff only: he turns soon"),
        "Can we use your character: yes",
        "THE PERSON BEHIND THE KEYBOARD\nName: Jamie\nPets: two",
        "Behind the Character\nName: Jamie\nFavourite wrestler: Bo",
        "Age: 27\nDiscord: jamie",
        "OOC INFO\nName: Jamie\nAppearance: bald, with glasses",
        "HANDLER INFO\nName: Jamie\nAge: 27\nFrom: Ohio\nPets: two\nBio: Jamie likes tea.",
        "[b]About you[/b]\n-----\nLocation: Ohio\nNickname: Jam",
        "Standing orders: stall when hurt",
        "case: HP<=30 Desperation",
        "Fouls: until warned",
        "Backup plan:\n" + listed(names=NAMES[::-1]),
        "When losing: " + ", ".join(NAMES[::-1]),
        "Signature moves: " + ", ".join(NAMES),
        listed("{name}", " > "),
    ],
)
@pytest.mark.parametrize(
    "above", ["Style: Loud.", "Bio:\nLoud.", "Promo:\nLoud.", "Entrance: Loud."]
)
def test_what_is_private_is_only_shown_back(above, private):
    sheet = read_with(f"{above}\n{private}")
    assert [*sheet.profile.values()] == ["Loud."]
    assert all(line in said(sheet.unused) for line in private.splitlines() if line != "-----")


@pytest.mark.parametrize(
    "text",
    [
        f"Age: 27\nLocation: Ohio\n{SHEET}",
        f"{SHEET}\nAge: 27\nLocation: Ohio",
        f"{SHEET}-----\nRecord: 27-0 in Ohio",
        f"Name: Jamie\nAge: 27\nFrom: Ohio\nRing {SHEET}",
        f"Name: Jamie\nAge: 27\nState: Ohio\nDiscord: jam\n\n{SHEET}",
        f"OOC Information\nAge: 27\nHometown: Ohio\n\n{SHEET}",
    ],
)
def test_what_may_be_private_is_too(text):
    sheet = read_sheet(text)
    assert (sheet.wrestler, sheet.profile) == (DUTCH, {})
    assert "27" in said(sheet.unused)
    assert "Ohio" in said(sheet.unused)


@pytest.mark.parametrize("line", ["Handler: Jamie, From: Ohio", "Handler\tJamie\tFrom\tOhio"])
def test_a_hometown_on_the_handlers_line_is_theirs(line):
    sheet = read_with(line)
    assert sheet.profile == {}
    assert "Ohio" in said(sheet.unused)


def test_a_bio_goes_on_after_a_private_line_unless_the_handler_does():
    sheet = read_with("Bio: He drinks.\nDiscord: jam\nHe sings too.\nHandler: Jam\nI am new here.")
    assert sheet.profile == {"persona": "He drinks.\n\nHe sings too."}
    assert unused(sheet) == ["Discord: jam", "Handler: Jam\nI am new here."]


def test_a_promo_goes_on_after_a_line_that_may_be_private():
    sheet = read_with("Promo: Dutch: Hear me.\nFan on Twitter: Boo!\nDutch: I heard that.")
    assert sheet.profile == {"promo": "Dutch: Hear me.\n\nDutch: I heard that."}
    assert unused(sheet) == ["Fan on Twitter: Boo!"]


def test_a_label_dressed_like_the_sheets_ends_prose():
    sheet = read_with("[b]Entrance:[/b]\nHe walks.\n[b]Flaws:[/b]\nHe is slow.\nAKA:\n- A\n- B")
    assert sheet.profile == {
        "entrance": "He walks.",
        "persona": "Flaws:\nHe is slow.",
        "nicknames": "A, B",
    }


def test_a_list_with_no_heading_is_the_strategy_and_not_the_end_of_a_bio():
    sheet = read_sheet(f"{HEAD}Bio: A bouncer.\n\n{listed()}")
    assert (sheet.wrestler, sheet.profile, sheet.unused) == (DUTCH, {"persona": "A bouncer."}, ())


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("[b]Bio:[/b] A [i]big[/i] **man**, 5\\*.", "A [i]big[/i] **man**, 5\\*."),
        ("[b]Bio: A man.[/b]", "[b]A man.[/b]"),
        ("[color=red][b]Bio:[/b] A\nman.[/color] Yes.", "[color=red]A\nman.[/color] Yes."),
        ("**Bio:** *A*\xa0man.", "*A* man."),
        ("**Bio: A man.**", "**A man.**"),
        ("Bio: [i]A man.\nHeight: 6[/i]", "[i]A man.[/i]"),
        ("Bio: A man.\n[center][b]Height:[/b] 6[/center]", "A man."),
        ("<b>Bio:</b> <em>A</em> man.<br>Yes.", "[i]A[/i] man.\nYes."),
        ("> Bio: A\n> man.", "A\nman."),
        ("| Bio | A *man*. |", "A *man*."),
        ("[tr][td]Bio[/td]\n[td]A [u]man[/u].[/td][/tr]", "A [u]man[/u]."),
        ("[spoiler=Bio]A man.[/spoiler]", "A man."),
        ("=== Bio ===\n-----\n```\nA man.\n```", "```\nA man.\n```"),
        ("Bio:\n[list][*]A\n[*]man[/list]", "[list][*]A\n[*]man[/list]"),
        ("Bio:\n[img]https://example.com/a.png[/img]", "[img]https://example.com/a.png[/img]"),
    ],
)
def test_prose_keeps_its_marks_in_balance(typed, kept):
    assert read_with(typed).profile["persona"] == kept


def test_marks_round_the_whole_post_are_kept_or_named():
    sheet = read_sheet(f"[quote][center][color=red]Bio: A man.\n{SHEET}[/color][/center][/quote]")
    assert sheet.profile == {"persona": "[center][color=red]A man.[/color][/center]"}
    assert "centring and indents, colour and quotations" in said(sheet.notes)


def test_a_plain_field_names_its_marks_and_gives_back_its_link():
    link = "[url=https://example.com/tide]Low Tide[/url]"
    sheet = read_with(f"[b]Theme:[/b] {link}\n**Style:** *Loud*")
    assert (sheet.profile, unused(sheet)) == (
        {"entrance_music": "Low Tide", "style": "Loud"},
        [link],
    )
    assert "dropped: italics and links." in said(sheet.notes)


def test_unused_words_come_back_as_typed_with_their_lines():
    text = SHEET.replace("AGY: 3", "AGY: 3 - no acrobat").replace("Jab", "Jab - his best")
    sheet = read_sheet(f"hi [i]all[/i]\n\nbe kind\n{text}\nthanks!", first_line=11)
    assert [(left.line, left.message) for left in sheet.unused] == [
        (11, "hi [i]all[/i]\n\nbe kind"),
        (17, "AGY: 3 - no acrobat"),
        (31, "11. Jab - his best"),
        (37, "thanks!"),
    ]
