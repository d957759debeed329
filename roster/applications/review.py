"""Staff's decisions on applications, and taking back an arrival that was a mistake."""

from django.db.models import ProtectedError
from django.utils import timezone

from legion.core.actions import action
from legion.core.log import record
from legion.core.models import LogEntry, Notice
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import MAX_NOTE_LENGTH, checked_reason, checked_text
from legion.engine.moves import Move
from legion.engine.progression import STARTING_POINTS
from roster.accounts.models import Handler
from roster.applications.models import Application
from roster.permissions import has_interest, require_staff
from roster.seasons.models import Season
from roster.signals import roster_changed
from roster.wrestlers.answers import public_part
from roster.wrestlers.characters import add_to_roster, name_problems, sheet_problems
from roster.wrestlers.models import Character, Wrestler
from roster.wrestlers.portraits import release_portrait

State = Application.State
_STILL_THE_HANDLERS = (*Character.BIO_FIELDS, "portrait", "finisher", "strategy")


def version_of(application: Application) -> str:
    """Changes whenever the application does. A decision given it as `seen` is about that one."""
    moments = (application.submitted_at, application.updated_at)
    return " ".join(f"{moment.timestamp():.6f}" for moment in moments if moment)


def approval_problems(application: Application) -> list[str]:
    """What stands in the way today: a name may have been taken, or a cap set, since it was sent."""
    findings = [
        *name_problems(application),
        *sheet_problems(application, Season.current(), points=STARTING_POINTS),
    ]
    closed = [] if application.handler.is_active else ["The handler has closed their account."]
    barred = ["The handler is suspended or banned."] if application.handler.is_barred else []
    return [*closed, *barred, *(finding.message for finding in findings)]


@action
def approve_application(
    *, actor: Handler, application: Application, note: str = "", seen: str | None = None
) -> Wrestler:
    _require_undecided(actor, application, seen)
    note = checked_text(note, "The note", limit=MAX_NOTE_LENGTH, field="note")
    if problems := approval_problems(application):
        raise Refusal(*problems)
    wrestler = application.wrestler = add_to_roster(application, application.handler)
    _decide(actor, application, State.APPROVED, note, f"{wrestler.name} is on the roster")
    record(
        actor,
        f"approved {wrestler.name}",
        link=wrestler.get_absolute_url(),
        own_interest=application.handler == actor,
    )
    return wrestler


@action
def request_changes(
    *, actor: Handler, application: Application, note: str, seen: str | None = None
) -> None:
    _require_undecided(actor, application, seen)
    subject = f"{application.name} needs some changes"
    note = _needed(note, "A note that says what to change")
    _decide(actor, application, State.CHANGES_REQUESTED, note, subject)
    record(actor, "asked for changes to an application", own_interest=application.handler == actor)


@action
def decline_application(
    *, actor: Handler, application: Application, note: str, seen: str | None = None
) -> None:
    _require_undecided(actor, application, seen)
    subject = f"The application for {application.name} was declined"
    _decide(actor, application, State.DECLINED, _needed(note, "A note that says why"), subject)
    record(actor, "declined an application", own_interest=application.handler == actor)


@action
def look_at_application_list(*, actor: Handler, application: Application) -> tuple[Move, ...]:
    require_staff(actor)
    if application.handler != actor:
        if application.state != State.SUBMITTED:
            raise Refusal("The list can be read only while the application waits for review.")
        record(actor, f"looked at the strategy list in application {application.pk}")
    return application.strategy_list


@action
def undo_approval(*, actor: Handler, application: Application, reason: str) -> None:
    """Back into the queue, with whatever the handler has rewritten since it was approved."""
    require_staff(actor)
    wrestler = application.wrestler
    if wrestler is None:
        raise Refusal(f"{application.name} isn't approved, so there is nothing to undo.")
    reason = checked_reason(reason)
    own_interest = application.handler == actor or has_interest(actor, [wrestler])
    application.name, application.name_key = wrestler.name, wrestler.name_key
    release_portrait(application)  # It stays, unless the wrestler has had a new one since.
    # A list that another handler has rewritten is that handler's secret.
    same_handler = wrestler.handler == application.handler
    hidden = application.handler.hidden_bios.get(str(wrestler.pk), {})
    for field in _STILL_THE_HANDLERS if same_handler else ("portrait",):
        value = getattr(wrestler, field)
        setattr(application, field, value or hidden.get(field, value))
    if same_handler:
        public = public_part(application.answers)
        application.answers = {
            key: answer for key, answer in application.answers.items() if key not in public
        } | (wrestler.answers or hidden.get("answers", {}))
    application.wrestler = None
    application.submitted_at = application.submitted_at or timezone.now()
    subject = f"The approval of {wrestler.name} was undone, and will be looked at again"
    _decide(actor, application, State.SUBMITTED, reason, subject)
    if not same_handler:
        notify([wrestler.handler], f"{wrestler.name} was taken off the roster", body=reason)
    _take_off_roster(wrestler)
    record(
        actor, f"undid the approval of {wrestler.name}", reason=reason, own_interest=own_interest
    )


@action
def remove_wrestler(*, actor: Handler, wrestler: Wrestler, reason: str) -> None:
    """For one who was moved in or approved by mistake, and has no match."""
    require_staff(actor)
    if application := Application.objects.filter(wrestler=wrestler).first():
        undo_approval(actor=actor, application=application, reason=reason)
        return
    reason = checked_reason(reason)
    _take_off_roster(wrestler)
    notify([wrestler.handler], f"{wrestler.name} was taken off the roster", body=reason)
    record(
        actor,
        f"took {wrestler.name} off the roster",
        reason=reason,
        own_interest=has_interest(actor, [wrestler]),
    )


def _require_undecided(actor: Handler, application: Application, seen: str | None) -> None:
    require_staff(actor)
    if application.state in (State.DRAFT, State.WITHDRAWN):
        raise Refusal("The handler has taken this application back.")
    if application.state != State.SUBMITTED:
        by = f" by {application.reviewer}" if application.reviewer else ""
        state = application.get_state_display().lower()
        raise Refusal(f"This application has been decided already{by}: {state}.")
    if seen is not None and seen != version_of(application):
        raise Refusal("This application has changed since you opened it. Read it again first.")


def _needed(note: str, what: str) -> str:
    return checked_text(note, what, limit=MAX_NOTE_LENGTH, field="note", required=True)


def _decide(actor: Handler, application: Application, state: State, note: str, news: str) -> None:
    application.state, application.note = state, note
    application.reviewer, application.reviewed_at = actor, timezone.now()
    application.save()
    notify([application.handler], news, body=note, link=application.get_absolute_url())


def _take_off_roster(wrestler: Wrestler) -> None:
    """Matches protect their wrestlers; the ledger, and team and draft places, go with them."""
    address = wrestler.get_absolute_url()
    try:
        Wrestler.objects.filter(pk=wrestler.pk).delete()
    except ProtectedError:
        raise Refusal(
            f"{wrestler.name} has a match or an entry to one, and so can't be taken off the "
            "roster. Retire them instead, which keeps the history."
        ) from None
    release_portrait(wrestler)
    LogEntry.objects.filter(link=address).update(link="")
    Notice.objects.filter(link=address).update(link="")
    roster_changed.send()
