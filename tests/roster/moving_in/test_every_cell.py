"""Every cell is either stored or shown as unused."""

from random import Random

import pytest
from django.forms.models import model_to_dict

from legion.engine.sheets.profile import PROFILE_LABELS
from roster.moving_in.batch import move_in, read_batch
from roster.wrestlers.models import Wrestler
from tests.roster.moving_in.test_reading import FIRST, saved

UNKNOWN = ["Team", "E-mail", "Favourite food", "Real name", "Age"]
NEVER_IN_A_BIO = ["", "DEF", "Fouls", "Discards", "Level 2"]
WORDY = [*PROFILE_LABELS.values(), "Handler", "Finisher", "Champion", *UNKNOWN, *NEVER_IN_A_BIO]
SHAPES = ["{}", "{}, {}", '"{}" {}', "{}\n{}", "{}: {}; {}", "{}\t{}"]


def a_roster(dice):
    """With the words in it, each of which is there once, by heading."""
    words = {}

    def cell(heading, shapes=SHAPES):
        shape = dice.choice(shapes)
        fresh = [f"zq{len(words) + n}é" for n in range(shape.count("{}"))]
        words.update(dict.fromkeys(fresh, heading))
        return shape.format(*fresh)

    headings = ["Name", "Kind", *dice.sample(WORDY, dice.randint(0, len(WORDY)))]
    dice.shuffle(headings)
    rows = [[cell("title")] for _ in range(dice.randint(0, 2))] + [headings]
    for _ in range(dice.randint(1, 4)):
        fixed = {"Name": cell("Name"), "Kind": dice.choice(["wrestler", "manager"])}
        rows.append([fixed.get(h) or (cell(h) if dice.random() < 0.8 else "") for h in headings])
        if dice.random() < 0.3:
            rows.append([cell("caption", ["== {} ==", "{}:"])])
    return saved(rows, delimiter=dice.choice("\t,;|")), words


@pytest.mark.parametrize("seed", range(25))
def test_every_word_is_stored_or_shown_and_only_ticked_columns_join_a_bio(booker, seed):
    dice = Random(seed)
    text, words = a_roster(dice)
    ticked = [heading for heading in UNKNOWN + NEVER_IN_A_BIO if dice.random() < 0.5]
    batch = read_batch(text, ticked=ticked)
    shown = str([batch.unused, *(arrival.unused for arrival in batch.arrivals)])
    move_in(actor=booker, text=text, ticked=ticked)
    stored = str([model_to_dict(wrestler) for wrestler in Wrestler.objects.all()])
    for word, heading in words.items():
        assert (word in stored) != (word in shown), (word, heading)
        if heading in UNKNOWN + NEVER_IN_A_BIO:
            assert (word in stored) == (heading in ticked and heading in UNKNOWN), (word, heading)


def test_a_column_joins_the_bio_under_its_heading_once_it_is_ticked(client, booker):
    cells = FIRST | {"Persona": "Glows.", "Team": "Reds", "E-mail": "ann@example.com"}
    sent = {"text": saved([cells, cells.values()])}
    client.force_login(booker)
    preview = client.post("/move-in/", sent)
    assert 'name="ticked" value="E-mail">' in preview.text
    assert "<dd>ann@example.com</dd>" in preview.text
    client.post(
        "/move-in/", sent | {"ticked": "Team", "confirm": preview.context["batch"].fingerprint}
    )
    assert Wrestler.objects.get().persona == "Glows.\n\nTeam: Reds"
