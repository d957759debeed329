import re

from legion.core.models import Notice
from matches.results.corrections import enter_ruling, enter_written_result, void_match
from matches.shows.actions import publish_show
from matches.titles.actions import create_belt, retire
from matches.titles.champions import contenders
from roster.wrestlers.models import Wrestler
from tests.matches.stories.looking import read
from tests.matches.titles.playing import book, decide
from tests.wording import Says


def news(fed, name):
    """Their notices about belts, but for staff's decisions and the making of title matches."""
    notices = Notice.objects.filter(recipient=fed[name].handler, subject__contains="Title")
    subjects = notices.order_by("pk").values_list("subject", flat=True)
    return [one for one in subjects if "decision on" not in one and " is for " not in one]


def ranking():
    return [(one.name, place.rank, place.climbed) for place, one in contenders().places]


def inside(tag, css_class, page):
    return re.findall(rf'<{tag} class="{css_class}[ "].*?</{tag}>', page, re.DOTALL)


def test_a_title_change_is_news_once_published_and_never_before(fed, belt, client):
    match = decide(fed, book(fed, belt, 1, "A1 v B1"), 1, publish=False)
    client.force_login(fed.booker)
    assert news(fed, "B1") == []
    assert contenders() is None
    assert "New champion" not in read(client, "show", match.show_id)
    assert "B1" not in inside("section", "reigning", read(client, "home"))[0]

    publish_show(actor=fed.booker, show=match.show)
    assert (news(fed, "A1"), news(fed, "B1")) == ([], [Says("B1", "won", "World Title")])
    assert "B1" in inside("section", "reigning", read(client, "home"))[0]
    page = read(client, "show", match.show_id)
    [fold] = inside("details", "result", page)
    assert page.count("New champion") == fold.count("New champion") == 1
    assert '<p class="holders">B1</p>' in fold
    assert fed["B1"].face_url in fold
    cards = inside("article", "roster-card", read(client, "roster"))
    assert [">B1<" in card for card in cards if "World Title" in card] == [True]


def test_a_defence_is_no_title_change(fed, belt, client):
    match = decide(fed, book(fed, belt, 1, "A1 v B1"), 0)
    assert news(fed, "A1") == []
    assert "New champion" not in read(client, "show", match.show_id)

    enter_written_result(actor=fed.booker, match=match, winning_sides=[1], note="Misread")
    assert news(fed, "B1") == [Says("B1", "won")]
    assert "New champion" in read(client, "show", match.show_id)


def test_a_correction_takes_back_every_win_that_hung_on_it(fed, belt):
    first = decide(fed, book(fed, belt, 1, "A1 v B1"), 1)
    decide(fed, book(fed, belt, 2, "B1 v A2"), 1)
    enter_ruling(actor=fed.booker, match=first, by="forfeit", against=0, reason="The same winner")
    assert news(fed, "B1") == [Says("B1", "won")]

    void_match(actor=fed.booker, match=first, reason="Wrong", roll_again=False)
    assert news(fed, "B1") == news(fed, "A2") == [Says("no longer stands")]
    assert news(fed, "A1") == [Says("back", "A1")]

    enter_written_result(actor=fed.booker, match=first, winning_sides=[1], note="Right after all")
    for name in ("B1", "A2"):
        assert news(fed, name) == [Says("no longer stands"), Says(name, "won")]
    assert len(news(fed, "A1")) == 1


def test_both_tag_champions_are_told_and_stay_contenders(fed, client):
    belt = create_belt(actor=fed.booker, name="Tag Titles", size=2)
    match = decide(fed, book(fed, belt, 1, "A1 A2 v B1 B2"), 1)
    assert news(fed, "B1") == news(fed, "B2") == [Says("B1", "B2", "won")]
    assert "New champions" in read(client, "show", match.show_id)
    assert ranking() == [("B1", 1, None), ("B2", 1, None)]


def test_contenders_follow_published_results_and_leave_out_the_champion(fed, belt, client):
    decide(fed, book(fed, belt, 1, "A1 v B1"), 0)
    assert ranking() == []
    decide(fed, book(fed, None, 2, "A2 v B2"), 0)
    third = decide(fed, book(fed, belt, 3, "A1 v B1"), 1, publish=False)
    assert ranking() == [("A2", 1, None)]
    publish_show(actor=fed.booker, show=third.show)
    assert ranking() == [("A2", 1, 0), ("A1", 2, None)]

    fourth = decide(fed, book(fed, None, 4, "A1 v B2"), 0)
    assert ranking() == [("A1", 1, 1), ("A2", 2, -1)]
    [listed] = inside("ol", "contenders", read(client, "titles"))
    assert re.findall(r"A\d|Up \d|Down \d", listed) == ["A1", "Up 1", "A2", "Down 1"]

    void_match(actor=fed.booker, match=fourth, reason="Wrong", roll_again=False)
    assert ranking() == [("A2", 1, 0), ("A1", 2, 0)]
    Wrestler.objects.filter(name="A2").update(status="retired")
    assert ranking() == [("A1", 1, 0)]


def test_champions_have_their_own_place_in_the_menu(fed, belt, client):
    def marked(*page):
        [menu] = inside("nav", "sections", read(client, *page))
        return re.findall(r'aria-current="true">(\w+)', menu)

    assert marked("titles") == marked("title", belt.pk) == ["Champions"]
    assert marked("feuds") == ["Stories"]
    [footer] = inside("footer", "colophon", read(client, "home"))
    assert 'href="/matches/"' in footer
    assert 'href="/exhibition/"' in footer


def test_a_retired_belt_leaves_the_home_page_but_can_be_found(fed, belt, client):
    assert "World Title" in read(client, "home")
    retire(actor=fed.booker, belt=belt, reason="Melted")
    assert "World Title" not in read(client, "home")
    assert belt.get_absolute_url() in read(client, "titles")
