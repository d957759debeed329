"""Suspending or banning an account, which bars it from logging in, and undoing that."""

from datetime import timedelta

from django.utils import timezone

from legion.core.actions import action
from legion.core.clock import in_words, zone_named
from legion.core.log import record_about
from legion.core.models import League
from legion.core.notices import notify
from legion.core.refusals import NotAllowed, Refusal
from legion.core.text import checked_reason
from legion.engine.phrases import count_of
from roster.accounts.models import Handler, Role
from roster.permissions import require_staff
from roster.signals import writing_shown, writing_was_hidden
from roster.wrestlers.models import Character, Wrestler

MAX_DAYS_SUSPENDED = 365
# An alignment is chosen from a list, and counts in the game.
_BLANK: dict[str, object] = {name: "" for name in Character.BIO_FIELDS if name != "alignment"}
_BLANK["answers"] = {}


def why_barred(handler: Handler) -> str:
    """For the person themself."""
    state = "banned"
    if handler.barred_until:
        zone = zone_named(handler.time_zone) or League.current().zone
        state = f"suspended until {in_words(handler.barred_until, zone)}"
    return f"This account is {state}. The reason given: {handler.barred_for}"


def require_not_barred(handler: Handler) -> None:
    if handler.is_barred:
        raise Refusal(why_barred(handler))


def why_not_bar(actor: Handler, handler: Handler) -> str:
    """Staff answer to those above them, so a league can't lose its last commissioner this way."""
    if handler.role == Role.COMMISSIONER:
        return "A commissioner can't be suspended or banned. Take the role away first."
    if handler.role == Role.BOOKER and not actor.is_commissioner:
        return "Only the commissioner can suspend or ban a booker, or let one back in."
    return ""


def require_say_over(actor: Handler, handler: Handler) -> None:
    require_staff(actor)
    if why_not := why_not_bar(actor, handler):
        raise NotAllowed(why_not)


@action
def bar_account(
    *,
    actor: Handler,
    handler: Handler,
    reason: str,
    days: int | None = None,
    hide_writing: bool = False,
) -> None:
    """With no `days` it is a ban. It replaces any terms that stand, but shows nothing hidden."""
    require_say_over(actor, handler)
    if not handler.is_active:
        raise Refusal("That account has been closed.")
    if days is not None and not 1 <= days <= MAX_DAYS_SUSPENDED:
        raise Refusal(f"A suspension lasts from 1 to {MAX_DAYS_SUSPENDED} days.", field="days")
    reason, now = checked_reason(reason), timezone.now()
    deed = "suspended" if days else "banned"
    term = f" for {count_of(days, 'day')}" if days else ""
    # Before the bar is up, since it stops e-mail, and they can't log in to read this.
    notify([handler], f"Your account is {deed}{term}", body=reason, link=handler.get_absolute_url())
    handler.barred_at, handler.barred_for = now, reason
    handler.barred_until = now + timedelta(days=days) if days else None
    if hide_writing:
        _hide_writing(handler)
    handler.save()
    handler.api_tokens.all().delete()
    handler.invitations.live().update(revoked_at=now)
    summary = f"gave a {days}-day suspension to" if days else "banned"
    record_about(actor, summary, handler, reason=reason)
    if hide_writing:
        record_about(actor, "hid the writing of", handler, reason=reason)
        writing_was_hidden.send(handler)


@action
def let_back_in(
    *, actor: Handler, handler: Handler, reason: str, show_writing: bool = True
) -> None:
    """Also for writing that is still hidden after a suspension has run out."""
    require_say_over(actor, handler)
    was_barred, shows = handler.is_barred, show_writing and handler.writing_hidden
    if not (was_barred or shows):
        raise Refusal(f"{handler} isn't suspended or banned, so there is nothing to undo.")
    reason, link = checked_reason(reason), handler.get_absolute_url()
    kind = "suspension" if handler.barred_until else "ban"
    if was_barred:
        handler.barred_until = timezone.now()
    if shows:
        _show_writing(handler)
    handler.save()
    if was_barred:
        record_about(actor, f"lifted the {kind} of", handler, reason=reason)
        notify([handler], f"Your {kind} is lifted, and you can log in", body=reason, link=link)
    if shows:
        record_about(actor, "restored the writing of", handler, reason=reason)
        notify([handler], "Your writing is on view again", body=reason, link=link)
        writing_shown.send(handler)


def _hide_writing(handler: Handler) -> None:
    """Posts are hidden by the flag. A bio belongs to a public row, so its words are moved out."""
    handler.writing_hidden = True
    for wrestler in handler.wrestlers.all():
        written = {name: text for name in _BLANK if (text := getattr(wrestler, name))}
        handler.hidden_bios.setdefault(str(wrestler.pk), {}).update(written)
    handler.wrestlers.update(**_BLANK)


def _show_writing(handler: Handler) -> None:
    """A field that somebody has filled in since keeps what they wrote."""
    for pk, bio in handler.hidden_bios.items():
        for name, text in bio.items():
            Wrestler.objects.filter(pk=pk, **{name: _BLANK[name]}).update(**{name: text})
    handler.writing_hidden, handler.hidden_bios = False, {}
