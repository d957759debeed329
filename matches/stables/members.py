"""Joining a stable, which takes the handler's consent, and leaving one."""

from django.db.models import Q
from django.utils import timezone

from legion.core.actions import action
from legion.core.emblems import replace_emblem
from legion.core.models import LogEntry, Notice
from legion.core.notices import notify
from legion.core.refusals import NotAllowed, Refusal
from legion.core.throttle import RateLimit
from matches.stables.billing import bill_open_cards
from matches.stables.models import Member, Stable
from matches.stables.roles import lead, require_together, speaks_for, tell_members
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler

MAX_MEMBERS = 12
MAX_STABLES_EACH = 5
INVITATIONS = RateLimit("invitations to tag teams and stables", most=40, minutes=60)


@action
def invite(*, actor: Handler, stable: Stable, wrestler: Wrestler, reason: str = "") -> None:
    """One's own join at once."""
    lead(actor, stable, f"invited {wrestler} to", reason)
    require_together(stable)
    ask(actor, stable, wrestler, field="wrestler")


def ask(actor: Handler, stable: Stable, wrestler: Wrestler, *, field: str) -> None:
    """A step."""
    if problem := _why_not_ask(actor, stable, wrestler):
        raise Refusal(problem, field=field)
    member = stable.members.create(wrestler=wrestler)
    if speaks_for(actor, wrestler):
        _join(actor, member, field=field)
    else:
        INVITATIONS.spend(str(actor.pk))
        subject = f"{wrestler} is invited to join {stable}"
        notify([wrestler.handler], subject, link=stable.get_absolute_url())


def _why_not_ask(actor: Handler, stable: Stable, wrestler: Wrestler) -> str:
    places = stable.members.filter(left_at=None)
    if places.filter(wrestler=wrestler).exists():
        return f"{wrestler} is in {stable} already, or has been asked."
    if wrestler.status == Wrestler.Status.RETIRED:
        return f"{wrestler} has retired."
    if stable.is_tag_team and not wrestler.wrestles:
        return f"{wrestler} doesn't wrestle, so can be in a stable but not a tag team."
    if places.count() >= (most := 2 if stable.is_tag_team else MAX_MEMBERS):
        return f"A {stable.noun} has room for {most}, counting those who are invited."
    if wrestler.handler_id is None and not actor.is_staff:
        return f"{wrestler} has no handler to ask. Staff can add them."
    return ""


def _join(actor: Handler, member: Member, field: str | None = None) -> None:
    stable, wrestler = member.stable, member.wrestler
    if wrestler.spells.current().count() >= MAX_STABLES_EACH:
        why = f"{wrestler} is in {MAX_STABLES_EACH} tag teams and stables, which is the limit."
        raise Refusal(why, field=field)
    tell_members(stable, f"{wrestler} joined {stable}", but=actor)
    member.joined_at = timezone.now()
    member.save()
    if not stable.formed_at and stable.members.current().count() > 1:
        stable.formed_at = member.joined_at
        stable.save(update_fields=["formed_at"])
    bill_open_cards()


def _invitation(stable: Stable, wrestler: Wrestler) -> Member:
    if member := stable.members.invited().filter(wrestler=wrestler).first():
        return member
    raise Refusal(f"{wrestler} has no invitation to {stable} that waits for an answer.")


@action
def accept(*, actor: Handler, stable: Stable, wrestler: Wrestler) -> None:
    if not speaks_for(actor, wrestler):
        raise NotAllowed(f"Only the handler of {wrestler} can do that.")
    _join(actor, _invitation(stable, wrestler))


@action
def decline(*, actor: Handler, stable: Stable, wrestler: Wrestler, reason: str = "") -> None:
    """From the leader, this withdraws the invitation."""
    if speaks_for(actor, wrestler):
        tell_members(stable, f"{wrestler} declined to join {stable}", but=actor)
    else:
        lead(actor, stable, "withdrew an invitation to", reason)
    _invitation(stable, wrestler).delete()


@action
def leave(*, actor: Handler, stable: Stable, wrestler: Wrestler, reason: str = "") -> None:
    """From the leader, this removes a member."""
    if not speaks_for(actor, wrestler):
        lead(actor, stable, f"took {wrestler} out of", reason)
    if not (member := stable.members.current().filter(wrestler=wrestler).first()):
        raise Refusal(f"{wrestler} isn't in {stable}.")
    _part(member, actor)
    _close_the_empty()
    bill_open_cards()


def _part(member: Member, actor: Handler | None) -> None:
    tell_members(member.stable, f"{member.wrestler} is no longer in {member.stable}", but=actor)
    member.left_at = timezone.now()
    member.save()


def follow_the_roster() -> None:
    """A step: the retired leave, and an invitation that nobody can answer lapses."""
    has_retired = Q(wrestler__status=Wrestler.Status.RETIRED)
    Member.objects.invited().filter(has_retired | Q(wrestler__handler=None)).delete()
    leavers = list(Member.objects.current().filter(has_retired))
    for member in leavers:
        _part(member, None)
    _close_the_empty()
    if leavers:
        bill_open_cards()


def _close_the_empty() -> None:
    peopled = Member.objects.current().values("stable")
    for stable in Stable.objects.filter(disbanded_at=None).exclude(pk__in=peopled):
        close(stable)


def close(stable: Stable) -> None:
    """A step. One that never formed has no history to keep."""
    if not stable.formed_at:
        erase(stable)
        return
    stable.disbanded_at = timezone.now()
    stable.save(update_fields=["disbanded_at"])
    stable.members.invited().delete()
    stable.members.current().update(left_at=stable.disbanded_at)


def erase(stable: Stable) -> None:
    """A step."""
    address = stable.get_absolute_url()
    stable.appearances.update(billed_as="")
    for model in (Notice, LogEntry):
        model.objects.filter(link=address).update(link="")
    replace_emblem(stable.picture, None)
    Stable.objects.filter(pk=stable.pk).delete()
