"""No page asks more of the database as the roster and the history grow."""

from itertools import count

import pytest
from django.db import connection, transaction
from django.test import Client
from django.urls import get_resolver, reverse

from league.awards.cup import award_cup
from league.awards.finish import end_season_early
from league.awards.honours import confirm_season_awards
from league.awards.ropes import give_ropes
from league.awards.weekly import give_weekly_award
from league.booking.absences import declare_absence
from league.booking.actions import book_week
from league.entries.actions import save_entry
from league.seasons.rollover import roll_over
from matches.results.corrections import enter_ruling, enter_written_result, void_match
from matches.shows.actions import announce_show, publish_show
from matches.shows.card import Booking, add_match
from matches.stables.actions import found_stable
from matches.stables.members import accept, invite
from matches.stories.comments import post_comment
from matches.stories.feuds import add_chapter, start_feud
from matches.stories.following import set_following
from matches.stories.models import Comment
from matches.titles.actions import create_belt, set_stakes
from matches.titles.models import Belt
from roster.accounts.models import Role
from roster.applications.models import Application
from roster.seasons.models import Season
from roster.teams.actions import form_team, join_team
from roster.wrestlers.models import LedgerEntry, Wrestler
from tests.support.crawling import patterns_under
from tests.support.leagues import Fed, roll_now, work_the_queue
from tests.support.people import make_handler
from tests.support.review import submitted
from tests.support.stories import cut_promo, write

pytestmark = pytest.mark.slow

WEEKS_TO_COME = ["challenge", "zenith", "synergy", "challenge"]


class League:
    """Finished seasons, and one under way that has a show at every stage."""

    def __init__(self, *, teams, size, free_agents, weeks, past_seasons):
        self.boss = make_handler("commissioner", Role.COMMISSIONER)
        self.fed = Fed(teams, size, ["challenge", "synergy", "roulette"][:weeks] + WEEKS_TO_COME)
        self.star = self.fed["A1"]
        self.belt = create_belt(actor=self.boss, name="The Big Belt", size=Belt.Size.SINGLES)
        rivals = [self.star, self.fed["B1"]]
        self.feud = start_feud(actor=self.boss, name="Bad Blood", synopsis="", characters=rivals)
        self.promo = write(self.star.handler, characters=rivals)
        partners = [self.star, self.fed["A2"]]
        self.stable = found_stable(
            actor=self.star.handler, kind="stable", name="The Regulars", members=partners
        )
        accept(actor=partners[1].handler, stable=self.stable, wrestler=partners[1])
        for number in range(free_agents):
            agent = self.fed.sign(f"Agent {number}")
            invite(actor=self.star.handler, stable=self.stable, wrestler=agent)
            accept(actor=agent.handler, stable=self.stable, wrestler=agent)
            set_following(actor=self.star.handler, subject=agent, is_following=True)
            post_comment(actor=agent.handler, subject=self.promo, text="Hear, hear")
            submitted(f"Hopeful {number}", self.star.handler if not number else agent.handler)
        for _ in range(past_seasons):
            self.play(weeks)
            self.start_next_season()
        self.play(weeks)
        # Team A has points whatever the dice did, so its pages have something to list.
        won = self.fed.week(1).matches.filter(entrants__name="A2").first()
        loser = won.entrants.exclude(name="A2").get().side
        enter_ruling(actor=self.boss, match=won, by="forfeit", against=loser, reason="No show")
        self.rolled = self.book(weeks + 1, announce_show, roll_now)
        self.unfinished = write(self.star.handler, match=self.bout(self.rolled), hand_in=False)
        for number in range(free_agents):
            write(self.boss, f"Take {number}", match=self.bout(self.rolled), hand_in=False)
        self.zenith = self.book(weeks + 2, announce_show)
        match = self.zenith.matches.get(type="zenith")
        for wrestler in Wrestler.objects.filter(appearances__match=match):
            save_entry(actor=wrestler.handler, match=match, wrestler=wrestler, text="A story")
        self.announced = self.book(weeks + 3, announce_show)
        for match in self.announced.matches.all():
            for wrestler in Wrestler.objects.filter(appearances__match=match):
                cut_promo(wrestler, match)
        self.draft = self.book(weeks + 4)
        for wrestler in Wrestler.objects.filter(name__startswith="Agent"):
            declare_absence(actor=self.boss, wrestler=wrestler, show=self.draft)

    def book(self, week, *steps):
        show = self.fed.week(week)
        book_week(actor=self.boss, show=show, seed="fixed")
        for step in steps:
            step(actor=self.boss, show=show)
        return show

    def play(self, weeks):
        for week in range(1, weeks + 1):
            show = self.book(week, announce_show, self.put_up_belt, roll_now, publish_show)
            void_match(actor=self.boss, match=self.bout(show), reason="A slip", roll_again=True)
            work_the_queue(show)
            give_weekly_award(actor=self.boss, show=show, wrestler=self.star)
            give_ropes(actor=self.boss, show=show, wrestlers=[self.star, self.fed["B1"]])
            self.write_up(show)

    def put_up_belt(self, *, actor, show):
        if show.kind == "challenge":
            sides = [[self.star], [self.fed["B1"]]]
            defence = Booking("singles", sides, is_exhibition=True)
            match = add_match(actor=actor, show=show, booking=defence)
            set_stakes(actor=actor, match=match, belts=[self.belt])
            pairs = [[self.fed[f"{team}1"], self.fed[f"{team}2"]] for team in "AB"]
            add_match(actor=actor, show=show, booking=Booking("tag", pairs, is_exhibition=True))

    def write_up(self, show):
        writer = self.star.handler
        self.story = write(writer, match=self.bout(show))
        promo = write(writer, show=show, characters=[self.star])
        for chapter in (self.bout(show), promo):
            add_chapter(actor=writer, feud=self.feud, chapter=chapter)
        # Directly, since seasons pass here faster than anyone may comment.
        Comment.objects.create(author=writer, show=show, text="What a night")

    def start_next_season(self):
        season, boss = self.fed.season, self.boss
        # Team A takes a match that is worth more than the rest together, and so the Cup.
        Season.objects.filter(pk=season.pk).update(win_points=season.win_points | {"zenith": 100})
        zenith = self.book(season.weeks.index("zenith") + 1, announce_show, roll_now)
        enter_written_result(actor=boss, match=zenith.matches.get(type="zenith"), winning_sides=[0])
        publish_show(actor=boss, show=zenith)
        end_season_early(actor=boss, season=season, reason="Summer")
        confirm_season_awards(actor=boss, season=season)
        award_cup(actor=boss, season=season)
        everyone = list(Wrestler.objects.all())
        self.past = season
        self.fed.season = roll_over(actor=boss, season=season, also_returning=everyone)
        for old in season.teams.all():
            team = form_team(self.fed.season, old.name)
            for place in old.memberships.all():
                join_team(place.wrestler, team, captain=place.is_captain)

    def bout(self, show):
        return show.matches.filter(entrants__wrestler=self.star).first()

    def subjects(self):
        """What an address can name, by the words before its id."""
        shows = {
            "published": self.fed.week(1),
            "rolled": self.rolled,
            "zenith": self.zenith,
            "past zenith": self.past.shows.get(kind="zenith"),
            "announced": self.announced,
            "draft": self.draft,
        }
        seasons = {"current": self.fed.season, "past": self.past}
        application = {"own": Application.objects.get(handler=self.star.handler)}
        return {
            "seasons": seasons,
            "shows": shows,
            "matches": {stage: self.bout(show) for stage, show in shows.items()},
            "teams": {when: season.teams.first() for when, season in seasons.items()},
            "wrestlers": {"star": self.star},
            "handlers": {"star": self.star.handler},
            "applications": application,
            "review": application,
            "awards": {"latest": LedgerEntry.objects.standing_awards().last()},
            "pieces": {"story": self.story, "promo": self.promo, "draft": self.unfinished},
            "wrestlers/stables": {"formed": self.stable},
            "stables": {"formed": self.stable},
            "stories/feuds": {"running": self.feud},
            "stories/titles": {"defended": self.belt},
            "comments": {"own": Comment.objects.filter(author=self.star.handler).last()},
        }

    def addresses(self):
        subjects = self.subjects()
        later = {"wrestler_pk": self.star.pk, "number": 1, "style": "text", "award": "mvp"}
        later["team_pk"] = self.fed.season.teams.first().pk
        for pattern in patterns_under(get_resolver()):
            names = list(pattern.pattern.converters)
            section = str(pattern.pattern).removeprefix("api/v1/").split("/<")[0]
            if not names:
                yield pattern.name, reverse(pattern.name)
            elif names[0] == "pk" and section in subjects:
                for label, subject in subjects[section].items():
                    values = [subject.pk, *(later.get(name, 1) for name in names[1:])]
                    yield f"{pattern.name} ({label})", reverse(pattern.name, args=values)
        for route in ("standings", "statistics", "shows", "results-csv"):
            yield f"{route} (past)", f"{reverse(route)}?season={self.past.pk}"
        oldest = [self.unfinished.pk, self.unfinished.revisions.earliest("pk").pk]
        yield "piece-revision (oldest)", reverse("piece-revision", args=oldest)
        for route, subject in (("piece", self.story), ("show", self.fed.week(1))):
            yield f"{route}-export", reverse(f"{route}-export", args=[subject.pk, "bbcode"])
        yield "search (found)", f"{reverse('search')}?q=bell"
        yield "statistics (careers)", f"{reverse('statistics')}?season=all"


def queries_by_page(only=None, **size):
    """For each viewer and each page that opens for them."""
    counted, asked = {}, []

    def note(execute, *arguments):
        asked.append(None)
        return execute(*arguments)

    with transaction.atomic():
        league = League(**size)
        if connection.vendor == "postgresql":
            # Rows that are never committed get no statistics, and its plans are poor without.
            connection.cursor().execute("ANALYZE")
        addresses = dict(league.addresses())
        viewers = {"reader": None, "handler": league.star.handler, "commissioner": league.boss}
        for role, viewer in viewers.items():
            client = Client()
            if viewer:
                client.force_login(viewer)
            for page, address in addresses.items():
                if only is None or (role, page) in only:
                    asked.clear()
                    with connection.execute_wrapper(note):
                        response = client.get(address)
                        response.getvalue()
                    if response.status_code == 200:
                        counted[role, page] = len(asked)
        transaction.set_rollback(True)
    return counted


@pytest.mark.django_db
def test_no_page_asks_more_of_a_bigger_and_older_league(monkeypatch):
    # Fixed dice, since a draw or a tie can change what a page has to look up.
    numbers = count()
    monkeypatch.setattr("matches.shows.sealing.fresh_secret", lambda: f"{next(numbers):064x}")
    small = queries_by_page(teams=2, size=2, free_agents=2, weeks=1, past_seasons=1)
    large = queries_by_page(small, teams=4, size=3, free_agents=4, weeks=3, past_seasons=2)
    assert len(small) > 250
    written = {"piece (story)", "piece-revision (oldest)", "feud (running)", "title (defended)"}
    assert written | {"stable (formed)"} <= {page for _, page in small}
    assert large.keys() == small.keys()
    assert {page: (small[page], n) for page, n in large.items() if n > small[page]} == {}
