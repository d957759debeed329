"""From one season into the next, and back again."""

from collections.abc import Collection
from copy import deepcopy
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count

from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from league.awards.finish import matches_without_result, require_results
from league.awards.voted import uncounted_votes
from league.draft.stages import Stage, stage_of
from league.seasons.models import ClosingSheet, ReturnAnswer
from league.seasons.weeks import lay_out_weeks
from league.signals import contests_in
from legion.core.actions import action
from legion.core.clock import weeks_after
from legion.core.log import record
from legion.core.models import League, LogEntry, Notice
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import MAX_NOTE_LENGTH, checked_text
from matches.shows.models import Show
from roster.accounts.models import Handler
from roster.permissions import handles, require_commissioner, require_handler_of
from roster.seasons.models import Season
from roster.signals import season_changed
from roster.teams.actions import require_open
from roster.wrestlers.ledger import carry_over, settle_figures
from roster.wrestlers.models import ATTRIBUTE_FIELDS, DEBUT, OPENING, LedgerEntry, Wrestler

# Every other field of a season is a setting, and is copied.
NOT_COPIED = frozenset({"id", "number", "name", "first_deadline", "resharing_open", "finished_at"})
TIME_FOR_THE_DRAFT = timedelta(weeks=2)
_BEFORE_THE_DRAFT = (Stage.NO_PLACING, Stage.SURVIVAL, Stage.PLACED)


@dataclass(frozen=True)
class Prospect:
    """An active wrestler, as the next season would find them."""

    wrestler: Wrestler
    answer: bool | None
    hp: int
    level: int

    @property
    def returns(self) -> bool:
        """Silence means yes."""
        return self.answer is not False


def prospects_of(season: Season) -> list[Prospect]:
    answers = dict(season.return_answers.values_list("wrestler", "is_returning"))
    prospects = []
    for wrestler in Wrestler.objects.active().select_related("handler"):
        hp = season.starting_hp + season.scale.carried_over(wrestler.hp)
        prospects.append(
            Prospect(wrestler, answers.get(wrestler.pk), hp, season.scale.level_at(hp))
        )
    return prospects


def shows_under_way(season: Season) -> list[Show]:
    return list(season.shows.filter(state__in=[Show.State.ANNOUNCED, Show.State.LOCKED]))


def next_after(season: Season) -> Season | None:
    return Season.objects.filter(number__gt=season.number).first()


@action
def say_returning(*, actor: Handler, wrestler: Wrestler, returning: bool = True) -> None:
    """Whether a wrestler will be back after the current season. Staff may answer for anyone."""
    require_handler_of(actor, wrestler, or_staff=True)
    if not wrestler.wrestles or wrestler.status != Wrestler.Status.ACTIVE:
        raise Refusal(f"{wrestler} isn't an active wrestler.")
    season = Season.current()
    if season.return_answers.filter(wrestler=wrestler, is_returning=returning).exists():
        return
    ReturnAnswer.objects.update_or_create(
        season=season, wrestler=wrestler, defaults={"is_returning": returning}
    )
    if not handles(actor, wrestler):
        summary = f"put {wrestler} down as {'' if returning else 'not '}returning after {season}"
        record(actor, summary, link=wrestler.get_absolute_url())
        notify([wrestler.handler], f"{actor} {summary}", link=reverse("returning"))


@action
def roll_over(
    *, actor: Handler, season: Season, also_returning: Collection[Wrestler] = ()
) -> Season:
    """Close a season and return the next. `also_returning` come back whatever they have said."""
    require_commissioner(actor)
    if following := next_after(season):
        return following
    require_open(season)
    if running := shows_under_way(season):
        raise Refusal(f"{running[0]} is under way. Publish it or call it off first.")
    require_results(matches_without_result(season))
    if voting := uncounted_votes(season):
        raise Refusal(f"Handlers are voting on {voting[0]}. Close the vote before rolling over.")
    prospects, ticked = prospects_of(season), set(also_returning)
    leaving = {p.wrestler for p in prospects if not p.returns and p.wrestler not in ticked}
    ClosingSheet.objects.bulk_create(
        ClosingSheet(
            season=season,
            wrestler=wrestler,
            attributes=wrestler.attributes,
            points_spent=wrestler.points_spent,
            was_left_behind=wrestler in leaving,
        )
        for wrestler in Wrestler.objects.competitors()
    )
    season.finished_at = timezone.now()
    season.save(update_fields=["finished_at"])
    following = _open_next(season)
    for prospect in prospects:
        if prospect.wrestler in leaving:
            _leave_behind(prospect.wrestler, following)
        else:
            _bring_along(prospect.wrestler, following)
    numbers = f"{len(prospects) - len(leaving)} returning, {len(leaving)} now inactive"
    summary = f"rolled {season} over into {following} ({numbers})"
    record(actor, summary, link=season.get_absolute_url())
    return following


def _open_next(season: Season) -> Season:
    names = {field.attname for field in Season._meta.fields} - NOT_COPIED
    following = Season.objects.create(
        number=season.number + 1,
        name=f"Season {season.number + 1}",
        first_deadline=next_first_deadline(season),
        resharing_open=True,
        **{name: deepcopy(getattr(season, name)) for name in names},
    )
    lay_out_weeks(following)
    return following


def next_first_deadline(season: Season) -> datetime | None:
    """The same weekday and wall-clock time, on the first date that leaves time for the draft."""
    if season.first_deadline is None:
        return None
    earliest, zone = timezone.now() + TIME_FOR_THE_DRAFT, League.current().time_zone
    dates = (weeks_after(season.first_deadline, weeks, zone) for weeks in count())
    return next(date for date in dates if date >= earliest)


def _bring_along(wrestler: Wrestler, following: Season) -> None:
    carry_over(wrestler, following)
    notify(
        [wrestler.handler],
        f"{wrestler} starts {following} with {wrestler.hp} HP",
        body=f"Until the draft you may share out all {wrestler.points} attribute points again.",
        link=wrestler.get_absolute_url(),
    )


def _leave_behind(wrestler: Wrestler, following: Season) -> None:
    wrestler.status = Wrestler.Status.INACTIVE
    wrestler.save(update_fields=["status"])
    notify(
        [wrestler.handler],
        f"{wrestler} is inactive for {following}",
        body="Their history is kept, and you can bring them back from their page at any time.",
        link=wrestler.get_absolute_url(),
    )


def why_undo_is_refused(following: Season) -> str | None:
    if following.finished_at:
        return f"{following} has been rolled over too."
    if stage_of(following) not in _BEFORE_THE_DRAFT:
        return f"The draft of {following} has begun, so the rollover can't be undone."
    if following.shows.exclude(state=Show.State.DRAFT).exists():
        return f"A show of {following} has been announced, so the rollover can't be undone."
    if entry := LedgerEntry.objects.standing_awards().filter(season=following).first():
        return f"{entry.wrestler} has the {entry} in {following}. Revoke it first."
    for contest in contests_in.ask([following]):
        if not contest.is_called_off:
            return f"{contest.name} has been started in {following}. Call it off first."
    return None


@action
def undo_rollover(*, actor: Handler, season: Season, reason: str = "") -> None:
    """Reopen `season`, the one that was rolled over, and remove the one that followed it."""
    require_commissioner(actor)
    reason = checked_text(reason, "A reason", limit=MAX_NOTE_LENGTH, field="reason")
    following = next_after(season)
    if following is None:
        return
    if problem := why_undo_is_refused(following):
        raise Refusal(problem)
    entries = LedgerEntry.objects.filter(season=following)
    carried = list(Wrestler.objects.filter(pk__in=entries.values("wrestler")))
    # An opening entry counts from its season's starting HP, which may have been changed since.
    entries.filter(kind=OPENING).update(hp=F("hp") + following.starting_hp - season.starting_hp)
    entries.filter(kind__in=[DEBUT, OPENING]).update(season=season)
    entries.delete()
    _remove(following)
    season.finished_at = None
    season.save(update_fields=["finished_at"])
    _restore_sheets(season)
    for wrestler in carried:
        settle_figures(wrestler)
    # Somebody who sat this season out may have been brought back in between.
    for wrestler in Wrestler.objects.active().exclude(ledger__season=season):
        carry_over(wrestler, season)
    summary = f"undid the rollover of {season}"
    record(actor, summary, reason=reason, link=season.get_absolute_url())
    notify(
        Handler.objects.filter(wrestlers__status=Wrestler.Status.ACTIVE),
        f"The rollover was undone, and {season} is open again",
        body="HP and attribute points are as they were when it ended.",
        link=season.get_absolute_url(),
    )
    season_changed.send(season)


def _remove(season: Season) -> None:
    for show in season.shows.all():
        LogEntry.objects.filter(held_for=show.key).delete()
    addresses = [season.get_absolute_url(), *(one.url for one in contests_in.ask([season]))]
    for linking in (LogEntry, Notice):
        linking.objects.filter(link__in=addresses).update(link="")
    season.shows.all().delete()
    season.teams.all().delete()
    season.delete()


def _restore_sheets(season: Season) -> None:
    for sheet in season.closing_sheets.select_related("wrestler"):
        wrestler = sheet.wrestler
        # A sheet that has been finished since then stays finished.
        if any(sheet.attributes.values()):
            wrestler.set_attributes(sheet.attributes)
            wrestler.points_spent = sheet.points_spent
        if sheet.was_left_behind and wrestler.status == Wrestler.Status.INACTIVE:
            wrestler.status = Wrestler.Status.ACTIVE
        wrestler.save(update_fields=[*ATTRIBUTE_FIELDS.values(), "points_spent", "status"])
    season.closing_sheets.all().delete()
