"""The demo's finished season, and the one under way. The dice are real, so each demo differs."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from league.awards.cup import award_cup, book_playoff
from league.awards.honours import confirm_season_awards
from league.awards.progress import progress_of
from league.awards.ropes import contenders_on, give_ropes, proposal_from
from league.awards.weekly import give_weekly_award
from league.booking.actions import book_week
from league.booking.orders import answer_challenge, issue_challenge, set_pairs
from league.draft.captains import name_captains
from league.draft.lineups import edit_team
from league.draft.picks import make_pick, start_draft
from league.draft.survival import book_survival, enter_placing
from league.draft.turns import turn_of
from league.entries import actions as entries
from league.seasons.rollover import roll_over, say_returning
from league.seasons.settings import change_settings
from legion.engine.legality import MAX_ATTRIBUTE
from legion.ops.demo.big_events import bill_big_event
from legion.ops.demo.clock import StoryClock
from legion.ops.demo.desk import give_out_the_opener, note_visits, send_somebody_away
from legion.ops.demo.people import HANDLER
from legion.ops.demo.promos import BuildUp
from legion.ops.demo.stables import form_stables, put_up_tag_belts
from legion.ops.demo.storylines import Storylines, handler_of
from legion.ops.demo.talk import follow_the_feud, talk_up
from legion.ops.demo.try_out import book_try_out
from matches.results.corrections import void_match
from matches.results.rolling import roll_waiting_match
from matches.shows.actions import announce_show, publish_show, roll_show
from matches.shows.kinds import OrderType
from matches.shows.models import Show
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.teams.actions import free_agents
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler
from roster.wrestlers.points import spend_point

LENGTH = timedelta(weeks=13)
"""From the league's founding to the deadline of the show that is left announced."""
TEAM_NAMES = (
    ("The Tall Orders", "Loose Cannons", "The Long Shots", "Heavy Weather"),
    ("The Salvage Crew", "Midnight Matinee", "The Folding Chairs", "Unfinished Business"),
)
ZENITH_ENDINGS = (
    "The ring is full, and then, one by one, it isn't.",
    "The lights fail at the worst moment, and nobody admits to having planned it.",
    "The referee has stopped counting, and is simply watching.",
)


def _members(team: Team) -> list[Wrestler]:
    """The captain first."""
    return [place.wrestler for place in team.memberships.current().select_related("wrestler")]


@dataclass(frozen=True)
class History:
    commissioner: Handler
    booker: Handler
    clock: StoryClock
    luck: Random
    """For what people choose. It has no say in any match."""
    storylines: Storylines
    build_up: BuildUp

    def play(self, last_deadline: datetime) -> None:
        first = Season.current()
        self._schedule(first, last_deadline - timedelta(weeks=11))
        survival = book_survival(actor=self.booker, season=first)
        self._run(survival)
        self._draft(first)
        for show in first.shows.filter(week__gte=1):
            self._week(show)
            if show.week == 4:
                self._roll_one_again(show)

        second = self._finish(first)
        self._schedule(second, last_deadline - timedelta(weeks=3))
        # Entered, so that the handler who can log in is sure to be a captain.
        field = self.luck.sample(list(free_agents(second)), free_agents(second).count())
        winner = Wrestler.objects.bookable().filter(handler__username=HANDLER).earliest("pk")
        field.sort(key=lambda wrestler: wrestler != winner)
        enter_placing(actor=self.commissioner, season=second, wrestlers=field)
        self._draft(second)
        *published, rolled, announced = second.shows.filter(week__range=(1, 4))
        change_settings(actor=self.commissioner, season=second, promos_per_match=3, promo_words=300)
        self.storylines.post_pages(self.commissioner)
        self.storylines.post_news(self.commissioner)
        for show in published:
            self._week(show, written_up=True)
            self.storylines.react_to(show)
            if show.week == 1:
                self._try_out(second)
        follow_the_feud()
        self._book(rolled)
        announce_show(actor=self.booker, show=rolled)
        self.build_up.trade_words(rolled)
        self._roll(rolled)
        self.storylines.begin_story(rolled)
        give_out_the_opener(self.booker, rolled)
        self._book(announced, notice=timedelta(days=6))
        announce_show(actor=self.booker, show=announced)
        self.build_up.call_out_the_visitor(announced)
        self.build_up.trade_words(announced)
        talk_up(announced)
        send_somebody_away(announced)
        note_visits()

    def _schedule(self, season: Season, deadline: datetime) -> None:
        self.clock.wait_until(deadline - timedelta(days=8, hours=2))
        change_settings(
            actor=self.commissioner, season=season, first_deadline=deadline, shows_odds=True
        )

    def _draft(self, season: Season) -> None:
        name_captains(actor=self.commissioner, season=season)
        for team, name in zip(season.teams.all(), TEAM_NAMES[season.number - 1], strict=True):
            self.clock.wait(hours=self.luck.random())
            captain = handler_of(_members(team)[0])
            edit_team(actor=captain, team=team, name=name, colour=team.colour)
        start_draft(actor=self.commissioner, season=season)
        while turn := turn_of(season):
            self.clock.wait(hours=2 * self.luck.random())
            make_pick(
                actor=handler_of(_members(turn.team)[0]),
                team=turn.team,
                wrestler=self.luck.choice(free_agents(season)),
                number=turn.number,
            )

    def _week(self, show: Show, *, written_up: bool = False) -> None:
        self._book(show)
        self._run(show, written_up=written_up)
        if not show.plan.is_zenith:
            wrestlers = Wrestler.objects.bookable()
            writers = wrestlers.filter(handler__pieces__show=show) if written_up else wrestlers
            writer = self.luck.choice(writers)
            give_weekly_award(actor=self.commissioner, show=show, wrestler=writer)

    def _try_out(self, season: Season) -> None:
        tag_belts = form_stables(self.booker)
        show = book_try_out(self.commissioner, season)
        put_up_tag_belts(self.booker, tag_belts, show)
        announce_show(actor=self.booker, show=show)
        self._roll(show)
        self.storylines.write_up_try_out(show)
        self._publish(show)

    def _book(self, show: Show, notice: timedelta = timedelta(days=3, hours=4)) -> None:
        if show.sheet_deadline:
            self.clock.wait_until(show.sheet_deadline - notice)
        self._spend_points()
        teams = list(show.season.teams.all())
        if show.plan.orders is OrderType.CHALLENGE:
            one, other = (_members(team)[0] for team in self.luck.sample(teams, 2))
            challenge = issue_challenge(
                actor=handler_of(one), show=show, challenger=one, opponent=other
            )
            answer_challenge(actor=handler_of(other), challenge=challenge, accept=True)
        elif show.plan.orders is OrderType.PAIR:
            team = self.luck.choice(teams)
            a, b, c, d = _members(team)
            set_pairs(actor=handler_of(a), show=show, team=team, pairs=[(a, d), (b, c)])
        self.clock.wait(hours=1 + self.luck.random())
        book_week(actor=self.booker, show=show)
        self.storylines.put_up_belt(show)
        bill_big_event(self.booker, show)

    def _spend_points(self) -> None:
        """But for the handler who can log in, who may like to."""
        for wrestler in Wrestler.objects.bookable().exclude(handler__username=HANDLER):
            for _ in range(wrestler.unspent_points):
                values = wrestler.attributes
                name = self.luck.choice([n for n in values if values[n] < MAX_ATTRIBUTE])
                spend_point(
                    actor=handler_of(wrestler),
                    wrestler=wrestler,
                    attribute=name,
                    to=values[name] + 1,
                )

    def _run(self, show: Show, *, written_up: bool = False) -> None:
        announce_show(actor=self.booker, show=show)
        if written_up and show.week == 2:
            self.build_up.trade_words(show)
        self._roll(show)
        if show.plan.is_zenith:
            self._write_zenith(show)
        if written_up:
            self.storylines.write_up(show)
            give_out_the_opener(self.booker, show)
        self.clock.wait_until(show.writing_deadline or self.clock.now() + timedelta(hours=1))
        self._publish(show)

    def _publish(self, show: Show) -> None:
        publish_show(actor=self.booker, show=show)
        self._honour(show)

    def _honour(self, show: Show, reason: str = "") -> None:
        if best := [rope.wrestler for rope in proposal_from(contenders_on(show))]:
            give_ropes(actor=self.booker, show=show, wrestlers=best, reason=reason)

    def _roll(self, show: Show) -> None:
        self.clock.wait_until(show.sheet_deadline or self.clock.now() + timedelta(hours=20))
        roll_show(actor=self.booker, show=show)
        for match_id in show.matches.values_list("pk", flat=True):
            roll_waiting_match(match_id)

    def _roll_one_again(self, show: Show) -> None:
        match = show.matches.earliest("position")
        reason = "Both handlers asked for a fresh roll: a list was sent in but never filed."
        void_match(actor=self.commissioner, match=match, reason=reason, roll_again=True)
        roll_waiting_match(match.pk)
        self._honour(show, "The opener was rolled again.")

    def _write_zenith(self, show: Show) -> None:
        match = show.matches.get(type="zenith")
        writers = self.luck.sample(list(Wrestler.objects.filter(appearances__match=match)), 10)
        for wrestler in writers:
            self.clock.wait(hours=5 * self.luck.random())
            speech = f"“{wrestler.promo}”" if wrestler.promo else "The hall goes quiet."
            opening = f"{wrestler} takes the microphone. {speech}"
            finish = f"Then comes {wrestler.finisher}. {wrestler.finisher_description}"
            text = "\n\n".join([opening, self.luck.choice(ZENITH_ENDINGS), finish])
            entries.save_entry(
                actor=handler_of(wrestler), match=match, wrestler=wrestler, text=text
            )
        self.clock.wait_until(show.writing_deadline or self.clock.now())
        note = "Two entries stood above the rest, and we couldn't split them."
        entries.name_winners(actor=self.commissioner, match=match, winners=writers[:2], note=note)

    def _finish(self, season: Season) -> Season:
        self.clock.wait(hours=22)
        confirm_season_awards(actor=self.commissioner, season=season)
        if progress_of(season).level_teams:
            self._run(book_playoff(actor=self.commissioner, season=season))
        award_cup(actor=self.commissioner, season=season)
        self._spend_points()
        for wrestler in Wrestler.objects.bookable():
            say_returning(actor=handler_of(wrestler), wrestler=wrestler)
        self.clock.wait(hours=70)
        return roll_over(actor=self.commissioner, season=season)
