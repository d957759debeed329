"""Sealed dice, outcomes and scores."""

from functools import cached_property
from typing import Any, Self

from django.db import models
from django.db.models import Q

from legion.engine.bout_json import bout_from_json
from legion.engine.result import result_from_json
from legion.engine.transcript import Transcript
from matches.shows.models import Entrant, Match, takes_part
from roster.accounts.models import Handler, Viewer
from roster.wrestlers.sealed import without_secret_corner


class Seal(models.Model):
    """The secret behind one roll of a match. A roll after a void gets a seal of its own."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seals")
    secret = models.CharField(max_length=64, unique=True)
    commitment = models.CharField(max_length=64)
    lock_code = models.CharField(max_length=64, blank=True)
    posted_code = models.CharField(max_length=64, blank=True)
    """The lock code on public view. Ruling a side out changes the other, which would tell."""
    words = models.JSONField(default=list)
    """As they stood at the lock, one for each wrestler in the bout."""
    is_spent = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["match"], condition=Q(is_spent=False), name="one_unspent_seal_to_a_match"
            )
        ]

    def proof(self, *, revealed: bool) -> dict[str, Any]:
        return {
            "commitment": self.commitment,
            "lock_code": self.lock_code,
            "secret": self.secret if revealed else None,
            "words": self.words if revealed else None,
        }


def _sealed(sheet: dict[str, Any]) -> dict[str, Any]:
    return {**without_secret_corner(sheet), "strategy": None}


class OutcomeQuerySet(models.QuerySet["Outcome"]):
    def published(self) -> Self:
        return self.filter(published_at__isnull=False)

    def visible_to(self, viewer: Viewer) -> Self:
        """The embargo: until it is published, a result is for staff and for those in the match."""
        if not isinstance(viewer, Handler):
            return self.published()
        if viewer.is_staff:
            return self.all()
        return self.filter(Q(published_at__isnull=False) | takes_part(viewer, "match"))

    def live(self) -> Self:
        return self.filter(voided_at=None)

    def rolls(self, number: int | None = None) -> Self:
        """The roll with that number or, with none, the one that counts."""
        rolls = self.filter(kind=Outcome.Kind.ROLL)
        return rolls.live() if number is None else rolls.filter(number=number)

    def summaries(self) -> Self:
        """Without the bout and its events, which can run to megabytes."""
        return self.defer("bout", "result")


class Outcome(models.Model):
    """How a match ended. It is published and may be voided, and is otherwise never changed."""

    class Kind(models.TextChoices):
        ROLL = "roll"
        WRITTEN = "written"
        RULING = "ruling"

    class By(models.TextChoices):
        PINFALL = "pinfall"
        SUBMISSION = "submission"
        DECISION = "decision"
        FORFEIT = "forfeit"
        DISQUALIFICATION = "disqualification"
        DOUBLE_FORFEIT = "double-forfeit", "Double forfeit"
        DOUBLE_DISQUALIFICATION = "double-disqualification", "Double disqualification"
        COUNT_OUT = "count-out", "Count-out"
        DOUBLE_COUNT_OUT = "double-count-out", "Double count-out"
        STOPPAGE = "stoppage"
        DRAW = "draw"
        NO_CONTEST = "no-contest"

    match = models.ForeignKey(Match, models.PROTECT, related_name="outcomes")
    number = models.PositiveSmallIntegerField(default=1)
    """Among the match's outcomes. Addresses use this, since ids would count unpublished rolls."""
    kind = models.CharField(max_length=7, choices=Kind)
    by = models.CharField(max_length=30, choices=By)
    winning_sides = models.JSONField(default=list)
    disqualified_sides = models.JSONField(default=list)
    """Those that the dice put out that way. A ruling marks its entrants instead."""
    created_at = models.DateTimeField(auto_now_add=True)
    published_at = models.DateTimeField(null=True)

    decided_by = models.ForeignKey(Handler, models.PROTECT, null=True, related_name="+")
    reason = models.TextField(blank=True)
    own_interest = models.BooleanField(default=False)

    voided_at = models.DateTimeField(null=True)
    voided_by = models.ForeignKey(Handler, models.PROTECT, null=True, related_name="+")
    void_reason = models.TextField(blank=True)
    void_own_interest = models.BooleanField(default=False)

    seal = models.OneToOneField(Seal, models.PROTECT, null=True)
    # Last, so that SQLite can read the rest of a row without paging through these.
    bout = models.JSONField(null=True)
    result = models.JSONField(null=True)

    objects = OutcomeQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["match"], condition=Q(voided_at=None), name="one_live_outcome_to_a_match"
            ),
            models.UniqueConstraint(fields=["match", "number"], name="one_outcome_to_a_number"),
        ]

    @property
    def is_roll(self) -> bool:
        return self.kind == self.Kind.ROLL

    @cached_property
    def transcript(self) -> Transcript:
        """For a roll."""
        return Transcript(bout_from_json(self.bout), result_from_json(self.result or {}))

    @property
    def file_name(self) -> str:
        """Numbers only, so that it is safe in a header, in a shell and on any disk."""
        return f"legion-match-{self.match_id}-roll-{self.number}.json"

    def follows_a_void(self) -> bool:
        """Whether an earlier roll spent the secret that the match was announced with."""
        earlier = Outcome.objects.filter(match=self.match_id, number__lt=self.number)
        return self.seal_id is not None and earlier.filter(seal__isnull=False).exists()

    def bout_on_view(self) -> dict[str, Any]:
        """For a roll. Its lists, orders and card preferences stay secret until it is published."""
        bout: dict[str, Any] = self.bout or {}
        if self.published_at:
            return bout
        sides = [[_sealed(sheet) for sheet in side] for side in bout["sides"]]
        return {**bout, "sides": sides}

    def proof(self) -> dict[str, Any] | None:
        return self.seal.proof(revealed=self.published_at is not None) if self.seal else None


class ScoreQuerySet(models.QuerySet["Score"]):
    def published(self) -> Self:
        """Results that stand and that everyone may know. For staff too, nothing else counts."""
        return self.filter(outcome__published_at__isnull=False, outcome__voided_at=None)

    def counted(self) -> Self:
        """What every table and statistic starts from."""
        return self.published().filter(outcome__match__is_exhibition=False)


class Score(models.Model):
    """What an outcome means for one entrant. `matches.results.scoring` can work it out again."""

    class Verdict(models.TextChoices):
        WON = "won"
        LOST = "lost"
        DRAWN = "drawn"
        NO_CONTEST = "no-contest"

    outcome = models.ForeignKey(Outcome, models.CASCADE, related_name="scores")
    entrant = models.ForeignKey(Entrant, models.PROTECT, related_name="scores")
    verdict = models.CharField(max_length=10, choices=Verdict)
    points = models.PositiveSmallIntegerField(default=0)

    pinfalls = models.PositiveIntegerField(default=0)
    submissions = models.PositiveIntegerField(default=0)
    dealt = models.PositiveIntegerField(default=0)
    taken = models.PositiveIntegerField(default=0)
    ring_time = models.PositiveIntegerField(default=0)
    finishers_tried = models.PositiveIntegerField(default=0)
    finishers_hit = models.PositiveIntegerField(default=0)
    deficit = models.PositiveIntegerField(default=0)
    """In a singles match, the most HP by which they trailed."""

    objects = ScoreQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["outcome", "entrant"], name="one_score_to_an_entrant")
        ]

    @property
    def is_disqualification(self) -> bool:
        """Whether their side was put out that way, by a ruling or by the dice."""
        is_ruled = self.entrant.removed_by == Outcome.By.DISQUALIFICATION
        is_out = is_ruled or self.entrant.side in self.outcome.disqualified_sides
        return is_out and self.verdict != self.Verdict.NO_CONTEST
