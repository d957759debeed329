"""Playing a league's seasons through the site's own actions. Django must be set up first.

Everyone wrestles every week, with real dice. To save time, the teams and the cards are drawn by
lot instead of drafted and searched for, and each roll's chances are stored as even.
"""

import sys
from collections.abc import Sequence
from datetime import timedelta
from random import Random
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone
from leagues import PASSWORD

from league.awards.cup import award_cup, book_playoff
from league.awards.honours import confirm_season_awards
from league.awards.progress import progress_of
from league.awards.weekly import give_weekly_award
from league.draft.lineups import Lineup, enter_teams, lineups_of
from league.entries import actions as entries
from league.lab.models import Expectation
from league.seasons.rollover import roll_over, say_returning
from league.seasons.settings import change_settings
from legion.core.models import Notice
from legion.engine.legality import MAX_ATTRIBUTE
from legion.ops.demo import people
from legion.ops.demo.cast import parts, sign_cast
from legion.ops.demo.clock import StoryClock, clock_set_to
from matches.results.models import Outcome, Score
from matches.results.rolling import roll_waiting_match
from matches.shows.actions import announce_show, publish_show, roll_show
from matches.shows.card import Booking, set_card
from matches.shows.models import ZENITH, Match, Show
from matches.shows.schedule import add_special
from matches.stories.comments import post_comment
from matches.stories.writers import claim_match
from matches.stories.writing import hand_in, save_draft, start_piece
from matches.titles.actions import create_belt, set_stakes
from matches.titles.histories import history_of
from matches.titles.models import Belt
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler
from roster.wrestlers.points import spend_point

T = TypeVar("T")

WEEKS_PUBLISHED_IN_THE_LAST_SEASON = 3
MATCHES_TO_A_STORY = 4
PARAGRAPHS_TO_A_STORY = 12
SPECIAL_MATCHES = 8


def play_history(wrestlers: int, seasons: int) -> None:
    """The last season is left with one show rolled but unpublished, and the next announced."""
    start = timezone.now() - timedelta(weeks=8 * seasons + 1)
    with clock_set_to(start) as clock, transaction.atomic():
        history = History(wrestlers, clock)
        for number in range(1, seasons + 1):
            print(f"Building {wrestlers} wrestlers: season {number} of {seasons}", file=sys.stderr)
            history.play_season(is_last=number == seasons)
        _store_even_chances()
        Notice.objects.update(read_at=F("created_at"))
        # What was queued meanwhile has been done by hand.
        connection.run_on_commit.clear()
    connection.close()


def _groups(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _handler(wrestler: Wrestler) -> Handler:
    assert wrestler.handler
    return wrestler.handler


class History:
    def __init__(self, wrestlers: int, clock: StoryClock) -> None:
        self.clock, self.luck = clock, Random("benchmarks")
        self.team_size = 4 if wrestlers <= 16 else 8
        models = [part for part in parts() if "build" in part and "state" not in part]
        names = [people.HANDLER, *(f"handler-{number}" for number in range(2, wrestlers + 1))]
        cast = []
        for number, name in enumerate(names):
            part = models[number % len(models)]
            cast.append({**part, "name": f"{part['name']} {number + 1}", "handler": name})
        handlers = people.gather_people(names, dict.fromkeys(people.fresh_passwords(), PASSWORD))
        sign_cast(cast, handlers)
        self.boss = handlers[people.COMMISSIONER]
        self.belt = create_belt(actor=self.boss, name="The Long Haul", size=Belt.Size.SINGLES)
        self.sentences = [part["persona"] for part in models]

    def play_season(self, *, is_last: bool) -> None:
        season = Season.current()
        change_settings(actor=self.boss, season=season, team_size=self.team_size)
        lineups = [
            Lineup(f"Stable {number}", captain, others)
            for number, (captain, *others) in enumerate(_groups(self._roster(), self.team_size), 1)
        ]
        enter_teams(actor=self.boss, season=season, lineups=lineups, captains_get_hp=True)
        weeks = list(season.shows.filter(week__gte=1))
        for show in weeks[: WEEKS_PUBLISHED_IN_THE_LAST_SEASON if is_last else None]:
            self._run(show, self._card(show))
            if show.kind != Show.Kind.ZENITH:
                give_weekly_award(actor=self.boss, show=show, wrestler=self._roster()[0])
        if not is_last:
            self._finish(season)
            return
        # The same size in every league, so that its page can be compared.
        special = add_special(actor=self.boss, season=season, title="Eight of the Best")
        pairs = _groups(self._roster(), 2)[:SPECIAL_MATCHES]
        self._run(special, [Booking("singles", _groups(pair, 1)) for pair in pairs])
        rolled, announced = weeks[WEEKS_PUBLISHED_IN_THE_LAST_SEASON:][:2]
        self._announce(rolled, self._card(rolled))
        self._roll(rolled)
        self._announce(announced, self._card(announced))

    def _roster(self) -> list[Wrestler]:
        """Shuffled."""
        roster = list(Wrestler.objects.select_related("handler").order_by("pk"))
        return self.luck.sample(roster, len(roster))

    def _card(self, show: Show) -> list[Booking]:
        teams = [team.wrestlers for team in lineups_of(show.season)]
        if show.kind == Show.Kind.ZENITH:
            return [Booking(ZENITH, [[one] for team in teams for one in team])]
        teams = [self.luck.sample(one, len(one)) for one in self.luck.sample(teams, len(teams))]
        shapes: dict[str, tuple[str, int, int]] = {
            Show.Kind.CHALLENGE: ("singles", 2, 1),
            Show.Kind.SYNERGY: ("tag", 2, 2),
            Show.Kind.ROULETTE: ("four-way", 4, 1),
        }
        match_type, sides, to_a_side = shapes[show.kind]
        return [
            Booking(match_type, line_up)
            for meeting in _groups(teams, sides)
            for line_up in zip(*(_groups(team, to_a_side) for team in meeting), strict=True)
        ]

    def _announce(self, show: Show, card: Sequence[Booking]) -> None:
        self.clock.wait(hours=7 * 24)
        set_card(actor=self.boss, show=show, bookings=card)
        holders, singles = history_of(self.belt).holders, show.matches.filter(type="singles")
        if match := (singles.filter(entrants__wrestler__in=holders) if holders else singles).last():
            set_stakes(actor=self.boss, match=match, belts=[self.belt])
        announce_show(actor=self.boss, show=show)

    def _roll(self, show: Show) -> None:
        roll_show(actor=self.boss, show=show)
        for match_id in show.matches.values_list("pk", flat=True):
            roll_waiting_match(match_id)

    def _run(self, show: Show, card: Sequence[Booking]) -> None:
        self._announce(show, card)
        self._roll(show)
        if show.kind == Show.Kind.ZENITH:
            self._write_zenith(show.matches.get())
        else:
            for match in list(show.matches.all())[::MATCHES_TO_A_STORY]:
                self._write_story(match)
        publish_show(actor=self.boss, show=show)
        for wrestler in self._roster()[:3]:
            post_comment(actor=_handler(wrestler), subject=show, text=self._prose(1))

    def _prose(self, paragraphs: int) -> str:
        return "\n\n".join(self.luck.choices(self.sentences, k=paragraphs))

    def _write_story(self, match: Match) -> None:
        writer = Handler.objects.filter(wrestlers__appearances__match=match).earliest("pk")
        claim_match(actor=writer, match=match)
        story, text = start_piece(actor=writer, match=match), self._prose(PARAGRAPHS_TO_A_STORY)
        save_draft(actor=writer, piece=story, version=story.version, title=str(match), text=text)
        hand_in(actor=writer, piece=story)

    def _write_zenith(self, match: Match) -> None:
        writers = self._roster()[::2]
        for wrestler in writers:
            text = self._prose(4)
            entries.save_entry(actor=_handler(wrestler), match=match, wrestler=wrestler, text=text)
        entries.close_entries(actor=self.boss, match=match, reason="All in.")
        entries.name_winners(actor=self.boss, match=match, winners=writers[:1], note="Best.")

    def _finish(self, season: Season) -> None:
        confirm_season_awards(actor=self.boss, season=season)
        if progress_of(season).level_teams:
            playoff = book_playoff(actor=self.boss, season=season)
            announce_show(actor=self.boss, show=playoff)
            self._roll(playoff)
            publish_show(actor=self.boss, show=playoff)
        award_cup(actor=self.boss, season=season)
        for wrestler in self._roster():
            handler = _handler(wrestler)
            for _ in range(wrestler.unspent_points):
                values = wrestler.attributes
                name = self.luck.choice([one for one in values if values[one] < MAX_ATTRIBUTE])
                spend_point(actor=handler, wrestler=wrestler, attribute=name, to=values[name] + 1)
            say_returning(actor=handler, wrestler=wrestler)
        roll_over(actor=self.boss, season=season)


def _store_even_chances() -> None:
    """Otherwise the site would spend its first hours working out ten seasons' odds."""
    scores = Score.objects.filter(outcome__kind=Outcome.Kind.ROLL)
    Expectation.objects.bulk_create(
        Expectation(score_id=pk, chance=0.25 if match_type == "four-way" else 0.5)
        for pk, match_type in scores.values_list("pk", "outcome__match__type")
    )
