"""What a week's card is booked from: absences and captains' orders."""

from typing import Self

from django.db import models
from django.db.models import F, Q

from matches.shows.models import Show
from roster.accounts.models import Handler
from roster.teams.models import Membership, Team
from roster.wrestlers.models import Wrestler


def teams_captained_by(handler: Handler) -> models.QuerySet[Team]:
    places = Membership.objects.current().filter(is_captain=True, wrestler__handler=handler)
    return Team.objects.filter(pk__in=places.values("team"))


class AbsenceQuerySet(models.QuerySet["Absence"]):
    def visible_to(self, viewer: Handler) -> Self:
        return self.all() if viewer.is_staff else self.filter(wrestler__handler=viewer)


class Absence(models.Model):
    show = models.ForeignKey(Show, models.CASCADE, related_name="absences")
    wrestler = models.ForeignKey(Wrestler, models.CASCADE, related_name="absences")
    is_away = models.BooleanField(default=False)
    """It follows from the handler's time away, and goes if the show or those dates move."""

    objects = AbsenceQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["show", "wrestler"], name="absent_once")]

    def __str__(self) -> str:
        return f"{self.wrestler} misses {self.show}"


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def visible_to(self, viewer: Handler) -> Self:
        """For the two captains and for staff, until it is on an announced card."""
        if viewer.is_staff:
            return self.all()
        squad = Membership.objects.current().filter(team__in=teams_captained_by(viewer))
        squad = squad.filter(season=models.OuterRef("show__season"))
        return self.filter(
            Q(challenger__in=squad.values("wrestler")) | Q(opponent__in=squad.values("wrestler"))
        )

    def standing(self) -> Self:
        return self.filter(state__in=[Challenge.State.ISSUED, Challenge.State.ACCEPTED])


class Challenge(models.Model):
    class State(models.TextChoices):
        ISSUED = "issued", "Awaiting an answer"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    show = models.ForeignKey(Show, models.CASCADE, related_name="challenges")
    challenger = models.ForeignKey(Wrestler, models.CASCADE, related_name="+")
    opponent = models.ForeignKey(Wrestler, models.CASCADE, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.ISSUED)

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=~Q(challenger=F("opponent")), name="challenge_another"
            ),
            models.UniqueConstraint(
                fields=["show", "challenger", "opponent"], name="one_challenge_to_two_wrestlers"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.challenger} vs. {self.opponent}"


class PairQuerySet(models.QuerySet["Pair"]):
    def visible_to(self, viewer: Handler) -> Self:
        return self.all() if viewer.is_staff else self.filter(team__in=teams_captained_by(viewer))


class Pair(models.Model):
    """Tag partners, as their captain set them."""

    show = models.ForeignKey(Show, models.CASCADE, related_name="pairs")
    team = models.ForeignKey(Team, models.CASCADE, related_name="pairs")
    starter = models.ForeignKey(Wrestler, models.CASCADE, related_name="+")
    partner = models.ForeignKey(Wrestler, models.CASCADE, related_name="+")

    objects = PairQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(condition=~Q(starter=F("partner")), name="pair_with_another"),
            models.UniqueConstraint(fields=["show", "team", "starter"], name="start_one_pair"),
            models.UniqueConstraint(fields=["show", "team", "partner"], name="partner_in_one_pair"),
        ]

    def __str__(self) -> str:
        return f"{self.starter} & {self.partner}"


class ProposedCard(models.Model):
    """What "Book this week" last made of a show. For staff alone."""

    show = models.OneToOneField(Show, models.CASCADE, related_name="proposed_card")
    notes = models.JSONField(default=list)
    fingerprint = models.CharField(max_length=64)
    """Of the card as proposed. One that differs has been edited by hand."""
