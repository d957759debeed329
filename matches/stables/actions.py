"""Founding a stable, what it says of itself, and its end."""

from collections.abc import Collection

from django.utils import timezone

from legion.core.actions import action
from legion.core.emblems import replace_emblem
from legion.core.models import Notice
from legion.core.pictures import Picture
from legion.core.refusals import Refusal
from legion.core.text import checked_name, checked_text, name_key
from legion.core.throttle import RateLimit
from matches.stables.billing import bill_open_cards
from matches.stables.members import ask, close, erase
from matches.stables.models import MAX_STABLE_NAME_LENGTH, Stable
from matches.stables.roles import (
    account_for,
    lead,
    leader_of,
    require_leader,
    require_together,
    speaks_for,
    tell_members,
)
from matches.stories.folding import fold
from roster.accounts.models import Handler
from roster.permissions import handles, require_staff
from roster.wrestlers.models import Wrestler

MAX_STORY_LENGTH = 20_000
PICTURE_SIDE = 800
NAMINGS = RateLimit("names for tag teams and stables", most=20, minutes=60)


@action
def found_stable(
    *, actor: Handler, kind: str, name: str, members: Collection[Wrestler], story: str = ""
) -> Stable:
    """The actor's own characters join, and the rest are invited."""
    _require_a_voice(actor)
    if kind not in Stable.Kind.values:
        raise Refusal("It is a tag team or a stable.", field="kind")
    cast = list(Wrestler.objects.filter(pk__in=[one.pk for one in members]))
    if not any(speaks_for(actor, one) for one in cast):
        raise Refusal("Put one of your own characters in it.", field="members")
    if len(cast) < 2:
        raise Refusal("Choose at least two.", field="members")
    stable = Stable(kind=kind, story=_checked_story(story), story_by=actor)
    _name(actor, stable, _checked_name(name))
    stable.save()
    for wrestler in sorted(cast, key=lambda one: not handles(actor, one)):
        ask(actor, stable, wrestler, field="members")
    return stable


@action
def edit_stable(
    *,
    actor: Handler,
    stable: Stable,
    name: str | None = None,
    story: str | None = None,
    picture: Picture | None = None,
    remove_picture: bool = False,
    forget_old_names: bool = False,
    reason: str = "",
) -> None:
    """None leaves a thing as it is. Only staff can `forget_old_names`, which rewrites old cards."""
    require_leader(actor, stable)
    _require_a_voice(actor)
    if forget_old_names:
        require_staff(actor)
    name = stable.name if name is None else _checked_name(name)
    story = stable.story if story is None else _checked_story(story)
    has_new_picture = bool(picture or (remove_picture and stable.picture))
    if (name, story) == (stable.name, stable.story) and not (has_new_picture or forget_old_names):
        return
    if name != stable.name:
        _rename(actor, stable, name)
    if story != stable.story:
        stable.story, stable.story_by = story, actor
    if has_new_picture:
        stable.picture_by = actor if picture else None
    stable.save()
    if forget_old_names:
        stable.former_names.all().delete()
        stable.appearances.update(billed_as=name)
        Notice.objects.filter(link=stable.get_absolute_url()).delete()
        account_for(actor, stable, "struck out the earlier names of", reason)
    else:
        lead(actor, stable, "edited", reason)
    bill_open_cards()
    if has_new_picture:
        replace_emblem(stable.picture, picture)


def _require_a_voice(actor: Handler) -> None:
    if actor.writing_hidden:
        raise Refusal("You can do that once staff show your writing again.")


def _checked_name(name: str) -> str:
    return checked_name(name, "The name", limit=MAX_STABLE_NAME_LENGTH)


def _checked_story(story: str) -> str:
    return checked_text(story, "The story", limit=MAX_STORY_LENGTH, field="story")


def _name(actor: Handler, stable: Stable, name: str) -> None:
    key = name_key(fold(name))
    if not key:
        raise Refusal("The name is needed.", field="name")
    if Stable.objects.filter(name_key=key).exclude(pk=stable.pk).exists():
        raise Refusal(f"A tag team or stable has the name {name} already.", field="name")
    NAMINGS.spend(str(actor.pk))
    stable.name, stable.name_key = name, key


def _rename(actor: Handler, stable: Stable, name: str) -> None:
    if stable.formed_at:
        stable.former_names.create(name=stable.name, until=timezone.now())
    if actor == leader_of(stable):
        tell_members(stable, f"{stable} is now called {name}", but=actor)
    _name(actor, stable, name)


@action
def disband_stable(*, actor: Handler, stable: Stable, reason: str = "") -> None:
    """Its page, its record and its name stay."""
    lead(actor, stable, "disbanded", reason)
    require_together(stable)
    if actor == leader_of(stable):
        tell_members(stable, f"{stable} has disbanded", but=actor)
    close(stable)
    bill_open_cards()


@action
def remove_stable(*, actor: Handler, stable: Stable, reason: str) -> None:
    """Its page goes, and every card names its members instead."""
    require_staff(actor)
    Notice.objects.filter(link=stable.get_absolute_url()).delete()
    account_for(actor, stable, "removed", reason)
    erase(stable)
    bill_open_cards()
