"""Changing a character who is on the roster."""

from collections.abc import Mapping, Sequence

from django.utils import timezone

from legion.core.actions import action
from legion.core.log import record
from legion.core.notices import notify
from legion.core.pictures import UPLOADS, Picture
from legion.core.refusals import NotAllowed, Refusal
from legion.core.text import checked_reason, name_key
from legion.engine.moves import Move
from legion.engine.strategy_json import strategy_to_json
from roster.accounts.models import Handler
from roster.permissions import handles, require_handler_of
from roster.seasons.models import Season
from roster.signals import sheet_changed, wrestler_renamed
from roster.wrestlers.characters import move_problems, name_problems
from roster.wrestlers.crops import RANGES, Crop, crop_of
from roster.wrestlers.details import checked_details, differences
from roster.wrestlers.models import Character, Wrestler
from roster.wrestlers.portraits import change_portrait


@action
def edit_bio(
    *,
    actor: Handler,
    wrestler: Wrestler,
    fields: Mapping[str, object],
    portrait: Picture | None = None,
    remove_portrait: bool = False,
    reason: str = "",
) -> Wrestler:
    """Only staff can change the `name`. That, or editing for someone else, needs a reason."""
    require_handler_of(actor, wrestler, or_staff=True)
    details = checked_details(fields, ("name", *Character.BIO_FIELDS))
    changed, old_name = differences(wrestler, details), wrestler.name
    renamed = "name" in changed
    new_portrait = bool(portrait or (remove_portrait and wrestler.portrait))
    if renamed and not actor.is_staff:
        raise NotAllowed("Only a booker or the commissioner can change a ring name.")
    if not (changed or new_portrait):
        return wrestler
    if actor.writing_hidden:
        raise Refusal("You can change a bio once staff show your writing again.")
    if as_staff := renamed or not handles(actor, wrestler):
        reason = checked_reason(reason)
    for name in changed:
        setattr(wrestler, name, details[name])
    if renamed and (problems := [problem.message for problem in name_problems(wrestler)]):
        raise Refusal(*problems, field="name")
    wrestler.name_key = name_key(wrestler.name)
    wrestler.save()
    sheet_changed.send()
    if as_staff and renamed:
        _account_for(actor, wrestler, f"renamed {old_name} as {wrestler.name}", reason)
        wrestler_renamed.send(wrestler)
    if not handles(actor, wrestler) and (new_portrait or changed != ["name"]):
        _account_for(actor, wrestler, f"edited the bio of {wrestler.name}", reason)
    if new_portrait:
        change_portrait(wrestler, portrait)
    return wrestler


@action
def crop_portrait(*, actor: Handler, wrestler: Wrestler, crop: Crop, seen: str) -> None:
    """`seen` is the path of the portrait that the actor was looking at."""
    require_handler_of(actor, wrestler)
    if actor.writing_hidden:
        raise Refusal("You can crop a portrait once staff show your writing again.")
    if not wrestler.portrait or wrestler.portrait.name != seen:
        raise Refusal("The portrait has changed since you opened this page. Look at it again.")
    for name, (least, most) in RANGES.items():
        if not least <= getattr(crop, name) <= most:
            raise Refusal(f"“{name.capitalize()}” must be from {least} to {most}.", field=name)
    if crop != crop_of(seen):
        UPLOADS.spend(str(actor.pk))
        with wrestler.portrait.open() as file:
            whole = Picture(file.read())
        change_portrait(wrestler, whole, crop)


@action
def set_strategy(
    *,
    actor: Handler,
    wrestler: Wrestler,
    strategy: Sequence[Move],
    finisher: str | None = None,
    reason: str = "",
) -> Wrestler:
    """The list says which moves a wrestler knows. Staff who file one for someone give a reason."""
    require_handler_of(actor, wrestler, or_staff=True)
    if not wrestler.wrestles:
        raise Refusal(f"{wrestler.name} doesn't wrestle, and so has no moves.")
    sheet = {
        "strategy": strategy_to_json(strategy),
        "finisher": wrestler.finisher if finisher is None else finisher,
    }
    details = checked_details(sheet, sheet)
    for name, value in details.items():
        setattr(wrestler, name, value)
    if problems := list(move_problems(wrestler, Season.current())):
        part = problems[0].part if len({problem.part for problem in problems}) == 1 else None
        raise Refusal(*(problem.message for problem in problems), field=part)
    if handles(actor, wrestler):
        wrestler.list_saved_at = timezone.now()
    else:
        summary = f"filed a strategy list for {wrestler.name}"
        _account_for(actor, wrestler, summary, checked_reason(reason))
    wrestler.save()
    sheet_changed.send()
    return wrestler


def _account_for(actor: Handler, wrestler: Wrestler, summary: str, reason: str) -> None:
    own, link = handles(actor, wrestler), wrestler.get_absolute_url()
    record(actor, summary, reason=reason, link=link, own_interest=own)
    if not own:
        notify([wrestler.handler], f"{actor.username} {summary}", body=reason, link=link)
