"""What follows from a change does so inside its action. No sweep runs here."""

from pathlib import Path

import pytest

from league.entries.models import WrittenEntry
from legion.core import signals
from legion.core.features import Feature, features
from legion.installed import FEATURES
from matches import signals as of_matches
from matches.results.corrections import void_match
from matches.shows.actions import publish_show, unlock_show
from matches.shows.models import Entrant
from matches.stories import search
from matches.stories.models import Piece, SearchCopy
from roster import signals as of_the_roster
from roster.accounts.actions import give_role, vouch_for
from roster.accounts.bans import bar_account, let_back_in
from roster.wrestlers.careers import hand_over
from roster.wrestlers.editing import edit_bio
from tests.support.people import make_handler, make_wrestler
from tests.support.stories import write

ROOT = Path(__file__).parents[2]


def test_every_package_with_a_feature_file_is_installed():
    found = [*ROOT.glob("[lmr]*/*/feature.py")]
    packages = {".".join(path.relative_to(ROOT).parts[:2]) for path in found}
    assert packages
    assert packages <= set(FEATURES)


def test_no_two_features_claim_one_model_or_one_part_of_the_download():
    names = [name for one in features() for name in (*one.backup, *one.personal_data)]
    assert len(names) == len(set(names))


def test_every_signal_has_a_listener():
    heard = [reaction.signal for feature in features() for reaction in feature.reactions]
    unheard = [
        name
        for module in (signals, of_the_roster, of_matches)
        for name, signal in vars(module).items()
        if isinstance(signal, signals.Signal | signals.Question) and signal not in heard
    ]
    assert unheard == []


def test_a_change_falls_with_a_reaction_that_fails(fed, monkeypatch):
    show = fed.show(1, "A1 v B1", until="rolled")
    faulty = Feature(reactions=[of_matches.show_published.then(lambda show: 1 / 0)])
    monkeypatch.setattr(signals, "features", lambda: [faulty])
    with pytest.raises(ZeroDivisionError):
        publish_show(actor=fed.booker, show=show)
    show.refresh_from_db()
    assert not show.is_published


def test_a_card_follows_a_ring_name_except_while_it_is_locked(fed):
    locked = fed.show(1, "A1 v B1", until="locked")
    fed.show(2, "A1 v B2", until="announced")
    places = Entrant.objects.filter(wrestler=fed["A1"]).order_by("match__show__week")
    edit_bio(actor=fed.booker, wrestler=fed["A1"], fields={"name": "Ace"}, reason="Asked")
    assert list(places.values_list("name", flat=True)) == ["A1", "Ace"]
    unlock_show(actor=fed.booker, show=locked, reason="A late list")
    assert list(places.values_list("name", flat=True)) == ["Ace", "Ace"]


@pytest.mark.parametrize(
    "earn_trust",
    [
        lambda boss, fed, one: vouch_for(actor=boss, handler=one),
        lambda boss, fed, one: give_role(actor=boss, handler=one, role="booker"),
        lambda boss, fed, one: hand_over(actor=boss, wrestler=fed["A1"], to=one, reason="Free"),
        lambda boss, fed, one: make_wrestler("Rookie", one),
    ],
    ids=["vouched for", "given a role", "handed a character", "approved"],
)
def test_waiting_posts_go_out_once_their_writer_is_trusted(fed, commissioner, earn_trust):
    stranger = make_handler("stranger", came_uninvited=True)
    piece = write(stranger, new=True)
    assert not Piece.objects.published().exists()
    earn_trust(commissioner, fed, stranger)
    assert Piece.objects.published().get() == piece
    assert stranger.notices.filter(link=piece.get_absolute_url()).count() == 1


def test_a_cast_hears_of_a_hidden_piece_only_when_it_is_shown(fed):
    show, writer = fed.show(1, "A1 v B1", until="rolled"), fed["A1"].handler
    piece = write(writer, show=show, characters=[fed["B2"]])
    told = fed["B2"].handler.notices.filter(link=piece.get_absolute_url())
    bar_account(actor=fed.booker, handler=writer, reason="Spam", hide_writing=True)
    publish_show(actor=fed.booker, show=show)
    assert not told.exists()
    let_back_in(actor=fed.booker, handler=writer, reason="Sorry")
    assert told.count() == 1


def test_only_its_writer_hears_that_a_story_was_overtaken_under_embargo(fed):
    match, writer = fed.show(1, "A1 v B1", until="rolled").matches.get(), fed["A1"].handler
    story = write(writer, match=match)
    void_match(actor=fed.booker, match=match, reason="Wrong sheet", roll_again=False)
    told = type(writer).objects.filter(notices__subject__contains="corrected")
    assert list(told) == [writer]
    assert writer.notices.filter(link=story.get_absolute_url()).exists()


def test_publishing_queues_search_copies_batch_after_batch(
    fed, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(search, "COPIES_AT_A_TIME", 1)
    show = fed.show(1, "A1 v B1", until="rolled")
    for name in ("A1", "B1"):
        write(fed[name].handler, show=show)
    WrittenEntry.objects.create(show=show, wrestler=fed["A1"], text="An entry")
    show.matches.update(is_written=True)
    assert not SearchCopy.objects.exists()
    with django_capture_on_commit_callbacks(execute=True):
        publish_show(actor=fed.booker, show=show)
    assert SearchCopy.objects.count() == 3
