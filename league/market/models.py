"""Trades, and rounds of sealed bids for free agents."""

import secrets
from typing import Self

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from league.booking.models import teams_captained_by
from league.market.auction import Tender
from legion.engine.phrases import join_names
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler


class TradeQuerySet(models.QuerySet["Trade"]):
    def public(self) -> Self:
        return self.filter(agreed_at__isnull=False)

    def visible_to(self, viewer: object) -> Self:
        """Until it is agreed, an offer is for its two captains, and not for staff."""
        if not isinstance(viewer, Handler):
            return self.public()
        led = teams_captained_by(viewer)
        seen = Q(agreed_at__isnull=False) | Q(offered_by__in=led) | Q(offered_to__in=led)
        return self.filter(seen | Q(is_referred=True) if viewer.is_commissioner else seen)

    def pending(self) -> Self:
        return self.filter(closed_at=None)

    def in_full(self) -> Self:
        with_teams = self.select_related("season", "offered_by", "offered_to")
        return with_teams.prefetch_related("giving", "getting")


class Trade(models.Model):
    class State(models.TextChoices):
        OFFERED = "offered", "Awaiting an answer"
        AGREED = "agreed", "Awaiting the commissioner"
        APPROVED = "approved"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        VETOED = "vetoed"
        LAPSED = "lapsed"

    season = models.ForeignKey(Season, models.CASCADE, related_name="trades")
    offered_by = models.ForeignKey(Team, models.CASCADE, related_name="+")
    offered_to = models.ForeignKey(Team, models.CASCADE, related_name="+")
    giving = models.ManyToManyField(Wrestler, related_name="+")
    """Those who would leave the team that made the offer."""
    getting = models.ManyToManyField(Wrestler, related_name="+")
    size = models.PositiveSmallIntegerField()
    """How many go each way, so that it shows if one is taken off the roster."""
    state = models.CharField(max_length=10, choices=State, default=State.OFFERED)
    is_referred = models.BooleanField(default=False)
    """The commissioner may see the offer, to act for a captain who is absent."""
    reason = models.TextField(blank=True)
    """Why it was vetoed, or lapsed."""
    first_week = models.PositiveSmallIntegerField(null=True)
    """The week that an approved trade counts from."""
    offered_at = models.DateTimeField(default=timezone.now)
    agreed_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)

    objects = TradeQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.CheckConstraint(
                condition=~Q(offered_by=F("offered_to")), name="trade_with_another_team"
            ),
            models.CheckConstraint(
                condition=Q(state__in=["offered", "agreed"], closed_at=None)
                | (~Q(state__in=["offered", "agreed"]) & Q(closed_at__isnull=False)),
                name="closed_trades_say_when",
            ),
            models.CheckConstraint(
                condition=~Q(state__in=["agreed", "approved", "vetoed"], agreed_at=None),
                name="trades_are_agreed_first",
            ),
        ]

    def __str__(self) -> str:
        return " for ".join(
            f"{join_names([one.name for one in leaving] or ['nobody'])} ({team})"
            for team, leaving in self.sides
        )

    def get_absolute_url(self) -> str:
        return f"{reverse('market', args=[self.season_id])}#trade-{self.pk}"

    @property
    def teams(self) -> list[Team]:
        return [self.offered_by, self.offered_to]

    @property
    def sides(self) -> list[tuple[Team, list[Wrestler]]]:
        """Each team, with those who would leave it."""
        return [
            (self.offered_by, list(self.giving.all())),
            (self.offered_to, list(self.getting.all())),
        ]

    @property
    def wrestlers(self) -> list[Wrestler]:
        return [*self.giving.all(), *self.getting.all()]


class BidRound(models.Model):
    class State(models.TextChoices):
        OPEN = "open"
        SETTLED = "settled"
        CALLED_OFF = "called-off", "Called off"

    season = models.ForeignKey(Season, models.CASCADE, related_name="bid_rounds")
    number = models.PositiveSmallIntegerField()
    deadline = models.DateTimeField()
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    reason = models.TextField(blank=True)
    """Why it was called off."""
    tie_order = models.JSONField(default=list)
    """The teams' names when it was settled, from the one that wins every tie."""
    first_week = models.PositiveSmallIntegerField(null=True)
    """The week that its signings count from."""
    closed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-number"]
        verbose_name = "round of bids"
        constraints = [
            models.UniqueConstraint(fields=["season", "number"], name="one_bid_round_to_a_number"),
            models.UniqueConstraint(
                fields=["season"], condition=Q(state="open"), name="one_open_bid_round"
            ),
        ]

    def __str__(self) -> str:
        return f"round {self.number} of bids"

    def get_absolute_url(self) -> str:
        return reverse("bid-round", args=[self.pk])

    @property
    def takes_bids(self) -> bool:
        """The deadline closes it, whether or not the sweep has come by."""
        return self.state == self.State.OPEN and timezone.now() < self.deadline


class BidQuerySet(models.QuerySet["Bid"]):
    def visible_to(self, viewer: object) -> Self:
        """A sealed bid is its maker's and not the team's, since staff can change a captain."""
        settled = Q(round__state=BidRound.State.SETTLED)
        return self.filter(settled | Q(bidder=viewer) if isinstance(viewer, Handler) else settled)

    def sealed(self) -> Self:
        return self.exclude(round__state=BidRound.State.SETTLED)

    def won(self) -> Self:
        return self.filter(has_won=True)

    def in_full(self) -> Self:
        return self.select_related("round", "team", "wrestler", "release")


def unguessable_id() -> str:
    return secrets.token_hex(16)


class Bid(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=unguessable_id)
    """Not a serial number, which would tell a bidder how many other bids there are."""
    round = models.ForeignKey(BidRound, models.CASCADE, related_name="bids")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    bidder = models.ForeignKey(Handler, models.PROTECT, related_name="+")
    wrestler = models.ForeignKey(Wrestler, models.CASCADE, related_name="+")
    release = models.ForeignKey(Wrestler, models.SET_NULL, null=True, related_name="+")
    """Null fills an empty place."""
    amount = models.PositiveIntegerField()
    made_at = models.DateTimeField(default=timezone.now)

    # Written when the round is settled.
    turn = models.PositiveIntegerField(null=True)
    """Its place in the order that the bids were opened, from 1."""
    has_won = models.BooleanField(null=True)
    why = models.TextField(blank=True)

    objects = BidQuerySet.as_manager()

    class Meta:
        ordering = ["turn", "-amount", "made_at"]
        constraints = [
            models.CheckConstraint(condition=Q(amount__gte=1), name="bid_something"),
            models.UniqueConstraint(
                fields=["round", "team", "bidder", "wrestler"], name="one_bid_for_a_wrestler"
            ),
            models.UniqueConstraint(
                fields=["round", "wrestler"], condition=Q(has_won=True), name="signed_once"
            ),
            models.UniqueConstraint(
                fields=["round", "release"], condition=Q(has_won=True), name="released_once"
            ),
        ]

    def as_tender(self, *, is_captains: bool = True) -> Tender:
        release = self.release.name if self.release else None
        return Tender(self.team.name, self.wrestler.name, self.amount, release, is_captains)
