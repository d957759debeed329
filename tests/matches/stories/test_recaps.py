"""A match that nobody writes is told from its dice."""

import re
from html import unescape

from django.urls import reverse

from legion.core.models import League
from matches.results.corrections import enter_ruling, void_match
from matches.shows import actions as shows
from matches.stories import feuds
from matches.stories.prose import to_plain
from matches.stories.recaps import LABEL
from matches.titles.actions import create_belt, set_stakes
from roster.wrestlers.models import Wrestler
from tests.matches.stories.looking import read
from tests.support.leagues import roll_now, work_the_queue
from tests.support.people import make_wrestler
from tests.support.stories import write
from tests.support.tabs import Tab


def recap_of(client, match):
    return client.get(f"/api/v1/matches/{match.pk}/").json()["recap"]


def test_the_show_and_its_copies_carry_it_until_a_story_arrives(fed, client):
    show = fed.show(1, "A1 v B1", "A2 v B2")
    first, second = show.matches.all()
    opening = recap_of(client, first).split("\n\n")[0]

    def showing():
        pages = [read(client, "show", show.pk), read(client, "show-export", show.pk, "bbcode")]
        return [(page.count(LABEL), opening in page) for page in pages]

    assert showing() == [(2, True)] * 2
    assert read(client, "show", show.pk).count("data-after-story") == 2
    write(fed["A1"].handler, match=first)
    assert showing() == [(1, False)] * 2

    fed.booker.role = "commissioner"
    fed.booker.save()
    client.force_login(fed.booker)
    Tab(client, reverse("league-settings")).press("Save", has_recaps=False)
    assert not League.current().has_recaps
    assert showing() == [(0, False)] * 2
    assert recap_of(client, second) is None


def test_staff_are_told_what_stands_in_for_a_missing_story(fed, client):
    show = fed.show(1, "A1 v B1", until="rolled")
    fed.booker.role = "commissioner"
    fed.booker.save()
    client.force_login(fed.booker)
    assert "no story shows a recap" in read(client, "show", show.pk)
    Tab(client, reverse("league-settings")).press("Save", has_recaps=False)
    assert "no story shows just its result" in read(client, "show", show.pk)


def test_it_keeps_the_embargo_and_gains_its_meaning_as_of_the_show(fed, client):
    show = fed.show(1, "A1 v B1", until="announced")
    match, staff = show.matches.get(), {"actor": fed.booker}
    set_stakes(match=match, belts=[create_belt(name="Tin Belt", size=1, **staff)], **staff)
    feud = feuds.start_feud(
        name="Bad Blood", synopsis="", characters=[fed["A1"], fed["B1"]], **staff
    )
    feuds.add_chapter(feud=feud, chapter=match, **staff)
    shows.lock_show(show=show, **staff)
    roll_now(show=show, **staff)
    assert recap_of(client, match) is None
    client.force_login(fed["A1"].handler)
    meanings = re.compile("vacan|Bad Blood|Dunn Cup")
    assert not meanings.search(recap_of(client, match))

    shows.publish_show(show=show, **staff)
    as_of_the_show = recap_of(client, match)
    assert meanings.findall(as_of_the_show) == ["vacan", "Bad Blood", "Dunn Cup"]
    rematch = fed.show(2, "A1 v B1").matches.get()
    feuds.add_chapter(feud=feud, chapter=rematch, **staff)
    assert recap_of(client, match) == as_of_the_show

    is_double = match.outcomes.get().winning_sides == rematch.outcomes.get().winning_sides
    meaning = recap_of(client, rematch).split("\n\n")[-1]
    assert "two matches" in meaning
    assert ("two wins" if is_double else "one win") in meaning
    assert ("four points" in meaning) == is_double
    assert ("Team A" in meaning and "Team B" in meaning) != is_double


def test_only_a_roll_that_stands_is_told(fed, client):
    show = fed.show(1, "A1 v B1", "A1 v A2 v B2", until="rolled")
    singles, three_way = show.matches.all()
    client.force_login(fed.booker)
    assert recap_of(client, singles)
    void_match(actor=fed.booker, match=singles, reason="The wrong list", roll_again=False)
    assert recap_of(client, singles) is None
    enter_ruling(actor=fed.booker, match=singles, by="forfeit", against=0, reason="Absent")
    assert recap_of(client, singles) is None

    (winner,) = three_way.outcomes.get().winning_sides
    enter_ruling(actor=fed.booker, match=three_way, by="forfeit", against=winner, reason="Left")
    work_the_queue(show)
    absent = three_way.entrants.get(side=winner).name
    naming = [one for one in recap_of(client, three_way).split(". ") if absent in one]
    assert len(naming) == 1
    assert "forfeit" in naming[0]


def test_users_text_stays_text_and_nothing_hidden_is_told(fed, client):
    name = "<i>Z</i> *a* [b]{a}"
    Wrestler.objects.filter(pk=fed["A1"].pk).update(
        name=name, entrance="Fog **rolls** in. [spoiler]Unmasked![/spoiler]"
    )
    Wrestler.objects.filter(pk=make_wrestler("Vi Vox").pk).update(kind="announcer")
    show = fed.show(1, "A2 v B2", "A1 v B1")
    match = show.matches.last()
    text, page = recap_of(client, match), client.get(show.get_absolute_url()).text
    assert [words in text for words in (name, "Fog rolls in.", "Vi Vox")] == [True] * 3
    assert "Unmasked" not in text
    assert "<i>Z" not in page
    assert text.split("\n\n")[0] in unescape(page)

    story = write(fed["A1"].handler, "Mine.", match=match, hand_in=False)
    client.force_login(fed["A1"].handler)
    Tab(client, reverse("piece-edit", args=[story.pk])).press("Start from the recap")
    story.refresh_from_db()
    assert to_plain(story.draft) == f"Mine.\n\n{text}"
