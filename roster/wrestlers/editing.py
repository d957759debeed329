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
from roster.wrestlers.answers import answered
from roster.wrestlers.characters import move_problems, name_problems
from roster.wrestlers.crops import RANGES, Crop, crop_of
from roster.wrestlers.details import checked_details, differences
from roster.wrestlers.former_names import checked_former_names, other_than
from roster.wrestlers.models import Character, Wrestler
from roster.wrestlers.portraits import change_portrait


@action
def edit_bio(
    *,
    actor: Handler,
    wrestler: Wrestler,
    fields: Mapping[str, object],
    answers: Mapping[str, str] | None = None,
    portrait: Picture | None = None,
    remove_portrait: bool = False,
    former_names: Sequence[str] | None = None,
    hide_old_name: bool = False,
    reason: str = "",
) -> Wrestler:
    """Only staff can change names. That, or editing for someone else, needs a reason.

    The old `name` joins the `former_names` and goes in the log, unless it is to be hidden.
    """
    require_handler_of(actor, wrestler, or_staff=True)
    details = checked_details(fields, ("name", *Character.BIO_FIELDS))
    details["answers"] = answered(wrestler.answers, answers or {}, only_public=True)
    changed, old_name = differences(wrestler, details), wrestler.name
    renamed = "name" in changed
    new_portrait = bool(portrait or (remove_portrait and wrestler.portrait))
    formers = wrestler.former_names if former_names is None else checked_former_names(former_names)
    new_formers = formers != wrestler.former_names
    if (renamed or new_formers) and not actor.is_staff:
        raise NotAllowed("Only a booker or the commissioner can change a ring name.")
    if not (changed or new_portrait or new_formers):
        return wrestler
    if actor.writing_hidden:
        raise Refusal("You can change a bio once staff show your writing again.")
    if renamed or new_formers or not handles(actor, wrestler):
        reason = checked_reason(reason)
    for name in changed:
        setattr(wrestler, name, details[name])
    if renamed and (problems := [problem.message for problem in name_problems(wrestler)]):
        raise Refusal(*problems, field="name")
    wrestler.name_key = name_key(wrestler.name)
    just_left = [old_name] if renamed and not hide_old_name else []
    wrestler.former_names = other_than(wrestler.name, [*formers, *just_left])
    wrestler.save()
    sheet_changed.send()
    if renamed:
        was = "a character" if hide_old_name else old_name
        _account_for(actor, wrestler, f"renamed {was} as {wrestler.name}", reason)
        wrestler_renamed.send(wrestler)
    if new_formers:
        _account_for(actor, wrestler, f"changed the former names of {wrestler.name}", reason)
    if not handles(actor, wrestler) and (new_portrait or set(changed) - {"name"}):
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
