"""Reminding people of a deadline, about a day ahead."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from django.db.models import Q, QuerySet
from django.utils import timezone

from legion.core.actions import action
from legion.core.clock import in_words, zone_named
from legion.core.models import League
from legion.core.notices import notify
from matches.shows.models import ZENITH, Entrant, Show
from matches.standing_orders.check_ins import silent, takes_check_ins
from matches.stories.models.pieces import Piece
from roster.accounts.models import Handler

WARNING = timedelta(hours=24)

_ADVICE = {
    "sheet": "You are on the card. Strategy lists can change until then.",
    "writing": "Your writing for it isn't in yet.",
    "check-in": "You haven't checked in yet. One tap on the home page does it.",
}


@dataclass(frozen=True)
class Deadline:
    show: Show
    kind: Literal["sheet", "writing"]
    at: datetime

    @property
    def key(self) -> str:
        """A deadline that has moved is a new one."""
        return f"{self.show.key} {self.kind} deadline {self.at.timestamp():.0f}"

    def people(self) -> QuerySet[Handler]:
        """Those who have something to do by then, and want reminding."""
        concerned = self._on_the_card() if self.kind == "sheet" else self._owing_writing()
        return Handler.objects.filter(concerned, is_active=True, wants_reminders=True)

    def advice_for(self, handler: Handler) -> str:
        is_asking = self.kind == "sheet" and takes_check_ins(self.show)
        return _ADVICE[
            "check-in" if is_asking and silent(self.show).contains(handler) else self.kind
        ]

    def _on_the_card(self) -> Q:
        places = Entrant.objects.filter(match__show=self.show, match__is_written=False)
        return Q(pk__in=places.values("wrestler__handler"))

    def _owing_writing(self) -> Q:
        untold = self.show.matches.filter(story__handed_in_at=None, story__submission=None)
        unentered = Entrant.objects.filter(
            match__show=self.show, match__type=ZENITH, match__show__entry_closing=None
        ).exclude(wrestler__written_entries__show=self.show)
        segments = self.show.pieces.filter(handed_in_at=None, submission=None).exclude(
            kind=Piece.Kind.STORY
        )
        return (
            Q(pk__in=untold.values("writers"))
            | Q(pk__in=segments.values("authors"))
            | Q(pk__in=unentered.values("wrestler__handler"))
        )


def deadlines_near() -> list[Deadline]:
    """Only those still ahead, so that downtime leaves no backlog."""
    now, state = timezone.now(), Show.State
    shows = Show.objects.filter(state__in=(state.ANNOUNCED, state.LOCKED), season__finished_at=None)
    deadlines = []
    for show in shows:
        if show.sheet_deadline and show.state == state.ANNOUNCED:
            deadlines.append(Deadline(show, "sheet", show.sheet_deadline))
        if show.writing_deadline:
            deadlines.append(Deadline(show, "writing", show.writing_deadline))
    return [deadline for deadline in deadlines if now < deadline.at <= now + WARNING]


def _not_reminded(deadline: Deadline) -> QuerySet[Handler]:
    return deadline.people().exclude(notices__key=deadline.key)


def remind_of_deadlines() -> None:
    """For the sweep, which takes the league's lock only when there is someone to remind."""
    if any(_not_reminded(deadline).exists() for deadline in deadlines_near()):
        _remind()


@action
def _remind() -> None:
    league_zone = League.current().zone
    for deadline in deadlines_near():
        for handler in _not_reminded(deadline):
            when = in_words(deadline.at, zone_named(handler.time_zone) or league_zone)
            notify(
                [handler],
                f"The {deadline.kind} deadline of {deadline.show} is {when}",
                body=deadline.advice_for(handler),
                # The home page leads with what is waiting, and has a button for each thing.
                link="/",
                key=deadline.key,
                stale_at=deadline.at,
                about=deadline.show.key,
            )
