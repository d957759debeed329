import pytest
from django.urls import reverse
from django.utils.html import escape

from league.awards.cup import award_cup
from league.awards.finish import end_season_early
from league.awards.honours import confirm_season_awards
from league.awards.weekly import give_weekly_award
from league.entries.actions import close_entries, name_winners, save_entry
from matches.shows.actions import publish_show
from roster.wrestlers.models import Wrestler
from tests.league.playing import book_zenith, play, waiting
from tests.support.leagues import Fed
from tests.support.people import make_wrestler
from tests.support.queries import queries_of

AWKWARD = """Zoë "O'Dea" <3 [b]"""


def add_history(fed, boss, week, names):
    """A week with its award and then a Zenith with entries, both won by A1."""
    show = play(fed, week, *(f"A1 v {name}" for name in names))
    give_weekly_award(actor=boss, show=show, wrestler=fed["A1"])
    match = book_zenith(fed, week + 1, " v ".join(["A1", *names]))
    for name in ("A1", *names):
        save_entry(actor=fed[name].handler, match=match, wrestler=fed[name], text="Words")
    close_entries(actor=boss, match=match)
    name_winners(actor=boss, match=match, winners=[fed["A1"]])
    publish_show(actor=boss, show=match.show)
    confirm_season_awards(actor=boss, season=fed.season)
    award_cup(actor=boss, season=fed.season)
    return [
        reverse("entries", args=[match.pk]),
        reverse("show-award", args=[show.pk]),
        reverse("season-awards", args=[fed.season.pk]),
        reverse("season-award", args=[fed.season.pk, "mvp"]),
        reverse("rollover", args=[fed.season.pk]),
        reverse("returning"),
    ]


@pytest.mark.slow
def test_queries_dont_grow_and_names_stay_text(db, commissioner, client):
    fed = Fed(size=4, weeks=["challenge", "zenith"] * 3)
    make_wrestler("Own", commissioner)
    Wrestler.objects.filter(name="A1").update(name=AWKWARD)
    end_season_early(actor=commissioner, season=fed.season, reason="Test")
    client.force_login(commissioner)

    def counts(urls):
        return [
            *(len(queries_of(client.get, url)) for url in urls),
            len(queries_of(waiting, commissioner)),
        ]

    small = counts(add_history(fed, commissioner, 1, ["B1"]))
    agents = [fed.sign(f"Z{number}").name for number in range(4)]
    urls = add_history(fed, commissioner, 3, ["B1", "B2", "B3", "B4", *agents])
    assert counts(urls) == small
    for url in urls:
        text = client.get(url).text
        assert escape(AWKWARD) in text, url
        assert AWKWARD not in text, url
